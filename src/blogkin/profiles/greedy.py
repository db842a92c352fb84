"""The one greedy loop. Each step picks a post for every writer of a block at once."""

from typing import Protocol

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import first_best

_CLOSED = np.iinfo(np.int8).max
_NO_BUDGET = 2**62


class Objective(Protocol):
    """What a method maximises, given the picks so far."""

    @property
    def tiers(self) -> Array:
        """A small number for each post. A post is picked only when no lower tier has one left."""

    def gains(self) -> Array:
        """How much each post would add."""

    def after(self, picks: Array) -> "Objective":
        """The objective once these posts, at most one a writer, are picked too."""


def greedy(blogs: Blogs, objective: Objective, size: int, max_words: int | None) -> list[Array]:
    """The picked posts, as one array for each rank. A writer with no post left is not in it."""
    firsts, writers = blogs.starts[:-1], blogs.writers
    words_left = np.full(len(blogs), min(max_words or _NO_BUDGET, _NO_BUDGET))
    fits = blogs.lengths <= words_left[writers]
    # A writer with no post that fits gets the best one, which overdraws the budget.
    available = fits | ~np.logical_or.reduceat(fits, firsts)[writers]
    ranks: list[Array] = []
    while len(ranks) < size and available.any():
        if ranks:
            objective = objective.after(ranks[-1])
        tiers = np.where(available, objective.tiers, _CLOSED)
        eligible = tiers == np.minimum.reduceat(tiers, firsts)[writers]
        picks = first_best(np.where(eligible, objective.gains(), -np.inf), blogs.starts)
        picks = picks[available[picks]]
        ranks.append(picks)
        available[picks] = False
        words_left[writers[picks]] -= blogs.lengths[picks]
        available &= blogs.lengths <= words_left[writers]
    return ranks
