"""Measuring the methods on the user's data."""

from __future__ import annotations

from blogkin.evaluation.profiles.settings import OptimumOptions, ProfileEvaluationOptions
from blogkin.library.commands.base import Commands
from blogkin.library.hints import pl
from blogkin.library.keywords import keyword_options
from blogkin.library.options import (
    FriendEvaluationOptions,
    SheetOptions,
)
from blogkin.sources.given_table import TableLike


class EvaluationCommands(Commands):
    @keyword_options(FriendEvaluationOptions)
    def evaluate_friends(self, options: FriendEvaluationOptions) -> pl.DataFrame:
        """Precision, hit rate, hub share and coverage of each method, against one kind of truth."""
        from blogkin.library.evaluating import friend_scores

        return friend_scores(self.view(), options)

    @keyword_options(SheetOptions)
    def judging_sheet(self, options: SheetOptions) -> pl.DataFrame:
        """A blind, shuffled sheet of the methods' pooled lists for a sample of writers."""
        from blogkin.library.evaluating import sheet

        return sheet(self.view(), options)

    @keyword_options(ProfileEvaluationOptions)
    def evaluate_profiles(
        self, labels: TableLike, options: ProfileEvaluationOptions
    ) -> pl.DataFrame:
        """How well blogs are classified from the posts that each method picks.

        `labels` is a `writer,label` file or frame, a dictionary, or a list of pairs.
        """
        from blogkin.evaluation.profiles.classifying import evaluate_profiles
        from blogkin.library.evaluating import labels_of

        view = self.view()
        return evaluate_profiles(view.workspace, labels_of(view, labels), options)

    @keyword_options(OptimumOptions)
    def greedy_against_best(self, options: OptimumOptions) -> pl.DataFrame:
        """How near greedy selection comes to the best picks of small blogs, by brute force."""
        from blogkin.evaluation.profiles.optimum import greedy_against_best

        return greedy_against_best(self.view().workspace, options)
