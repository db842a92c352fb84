"""What writers write about, in the words that they wrote: overall, and over time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from blogkin.compute.rowops import group_sums, largest_cells
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import (
    CSR,
    Array,
    offsets,
    places_in_runs,
    ranges,
    reciprocal,
    run_numbers,
    spans,
)
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.friends.shared_terms import posts_with, term_rows
from blogkin.friends.signatures import Signatures
from blogkin.friends.spelling import Speller, Spellings, common_spelling, distinct
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import post_topics
from blogkin.topics.settings import TopicSettings

_WORDS, _WORD_TERMS = 12, 16  # there are more terms than words, since some join in phrases
_ROWS, _PERIODS, _SUBJECT_WORDS = 5, 12, 3
_MONTHS_PER_PERIOD = np.array([1, 3, 6, 12, 24, 60, 120, 1200, 12000])
_WRITERS_AT_ONCE = 200
_PHASES, _POSTS_PER_PHASE, _PHASE_WORDS, _PHASE_TERMS = 3, 3, 5, 6
_LEAST_TOPIC_SHARE = 0.15  # for a topic to count as a writer's subject
_SAME_SUBJECT = 0.5  # the Jaccard similarity of two words' posts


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


class Description(NamedTuple):
    """A writer's telling words, and their interests."""

    words: tuple[str, ...]
    interests: Interests


