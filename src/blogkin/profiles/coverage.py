"""The default method: cover the terms that set a writer apart, with posts worth starting from."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import Array, Rows
from blogkin.profiles.blogs import Background, Blogs
from blogkin.profiles.runs import dots

STUB_WORDS = 40


@dataclass(frozen=True, slots=True)
class Coverage:
    """f(S) = Σ weight(t) · (1 − Π (1 − cover(p, t))) over terms t and picks p: submodular."""

    covers: Rows
    uncovered: Array  # what is left of each slot's weight
    tiers: Array

    def gains(self) -> Array:
        return dots(self.covers, self.uncovered)

    def after(self, picks: Array) -> "Coverage":
        picked, uncovered = self.covers[picks], self.uncovered.copy()
        uncovered[picked.columns] *= 1 - picked.values
        return replace(self, uncovered=uncovered)


def coverage(blogs: Blogs, background: Background) -> Coverage:
    counts = blogs.counts.values
    weights = rarity(blogs, background) * blogs.slots.posts.astype(np.float32)
    tiers = np.where(blogs.lengths < STUB_WORDS, 2, blogs.marks != 0)
    return Coverage(blogs.vectors(counts / (counts + 2)), weights, tiers)


def rarity(blogs: Blogs, background: Background) -> Array:
    """For each slot, the term's inverse document frequency in other writers' posts."""
    slots = blogs.slots
    others = (background.posts - blogs.sizes + 1).astype(np.float32).take(slots.writers)
    uses = (background.post_frequency.take(slots.terms) - slots.posts).astype(np.float32)
    rare: Array = np.log(others / (uses + 0.5))
    return rare
