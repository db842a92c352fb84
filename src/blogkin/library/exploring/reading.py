"""Reading lists for pages: those of `recommend`, with each post cut down to an excerpt."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from itertools import chain, islice

import numpy as np

from blogkin.compute.sparse import Array, spans
from blogkin.compute.times import UNDATED, to_datetime, to_ticks
from blogkin.friends.ranking import ResolvedFilters
from blogkin.friends.settings import WriterFilters
from blogkin.library.decision_options import RECENT_DAYS, AllRecommendationsOptions
from blogkin.library.exploring.excerpts import opening
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.library.recommendations import ReadingLists
from blogkin.library.view import View
from blogkin.records import Recommendation

_RECENT_MICROSECONDS = RECENT_DAYS * 86_400 * 10**6
_READERS_AT_ONCE, _POSTS_KEPT = 200, 10_000


@dataclass(frozen=True)
class ReadingPages:
    """Reading lists from the site's most recent posts. Until it is used, it can be pickled."""

    view: View
    writers: WriterDirectory
    query: AllRecommendationsOptions
    limits: ResolvedFilters

    @staticmethod
    def for_site(
        view: View, writers: WriterDirectory, options: SiteOptions, limits: ResolvedFilters
    ) -> "ReadingPages":
        corpus = view.corpus
        dates = corpus.dates[corpus.usable & writers.shown[corpus.post_writers]]
        since, until = _recent_period(dates, len(writers))
        query = AllRecommendationsOptions(
            **options.only(WriterFilters, among=None, exclude=None).changed(),  # now in `limits`
            top=options.reading,
            since=since or "all",
            until=until,
            include_private=options.include_private,
        )
        return ReadingPages(view, writers, query, limits)

    @cached_property
    def _lists(self) -> ReadingLists:
        return ReadingLists(self.view, self.query, filters=self.limits)

    def of(self, readers: list[int]) -> Iterator[list[Recommendation]]:
        if not readers:
            return
        corpus, shortened = self.view.corpus, lru_cache(_POSTS_KEPT)(opening)
        scored = self._lists.scored(np.array(readers, np.int64))  # for those who have words
        for span in spans(len(readers), _READERS_AT_ONCE):
            some = islice(scored, int(np.count_nonzero(corpus.usable_posts[readers[span]])))
            lists: dict[str, list[Recommendation]] = defaultdict(list)
            for each in self._lists.records(list(chain.from_iterable(some))):
                own = lists[each.writer]
                own.append(replace(each, rank=len(own) + 1, post=shortened(each.post)))
            yield from (lists[corpus.names[reader]] for reader in readers[span])


def _recent_period(dates: Array, fewest: int) -> tuple[datetime | None, datetime | None]:
    """The 30 days up to the newest date, or more until they hold `fewest` posts; None if undated.

    Counting back from today would empty every page of a site whose feeds have been quiet.
    """
    past = np.sort(dates[(dates != UNDATED) & (dates <= to_ticks(datetime.now(UTC)))])
    if not len(past):
        return None, None
    first = min(past[-1] - _RECENT_MICROSECONDS, past[-fewest:][0])
    return to_datetime(int(max(first, past[0]))), to_datetime(int(past[-1]))