class Subjects:
    def __init__(self, workspace: Workspace, settings: TopicSettings) -> None:
        self._workspace, self._corpus = workspace, workspace.corpus
        corpus, topics = workspace.corpus, post_topics(workspace, settings)
        self._weights, self._signatures = TermWeights.of(workspace), Signatures.of(workspace)
        self._dated = corpus.usable & (corpus.dates != UNDATED)
        self._names, self._assigned = topics.names, topics.assigned
        # The shipped classifier's topics are broad and English, so pages do not show them.
        self.has_own_topics = settings.source != "classifier" or bool(settings.classifier)
        if not self.has_own_topics:
            self._assigned = topics.assigned.where(
                corpus.english[run_numbers(topics.assigned.starts)]
            )
        counts = group_sums(self._assigned, corpus.post_starts)
        self._shares = ranked(counts.scaled(reciprocal(corpus.usable_posts)), 2 * _ROWS)
        numbers = {topics.names[topic]: topic for topic in np.unique(counts.columns).tolist()}
        paths = {name: list(accumulate(name.split("/"), "{}/{}".format)) for name in numbers}
        self.topics = tuple(sorted({*chain(*paths.values())}, key=lambda path: path.split("/")))
        self._above = {
            topic: [numbers[path] for path in paths[name][:-1] if path in numbers]
            for name, topic in numbers.items()
        }
        self._words: dict[int, tuple[str, ...]] = {}

    def main_topics(self, writer: int) -> list[str]:
        topics, shares = (each.tolist() for each in self._shares.row(writer))
        shown = zip(topics, shares, strict=True)
        return [self._names[topic] for topic, share in shown if share >= _LEAST_TOPIC_SHARE]

    def words(self, writers: list[int]) -> list[tuple[str, ...]]:
        """Each writer's telling words."""
        if new := [writer for writer in writers if writer not in self._words]:
            found = self._telling_words(np.array(new, np.int64), Speller(self._workspace))
            self._words.update(zip(new, map(tuple, found), strict=True))
        return [self._words[writer] for writer in writers]

    def describe(self, writers: list[int], speller: Speller | None = None) -> Iterator[Description]:
        """Each writer's description. The `speller` is asked at once, and read only on iteration."""
        speller, numbers = speller or Speller(self._workspace), np.array(writers, np.int64)
        blocks = [
            self._described(some, self._telling_words(some, speller), self._phases(some, speller))
            for some in (numbers[span] for span in spans(len(numbers), _WRITERS_AT_ONCE))
        ]
        return chain.from_iterable(blocks)

    def _telling_words(self, writers: Array, speller: Speller) -> Iterator[dict[str, int]]:
        terms = ranked(self._signatures.vectors[writers], _WORD_TERMS)
        return _spelled(terms, speller.ask(writers, terms), _WORDS)

    def _phases(self, writers: Array, speller: Speller) -> Iterator[tuple[Phase, ...]]:
        """Equal runs of each writer's dated posts, if they are enough and span several months."""
        corpus, (posts, starts, first, last) = self._corpus, self._dated_posts(writers)
        sizes = np.diff(starts)
        counts = np.minimum(_PHASES, sizes // _POSTS_PER_PHASE)
        counts[(counts < 2) | (first == last)] = 0
        owners, places = run_numbers(offsets(counts)), places_in_runs(offsets(counts))
        left, right = (
            starts[owners] + each * sizes[owners] // counts[owners] for each in (places, places + 1)
        )
        runs = corpus.counts[posts[ranges(left, right)]], offsets(right - left)
        terms = _best_terms(*runs, self._weights)
        words = _spelled(terms, speller.ask(writers[owners], terms), _PHASE_WORDS)
        since, until = (
            map(to_datetime, corpus.dates[posts[at]].tolist()) for at in (left, right - 1)
        )
        phases = map(Phase, since, until, map(tuple, words))
        return (tuple(islice(phases, count)) for count in counts.tolist())

    def _dated_posts(self, writers: Array) -> tuple[Array, Array, Array, Array]:
        """These writers' dated posts, where each one's start, and their first and last months."""
        posts, starts = self._corpus.posts_of(writers)
        dated = np.flatnonzero(self._dated[posts])
        posts, starts = posts[dated], dated.searchsorted(starts)
        months, has_any = np.append(self._corpus.months[posts], 0), np.diff(starts) > 0
        first, last = months[starts[:-1]], months[starts[1:] - 1]
        return posts, starts, np.where(has_any, first, 0), np.where(has_any, last, -1)

    def _described(
        self, writers: Array, spelled: Iterable[dict[str, int]], phases: Iterator[tuple[Phase, ...]]
    ) -> Iterator[Description]:
        corpus, words = self._corpus, list(spelled)
        first, last = self._dated_posts(writers)[2:]
        fits = last[:, None] // _MONTHS_PER_PERIOD - first[:, None] // _MONTHS_PER_PERIOD < _PERIODS
        steps = _MONTHS_PER_PERIOD[fits.argmax(axis=1)]
        first, last = first // steps, last // steps

        def uses(lists: list[list[int]], counts: CSR) -> Iterator[tuple[list[int], list[int]]]:
            """For each listed column, the writer's posts with it, and how many each period has."""
            terms = term_rows(lists, counts.width)
            posts, starts = posts_with(terms, writers, counts, corpus)
            dated = self._dated[posts]
            cells = run_numbers(starts)[dated]
            rows = run_numbers(terms.starts)[cells]
            places = cells * _PERIODS + corpus.months[posts[dated]] // steps[rows] - first[rows]
            table = np.bincount(places, minlength=len(terms.columns) * _PERIODS)
            listed = posts.tolist()
            runs = (listed[start:stop] for start, stop in pairwise(starts.tolist()))
            return zip(runs, table.reshape(-1, _PERIODS).tolist(), strict=True)

        topics = list(map(self._telling_topics, writers.tolist()))
        of_words = uses([list(own.values()) for own in words], corpus.counts)
        of_topics = uses(topics, self._assigned)
        for row, (writer, step) in enumerate(zip(writers.tolist(), steps.tolist(), strict=True)):
            periods, total = _periods(first[row], last[row], step), int(corpus.usable_posts[writer])
            by_word = list(islice(of_words, len(words[row])))
            named = _subjects(list(words[row]), [posts for posts, _ in by_word], min(2, total))
            by_topic = [(self._names[topic], next(of_topics)) for topic in topics[row]]
            subjects, shares = (
                tuple(
                    Interest(name, len(posts) / total, tuple(counts[: len(periods)]))
                    for name, (posts, counts) in rows
                )
                for rows in ([(name, by_word[place]) for name, place in named], by_topic)
            )
            self._words[writer] = own = tuple(words[row])
            yield Description(own, Interests(periods, step, subjects, shares, next(phases)))

    def _telling_topics(self, writer: int) -> list[int]:
        """A writer's largest topics, less any that a topic below it mostly accounts for."""
        topics, shares = (each.tolist() for each in self._shares.row(writer))
        listed, covered = list(zip(topics, shares, strict=True)), dict[int, float]()
        for topic, share in reversed(listed):  # so that the largest share stays
            covered.update(dict.fromkeys(self._above[topic], share))
        return [topic for topic, share in listed if 2 * covered.get(topic, 0) < share][:_ROWS]


def _subjects(words: list[str], uses: list[list[int]], fewest: int) -> list[tuple[str, int]]:
    """Words that come in the same posts, joined, each with the place of its most telling one."""
    groups: list[tuple[list[str], set[int], int]] = []
    for place, (word, posts) in enumerate(zip(words, uses, strict=True)):
        if len(posts) < fewest:
            continue
        for own, lead, _ in groups:
            both = len(lead.intersection(posts))
            if both >= _SAME_SUBJECT * (len(lead) + len(posts) - both):
                own.append(word)
                break
        else:
            if len(groups) < _ROWS:
                groups.append(([word], set(posts), place))
    groups.sort(key=lambda group: -len(group[1]))
    return [(", ".join(own[:_SUBJECT_WORDS]), place) for own, _, place in groups]


def _best_terms(counts: CSR, starts: Array, weights: TermWeights) -> CSR:
    """The heaviest terms of each run of posts, the best first."""
    vectors, _ = weights.writer_vectors(counts, starts)
    return ranked(vectors.at(largest_cells(vectors, _PHASE_TERMS)), _PHASE_TERMS)


def _spelled(terms: CSR, found: Iterator[Spellings], count: int) -> Iterator[dict[str, int]]:
    """For each row of terms, up to `count` words with their terms."""
    columns = terms.columns.tolist()
    for start, stop in pairwise(terms.starts.tolist()):
        own = zip(list(islice(found, stop - start)), strict=True)
        yield distinct(zip(columns[start:stop], map(common_spelling, own), strict=True), count)


@lru_cache(2_000)
def _periods(first: int, last: int, months: int) -> tuple[str, ...]:
    """The first months of periods that are counted from 1970."""
    starts = (divmod(period * months, 12) for period in range(first, last + 1))
    return tuple(f"{1970 + year:04}-{month + 1:02}" for year, month in starts)
