"""Reading lists for pages: those of `recommend`, with each post cut down to an excerpt."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from blogkin.compute.times import to_datetime, to_ticks
from blogkin.friends.ranking import Limits
from blogkin.friends.settings import WriterFilters
from blogkin.library.decision_options import AllRecommendationsOptions
from blogkin.library.exploring.excerpts import opening
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.recommendations import ReadingLists
from blogkin.library.view import View
from blogkin.records import Recommendation


class ReadingPages:
    """The posts on offer are those of the 30 days up to the newest, or all if none has a date.

    Counting back from today would empty every page of a site whose feeds have been quiet.
    """

    def __init__(self, view: View, options: SiteOptions, limits: Limits) -> None:
        corpus, now = view.corpus, to_ticks(datetime.now(UTC))
        assert limits.allowed is not None
        dates = corpus.dates[corpus.usable & limits.allowed[corpus.post_writers]]
        newest = to_datetime(int(dates[dates <= now].max(initial=np.iinfo(np.int64).min)))
        query = AllRecommendationsOptions(
            **options.only(WriterFilters).changed(),
            top=options.reading,
            since=None if newest else "all",
            until=newest,
            include_private=options.include_private,
        )
        self.period = query.period
        self._lists = ReadingLists(view, query, filters=limits)
        self._has_words = corpus.usable_posts > 0

    def of(self, readers: list[int]) -> Iterator[list[Recommendation]]:
        lists = map(self._lists.records, self._lists.scored(np.array(readers, np.int64)))
        for reader in readers:
            yield list(map(_shortened, next(lists))) if self._has_words[reader] else []


def _shortened(found: Recommendation) -> Recommendation:
    shown = opening(found.post)
    post = replace(found.post, title=shown.title, url=shown.url, text=shown.text, comments=None)
    return replace(found, post=post)
