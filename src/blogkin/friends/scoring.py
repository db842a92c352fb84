"""Fits the chosen method, and prepares the writers who are its queries."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from blogkin.compute.sparse import CSR, Array, run_sums
from blogkin.compute.times import UNDATED, to_ticks
from blogkin.friends.method import Candidates, Method
from blogkin.friends.settings import MethodSettings
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class QueryWriters:
    """The library's writers, or external ones, as the queries of a fitted method.

    `workspace` holds only their posts that count, and `has_words` marks those who have any.
    `member_numbers` is each one's number in the library, or -1.
    """

    workspace: Workspace
    vectors: Any
    has_words: Array
    member_numbers: Array


@dataclass(frozen=True, slots=True)
class Scorer:
    """A fitted method, with the library's own writers as its `members`.

    `dated` is the library narrowed to the posts within `since` and `until`. `basis` is what
    `method` was fitted on: `dated`, narrowed to `topic` too unless the method compares topics.
    """

    settings: MethodSettings
    dated: Workspace
    basis: Workspace
    method: Method[Any]
    members: QueryWriters

    @staticmethod
    def of(workspace: Workspace, settings: MethodSettings) -> "Scorer":
        """The scorer for these settings, fitted on first use and then kept in memory."""
        settings = settings.only(MethodSettings)  # a query's filters are no part of the key
        key: dict[str, object] = {"settings": settings}
        if settings.topics.classifier:  # the file may have been trained anew
            from blogkin.topics.classifier import fingerprint

            key["classifier"] = fingerprint(settings.topics.classifier)
        return workspace.remembered("scorer", key, lambda: _fit(workspace, settings))

    def fold_in(self, workspace: Workspace) -> QueryWriters:
        """Writers from outside the library as queries. Nothing is refitted."""
        narrowed = workspace
        if self.settings.topic is not None and self.dated.corpus.usable.any():
            from blogkin.topics.assign import external_topics

            topics = external_topics(self.dated, workspace.corpus, self.settings.topics)
            posts = _posts_in(topics.assigned, topics.within(self.settings.topic))
            narrowed = workspace.narrowed({"topic": self.settings.topic}, lambda: posts)
        vectors = self.method.fold_in(
            self.basis, workspace if self.basis is self.dated else narrowed
        )
        member_numbers = _in_library(workspace.corpus, self.dated.corpus)
        return QueryWriters(narrowed, vectors, narrowed.corpus.usable_posts > 0, member_numbers)


def _in_library(external: Corpus, library: Corpus) -> Array:
    """Each external writer's number in the library, or -1. The key of some is just a name."""
    keys = external.keys.to_list()
    numbers = {key: number for number, key in enumerate(library.keys.to_list())}
    by_name = library.names.find_all(keys).tolist()
    return np.array(list(map(numbers.get, keys, by_name)), np.int32)


def _fit(workspace: Workspace, settings: MethodSettings) -> Scorer:
    dated = _within_dates(workspace, settings)
    narrowed = _within_topic(dated, settings)
    # Stage one compares all of two writers' topics, even when one topic is asked for.
    basis = dated if settings.method_info.compares_topics else narrowed
    any_words = basis.corpus.usable.any()
    method = settings.method_info.fit(basis, settings) if any_words else _EmptyMethod()
    has_words = narrowed.corpus.usable_posts > 0
    member_numbers = np.arange(len(has_words), dtype=np.int32)
    members = QueryWriters(narrowed, method.members, has_words, member_numbers)
    return Scorer(settings, dated, basis, method, members)


class _EmptyMethod:
    """Stands in for any method where there are no words to fit it on."""

    members = None

    def fold_in(self, workspace: Workspace, external: Workspace) -> None:
        return None

    def score(self, vectors: None, queries: Array, candidates: Candidates) -> CSR:
        return CSR.empty(len(queries), len(candidates.eligible))


def _within_dates(workspace: Workspace, settings: MethodSettings) -> Workspace:
    since, until = settings.period
    if not (since or until):
        return workspace
    dates = workspace.corpus.dates
    first = to_ticks(since) if since else UNDATED + 1
    last = to_ticks(until) if until else -UNDATED - 1
    return workspace.narrowed({"dates": (first, last)}, lambda: (dates >= first) & (dates <= last))


def _within_topic(workspace: Workspace, settings: MethodSettings) -> Workspace:
    if settings.topic is None or not workspace.corpus.usable.any():
        return workspace
    from blogkin.topics.assign import post_topics

    topics = post_topics(workspace, settings.topics)
    wanted = topics.within(settings.topic)
    reason = {"topic": wanted.tolist(), "topics": topics.key}
    return workspace.narrowed(reason, lambda: _posts_in(topics.assigned, wanted))


def _posts_in(assigned: CSR, wanted: Array) -> Array:
    return run_sums(np.isin(assigned.columns, wanted), assigned.starts) > 0
