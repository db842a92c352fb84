"""Reading lists for pages: those of `recommend`, with each post cut down to an excerpt."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import UNDATED, to_datetime, to_ticks
from blogkin.friends.ranking import ResolvedFilters
from blogkin.friends.settings import WriterFilters
from blogkin.library.decision_options import RECENT_DAYS, AllRecommendationsOptions
from blogkin.library.exploring.excerpts import Openings
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.library.recommendations import ReadingLists
from blogkin.library.view import View
from blogkin.records import Recommendation

_RECENT_MICROSECONDS = RECENT_DAYS * 86_400 * 10**6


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
        """A list for each numbered writer, less any author who has opted out meanwhile."""
        if not readers:
            return
        shown, numbers = self.writers.shown, self.writers.numbers
        for found in self._lists.each(np.array(readers, np.int64), Openings(self.view).shortened):
            yield [each for each in found if shown[numbers[each.post.writer]]]


def _recent_period(dates: Array, fewest: int) -> tuple[datetime | None, datetime | None]:
    """The 30 days up to the newest date, or more until they hold `fewest` posts; None if undated.

    Counting back from today would empty every page of a site whose feeds have been quiet.
    """
    past = np.sort(dates[(dates != UNDATED) & (dates <= to_ticks(datetime.now(UTC)))])
    if not len(past):
        return None, None
    first = min(past[-1] - _RECENT_MICROSECONDS, past[-fewest:][0])
    return to_datetime(int(max(first, past[0]))), to_datetime(int(past[-1]))
