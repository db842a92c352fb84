"""Reading lists, as records and frames."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.compute.times import UNDATED, to_datetime, to_ticks
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.kin.method import Kin
from blogkin.friends.ranking import ResolvedFilters, eligible_writers
from blogkin.friends.recommending.recommender import Recommender, ScoredPost
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings, MethodSettings, WriterFilters
from blogkin.friends.strength import strengths
from blogkin.library.decision_options import AllRecommendationsOptions
from blogkin.library.filters import resolve_filters, without_liked
from blogkin.library.view import View
from blogkin.profiles.coverage import STUB_WORDS
from blogkin.records import Recommendation
from blogkin.text.marks import ABOUT_PAGE
from blogkin.text.post_words import words_of_posts
from blogkin.wording import counted

if TYPE_CHECKING:
    import polars as pl

RECOMMENDATION_COLUMNS: dict[str, type] = {
    "writer": str,
    "rank": int,
    "author": str,
    "id": str,
    "date": datetime,
    "title": str,
    "url": str,
    "score": float,
    "strength": str,
    "words": str,
}
_LISTED_WORDS = 5


class ReadingLists:
    """One query for posts to read. The readers' own posts all count, whatever their dates."""

    def __init__(
        self,
        view: View,
        options: AllRecommendationsOptions,
        *,
        filters: ResolvedFilters | None = None,
    ) -> None:
        self.view, self.options = view, options
        self._limits = filters or resolve_filters(view, view.corpus, options.among, options.exclude)
        self._scorer = Scorer.of(view.workspace, MethodSettings())

    def one(self, readers: Array) -> list[Recommendation]:
        """The list for one writer, or for someone who likes these. A note says why it is empty."""
        corpus = self.view.corpus
        limits = without_liked(self._scorer, self._limits, readers, self.options)
        authors = eligible_writers(self._scorer, self.options.only(ListSettings), limits)
        if not corpus.usable_posts[readers].any():
            who = f"{corpus.names[readers[0]]!r} has" if len(readers) == 1 else "Those writers have"
            self.view.workspace.notify(f"{who} no posts with words to go by.")
            return []
        recommender, group = self._recommender(authors), readers[corpus.usable_posts[readers] > 0]
        found = self.records(next(recommender.lists([group])))
        if not found:
            self.view.workspace.notify(self._explain_empty(authors))
        return found

    def scored(self, readers: Array | None = None) -> Iterator[list[ScoredPost]]:
        """A list, which may be empty, for each of these writers (or of all) who has words."""
        has_words = self._scorer.members.has_words
        readers = np.flatnonzero(has_words) if readers is None else readers[has_words[readers]]
        return self._for_everyone.lists(list(readers[:, None]))

    def frame(self) -> pl.DataFrame:
        """Everyone's lists, with a note if there are none."""
        from blogkin.compute.frames import frame_of

        rows: list[tuple[object, ...]] = []
        readers = int(self._scorer.members.has_words.sum())
        with self.view.workspace.executor.progress("Choosing posts", readers) as advance:
            for found in map(self.records, self.scored()):
                rows += map(recommendation_row, found)
                advance()
        if not rows:
            self.view.workspace.notify(self._explain_empty(self._authors()))
        return frame_of(RECOMMENDATION_COLUMNS, rows)

    def _authors(self) -> Array:
        return eligible_writers(self._scorer, self.options.only(ListSettings), self._limits)

    @cached_property
    def _for_everyone(self) -> Recommender:
        """It is kept, since it indexes and prepares the posts once for all calls of `scored`."""
        return self._recommender(self._authors())

    def _recommender(self, authors: Array) -> Recommender:
        scorer, options = self._scorer, self.options
        posts = np.flatnonzero(self._readable(authors) & self._in_period() & ~self._withheld())
        assert isinstance(scorer.method, Kin)
        exclusions = Exclusions.of(
            scorer,
            scorer.members,
            self._limits.known,
            include_coauthors=options.include_coauthors,
            strangers=options.strangers,
        )
        weakest = STRENGTHS.index(options.min_strength)
        return Recommender(
            self.view.workspace, scorer.method, posts, exclusions, options.top, weakest
        )

    def _readable(self, authors: Array) -> Array:
        """A mask of these authors' posts, less stubs and standing pages."""
        corpus = self.view.corpus
        worthy = (corpus.lengths >= STUB_WORDS) & (corpus.marks & ABOUT_PAGE == 0)
        readable: Array = worthy & corpus.usable & authors[corpus.post_writers]
        return readable

    def _in_period(self) -> Array:
        dates, (since, until) = self.view.corpus.dates, self.options.period
        within: Array = dates >= (to_ticks(since) if since else UNDATED + bool(until))
        return within & (dates <= to_ticks(until)) if until else within

    def _withheld(self) -> Array:
        private = () if self.options.include_private else self.view.store.private_refs()
        return np.isin(self.view.corpus.refs, list(private))

    def records(self, scored: list[ScoredPost]) -> list[Recommendation]:
        """One list with its posts, and the shared words as each post has them."""
        posts = self.view.posts([each.post for each in scored])
        forms = self.view.corpus.forms
        terms = np.array([term for each in scored for term in each.terms], np.int32)
        rows = CSR(offsets([len(each.terms) for each in scored]), terms, terms, len(forms))
        levels = strengths(np.array([each.score for each in scored])).tolist()
        described = zip(scored, posts, levels, words_of_posts(posts, rows, forms), strict=True)
        found = [(each, post, level, words) for each, post, level, words in described if post]
        return [
            Recommendation(
                writer=self.view.corpus.names[each.reader],
                rank=rank,
                post=post,
                score=each.score,
                strength=STRENGTHS[level],
                words=words[:_LISTED_WORDS],
            )
            for rank, (each, post, level, words) in enumerate(found, 1)
        ]

    def _explain_empty(self, authors: Array) -> str:
        readable, recent, withheld = self._readable(authors), self._in_period(), self._withheld()
        filtered = " who passes the filters" * bool(self.options.only(WriterFilters).changed())
        if not readable.any():
            return f"Nothing to read: no other writer{filtered} has a post of {STUB_WORDS} words."
        if count := np.count_nonzero(readable & recent & ~withheld):
            strength = self.options.min_strength
            close = (
                "is new and has anything in common"
                if strength == "weak"
                else f"is a {strength} match"
            )
            more = " Other dates, with `since=`, offer more." * bool((readable & ~recent).any())
            return f"Nothing to read: of {counted(int(count), 'post')}, none {close}.{more}"
        if (readable & recent).any() or not (readable & ~withheld).any():
            return "Nothing to read but private posts. `include_private=True` offers them."
        newest = to_datetime(int(self.view.corpus.dates[readable & ~withheld].max()))
        if newest is None:
            return 'Nothing to read: the posts have no dates. `since="all"` offers them too.'
        since, until = self.options.period
        period = f"from {since:%Y-%m-%d}" if since else ""
        period = f"{period} up to {until:%Y-%m-%d}".strip() if until else f"{period} on"
        return (
            f"Nothing to read: no posts are dated {period}. The newest is of {newest:%Y-%m-%d}. "
            f'Pass other dates, such as `since="{newest:%Y-%m}"`, or fetch new posts with '
            "`blogkin refresh`."
        )


def recommendation_row(each: Recommendation) -> tuple[object, ...]:
    post = each.post
    described = (post.writer, post.id, post.date, post.title, post.url)
    return (each.writer, each.rank, *described, each.score, each.strength, ", ".join(each.words))
