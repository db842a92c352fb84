"""Every number in `kin`, with its reason. Those that depend on the library's size are derived."""

from dataclasses import dataclass
from math import sqrt

from blogkin.compute.neighbours import EXACT_UP_TO

AXIS_TERMS = 30_000  # rarer terms hardly move the axes, and the literal view keeps them
AXIS_WRITERS = 60_000  # a sample of this many settles the axes of any library
THIN_WORDS = 600  # a writer with this many words has half a say in the axes
FIRST_AXIS = 0.5  # it mostly holds what everyone says
TAPER = 4  # the last axis counts about a quarter of the first: broad subjects come first
COAUTHOR_PULL = 3  # whom one writes with says more than a few shared abstracts do
LITERAL_WEIGHT = 3  # literal cosines run at a fraction of the size of latent ones
RARE_TERM_USERS = 20  # a term with so few users is invisible to the axes...
RARE_CANDIDATES = 16  # ...so the writers who share most of them are candidates too
CROWDED = 20  # among the ten nearest of more writers than this, twice one's share, is a hub
HUB_POWER = 0.1  # with twice that many again, a hub loses 7% of each score
_HALF_FADED, _HALF_CENTRED = 200, 40  # writers
_MOST_TERMS = 1_000  # with more, sheer breadth would put long posts above teasers


@dataclass(frozen=True, slots=True)
class Recipe:
    """The numbers for a library with so many writers who have words."""

    writers: int

    @property
    def fade(self) -> float:
        """From 0 to 1: what is learned from other writers is noise until there are many."""
        return self.writers**2 / (self.writers**2 + _HALF_FADED**2)

    @property
    def centring(self) -> float:
        """From 0 to 1, and sooner than `fade`: a few dozen writers show what everyone says."""
        return self.writers**2 / (self.writers**2 + _HALF_CENTRED**2)

    @property
    def axes(self) -> int:
        return max(1, int(min(384, 4 * sqrt(self.writers), self.writers / 2)))

    @property
    def terms(self) -> int:
        """How many terms a literal vector keeps: more where they cost little and decide more."""
        return max(300, min(_MOST_TERMS, 300_000 // max(self.writers, 1)))

    @property
    def neighbours(self) -> int:
        """How many writers lend their words to each one's literal vector."""
        return int(min(50, 0.75 * sqrt(self.writers)))

    @property
    def candidates(self) -> int:
        """Fewer in a huge library, where the nearest are very near, and memory counts."""
        return 128 if self.writers <= EXACT_UP_TO else 64
