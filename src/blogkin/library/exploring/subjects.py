"""What writers write about, in the words that they wrote: overall, and over time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from blogkin.compute.rowops import group_sums
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, concatenated, offsets, reciprocal, run_numbers
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.friends.signatures import Signatures, signature_vectors
from blogkin.friends.spelling import common_spelling, distinct, posts_with, read_spellings
from blogkin.friends.weights import TermWeights
from blogkin.library.exploring.records import Interest, Interests, Phase
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import post_topics
from blogkin.topics.settings import TopicSettings

_WORDS, _WORD_TERMS = 12, 16  # there are more terms than words, since some join in phrases
_ROWS, _PERIODS, _SUBJECT_WORDS = 5, 12, 3
_MONTHS_PER_PERIOD = (1, 3, 6, 12, 24, 60, 120, 1200, 12000)
_PHASES, _POSTS_PER_PHASE, _PHASE_WORDS, _PHASE_TERMS = 3, 3, 5, 6
_LEAST_TOPIC_SHARE = 0.15  # for a topic to count as a writer's subject
_SAME_SUBJECT = 0.5  # the Jaccard similarity of two words' posts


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
        in_use = (topics.names[topic].split("/") for topic in np.unique(counts.columns))
        paths = {path for steps in in_use for path in accumulate(steps, "{}/{}".format)}
        self.topics = tuple(sorted(paths, key=lambda path: path.split("/")))

    def main_topics(self, writer: int) -> list[str]:
        topics, shares = self._shares.row(writer)
        return [self._names[topic] for topic in topics[shares >= _LEAST_TOPIC_SHARE].tolist()]

    def describe(self, writers: list[int]) -> Iterator[Description]:
        """Each writer's description. Their posts are read once, for all the spellings."""
        phases = [self._phases(writer) for writer in writers]
        runs = [posts for own in phases for posts in own]
        counts = self._corpus.counts[concatenated(runs, np.int64)]
        vectors = signature_vectors(counts, offsets(list(map(len, runs))), self._weights)
        of_runs = iter(_best_terms(vectors, _PHASE_TERMS))
        of_phases = [list(islice(of_runs, len(own))) for own in phases]
        overall = _best_terms(self._signatures.vectors[np.array(writers, np.int64)], _WORD_TERMS)
        wanted = {
            writer: set(terms).union(*more)
            for writer, terms, more in zip(writers, overall, of_phases, strict=True)
        }
        found = read_spellings(self._workspace, self._corpus, wanted)
        for writer, terms, own, more in zip(writers, overall, phases, of_phases, strict=True):
            forms = {term: common_spelling([found[writer, term]]) for term in wanted[writer]}
            words = _spelled(terms, forms, _WORDS)
            stretches = tuple(
                Phase(
                    since=to_datetime(self._corpus.dates[posts[0]]),
                    until=to_datetime(self._corpus.dates[posts[-1]]),
                    words=tuple(_spelled(best, forms, _PHASE_WORDS)),
                )
                for posts, best in zip(own, more, strict=True)
            )
            yield Description(tuple(words), self._interests(writer, words, stretches))

    def _phases(self, writer: int) -> list[Array]:
        """Equal runs of a writer's dated posts, if they are enough and span several months."""
        first, stop = self._corpus.post_starts[writer : writer + 2].tolist()
        posts, months = first + self._dated[first:stop].nonzero()[0], self._corpus.months
        count, size = min(_PHASES, len(posts) // _POSTS_PER_PHASE), len(posts)
        if count < 2 or months[posts[0]] == months[posts[-1]]:
            return []
        return [posts[run * size // count : (run + 1) * size // count] for run in range(count)]

    def _interests(
        self, writer: int, words: Mapping[str, int], phases: tuple[Phase, ...]
    ) -> Interests:
        corpus = self._corpus
        start, stop = corpus.post_starts[writer : writer + 2].tolist()
        dated = start + self._dated[start:stop].nonzero()[0]
        months = dict(zip(dated.tolist(), corpus.months[dated].tolist(), strict=True))
        first, last = min(months.values(), default=0), max(months.values(), default=-1)
        step = next(each for each in _MONTHS_PER_PERIOD if last // each - first // each < _PERIODS)
        periods, total = range(first // step, last // step + 1), int(corpus.usable_posts[writer])

        def interest(name: str, posts: set[int]) -> Interest:
            counts = [0] * len(periods)
            for post in posts & months.keys():
                counts[months[post] // step - periods.start] += 1
            return Interest(topic=name, share=len(posts) / total, posts=tuple(counts))

        uses = posts_with(list(words.values()), corpus.counts, corpus, writer)
        subjects = _subjects(list(words), [set(posts.tolist()) for posts in uses], min(2, total))
        assigned = self._assigned[start:stop]
        posts = start + run_numbers(assigned.starts)
        return Interests(
            periods=tuple(_month(period * step) for period in periods),
            months_per_period=step,
            subjects=tuple(interest(*subject) for subject in subjects),
            topics=tuple(
                interest(self._names[topic], set(posts[assigned.columns == topic].tolist()))
                for topic in self._telling_topics(writer)
            ),
            phases=phases,
        )

    def _telling_topics(self, writer: int) -> list[int]:
        """A writer's largest topics, less any that a topic below it mostly accounts for."""
        topics, shares = self._shares.row(writer)
        listed = list(zip(topics.tolist(), shares.tolist(), strict=True))
        return [
            topic
            for topic, share in listed
            if not any(
                2 * part >= share and self._names[other].startswith(f"{self._names[topic]}/")
                for other, part in listed
            )
        ][:_ROWS]


def _subjects(words: list[str], uses: list[set[int]], fewest: int) -> list[tuple[str, set[int]]]:
    """Words that come in the same posts, joined under the most telling one and with its posts."""
    groups: list[tuple[list[str], set[int]]] = []
    for word, posts in zip(words, uses, strict=True):
        if len(posts) < fewest:
            continue
        alike = (
            own for own, lead in groups if len(posts & lead) >= _SAME_SUBJECT * len(posts | lead)
        )
        if group := next(alike, None):
            group.append(word)
        else:
            groups.append(([word], posts))
    named = [(", ".join(own[:_SUBJECT_WORDS]), posts) for own, posts in groups[:_ROWS]]
    return sorted(named, key=lambda subject: -len(subject[1]))


def _best_terms(vectors: CSR, count: int) -> list[list[int]]:
    best = ranked(vectors, count)
    return [best.row(row)[0].tolist() for row in range(len(best))]


def _spelled(terms: Sequence[int], forms: Mapping[int, str | None], count: int) -> dict[str, int]:
    return distinct(((term, forms[term]) for term in terms), count)


def _month(months_since_1970: int) -> str:
    year, month = divmod(months_since_1970, 12)
    return f"{1970 + year:04}-{month + 1:02}"
