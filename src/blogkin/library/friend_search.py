"""Friend lists, matches and reasons, as records and frames."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from blogkin import why
from blogkin.compute.selection import places_in_rows
from blogkin.compute.sparse import CSR, Array, owners, spans
from blogkin.friends.ranking import Lists, eligible_writers, rank, score_pair
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS
from blogkin.friends.spelling import all_spellings, as_written, posts_with
from blogkin.friends.weights import Weights
from blogkin.library.filters import limits
from blogkin.library.options import list_settings, method_settings
from blogkin.library.view import View
from blogkin.records import Friend, Post, PostPair, SharedWord, Why
from blogkin.text.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

_LISTED_WORDS, _EXPLAINED_WORDS, _EXPLAINED_PAIRS = 5, 12, 3
_QUERIES_AT_ONCE = 500


class FriendSearch:
    """One question: the library's writers, or outsiders, against the library, by one method."""

    def __init__(
        self, view: View, options: Mapping[str, Any], outsiders: Workspace | None = None
    ) -> None:
        self.view, self.options, self.listing = view, options, list_settings(options)
        self.corpus = (outsiders or view.workspace).corpus
        settings = method_settings(options)
        # Before the fit, so that a misspelt name is heard of at once.
        self.limits = limits(view, self.corpus, options.get("among"), options.get("exclude"))
        self.scorer = Scorer.of(view.workspace, settings)
        self.queries = self.scorer.outsiders(outsiders) if outsiders else self.scorer.members
        self._latest: tuple[int, why.Usage] | None = None

    def lists(self, numbers: Array | None = None) -> Lists:
        numbers = np.arange(self.corpus.writer_count) if numbers is None else numbers
        lists = rank(self.scorer, self.queries, numbers, self.listing, self.limits)
        if not len(lists.strengths):
            self.view.workspace.notify(self._why_none(numbers))
        return lists

    def lists_of_the_listed(self) -> Lists:
        """The lists of those who may themselves be listed: the graph that circles are found in."""
        return self.lists(np.flatnonzero(eligible_writers(self.scorer, self.listing, self.limits)))

    def frame(self, lists: Lists, *, words: bool = False) -> pl.DataFrame:
        import polars as pl

        names, friends = self.view.corpus.names.to_series("friend"), lists.friends
        own = names if self.corpus is self.view.corpus else self.corpus.names.to_series()
        frame = pl.DataFrame(
            {
                "writer": own.gather(lists.queries[owners(friends.starts)]),
                "rank": places_in_rows(friends) + 1,
                "friend": names.gather(friends.columns),
                "score": friends.values.astype(np.float64),
                "strength": pl.Series(STRENGTHS).gather(lists.strengths),
            }
        )
        if not words:
            return frame
        shared = [", ".join(words) for words in self._words(lists)]
        return frame.with_columns(words=pl.Series(shared, dtype=pl.String))

    def records(self, lists: Lists, *, closest: bool = False) -> list[Friend]:
        pairs, words = _pairs(lists.queries, lists.friends), list(self._words(lists))
        posts: list[Post | None] = [None] * len(pairs)
        if closest:
            posts = self.view.posts([why.closest_post(*self._usages(*pair)) for pair in pairs])
        ranks, scores = (places_in_rows(lists.friends) + 1).tolist(), lists.friends.values.tolist()
        return [
            Friend(
                writer=self.corpus.names[query],
                rank=ranks[entry],
                friend=self.view.corpus.names[friend],
                score=scores[entry],
                strength=STRENGTHS[lists.strengths[entry]],
                words=words[entry],
                closest_post=posts[entry],
            )
            for entry, (query, friend) in enumerate(pairs)
        ]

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

    def _words(self, lists: Lists) -> Iterator[tuple[str, ...]]:
        """For each listed friend, a few shared words as the asker wrote them."""
        for span in spans(len(lists.queries), _QUERIES_AT_ONCE):
            pairs = _pairs(lists.queries[span], lists.friends[span])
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

    def _why_none(self, numbers: Array) -> str:
        one = len(numbers) == 1
        who = repr(self.corpus.names[numbers[0]]) if one else "Nobody"
        if self.queries is self.scorer.members and self.corpus.writer_count == 1:
            return f"The library holds only one writer, {who}. Add more, and there can be friends."
        if not self.queries.able[numbers].any():
            scope = (
                " within the chosen topic or dates"
                if self.corpus.usable_posts[numbers].any()
                else ""
            )
            return f"{who} has {'no ' * one}posts with words to match{scope}."
        filtered = self.options.keys() & {*vars(self.listing), "among", "exclude"} - {"top"}
        return (
            f"No friends{f' for {who}' * one}: no other writer has anything in common"
            f"{' and passes the filters' * bool(filtered)}."
        )


def _pairs(queries: Array, friends: CSR) -> list[tuple[int, int]]:
    return list(
        zip(queries[owners(friends.starts)].tolist(), friends.columns.tolist(), strict=True)
    )
