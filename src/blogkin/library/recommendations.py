"""Reading lists, as records and frames."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.sparse import Array, spans
from blogkin.compute.times import UNDATED, to_datetime, to_ticks
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.kin.method import Kin
from blogkin.friends.ranking import ResolvedFilters, eligible_writers
from blogkin.friends.recommending.recommender import Recommender, ScoredPosts
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings, MethodSettings, WriterFilters
from blogkin.friends.strength import strengths
from blogkin.library.decision_options import AllRecommendationsOptions
from blogkin.library.filters import resolve_filters, without_liked
from blogkin.library.view import View
from blogkin.profiles.coverage import STUB_WORDS
from blogkin.records import Post, Recommendation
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
_LISTED_WORDS, _PICKS_AT_ONCE = 5, 2_000


Shown = Callable[[int, Post], Post]  # from a post's number and the post


def _whole(number: int, post: Post) -> Post:
    return post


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
        found = next(self._records(next(recommender.lists([group]))))
        if not found:
            self.view.workspace.notify(self._explain_empty(authors))
        return found

    def each(self, readers: Array, shown: Shown = _whole) -> Iterator[list[Recommendation]]:
        """A list, which may be empty, for each of these writers. `shown` may cut each post."""
        has_words = self._scorer.members.has_words[readers]
        groups = list(readers[has_words, None])
        blocks = self._for_everyone.lists(groups) if groups else ()  # there may be no model at all
        found = chain.from_iterable(self._records(block, shown) for block in blocks)
        return (next(found) if has else [] for has in has_words.tolist())

    def frame(self) -> pl.DataFrame:
        """Everyone's lists, with a note if there are none."""
        from blogkin.compute.frames import frame_of

        rows: list[tuple[object, ...]] = []
        readers = self.view.corpus.writer_count
        with self.view.workspace.executor.progress("Choosing posts", readers) as advance:
            for found in self.each(np.arange(readers)):
                rows += map(recommendation_row, found)
                advance()
        if not rows:
            self.view.workspace.notify(self._explain_empty(self._authors()))
        return frame_of(RECOMMENDATION_COLUMNS, rows)

    def _authors(self) -> Array:
        return eligible_writers(self._scorer, self.options.only(ListSettings), self._limits)

    @cached_property
    def _for_everyone(self) -> Recommender:
        """It is kept, since it indexes and prepares the posts once for all calls of `each`."""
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

    def _records(
        self, scored: ScoredPosts, shown: Shown = _whole
    ) -> Iterator[list[Recommendation]]:
        """Each list with its posts, and the shared words as each post has them."""
        described: dict[int, tuple[Post, tuple[str, ...]]] = {}
        order = np.argsort(scored.posts, kind="stable")  # so that a post is read once
        for cells in (order[span] for span in spans(len(order), _PICKS_AT_ONCE)):
            numbers, places = np.unique(scored.posts[cells], return_inverse=True)
            posts, rows = self.view.posts(numbers), places.tolist()
            words = words_of_posts(posts, places, scored.terms[cells], self.view.corpus.forms)
            posts = [
                post and shown(number, post)
                for number, post in zip(numbers.tolist(), posts, strict=True)
            ]
            for cell, row, own in zip(cells.tolist(), rows, words, strict=True):
                if post := posts[row]:
                    described[cell] = post, own[:_LISTED_WORDS]
        name, readers = cache(self.view.corpus.names.__getitem__), scored.readers.tolist()
        scores, levels = scored.scores.tolist(), strengths(scored.scores).tolist()
        for start, stop in pairwise(scored.starts.tolist()):
            yield [
                Recommendation(
                    writer=name(readers[cell]),
                    rank=rank,
                    post=described[cell][0],
                    score=scores[cell],
                    strength=STRENGTHS[levels[cell]],
                    words=described[cell][1],
                )
                for rank, cell in enumerate(filter(described.__contains__, range(start, stop)), 1)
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
