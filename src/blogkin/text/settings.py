"""How text becomes terms."""

from typing import Annotated

from blogkin.validation import Option, Options, option_group


@option_group
class TextSettings(Options):
    """A language to assume, and feature selection by document frequency, counted in posts."""

    section = "analysis"

    language: Annotated[
        str | None, Option("analyse all text as this language, such as en", "CODE")
    ] = None
    min_df: Annotated[int, Option("drop terms that are in fewer posts", least=1)] = 1
    max_df: Annotated[
        float, Option("drop terms in a larger share of the posts", "SHARE", positive=True, most=1)
    ] = 1.0
    max_terms: Annotated[int | None, Option("keep only the commonest terms", least=1)] = None
