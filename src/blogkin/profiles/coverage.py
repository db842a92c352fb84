"""The default method: cover the terms that set a writer apart, with posts worth starting from."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import dots

STUB_WORDS = 30
# Past one sitting, a post is judged by its cover per word, or sheer bulk would always win.
SITTING_WORDS = 4000
# What a term in one post alone counts for, so that posts that share nothing still have an order.
ONE_OFF = 0.02
# One mention covers most of a term. The rest keeps later picks near the writer's main subjects.
HALF_COVER = 0.3
_MARKED, _STUB = 1, 2


@dataclass(frozen=True, slots=True)
class Coverage:
    """f(S) = Σ weight(t) · (1 − Π (1 − cover(p, t))) over terms t and picks p: submodular."""

    covers: CSR
    uncovered: Array  # what is left of each slot's weight
    tiers: Array

    def gains(self) -> Array:
        return dots(self.covers, self.uncovered)

    def after(self, picks: Array) -> "Coverage":
        picked, uncovered = self.covers[picks], self.uncovered.copy()
        uncovered[picked.columns] *= 1 - picked.values
        return replace(self, uncovered=uncovered)


def coverage(blogs: Blogs, background: Background) -> Coverage:
    """A term weighs more the more the writer returns to it, and the less others use it."""
    slots, counts = blogs.slots, blogs.counts.values
    weights = np.sqrt(slots.posts - 1, dtype=np.float32) + ONE_OFF
    weights *= background.rarity(blogs) * np.square(background.burstiness.take(slots.terms))
    tiers = np.where(blogs.lengths < STUB_WORDS, _STUB, np.where(blogs.marks, _MARKED, 0))
    brevity = SITTING_WORDS / np.maximum(blogs.lengths, SITTING_WORDS)
    return Coverage(blogs.vectors(counts / (counts + HALF_COVER)).scaled(brevity), weights, tiers)
