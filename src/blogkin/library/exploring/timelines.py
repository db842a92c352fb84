"""When writers wrote about what: posts counted by period, and cut into phases."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice, pairwise

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets, places_in_runs, ranges, run_numbers
from blogkin.compute.times import UNDATED
from blogkin.friends.shared_terms import posts_with, term_rows
from blogkin.text.corpus import Corpus

_PERIODS, _PHASES, _POSTS_PER_PHASE = 12, 3, 3
_MONTHS_PER_PERIOD = np.array([1, 3, 6, 12, 24, 60, 120, 1200, 12000])

# The numbers of a writer's posts with some word or topic, and how many each period has.
Uses = tuple[list[int], tuple[int, ...]]


@dataclass(slots=True)
class Interest:
    """A topic, the share of a writer's posts that are in it, and their number in each period."""

    topic: str
    share: float
    posts: tuple[int, ...]


@dataclass(slots=True)
class Phase:
    """A stretch of a writer's posts, and its telling words."""

    since: datetime | None
    until: datetime | None
    words: tuple[str, ...]


@dataclass(slots=True)
class Interests:
    """What a writer writes about, and when. `periods` are the first months of equal spans.

    `subjects` are named by the writer's own words, and count the posts that use the first of them.
    `topics` are those that `topic=` takes.
    """

    periods: tuple[str, ...]
    months_per_period: int
    subjects: tuple[Interest, ...]
    topics: tuple[Interest, ...]
    phases: tuple[Phase, ...]


class Timelines:
    """Those of a block of writers. Each has the shortest periods of which `_PERIODS` suffice."""

    def __init__(self, corpus: Corpus, writers: Array) -> None:
        self._corpus, self.writers = corpus, writers
        posts, starts = corpus.posts_of(writers)
        dated = np.flatnonzero(corpus.usable[posts] & (corpus.dates[posts] != UNDATED))
        self._posts, self._starts = posts[dated], dated.searchsorted(starts)
        months, has_any = np.append(corpus.months[self._posts], 0), np.diff(self._starts) > 0
        first = np.where(has_any, months[self._starts[:-1]], 0)
        last = np.where(has_any, months[self._starts[1:] - 1], -1)
        spanned = last[:, None] // _MONTHS_PER_PERIOD - first[:, None] // _MONTHS_PER_PERIOD
        self._steps = _MONTHS_PER_PERIOD[(spanned < _PERIODS).argmax(axis=1)]
        self._first, self._last = first // self._steps, last // self._steps

    def periods(self) -> Iterator[tuple[tuple[str, ...], int]]:
        """For each writer, the first month of each period, and the months in one."""
        return map(_periods, self._first.tolist(), self._last.tolist(), self._steps.tolist())

    def phases(self) -> tuple[Array, Array, Array]:
        """Equal runs of each writer's dated posts, if they are enough and span several months.

        It gives each writer's number of runs, all their posts, and where each run starts.
        """
        sizes = np.diff(self._starts)
        counts = np.minimum(_PHASES, sizes // _POSTS_PER_PHASE)
        counts[(counts < 2) | (self._first == self._last)] = 0
        rows, places = run_numbers(offsets(counts)), places_in_runs(offsets(counts))
        first = self._starts[rows] + places * sizes[rows] // counts[rows]
        stop = self._starts[rows] + (places + 1) * sizes[rows] // counts[rows]
        return counts, self._posts[ranges(first, stop)], offsets(stop - first)

    def uses(self, columns: list[list[int]], by_post: CSR) -> Iterator[list[Uses]]:
        """For each writer, the uses of each of their `columns` of a posts × columns matrix."""
        corpus, wanted = self._corpus, term_rows(columns, by_post.width)
        posts, starts = posts_with(wanted, self.writers, by_post, corpus)
        dated = corpus.usable[posts] & (corpus.dates[posts] != UNDATED)
        cells = run_numbers(starts)[dated]
        rows = run_numbers(wanted.starts)[cells]
        periods = corpus.months[posts[dated]] // self._steps[rows] - self._first[rows]
        table = np.bincount(cells * _PERIODS + periods, minlength=len(wanted.columns) * _PERIODS)
        listed, counts = posts.tolist(), table.reshape(-1, _PERIODS).tolist()
        found = zip(pairwise(starts.tolist()), counts, strict=True)
        for own, size in zip(columns, (self._last - self._first + 1).tolist(), strict=True):
            yield [(listed[a:b], tuple(row[:size])) for (a, b), row in islice(found, len(own))]


@lru_cache(2_000)
def _periods(first: int, last: int, months: int) -> tuple[tuple[str, ...], int]:
    starts = (divmod(period * months, 12) for period in range(first, last + 1))
    return tuple(f"{1970 + year:04}-{month + 1:02}" for year, month in starts), months
