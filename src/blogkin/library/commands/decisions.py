"""From scores to decisions: what to read, who reviews what, and who meets whom."""

from __future__ import annotations

from blogkin.library.commands.base import Commands
from blogkin.library.decision_options import AllRecommendationsOptions, RecommendOptions
from blogkin.library.filters import reader_numbers
from blogkin.library.hints import pl
from blogkin.library.keywords import keyword_options
from blogkin.records import Recommendation


class DecisionCommands(Commands):
    @keyword_options(RecommendOptions).after_optional_writer
    def recommend(
        self, writer: str | None = None, *, options: RecommendOptions
    ) -> list[Recommendation]:
        """Other people's recent posts for a writer to read, across that writer's interests.

        With `like` in place of a writer, posts for someone who likes those writers.
        """
        from blogkin.library.recommendations import ReadingLists

        view = self.view()
        readers = reader_numbers(view, writer, options.like)
        return ReadingLists(view, options).one(readers)

    @keyword_options(AllRecommendationsOptions)
    def all_recommendations(self, options: AllRecommendationsOptions) -> pl.DataFrame:
        """Everyone's, as `writer, rank, author, id, date, title, url, score, strength, words`."""
        from blogkin.library.recommendations import ReadingLists

        return ReadingLists(self.view(), options).frame()
