"""The default method: cover the terms that set a writer apart, with posts worth starting from."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.profiles.background import Background
from blogkin.profiles.blogs import Blogs
from blogkin.profiles.runs import dots

STUB_WORDS = 30
# A longer post is judged by its coverage per word, or sheer length would always win.
LONG_POST_WORDS = 4000
# The weight of a term that is in one post alone, so that unrelated posts still have an order.
SINGLE_POST_WEIGHT = 0.02
# One mention covers most of a term. The rest keeps later picks near the writer's main subjects.
SATURATION = 0.3
_MARKED, _STUB = 1, 2


@dataclass(frozen=True, slots=True)
class Coverage:
    """f(S) = Σ weight(t) · (1 − Π (1 − cover(p, t))) over terms t and picks p: submodular."""

    covers: CSR
    uncovered: Array  # what is left of each (writer, term) pair's weight
    tiers: Array

    def gains(self) -> Array:
        return dots(self.covers, self.uncovered)

    def after(self, picks: Array) -> "Coverage":
        picked, uncovered = self.covers[picks], self.uncovered.copy()
        uncovered[picked.columns] *= 1 - picked.values
        return replace(self, uncovered=uncovered)


def coverage(blogs: Blogs, background: Background) -> Coverage:
    """A term weighs more the more the writer returns to it, and the less others use it."""
    writer_terms, counts = blogs.writer_terms, blogs.counts.values
    weights = np.sqrt(writer_terms.posts - 1, dtype=np.float32) + SINGLE_POST_WEIGHT
    weights *= background.idf(blogs) * np.square(background.burstiness.take(writer_terms.terms))
    tiers = np.where(blogs.lengths < STUB_WORDS, _STUB, np.where(blogs.marks, _MARKED, 0))
    brevity = LONG_POST_WORDS / np.maximum(blogs.lengths, LONG_POST_WORDS)
    return Coverage(blogs.vectors(counts / (counts + SATURATION)).scaled(brevity), weights, tiers)
