"""Cells of any type as text, or as lists of text."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from blogkin.sources.json_values import listed, text_of
from blogkin.sources.table.columns import find_column

# Only the first of these fields is read from an object, so an author's e-mail never is.
_TEXT_FIELDS = ("rendered", "text", "body", "content", "name", "display_name", "username")
_LARGEST_EXACT_FLOAT = 2.0**53


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Every cell as it would be typed, with lists kept, and empty cells null."""
    return pl.DataFrame([text_column(column) for column in frame])


def text_column(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Object:
        return column_of(column.name, column.to_list())
    cells = pl.DataFrame({"cell": column}).select(_text(pl.col("cell"), column.dtype))
    return cells.to_series().alias(column.name)


def column_of(name: str, values: Iterable[Any]) -> pl.Series:
    """Python values of any types as one column: of lists if any value is a list."""
    values = [value.tolist() if hasattr(value, "tolist") else value for value in values]
    values = [list(value) if isinstance(value, tuple | set) else value for value in values]
    if any(isinstance(value, list) for value in values):
        lists = [list(filter(None, map(_scalar, listed(value)))) for value in values]
        return pl.Series(name, lists, pl.List(pl.String))
    return pl.Series(name, [_scalar(value) for value in values], pl.String)


def frame_of(rows: list[Mapping[str, Any]]) -> pl.DataFrame:
    names = dict.fromkeys(name for row in rows for name in row)
    return pl.DataFrame(
        [column_of(text_of(name), (row.get(name) for row in rows)) for name in names]
    )


def without_empty_rows(frame: pl.DataFrame) -> pl.DataFrame:
    filled = [
        pl.nth(place).str.contains(r"\S")
        if dtype == pl.String
        else _has_value(pl.nth(place), dtype)
        for place, dtype in enumerate(frame.dtypes)
    ]
    return frame.filter(pl.any_horizontal(filled)) if filled else frame


def _has_value(cell: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    return cell.list.len() > 0 if dtype == pl.List else cell.is_not_null()


def _scalar(value: object) -> str | None:
    if isinstance(value, dict):
        value = next((value[field] for field in _TEXT_FIELDS if value.get(field)), None)
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return text_of(value) or None


def _text(cell: pl.Expr, dtype: Any) -> pl.Expr:
    if isinstance(dtype, pl.Array):
        return _text(cell.arr.to_list(), pl.List(dtype.inner))
    if isinstance(dtype, pl.List):
        item = _text(pl.element(), dtype.inner)
        item = item.list.join(" ") if isinstance(dtype.inner, pl.List | pl.Array) else item
        return cell.list.eval(item).list.drop_nulls()
    if isinstance(dtype, pl.Struct):
        fields = dtype.to_schema()
        field = find_column((name for name in fields if fields[name] == pl.String), _TEXT_FIELDS)
        return (
            cell.struct.field(field)
            if field
            else pl.when(cell.is_null()).then(pl.lit(None, pl.String))
        )
    if dtype.is_float():
        # pandas turns whole numbers into floats when one is missing.
        whole = (cell == cell.floor()) & (cell.abs() < _LARGEST_EXACT_FLOAT)
        digits = cell.cast(pl.Int64, strict=False).cast(pl.String)
        return pl.when(whole).then(digits).otherwise(cell.fill_nan(None).cast(pl.String))
    text = cell.dt.to_string() if dtype == pl.Duration else cell.cast(pl.String)
    return pl.when(text != "").then(text)
