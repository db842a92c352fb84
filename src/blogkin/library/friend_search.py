"""Friend lists, matches and reasons, as records and frames."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from blogkin.compute.selection import places_in_rows
from blogkin.compute.sparse import Array, owners
from blogkin.friends.ranking import Lists, eligible_writers, rank
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS
from blogkin.library.filters import limits
from blogkin.library.options import list_settings, method_settings
from blogkin.library.reasons import Explainer, listed_pairs
from blogkin.library.view import View
from blogkin.records import Friend, Post, Why
from blogkin.text.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl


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
        shared = [", ".join(words) for words in self._explainer().words(lists)]
        return frame.with_columns(words=pl.Series(shared, dtype=pl.String))

    def records(self, lists: Lists, *, closest: bool = False) -> list[Friend]:
        pairs, words = (
            listed_pairs(lists.queries, lists.friends),
            list(self._explainer().words(lists)),
        )
        posts: list[Post | None] = [None] * len(pairs)
        if closest:
            posts = self._explainer().closest_posts(pairs)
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
        return self._explainer().explain(query, writer)

    def _explainer(self) -> Explainer:
        return Explainer(self.view, self.scorer, self.queries)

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
