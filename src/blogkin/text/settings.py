"""How text becomes terms."""

from dataclasses import dataclass

from blogkin.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class TextSettings:
    """A language to assume, and feature selection by the number or share of posts with a term."""

    language: str | None = None
    min_df: int = 1
    max_df: float = 1.0
    max_terms: int | None = None

    def __post_init__(self) -> None:
        if self.min_df < 1:
            raise UsageError("--min-df is a number of posts, at least 1.")
        if not 0 < self.max_df <= 1:
            raise UsageError("--max-df is a share of the posts, above 0 and at most 1.")
        if self.max_terms is not None and self.max_terms < 1:
            raise UsageError("--max-terms must be at least 1.")
