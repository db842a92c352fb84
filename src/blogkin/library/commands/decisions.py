"""From scores to decisions: what to read, who reviews what, and who meets whom."""

from __future__ import annotations

from blogkin.library.commands.base import Commands
from blogkin.library.decision_options import (
    AllRecommendationsOptions,
    AssignOptions,
    PairOptions,
    RecommendOptions,
)
from blogkin.library.filters import reader_numbers
from blogkin.library.hints import Source, pl
from blogkin.library.keywords import keyword_options
from blogkin.library.options import FriendOptions
from blogkin.records import Assignment, Pair, Recommendation, Records


class DecisionCommands(Commands):
    @keyword_options(RecommendOptions).after_optional_writer
    def recommend(
        self, writer: str | None = None, *, options: RecommendOptions
    ) -> Records[Recommendation]:
        """Other people's recent posts for a writer to read, across that writer's interests.

        With `like` in place of a writer, posts for someone who likes those writers.
        """
        from blogkin.library.recommendations import ReadingLists

        view = self.view()
        readers = reader_numbers(view, writer, options.like)
        return Records(ReadingLists(view, options).one(readers))

    @keyword_options(AllRecommendationsOptions)
    def all_recommendations(self, options: AllRecommendationsOptions) -> pl.DataFrame:
        """Everyone's, as `writer, rank, author, id, date, title, url, score, strength, words`."""
        from blogkin.library.recommendations import ReadingLists

        return ReadingLists(self.view(), options).frame()

    @keyword_options(AssignOptions)
    def assign(self, source: Source, options: AssignOptions) -> Records[Assignment]:
        """Reviewers for each text or row of a source, with the highest total that the limits allow.

        The source is given as to `match`, or as a dictionary of texts by their ids.
        """
        from blogkin.library.assigning import Assigner
        from blogkin.library.rows import as_queries, row_reading, rows_of

        with self._external(source, row_reading(source, options.read_options)) as whole:
            rows = rows_of(whole)
            search = self._search(
                options.only(FriendOptions), as_queries(whole, rows), conflicts=options.conflicts
            )
            return Records(Assigner(search, rows, options).assignments())

    @keyword_options(PairOptions)
    def pair(self, options: PairOptions) -> Records[Pair]:
        """One partner for everyone who passes the filters. With an odd number, someone meets two.

        Give earlier rounds as `exclude`, and none of their pairs comes again.
        """
        from blogkin.library.pairs import pair_up

        return Records(pair_up(self._search(options.only(FriendOptions))))
