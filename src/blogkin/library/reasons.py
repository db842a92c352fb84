"""The reasons behind matches, as records: shared words, topics and closest posts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from blogkin import why
from blogkin.compute.sparse import CSR, Array, owners, spans
from blogkin.friends.ranking import Lists, score_pair
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.settings import STRENGTHS
from blogkin.friends.spelling import all_spellings, as_written, posts_with
from blogkin.friends.weights import Weights
from blogkin.library.view import View
from blogkin.records import Post, PostPair, SharedWord, Why

_LISTED_WORDS, _EXPLAINED_WORDS, _EXPLAINED_PAIRS = 5, 12, 3
_QUERIES_AT_ONCE = 500


class Explainer:
    """Explains matches between query writers and the library's writers."""

    def __init__(self, view: View, scorer: Scorer, queries: QueryWriters) -> None:
        self.view, self.scorer, self.queries = view, scorer, queries
        self.corpus = queries.workspace.corpus
        self._latest: tuple[int, why.Usage] | None = None

    def closest_posts(self, pairs: list[tuple[int, int]]) -> list[Post | None]:
        """For each query and friend, the friend's post that is closest to the query's posts."""
        return self.view.posts([why.closest_post(*self._usages(*pair)) for pair in pairs])

    def explain(self, query: int, writer: int) -> Why:
        score, strength = score_pair(self.scorer, self.queries, query, writer)
        a, b = self._usages(query, writer)
        topics = (
            [] if score is None else why.shared_topics(self.scorer, self.queries, query, writer)
        )
        terms = why.telling_terms(a, b, _EXPLAINED_WORDS)
        return Why(
            a=self.corpus.names[query],
            b=self.view.corpus.names[writer],
            method=self.scorer.settings.method,
            score=score or 0.0,
            strength=STRENGTHS[strength],
            topics=tuple(topics),
            words=tuple(self._shared_words(terms, query, writer)),
            pairs=tuple(self._post_pairs(why.closest_pairs(a, b, _EXPLAINED_PAIRS))),
        )

    def _shared_words(self, terms: list[int], query: int, writer: int) -> Iterator[SharedWord]:
        library = self.view.corpus
        ours = posts_with(terms, self.queries.evidence.counts, self.corpus, query)
        theirs = posts_with(terms, self.scorer.members.evidence.counts, library, writer)
        words = as_written(self.queries.workspace, library, terms, ours)
        for word, a, b in zip(words, ours, theirs, strict=True):
            yield why.shared_word(word, self.corpus.dates[a], library.dates[b])

    def _post_pairs(self, pairs: list[why.Pair]) -> Iterator[PostPair]:
        ours = View(self.queries.workspace).posts([pair.a for pair in pairs])
        theirs = self.view.posts([pair.b for pair in pairs])
        for pair, a, b in zip(pairs, ours, theirs, strict=True):
            if a and b:
                words = all_spellings(self.view.corpus, pair.terms, [a, b])
                yield PostPair(a=a, b=b, similarity=pair.cosine, words=words)

    def words(self, lists: Lists) -> Iterator[tuple[str, ...]]:
        """For each listed friend, a few shared words as the asker wrote them."""
        for span in spans(len(lists.queries), _QUERIES_AT_ONCE):
            pairs = listed_pairs(lists.queries[span], lists.friends[span])
            shared = [(query, self._terms(query, friend)) for query, friend in pairs]
            wanted = sorted({(query, term) for query, terms in shared for term in terms})
            uses: list[Array] = []
            for query, own in groupby(wanted, itemgetter(0)):
                terms = [term for _, term in own]
                uses += posts_with(terms, self.queries.evidence.counts, self.corpus, query)
            terms = [term for _, term in wanted]
            spelled = as_written(self.queries.workspace, self.view.corpus, terms, uses)
            words = dict(zip(wanted, spelled, strict=True))
            yield from (tuple(words[query, term] for term in terms) for query, terms in shared)

    def _terms(self, query: int, friend: int) -> list[int]:
        """Signatures are at hand, and nearly always enough."""
        a, b = why.signature(self.queries, query), why.signature(self.scorer.members, friend)
        return why.telling_terms(a, b, _LISTED_WORDS) or why.telling_terms(
            *self._usages(query, friend), _LISTED_WORDS
        )

    def _usages(self, query: int, friend: int) -> tuple[why.Usage, why.Usage]:
        members = self.scorer.members
        weights = Weights.of(members.workspace)
        if self._latest is None or self._latest[0] != query:
            self._latest = query, why.usage(self.queries.evidence, query, weights)
        return self._latest[1], why.usage(members.evidence, friend, weights)


def listed_pairs(queries: Array, friends: CSR) -> list[tuple[int, int]]:
    return list(
        zip(queries[owners(friends.starts)].tolist(), friends.columns.tolist(), strict=True)
    )
