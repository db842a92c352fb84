"""Friend lists, matches and reasons, as records and frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.selection import places_in_rows
from blogkin.compute.sparse import Array, run_numbers
from blogkin.errors import UsageError
from blogkin.friends.coverage import covering
from blogkin.friends.matrix import as_lists
from blogkin.friends.ranking import FriendLists, ResolvedFilters, eligible_writers, rank
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings
from blogkin.friends.spelling import Speller
from blogkin.library.filters import resolve_filters, without_liked
from blogkin.library.options import FriendOptions
from blogkin.library.reasons import Explainer, listed_pairs
from blogkin.library.view import View
from blogkin.records import Friend, Post, Why
from blogkin.text.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl


class FriendSearch:
    """One query against a library. Making it resolves the filters and fits the method.

    The query writers are the library's own, or those of `external`. A caller that has the
    `filters` or the `scorer` already passes them in.
    """

    def __init__(
        self,
        view: View,
        options: FriendOptions,
        external: Workspace | None = None,
        *,
        filters: ResolvedFilters | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        self.view, self.options = view, options
        self.corpus = (external or view.workspace).corpus  # of the query writers
        # Before the fit, so that a misspelt name is reported at once.
        self.limits = filters or resolve_filters(view, self.corpus, options.among, options.exclude)
        self.scorer = scorer or Scorer.of(view.workspace, options)
        self.queries = self.scorer.fold_in(external) if external else self.scorer.members

    def ranked(self, numbers: Array) -> FriendLists:
        """The friend lists of the numbered query writers."""
        return rank(self.scorer, self.queries, numbers, self.options, self.limits)

    def lists(self, numbers: Array | None = None) -> FriendLists:
        """`ranked` for the numbered query writers or for all, with a note if nobody is listed."""
        numbers = np.arange(self.corpus.writer_count) if numbers is None else numbers
        lists = self.ranked(numbers)
        if not len(lists.strengths):
            self.view.workspace.notify(self._explain_empty(numbers))
        return lists

    def like(self, liked: Array, *, closest: bool = False) -> list[Friend]:
        """One list for a reader who likes these writers, which serves each of them in turn.

        An entry's `writer` is the liked writer whom that friend is closest to.
        """
        limits = without_liked(self.scorer, self.limits, liked, self.options)
        lists = rank(self.scorer, self.queries, liked, self.options, limits)
        if not len(lists.strengths):
            self.view.workspace.notify(self._explain_empty(liked))
            return []
        listed, _ = lists.friends.without_empty_columns()
        scores, columns = listed.dense(), listed.columns
        picks = covering(scores[None], np.ones((1, len(scores))), self.options.top)
        keep = np.isin(columns, picks)
        keep &= run_numbers(lists.friends.starts) == scores.argmax(axis=0)[columns]
        found = self.records(lists.where(keep), closest=closest)
        found.sort(key=lambda each: (-each.score, each.friend))
        return [replace(each, rank=place) for place, each in enumerate(found, 1)]

    def eligible_lists(self) -> FriendLists:
        """The lists of the writers who pass the filters: the graph that circles are found in."""
        return self.lists(np.flatnonzero(eligible_writers(self.scorer, self.options, self.limits)))

    def frame(
        self, lists: FriendLists, *, words: bool = False, linked: bool = False
    ) -> pl.DataFrame:
        """Rows of `writer, rank, friend, score, strength`, and `words` and `linked` if asked."""
        import polars as pl

        names, friends = self.view.corpus.names.to_series("friend"), lists.friends
        own = names if self.corpus is self.view.corpus else self.corpus.names.to_series()
        frame = pl.DataFrame(
            {
                "writer": own.gather(lists.queries[run_numbers(friends.starts)]),
                "rank": places_in_rows(friends) + 1,
                "friend": names.gather(friends.columns),
                "score": friends.values.astype(np.float64),
                "strength": pl.Series(STRENGTHS).gather(lists.strengths),
            }
        )
        if words:
            shared = [", ".join(words) for words in self._explainer().words(lists)]
            frame = frame.with_columns(words=pl.Series(shared, dtype=pl.String))
        if linked:
            ways = self._explainer().linked(listed_pairs(lists.queries, friends))
            frame = frame.with_columns(linked=pl.Series(ways, dtype=pl.String))
        return frame

    def records(self, lists: FriendLists, *, closest: bool = False) -> list[Friend]:
        """Lists as records with shared words, and with each friend's `closest` post if asked."""
        pairs = listed_pairs(lists.queries, lists.friends)
        posts = self._explainer().closest_posts(pairs) if closest else [None] * len(pairs)
        return list(self.each_record(lists, posts))

    def each_record(
        self, lists: FriendLists, posts: Iterable[Post | None], speller: Speller | None = None
    ) -> Iterator[Friend]:
        """`records`, one at a time, with a post of the caller's choice for each friend."""
        explainer, friends = self._explainer(), lists.friends
        pairs = listed_pairs(lists.queries, friends)
        own = cache(self.corpus.names.__getitem__)
        theirs = cache(self.view.corpus.names.__getitem__)
        cells = *pairs.T, places_in_rows(friends) + 1, friends.values, lists.strengths
        reasons = explainer.words(lists, speller), posts, explainer.linked(pairs)
        for query, friend, place, score, level, words, post, linked in zip(
            *(each.tolist() for each in cells), *reasons, strict=True
        ):
            yield Friend(
                writer=own(query),
                rank=place,
                friend=theirs(friend),
                score=score,
                strength=STRENGTHS[level],
                words=words,
                closest_post=post,
                linked=linked,
            )

    def described(
        self, queries: Array, members: Array, scores: Array, floor: float
    ) -> list[Friend]:
        """A record for each pair that `assign` or `pair` chose, from three parallel arrays.

        A score of `floor` or less means nothing in common, so that record is weak and has no words.
        """
        shared = scores > floor
        lists = as_lists(
            self.scorer, self.queries, queries[shared], members[shared], scores[shared]
        )
        records, names = iter(self.records(lists)), self.view.corpus.names
        return [
            next(records)
            if shares
            else Friend(
                writer=self.corpus.names[query],
                rank=1,
                friend=names[member],
                score=floor,
                strength="weak",
            )
            for query, member, shares in zip(queries, members, shared, strict=True)
        ]

    def explain(self, query: int, writer: int) -> Why:
        """The reasons behind one pair's score."""
        if self.queries is self.scorer.members and query == writer:
            name = self.corpus.names[query]
            raise UsageError(f"Both names mean one writer, {name!r}. Name two.")
        return self._explainer().explain(query, writer)

    def _explainer(self) -> Explainer:
        return Explainer(self.view, self.scorer, self.queries)

    def _explain_empty(self, numbers: Array) -> str:
        one = len(numbers) == 1
        who = repr(self.corpus.names[numbers[0]]) if one else "Nobody"
        if self.queries is self.scorer.members and self.corpus.writer_count == 1:
            return f"The library holds only one writer, {who}. Add more, and there can be friends."
        if not self.queries.has_words[numbers].any():
            scope = (
                " within the chosen topic or dates"
                if self.corpus.usable_posts[numbers].any()
                else ""
            )
            return f"{who} has {'no ' * one}posts with words to match{scope}."
        filtered = self.options.only(ListSettings).changed().keys() - {"top"}
        return (
            f"No friends{f' for {who}' * one}: no other writer has anything in common"
            f"{' and passes the filters' * bool(filtered)}."
        )
