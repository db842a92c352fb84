"""The options of the experiments on picked posts."""

from collections.abc import Sequence
from typing import Annotated

from blogkin.profiles.settings import METHODS_WITH_DIVERSITY, PROFILE_METHODS, ProfileSettings
from blogkin.validation import Option, Options, option_group

_Methods = Annotated[
    Sequence[str], Option("the methods to compare", choices=PROFILE_METHODS, flag="--method")
]
_Sizes = Annotated[Sequence[int], Option("numbers of picks to try", least=1, flag="--size")]


@option_group
class OptimumOptions(Options):
    """The options of `Library.greedy_against_best`."""

    methods: _Methods = ("coverage", *METHODS_WITH_DIVERSITY)
    sizes: _Sizes = (3, 5)

    def trials(self) -> list[ProfileSettings]:
        """Each method at each size."""
        return [
            ProfileSettings(method=method, size=size)
            for method in dict.fromkeys(self.methods)
            for size in sorted(set(self.sizes))
        ]


@option_group
class ProfileEvaluationOptions(OptimumOptions):
    """The options of `Library.evaluate_profiles`."""

    methods: _Methods = PROFILE_METHODS
    sizes: _Sizes = (3, 5, 10, 30)
    splits: Annotated[int, Option("random halvings to average over", least=1)] = 10
    min_posts: Annotated[int, Option("only writers with so many posts with words")] = 1
    classes: Annotated[int | None, Option("only so many of the largest labels", least=2)] = None
