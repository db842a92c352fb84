"""What writers write about: their telling words, their topics over time, and a search of both."""

import re
import unicodedata
from itertools import accumulate

import numpy as np

from blogkin.compute.rowops import group_sums, transposed
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, owners, reciprocal
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.friends.signatures import Signatures, signature_vectors
from blogkin.friends.weights import TermWeights
from blogkin.library.exploring.records import Interest, Interests, Phase
from blogkin.text.languages import terms_of
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import post_topics
from blogkin.topics.settings import TopicSettings

_TOPICS, _PERIODS = 5, 12
_MONTHS_PER_PERIOD = (1, 3, 6, 12, 24, 60, 120, 1200, 12000)
_PHASES, _POSTS_PER_PHASE, _PHASE_WORDS = 3, 3, 5
_LEAST_TOPIC_SHARE = 0.15  # for a topic to count as a writer's subject
_TOPIC_WEIGHT = 0.2  # about that of a writer's heaviest term


class Subjects:
    def __init__(self, workspace: Workspace, settings: TopicSettings) -> None:
        self._corpus = corpus = workspace.corpus
        self._weights = TermWeights.of(workspace)
        self._signatures = Signatures.of(workspace).vectors
        users = workspace.built("subjects", {}, lambda: transposed(self._signatures).pack("users"))
        self._users = CSR.unpack(users, "users")
        topics = post_topics(workspace, settings)
        self._names, self._assigned = topics.names, topics.assigned
        self._stems_of_names = [terms_of(_words_of(name), corpus.language) for name in topics.names]
        if settings.source == "classifier" and not settings.classifier:  # it knows only English
            self._assigned = topics.assigned.where(corpus.english[owners(topics.assigned.starts)])
        counts = group_sums(self._assigned, corpus.post_starts)
        self._shares = ranked(counts.scaled(reciprocal(corpus.usable_posts)), 2 * _TOPICS)
        in_use = (topics.names[topic].split("/") for topic in np.unique(counts.columns))
        paths = {path for steps in in_use for path in accumulate(steps, "{}/{}".format)}
        self.topics = tuple(sorted(paths, key=lambda path: path.split("/")))

    def terms(self, writer: int) -> tuple[Array, Array]:
        """The terms of a writer's signature, and their weights."""
        return self._signatures.row(writer)

    def words(self, writer: int, count: int) -> tuple[str, ...]:
        return self._heaviest(*self.terms(writer), count)

    def main_topics(self, writer: int) -> list[str]:
        topics, shares = self._shares.row(writer)
        return [self._names[topic] for topic in topics[shares >= _LEAST_TOPIC_SHARE]]

    def relevance(self, query: str) -> Array:
        """For each writer, how much they write about the query's words; 0 for not at all.

        Only those who have the most of its words count.
        """
        words = _words_of(query)
        scores = np.zeros((len(words), self._corpus.writer_count), np.float32)
        stems = terms_of(words, self._corpus.language)
        for row, word, stem in zip(scores, words, stems, strict=True):
            for term in {self._corpus.terms.find(word), self._corpus.terms.find(stem or word)} - {
                -1
            }:
                writers, weights = self._users.row(term)
                row[writers] += weights
            named = np.array([stem in own for own in self._stems_of_names])
            if stem and named.any():
                shares = self._shares.where(self._shares.values >= _LEAST_TOPIC_SHARE)
                row += _TOPIC_WEIGHT * shares.dot(named)
        found = np.count_nonzero(scores, axis=0)
        relevance: Array = scores.sum(axis=0) * (found == found.max(initial=0))
        return relevance

    def interests(self, writer: int) -> Interests:
        corpus = self._corpus
        span = slice(*corpus.post_starts[writer : writer + 2].tolist())
        dated = corpus.usable[span] & (corpus.dates[span] != UNDATED)
        months = corpus.months[span]
        first, last = months[dated][[0, -1]].tolist() if dated.any() else (0, -1)
        step = next(each for each in _MONTHS_PER_PERIOD if last // each - first // each < _PERIODS)
        periods = np.arange(first // step, last // step + 1)
        assigned = self._assigned[span]
        posts = owners(assigned.starts)

        def counts(topic: int) -> tuple[int, ...]:
            own = months[posts[(assigned.columns == topic) & dated[posts]]] // step - first // step
            return tuple(np.bincount(own, minlength=len(periods)).tolist())

        return Interests(
            periods=tuple((periods * step).astype("datetime64[M]").astype(str).tolist()),
            months_per_period=step,
            topics=tuple(
                Interest(topic=self._names[topic], share=share, posts=counts(topic))
                for topic, share in self._telling_topics(writer)
            ),
            phases=self._phases(span.start + np.flatnonzero(dated)) if len(periods) > 1 else (),
        )

    def _telling_topics(self, writer: int) -> list[tuple[int, float]]:
        """A writer's largest topics, less any that a topic below it mostly accounts for."""
        topics, shares = self._shares.row(writer)
        listed = list(zip(topics.tolist(), shares.tolist(), strict=True))
        return [
            (topic, share)
            for topic, share in listed
            if not any(
                2 * part >= share and self._names[other].startswith(f"{self._names[topic]}/")
                for other, part in listed
            )
        ][:_TOPICS]

    def _phases(self, posts: Array) -> tuple[Phase, ...]:
        """Equal runs of a writer's dated posts."""
        if (count := min(_PHASES, len(posts) // _POSTS_PER_PHASE)) < 2:
            return ()
        starts, dates = np.arange(count + 1) * len(posts) // count, self._corpus.dates[posts]
        vectors = signature_vectors(self._corpus.counts[posts], starts, self._weights)
        return tuple(
            Phase(
                since=to_datetime(dates[starts[phase]]),
                until=to_datetime(dates[starts[phase + 1] - 1]),
                words=self._heaviest(*vectors.row(phase), _PHASE_WORDS),
            )
            for phase in range(count)
        )

    def _heaviest(self, terms: Array, weights: Array, count: int) -> tuple[str, ...]:
        return tuple(map(self._corpus.word, terms[np.lexsort((terms, -weights))[:count]].tolist()))


def _words_of(text: str) -> list[str]:
    return re.findall(r"[\w+#']+", unicodedata.normalize("NFKC", text).lower().replace("’", "'"))
