"""Friend lists, matches and reasons, as records and frames."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from blogkin import why
from blogkin.compute.rowops import beside, one_each
from blogkin.compute.selection import places_in_rows
from blogkin.compute.sparse import Array, owners
from blogkin.friends.ranking import Lists, rank, score_pair
from blogkin.friends.scoring import Askers, Scorer
from blogkin.friends.settings import STRENGTHS
from blogkin.friends.weights import Weights
from blogkin.library.filters import limits
from blogkin.library.options import list_settings, method_settings
from blogkin.library.view import View
from blogkin.records import Friend, PostPair, Why
from blogkin.text.workspace import Workspace

if TYPE_CHECKING:
    import polars as pl

_LISTED_WORDS, _EXPLAINED_WORDS, _EXPLAINED_PAIRS = 5, 12, 3
_REMEMBERED_WRITERS = 10_000


class Asking:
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
        self.askers = self.scorer.outsiders(outsiders) if outsiders else self.scorer.members

    def lists(self, numbers: Array | None = None) -> Lists:
        numbers = np.arange(self.corpus.writer_count) if numbers is None else numbers
        limits = self.limits
        if self.askers is not self.scorer.members:  # one who is in the library too is no friend
            keys = {key: number for number, key in enumerate(self.view.corpus.keys.to_list())}
            same = np.array([keys.get(key, -1) for key in self.corpus.keys.to_list()])
            selves = one_each(same, len(keys))
            selves = selves.where(selves.columns >= 0)
            limits = replace(
                limits, known=selves if limits.known is None else beside(limits.known, selves)
            )
        lists = rank(self.scorer, self.askers, numbers, self.listing, limits)
        if not len(lists.strengths):
            self.view.workspace.notify(self._why_none(numbers))
        return lists

    def frame(self, lists: Lists, *, words: bool = False) -> pl.DataFrame:
        import polars as pl

        names, friends = self.view.corpus.names.to_series("friend"), lists.friends
        own = names if self.corpus is self.view.corpus else self.corpus.names.to_series()
        frame = pl.DataFrame(
            {
                "writer": own.gather(lists.askers[owners(friends.starts)]),
                "rank": places_in_rows(friends) + 1,
                "friend": names.gather(friends.columns),
                "score": friends.values.astype(np.float64),
                "strength": pl.Series(STRENGTHS).gather(lists.strengths),
            }
        )
        if not words:
            return frame
        shared = [", ".join(self._words(a, b)) for _, a, _, b in self._usages(lists)]
        return frame.with_columns(words=pl.Series(shared, dtype=pl.String))

    def records(self, lists: Lists, *, closest: bool = False) -> list[Friend]:
        described = [
            (
                self.corpus.names[asker],
                self.view.corpus.names[friend],
                self._words(a, b),
                closest and why.closest_post(a, b),
            )
            for asker, a, friend, b in self._usages(lists)
        ]
        posts = (
            self.view.posts([post for *_, post in described])
            if closest
            else [None] * len(described)
        )
        ranks, scores = (places_in_rows(lists.friends) + 1).tolist(), lists.friends.values.tolist()
        return [
            Friend(
                writer=writer,
                rank=ranks[entry],
                friend=friend,
                score=scores[entry],
                strength=STRENGTHS[lists.strengths[entry]],
                words=words,
                closest_post=posts[entry],
            )
            for entry, (writer, friend, words, _) in enumerate(described)
        ]

    def explain(self, asker: int, writer: int) -> Why:
        library, own = self.view.corpus, View(self.askers.workspace)
        score, strength = score_pair(self.scorer, self.askers, asker, writer)
        a, b = self._usage(self.askers)(asker), self._usage(self.scorer.members)(writer)
        terms = why.telling_terms(a, b, _EXPLAINED_WORDS)
        uses = [(why.posts_with(term, a), why.posts_with(term, b)) for term in terms]
        samples = own.posts([ours[0] for ours, _ in uses]) + self.view.posts(
            [theirs[0] for _, theirs in uses]
        )
        words = why.as_written(library, terms, why.spellings(set(samples)))
        close = why.closest_pairs(a, b, _EXPLAINED_PAIRS)
        posts = zip(
            own.posts([pair.a for pair in close]),
            self.view.posts([pair.b for pair in close]),
            strict=True,
        )
        pairs = []
        for pair, (ours, theirs) in zip(close, posts, strict=True):
            if ours and theirs:
                spelled = why.as_written(library, pair.terms, why.spellings([ours, theirs]))
                marked = tuple(word for forms in spelled for word in forms)
                pairs.append(PostPair(a=ours, b=theirs, similarity=pair.cosine, words=marked))
        related = score is not None
        return Why(
            a=self.corpus.names[asker],
            b=library.names[writer],
            method=self.scorer.settings.method,
            score=score or 0.0,
            strength=STRENGTHS[strength],
            topics=tuple(
                why.shared_topics(self.scorer, self.askers, asker, writer) if related else ()
            ),
            words=tuple(
                why.shared_word(forms[0], self.corpus.dates[ours], library.dates[theirs])
                for forms, (ours, theirs) in zip(words, uses, strict=True)
            ),
            pairs=tuple(pairs),
        )

    def _words(self, a: why.Usage, b: why.Usage) -> tuple[str, ...]:
        return tuple(map(self.view.corpus.word, why.telling_terms(a, b, _LISTED_WORDS)))

    def _usages(self, lists: Lists) -> Iterator[tuple[int, why.Usage, int, why.Usage]]:
        theirs = self._usage(self.scorer.members)
        ours = theirs if self.askers is self.scorer.members else self._usage(self.askers)
        askers = lists.askers[owners(lists.friends.starts)].tolist()
        for asker, friend in zip(askers, lists.friends.columns.tolist(), strict=True):
            yield asker, ours(asker), friend, theirs(friend)

    def _usage(self, askers: Askers) -> Callable[[int], why.Usage]:
        corpus, weights = askers.workspace.corpus, Weights.of(self.scorer.members.workspace)
        inside = askers is self.scorer.members
        counts = corpus.counts if inside else corpus.counts_in_terms_of(self.view.corpus)
        return lru_cache(_REMEMBERED_WRITERS)(
            lambda writer: why.usage(counts, corpus, writer, weights)
        )

    def _why_none(self, numbers: Array) -> str:
        one = len(numbers) == 1
        who = repr(self.corpus.names[numbers[0]]) if one else "Nobody"
        if self.askers is self.scorer.members and self.corpus.writer_count == 1:
            return f"The library holds only one writer, {who}. Add more, and there can be friends."
        if not self.askers.able[numbers].any():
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
