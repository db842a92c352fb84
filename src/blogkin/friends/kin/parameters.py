"""Every number in `kin`, with its reason. Those that depend on the library's size are derived."""

from dataclasses import dataclass
from math import sqrt
from typing import TypeVar

from blogkin.compute.neighbours import EXACT_UP_TO
from blogkin.compute.sparse import Array

AXIS_TERMS = 30_000  # rarer terms hardly move the axes, and the literal view keeps them
AXIS_WRITERS = 30_000  # the largest batch of writers; one batch settles the axes of any library
THIN_WORDS = 600  # a writer with this many words has half the full weight in the SVD
LANGUAGE_MEAN = 0.5  # the share of a latent vector's part along its language's mean that is removed
TAPER = 4  # the last axis counts about a quarter of the first: broad subjects come first
COAUTHOR_PULL = 3  # whom one writes with says more than a few shared abstracts do
COAUTHOR_ROUNDS = 2  # the second reaches the co-authors' co-authors
LITERAL_WEIGHT = 3  # literal cosines run at a fraction of the size of latent ones
LEAST_SHARE = 0.01  # of the literal cosine: less in common than usual is still more than nothing
# The raw score of equally good matches varies with the number of writers. Dividing by these puts
# it on one scale. benchmarks/strengths.py checks them.
DIVISORS = {5: 3.6, 20: 3.0, 50: 3.0, 150: 6.4}
DENSE_VIEW_DIVISOR = 3  # added for each unit of a dense view's weight
RARE_TERM_WRITERS = 20  # a term with so few writers is invisible to the axes...
RARE_CANDIDATES = 16  # ...so the writers who share most of them are candidates too
HUB_LISTS = 20  # among the ten nearest of more writers than this, twice one's share, is a hub
HUB_POWER = 0.1  # with twice that many again, a hub loses 7% of each score
HALF_FADED = 120  # writers
_MOST_TERMS = 1_000  # with more, sheer breadth would put long posts above teasers

Count = TypeVar("Count", float, Array)


def fade(writers: Count) -> Count:
    """From 0 to 1: what is learned from other writers is noise until there are many."""
    share: Count = writers**2 / (writers**2 + HALF_FADED**2)
    return share


@dataclass(frozen=True, slots=True)
class Parameters:
    """The numbers for a library with so many writers who have words."""

    writers: int

    @property
    def fade(self) -> float:
        return fade(self.writers)

    @property
    def axes(self) -> int:
        return max(1, int(min(384, 4 * sqrt(self.writers), self.writers / 2)))

    @property
    def terms(self) -> int:
        """How many terms a literal vector keeps.

        Most in a library of some hundreds. In a smaller one the IDF is too rough to keep general
        vocabulary out of a long vector, and in a larger one they cost more and decide less.
        """
        return max(300, min(_MOST_TERMS, 10 * self.writers, 300_000 // max(self.writers, 1)))

    @property
    def neighbours(self) -> int:
        """How many of the nearest writers are blended into each literal vector."""
        return int(min(30, 0.75 * sqrt(self.writers)))

    @property
    def candidates(self) -> int:
        """Fewer in a huge library, where the nearest are very near, and memory counts."""
        return 128 if self.writers <= EXACT_UP_TO else 64
