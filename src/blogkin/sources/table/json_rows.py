"""Tables in JSON Lines, a block at a time, and in one JSON document."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.files import File, NotPostsError
from blogkin.sources.json_values import load_json, record, records
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.cells import as_text, frame_of
from blogkin.sources.table.columns import COMMON_NAMES, find_column, header_names
from blogkin.sources.table.delimited import read_line

_ROW_LISTS = ("posts", "data", "items", "rows", "records", "entries", "articles", "results")
_STRING = r'"(?:[^"\\]|\\.)*"'
# One object of plain values and flat lists, once its strings are taken out.
_FLAT_OBJECT = r"^\s*\{(?:[^{}\[\]\"]|\[[\s,]*\])*\}\s*$"


def json_lines_frames(file: File, options: ReadOptions) -> Iterator[pl.DataFrame]:
    line = 1
    with file.open_text(options.encoding) as stream:
        while block := stream.read(limits.PART_BYTES) + read_line(stream, file.origin):
            block = block.removeprefix("\ufeff")
            frame = _parse_flat(block)
            yield _parse_any(block, file.origin, line) if frame is None else frame
            line += block.count("\n")


def document_frame(document: object, origin: str) -> pl.DataFrame:
    """The table in a list of rows, in an object that holds one, or in a data frame's dump."""
    fields = record(document)
    lists = [name for name, value in fields.items() if isinstance(value, list) and records(value)]
    if isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):
        names = header_names(list(map(str, fields["columns"])), origin)
        document = [
            dict(zip(names, row, strict=False)) if isinstance(row, list) else row
            for row in fields["data"]
        ]
    elif text := find_column(fields, COMMON_NAMES["text"]):
        document = _rows_of_columns(fields, text) or (fields[text] if text in lists else None)
        if document is None and not find_column(lists, _ROW_LISTS):
            # Settings and profiles have a description too, so a lone post needs an author.
            is_post = text not in ("description", "summary") or "author" in fields
            is_post &= not isinstance(fields[text], int | float)  # as in counts of tags
            document = [fields] if is_post and "version" not in fields else None
    if not isinstance(document, list):
        name = find_column(lists, _ROW_LISTS) or (lists[0] if len(lists) == 1 else None)
        document = fields[name] if name else None
    if not isinstance(document, list) or not records(document):
        raise NotPostsError(f"{origin}: holds no posts. JSON should be a list of objects.")
    for place, row in enumerate(document, 1):
        _check_row(row, f"{origin}: item {place}")
    return _frame(records(document), origin)


def _rows_of_columns(fields: Mapping[str, Any], text: str) -> list[dict[str, Any]]:
    """Rows from {"text": [...]} or, as pandas writes by default, {"text": {"0": ...}}."""
    kind = type(fields[text])
    if kind not in (list, dict) or not all(isinstance(value, kind) for value in fields.values()):
        return []
    if kind is list and records(fields[text]):
        return []
    columns = {k: v if kind is dict else dict(enumerate(v)) for k, v in fields.items()}
    return [{name: cells.get(key) for name, cells in columns.items()} for key in columns[text]]


def _parse_flat(block: str) -> pl.DataFrame | None:
    """Polars is trusted with flat rows only: it has no limit on nesting and names no line."""
    lines = pl.Series([block]).str.split("\n").explode()
    lines = lines.filter(lines.str.contains(r"\S"))
    if not lines.is_empty() and lines.str.replace_all(_STRING, "").str.contains(_FLAT_OBJECT).all():
        with suppress(pl.exceptions.PolarsError):
            frame = pl.read_ndjson(block.encode(), infer_schema_length=None)
            if frame.height == len(lines):
                return as_text(frame)
    return None


def _parse_any(block: str, origin: str, first_line: int) -> pl.DataFrame:
    rows = []
    for number, line in enumerate(block.split("\n"), first_line):
        if line.strip():
            rows.append(load_json(line, origin, number))
            _check_row(rows[-1], f"{origin}: line {number}")
    return _frame(records(rows), origin)


def _frame(rows: list[Any], origin: str) -> pl.DataFrame:
    header_names(list({name for row in rows for name in row}), origin)
    return frame_of(rows)


def _check_row(row: object, place: str) -> None:
    if row is not None and not isinstance(row, dict):
        raise InputError(f'{place} is not an object. Each row should be like {{"text": "..."}}.')
