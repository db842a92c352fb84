"""What writers write about, in the words that they wrote: overall, and over time."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice
from typing import NamedTuple

import numpy as np

from blogkin.compute.rowops import group_sums, largest_cells
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import Array, reciprocal, run_numbers, spans
from blogkin.compute.times import to_datetime
from blogkin.friends.signatures import Signatures
from blogkin.friends.spelling import Speller, written_words
from blogkin.friends.weights import TermWeights
from blogkin.library.exploring.timelines import Interest, Interests, Phase, Timelines, Uses
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import post_topics
from blogkin.topics.settings import TopicSettings

_WORDS, _WORD_TERMS = 12, 16  # there are more terms than words, since some join in phrases
_ROWS, _SUBJECT_WORDS = 5, 3
_WRITERS_AT_ONCE = 200
_PHASE_WORDS, _PHASE_TERMS = 5, 6
_LEAST_TOPIC_SHARE = 0.15  # for a topic to count as a writer's subject
_SAME_SUBJECT = 0.5  # the Jaccard similarity of two words' posts


class Description(NamedTuple):
    """A writer's telling words, and their interests."""

    words: tuple[str, ...]
    interests: Interests


def are_own_topics(settings: TopicSettings) -> bool:
    """The shipped classifier's topics are broad and English, so pages do not show them."""
    return settings.source != "classifier" or bool(settings.classifier)


class Subjects:
    """Writers' words and interests. `topics` are those of the writers whom `shown` marks."""

    def __init__(self, workspace: Workspace, settings: TopicSettings, shown: Array) -> None:
        self._workspace, self._corpus = workspace, workspace.corpus
        corpus, topics = workspace.corpus, post_topics(workspace, settings)
        self._weights, self._signatures = TermWeights.of(workspace), Signatures.of(workspace)
        self._names, self._assigned = topics.names, topics.assigned
        if not are_own_topics(settings):
            self._assigned = topics.assigned.where(
                corpus.english[run_numbers(topics.assigned.starts)]
            )
        counts = group_sums(self._assigned, corpus.post_starts)
        self._shares = ranked(counts.scaled(reciprocal(corpus.usable_posts)), 2 * _ROWS)
        in_use = np.unique(counts[np.flatnonzero(shown)].columns)
        numbers = {topics.names[topic]: topic for topic in in_use.tolist()}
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
        blocks = []
        for span in spans(len(numbers), _WRITERS_AT_ONCE):
            lines = Timelines(self._corpus, numbers[span])
            words = self._telling_words(lines.writers, speller)
            blocks.append(self._described(lines, words, self._phases(lines, speller)))
        return chain.from_iterable(blocks)

    def _telling_words(self, writers: Array, speller: Speller) -> Iterator[dict[str, int]]:
        terms = ranked(self._signatures.vectors[writers], _WORD_TERMS)
        return written_words(speller, terms, _WORDS, writers)

    def _phases(self, lines: Timelines, speller: Speller) -> Iterator[tuple[Phase, ...]]:
        counts, posts, starts = lines.phases()
        vectors, _ = self._weights.writer_vectors(self._corpus.counts[posts], starts)
        terms = ranked(vectors.at(largest_cells(vectors, _PHASE_TERMS)), _PHASE_TERMS)
        words = written_words(speller, terms, _PHASE_WORDS, np.repeat(lines.writers, counts))
        dates = self._corpus.dates[posts]
        since, until = dates[starts[:-1]].tolist(), dates[starts[1:] - 1].tolist()
        phases = map(Phase, map(to_datetime, since), map(to_datetime, until), map(tuple, words))
        return (tuple(islice(phases, count)) for count in counts.tolist())

    def _described(
        self,
        lines: Timelines,
        spelled: Iterator[dict[str, int]],
        phases: Iterator[tuple[Phase, ...]],
    ) -> Iterator[Description]:
        writers, words = lines.writers.tolist(), list(spelled)
        topics, periods = list(map(self._telling_topics, writers)), lines.periods()
        of_words = lines.uses([list(own.values()) for own in words], self._corpus.counts)
        of_topics = lines.uses(topics, self._assigned)
        for writer, own_words, own_topics in zip(writers, words, topics, strict=True):
            total = int(self._corpus.usable_posts[writer])
            subjects = _subjects(zip(own_words, next(of_words), strict=True), min(2, total))
            shares = zip([self._names[each] for each in own_topics], next(of_topics), strict=True)
            rows = _interests(subjects, total), _interests(shares, total)
            self._words[writer] = tuple(own_words)
            yield Description(self._words[writer], Interests(*next(periods), *rows, next(phases)))

    def _telling_topics(self, writer: int) -> list[int]:
        """A writer's largest topics, less any that a topic below it mostly accounts for."""
        topics, shares = (each.tolist() for each in self._shares.row(writer))
        listed, covered = list(zip(topics, shares, strict=True)), dict[int, float]()
        for topic, share in reversed(listed):  # so that the largest share stays
            covered.update(dict.fromkeys(self._above[topic], share))
        return [topic for topic, share in listed if 2 * covered.get(topic, 0) < share][:_ROWS]


def _subjects(words: Iterable[tuple[str, Uses]], fewest: int) -> list[tuple[str, Uses]]:
    """Words that come in the same posts, joined under the most telling one and with its uses."""
    groups: list[tuple[list[str], set[int], Uses]] = []
    for word, uses in words:
        if len(posts := uses[0]) < fewest:
            continue
        for own, lead, _ in groups:
            both = len(lead.intersection(posts))
            if both >= _SAME_SUBJECT * (len(lead) + len(posts) - both):
                own.append(word)
                break
        else:
            if len(groups) < _ROWS:
                groups.append(([word], set(posts), uses))
    groups.sort(key=lambda group: -len(group[1]))
    return [(", ".join(own[:_SUBJECT_WORDS]), uses) for own, _, uses in groups]


def _interests(named: Iterable[tuple[str, Uses]], total: int) -> tuple[Interest, ...]:
    return tuple(Interest(name, len(posts) / total, counts) for name, (posts, counts) in named)
