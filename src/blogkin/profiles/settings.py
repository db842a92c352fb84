"""How a writer's posts are picked."""

from typing import Annotated

from blogkin.errors import UsageError
from blogkin.validation import Option, Options, option_group

PROFILE_METHODS = ("coverage", "centroid", "cluster", "random", "newest", "longest")
METHODS_WITH_DIVERSITY = ("centroid", "cluster")


@option_group
class ProfileSettings(Options):
    """How the posts that stand for a writer are picked."""

    section = "picking posts"

    method: Annotated[str, Option("how posts are picked", choices=PROFILE_METHODS)] = "coverage"
    size: Annotated[int, Option("posts for each writer", least=1)] = 5
    diversity: Annotated[
        float | None,
        Option("the weight λ of the distances between picks, for centroid and cluster", "WEIGHT"),
    ] = None
    max_words: Annotated[
        int | None, Option("a budget of words for all of one writer's picks", least=1)
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.diversity is not None and self.method not in METHODS_WITH_DIVERSITY:
            raise UsageError(
                f"The {self.method} method does not use `diversity=`. "
                f"It goes with {' and '.join(METHODS_WITH_DIVERSITY)}."
            )
