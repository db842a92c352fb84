"""The names in a table's author and co-author cells."""

import ast
from contextlib import suppress

import polars as pl

from blogkin.sources.bylines import split_bylines
from blogkin.sources.json_values import text_of
from blogkin.sources.table.cells import text_column
from blogkin.sources.table.columns import fold

_LIST_LITERAL = r"""^\[\s*(?:["'].*["']\s*)?\]$"""
_PLURALS = ("authors", "writers", "coauthors")
_MAY_BE_SEVERAL = r"[,&\u3001]|\s(?i:and|und|et)\s"


def author_lists(cells: pl.Series, is_plain: pl.Series | None) -> pl.Series:
    """A list of names for each row. Only a heading in the plural lets a cell be split.

    In the rows marked by `is_plain`, only ";" separates names.
    """
    if fold(cells.name) in _PLURALS:
        cells = parse_lists(_with_bylines_split(text_column(cells), is_plain), ";")
    else:
        cells = parse_lists(cells)
    if cells.dtype == pl.String:
        names = cells.to_frame().select(_cleaned(pl.first())).to_series().replace("", None)
        lists = names.reshape((len(names), 1)).arr.to_list()
        return lists.list.drop_nulls() if names.has_nulls() else lists
    name = _cleaned(pl.element())
    cleaned = cells.fill_null([]).list.eval(name.filter(name != ""))
    return cleaned.list.unique(maintain_order=True)


def _cleaned(name: pl.Expr) -> pl.Expr:
    """Names that look the same are the same, however their accents and spaces were typed."""
    return name.str.replace_all("[\u00a0\u202f]", " ").str.strip_chars().str.normalize("NFC")


def parse_lists(cells: pl.Series, separator: str | None = None) -> pl.Series:
    """Cells such as ["Ada", "Bo"] as lists. The others are split at `separator`, if any."""
    cells = text_column(cells)
    if cells.dtype == pl.List:
        return cells
    places = cells.str.strip_chars().str.contains(_LIST_LITERAL).arg_true()
    if places.is_empty():
        return cells.str.split(separator) if separator else cells
    lists = cells.str.split(separator or "\x1f").to_list()
    for place in places:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            lists[place] = list(map(text_of, ast.literal_eval(cells[place].strip())))
    return pl.Series(cells.name, lists, pl.List(pl.String))


def _with_bylines_split(cells: pl.Series, is_plain: pl.Series | None) -> pl.Series:
    """Bylines such as "A, B and C" as "A;B;C". A cell that is already a list stays as it is."""
    if cells.dtype != pl.String:
        return cells
    is_byline = cells.str.contains(_MAY_BE_SEVERAL) & ~cells.str.contains(r";|^\s*\[")
    places = (is_byline if is_plain is None else is_byline & ~is_plain).arg_true()
    if places.is_empty():
        return cells
    split = [";".join(split_bylines([cell])) for cell in cells.gather(places)]
    return cells.clone().scatter(places, split)
