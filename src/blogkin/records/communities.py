"""Groups of writers."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Community:
    """A circle of writers, the most central first. Numbers start at 1, with the largest."""

    number: int
    label: str
    words: tuple[str, ...]
    writers: tuple[str, ...]
