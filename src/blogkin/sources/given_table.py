"""Frames, dictionaries and lists of pairs, where an option also takes a file."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeAlias

from blogkin.errors import UsageError
from blogkin.sources.json_values import text_of
from blogkin.validation import PathName

# The fields of a Pair, a Friend and an Assignment that name its two sides.
_RECORD_PAIRS = (("a", "b"), ("writer", "friend"), ("id", "reviewer"))


@dataclass(frozen=True, slots=True)
class GivenTable:
    """Rows of text. Only a frame has a `header`. Messages call the table by its `keyword`."""

    keyword: str
    header: tuple[str, ...] | None
    rows: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return f"`{self.keyword}=`"


TableLike: TypeAlias = PathName | GivenTable | Collection[Any]  # such as a frame or a mapping


def path_or_table(keyword: str, value: object) -> PathName | GivenTable:
    """A path as it is, and anything else as a table."""
    if isinstance(value, str | PathLike):
        return value
    if hasattr(value, "iloc") and not hasattr(value, "columns"):  # a pandas Series, by its index
        value = dict(value.items())  # type: ignore[attr-defined]
    if table := whole_table(keyword, value):
        return table
    pairs = list(map(as_pair, value)) if isinstance(value, Iterable) else [None]
    if None in pairs:
        raise UsageError(f"`{keyword}=` takes a path, a frame, a dictionary or a list of pairs.")
    return GivenTable(keyword, None, tuple(filter(None, pairs)))


def paths_or_tables(keyword: str, value: object) -> tuple[PathName | GivenTable, ...]:
    if not isinstance(value, list | tuple):
        raise UsageError(f"`{keyword}=` must be a list of paths or frames.")
    return tuple(path_or_table(keyword, each) for each in value)


def whole_table(keyword: str, value: Any) -> GivenTable | None:
    """A frame, or a dictionary in which each key is paired with its value or values; else None."""
    if isinstance(value, GivenTable):
        return value
    if isinstance(value, Mapping):
        pairs = ((key, each) for key, given in value.items() for each in _values(given))
        return GivenTable(keyword, None, tuple((_cell(a), _cell(b)) for a, b in pairs))
    if hasattr(value, "lazy"):
        value = value.lazy().collect()
    if not hasattr(value, "columns"):
        return None
    rows = value.rows() if hasattr(value, "lazy") else value.itertuples(index=False, name=None)
    cells = tuple(tuple(map(_cell, row)) for row in rows)
    return GivenTable(keyword, tuple(map(str, value.columns)), cells)


def as_pair(value: Any) -> tuple[str, str] | None:
    """The two names in a sequence of two or in a record of a pair; else None."""
    for first, second in _RECORD_PAIRS:
        if hasattr(value, first) and hasattr(value, second):
            return _cell(getattr(value, first)), _cell(getattr(value, second))
    cells = _values(value)
    return (_cell(cells[0]), _cell(cells[1])) if len(cells) == 2 else None


def _values(value: object) -> list[object]:
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    return list(value) if several else [value]  # type: ignore[call-overload]


def _cell(value: object) -> str:
    """Several labels in one cell are joined as a file would have them."""
    return ";".join(text_of(each) for each in _values(value) if str(each) != "<NA>")
