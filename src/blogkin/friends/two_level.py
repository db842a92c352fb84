"""The two-level method: topics pick the candidates, and similar posts within a topic rank them.

Stage one is `coarse.py`, and stage two `topic_index.py`. docs/methods.md has the equations.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np

from blogkin.compute.kernel import PLAIN_STEPS
from blogkin.compute.rowops import csr_arrays, group_sums, one_each, transposed
from blogkin.compute.selection import places_in_rows, ranked
from blogkin.compute.sparse import CSR, Array, Arrays, offsets, ranges, reciprocal, run_numbers
from blogkin.friends.coarse import Coarse
from blogkin.friends.method import Candidates
from blogkin.friends.settings import MethodSettings
from blogkin.friends.timing import TimeFactors
from blogkin.friends.topic_index import QueryPosts, TopicIndex
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import PostTopics, external_topics, post_topics

CANDIDATE_SHARE = 0.1
FEWEST_CANDIDATES = 100


@dataclass(frozen=True, slots=True)
class TopicVectors:
    """Some writers' vectors for stage one, and their posts' counts, months and topics."""

    coarse: Any
    post_starts: Array
    counts: CSR
    months: Array
    topics: CSR

    def totals(self, writers: Array) -> Array:
        """Each writer's number of posts, N(i), where a post counts once for each of its topics."""
        cells = self.topics.starts
        totals: Array = cells[self.post_starts[writers + 1]] - cells[self.post_starts[writers]]
        return totals


@dataclass(frozen=True, slots=True)
class TwoLevel:
    coarse: Coarse
    members: TopicVectors
    indexes: dict[int, TopicIndex]
    months: Array
    time: TimeFactors

    @staticmethod
    def fit(workspace: Workspace, settings: MethodSettings) -> "TwoLevel":
        corpus, topics = workspace.corpus, post_topics(workspace, settings.topics)
        arrays = workspace.built(
            "two-level",
            {"topics": topics.key},
            lambda: _build(workspace, topics.assigned),
        )
        wanted = _wanted(topics, settings)
        indexes = {
            topic: TopicIndex.unpack(arrays, f"{topic}.")
            for topic in arrays["topics"].tolist()
            if wanted[topic]
        }
        coarse = Coarse.fit(workspace, settings)
        members = _topic_vectors(coarse.members, corpus, corpus.counts, topics.assigned, wanted)
        time = TimeFactors.of(corpus, settings.rate)
        return TwoLevel(coarse, members, indexes, arrays["months"], time)

    def fold_in(self, workspace: Workspace, external: Workspace) -> TopicVectors:
        topics = external_topics(workspace, external.corpus, self.coarse.settings.topics)
        counts = external.corpus.counts_in_terms_of(workspace.corpus)
        coarse = self.coarse.vectors(topics, external.corpus)
        wanted = _wanted(topics, self.coarse.settings)
        return _topic_vectors(coarse, external.corpus, counts, topics.assigned, wanted)

    def score(self, vectors: TopicVectors, queries: Array, candidates: Candidates) -> CSR:
        writers = len(candidates.eligible)
        cut = max(ceil(CANDIDATE_SHARE * writers - 1e-9), FEWEST_CANDIDATES, candidates.top)
        kept = self.coarse.score(vectors.coarse, queries, replace(candidates, depth=cut))
        sums = np.zeros((len(queries), writers), np.float32)
        for _ in self._add_topics(vectors, queries, kept, sums):
            pass
        rows = run_numbers(kept.starts)
        theirs = self.members.totals(np.arange(writers))
        totals = np.repeat(vectors.totals(queries), kept.sizes) + theirs.take(kept.columns)
        scores = kept.with_values(sums[rows, kept.columns] * reciprocal(totals))
        return scores.where(scores.values > 0)

    def query_order(self, vectors: TopicVectors, queries: Array) -> Array:
        """Queries with the same main topics share candidates, so they are best scored together."""
        best = ranked(group_sums(vectors.topics, vectors.post_starts)[queries], 3)
        topics = np.zeros((3, len(queries)), np.int32)
        topics[places_in_rows(best), run_numbers(best.starts)] = best.columns
        return np.lexsort(topics[::-1])

    def parts(self, vectors: TopicVectors, query: int, writer: int) -> dict[int, float]:
        """Each topic's addend in one pair's score."""
        queries, sums = (
            np.array([query]),
            np.zeros((1, len(self.members.post_starts) - 1), np.float32),
        )
        total = int(vectors.totals(queries)[0] + self.members.totals(np.array([writer]))[0])
        parts = {}
        pair = one_each(np.array([writer]), sums.shape[1])
        for topic in self._add_topics(vectors, queries, pair, sums):
            parts[topic] = float(sums[0, writer]) / total
            sums[0, writer] = 0
        return parts

    def _add_topics(
        self, vectors: TopicVectors, queries: Array, pairs: CSR, sums: Array
    ) -> Iterator[int]:
        """Add each topic's part to `sums` (queries × writers) at `pairs`, and yield the topic."""
        first, last = vectors.post_starts[queries], vectors.post_starts[queries + 1]
        posts, post_queries = ranges(first, last), run_numbers(offsets(last - first))
        unit_posts = vectors.counts[posts].unit()
        months, post_months = np.unique(vectors.months[posts], return_inverse=True)
        factors = self.time.between(months, self.months)
        block = QueryPosts(
            *csr_arrays(unit_posts), post_queries, post_months, factors, *csr_arrays(pairs)[:2]
        )
        by_topic = transposed(vectors.topics[posts])
        large = len(self.members.counts.columns) > PLAIN_STEPS
        for topic in np.flatnonzero(by_topic.sizes).tolist():
            if index := self.indexes.get(topic):
                own = by_topic.row(topic)[0]
                index.add_scores(block, own, unit_posts.width, sums, compiled=large)
                yield topic


def _wanted(topics: PostTopics, settings: MethodSettings) -> Array:
    """A mask of the topics that count: all, or those within `settings.topic`."""
    wanted = np.full(len(topics.names), settings.topic is None)
    if settings.topic is not None:
        wanted[topics.within(settings.topic)] = True
    return wanted


def _topic_vectors(
    coarse: Any, corpus: Corpus, counts: CSR, topics: CSR, wanted: Array
) -> TopicVectors:
    topics = topics if wanted.all() else topics.where(wanted[topics.columns])
    return TopicVectors(coarse, corpus.post_starts, counts, corpus.months, topics)


def _build(workspace: Workspace, assigned: CSR) -> Arrays:
    corpus, by_topic = workspace.corpus, transposed(assigned)
    months, post_months = np.unique(corpus.months, return_inverse=True)
    # The largest go first, so that threads finish together.
    topics = np.argsort(-by_topic.sizes, kind="stable")[: np.count_nonzero(by_topic.sizes)]
    shared = (corpus.counts, reciprocal(corpus.counts.norms()), corpus.post_writers, post_months)
    posts = [by_topic.row(topic)[0] for topic in topics.tolist()]
    built = workspace.executor.local.map(TopicIndex.build, posts, *shared, label="Indexing topics")
    arrays = {"months": months, "topics": topics}
    for topic, index in zip(topics.tolist(), built, strict=True):
        arrays |= {f"{topic}.{name}": array for name, array in index.items()}
    return arrays
