"""CSV and its kin, a block at a time.

Polars parses the blocks that are regular. The csv module takes the others, since it forgives
stray quotes and short rows, and knows the line of what it cannot forgive.
"""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any

import numpy as np
import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.files import File
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.columns import HEADER_ROWS, find_header, header_names

_SEPARATORS = ",\t;|"
_COMMENT_STARTS = ("#", "```")
_SAMPLE_CHARACTERS = 500_000
_QUOTE, _NEWLINE = ord('"'), ord("\n")
# Programs put an apostrophe before these, so that a spreadsheet takes no cell for a formula.
_GUARDED_FORMULA = r"^'('*[=+\-@\t\r\n])"


def delimited_frames(file: File, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """An empty frame with the columns, then one frame for each block. Every cell is text."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_POST_BYTES))
    with file.open_text(options.encoding) as stream:
        sample = stream.read(_SAMPLE_CHARACTERS).removeprefix("\ufeff")
    separator, header, line = _find_layout(sample, options)
    names = header_names(header, file.origin)
    yield pl.DataFrame(schema=dict.fromkeys(names, pl.String))
    with file.open_text(options.encoding) as stream:
        for _ in range(line):
            read_line(stream, file.origin)
        while block := _read_block(stream, file.origin):
            block = block.replace("\0", "")  # Fixed-width exports pad their cells with it.
            frame = _parse_regular(block.encode(), separator, names)
            lines = block.count("\n")
            if frame is None:
                frame, lines = _parse_irregular(block, stream, separator, names, file.origin, line)
            line += lines
            yield frame.select(pl.all().str.replace(_GUARDED_FORMULA, "$1"))


def read_line(stream: IO[str], origin: str) -> str:
    line = stream.readline(limits.MAX_POST_BYTES + 1)
    limits.check_size(len(line), limits.MAX_POST_BYTES, f"{origin}: one row", "Shorten it.")
    return line


def _reader(lines: Iterable[str], separator: str, *, strict: bool) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_layout(sample: str, options: ReadOptions) -> tuple[str, list[str], int]:
    """The separator, the header's cells, and the number of lines up to the first row."""
    layouts = []
    for separator in _SEPARATORS:
        reader = _reader(io.StringIO(sample), separator, strict=False)
        rows, ends = [], []
        with suppress(csv.Error):
            for row in reader:
                if any(map(str.strip, row)):
                    rows.append(row)
                    ends.append(reader.line_num)
                if len(rows) == HEADER_ROWS:
                    break
        if rows:
            place, known = find_header(rows, options)
            header = rows[place]
            alike = sum(len(row) == len(header) for row in rows[place:]) if header[1:] else 0
            layouts.append(((known, alike, len(header)), (separator, header, ends[place])))
    return max(layouts, key=lambda layout: layout[0])[1] if layouts else (",", [], 0)


def _read_block(stream: IO[str], origin: str) -> str:
    """Whole lines, up to the end of a quoted cell if one is open and ends within the limit."""
    pieces = [stream.read(limits.PART_BYTES), read_line(stream, origin)]
    quotes, extra = sum(piece.count('"') for piece in pieces), 0
    while quotes % 2 and extra < limits.MAX_POST_BYTES and (line := read_line(stream, origin)):
        pieces.append(line)
        quotes += line.count('"')
        extra += len(line)
    return "".join(pieces)


def _parse_regular(block: bytes, separator: str, names: list[str]) -> pl.DataFrame | None:
    """The block's rows, if quotes only enclose cells and every row has every cell."""
    data = np.frombuffer(b"\n" + block.removesuffix(b"\n") + b"\n", np.uint8)
    quotes = np.flatnonzero(data == _QUOTE)
    beside_quotes = np.concatenate([data[quotes[::2] - 1], data[quotes[1::2] + 1]])
    if len(quotes) % 2 or not np.isin(beside_quotes, [_QUOTE, _NEWLINE, ord(separator)]).all():
        return None
    marks = np.flatnonzero((data == _NEWLINE) | (data == ord(separator)))
    row_ends = np.flatnonzero(data[marks[np.searchsorted(quotes, marks) % 2 == 0]] == _NEWLINE)
    if (np.diff(row_ends) != len(names)).any() or not block.strip():
        return None
    schema = dict.fromkeys(names, pl.String)
    return pl.read_csv(block, has_header=False, separator=separator, schema=schema)


def _parse_irregular(
    block: str, rest: IO[str], separator: str, names: list[str], origin: str, lines_before: int
) -> tuple[pl.DataFrame, int]:
    """The block's rows, the last of which may run on into `rest`, and their number of lines."""
    lines = io.StringIO(block).readlines()
    reader = _reader(chain(lines, rest), separator, strict=True)
    rows: list[list[str]] = []
    width, done = len(names), 0
    try:
        while done < len(lines):
            row = next(reader)
            place = f"{origin}: line {lines_before + done + 1}"
            done = reader.line_num
            if len(row) == 1 < width and row[0].startswith(_COMMENT_STARTS):
                continue
            if any(map(str.strip, row[width:])):
                raise InputError(
                    f"{place} has {len(row)} cells, but the header has {width}. "
                    f"Put double quotes round cells that hold {separator!r}."
                )
            is_cut = done == len(lines) and not block.endswith("\n") and len(row) < width
            if is_cut and any(map(str.strip, row)):
                raise InputError(
                    f"{place} stops after {len(row)} of {width} cells, so the file seems cut "
                    "short. Export it again, or complete the row."
                )
            rows.append(row[:width] + [""] * (width - len(row)))
    except csv.Error as error:
        # Many programs write tab-separated text with no quoting at all.
        rows = [line.removesuffix("\n").split("\t") for line in lines if line.strip()]
        is_unquoted = separator == "\t" and all(len(row) == width for row in rows)
        if not is_unquoted or "end of data" in str(error):
            raise InputError(
                f"{origin}: line {lines_before + done + 1} has a quoted cell that does not end "
                f"as it should ({error}). The file is cut short, or a quote inside a cell "
                'needs doubling ("").'
            ) from error
        done = len(lines)
    return pl.DataFrame(rows, schema=dict.fromkeys(names, pl.String), orient="row"), done
