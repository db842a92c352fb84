"""Parquet files, workbooks and pandas frames."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.archives import zip_files
from blogkin.sources.files import File, damaged
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.cells import column_of, without_empty_rows
from blogkin.sources.table.columns import HEADER_ROWS, find_header, header_names

_FILLED_CELL = rb'<(?:\w+:)?c [^<>]*?\br="(%b)(\d{1,9})"[^<>/]*>'


@contextmanager
def naming_damage(origin: str, *others: type[Exception]) -> Iterator[None]:
    faults: tuple[Any, ...] = (pl.exceptions.PolarsError, OSError, *others)
    try:
        yield
    except pl.exceptions.PanicException as error:
        raise damaged(origin, "its data cannot be decoded") from error
    except faults as error:
        raise damaged(origin, error) from error


def scan_parquet(source: Path | bytes) -> pl.LazyFrame:
    return pl.scan_parquet(source if isinstance(source, Path) else io.BytesIO(source), glob=False)


def workbook_sheets(file: File, options: ReadOptions) -> Iterator[tuple[str, pl.DataFrame]]:
    """The name and table of each visible sheet that holds anything."""
    import fastexcel

    if file.head(2) == b"PK":
        _check_workbook(file)
    with naming_damage(file.origin, fastexcel.FastExcelError):
        book = fastexcel.read_excel(file.read())
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, dtypes="string")
            if sheet.visible != "visible" or not sheet.width:
                continue
            cells = without_empty_rows(sheet.to_polars())
            if not cells.is_empty():
                place, _ = find_header(cells.head(HEADER_ROWS).rows(), options)
                cells.columns = header_names(cells.row(place), file.origin)
                yield name, cells.slice(place + 1)


def _check_workbook(file: File) -> None:
    """A sheet is held as a full grid, so one stray cell far from the table could fill memory."""
    with zip_files(file) as members:
        unpacked = sum(member.size for member in members)
        limits.check_size(unpacked, limits.MAX_DOCUMENT_BYTES, file.origin, "Save it as CSV.")
        for sheet in (
            member.read() for member in members if member.place.parent.name == "worksheets"
        ):
            far_columns = {name for name, _ in re.findall(_FILLED_CELL % b"[A-Z]{2,3}", sheet)}
            if not far_columns:
                continue
            last = max(far_columns, key=lambda name: (len(name), name))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
            height = max(int(cell[2]) for cell in re.finditer(_FILLED_CELL % b"[A-Z]+", sheet))
            if width * height > limits.MAX_SHEET_CELLS:
                raise InputError(
                    f"{file.origin}: a sheet reaches to cell {last.decode()}{height}, past the "
                    f"limit of {limits.MAX_SHEET_CELLS:,} cells. Clear stray cells, or save as CSV."
                )


def from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column, since pandas allows what Polars does not: mixed types, repeated names."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    columns = []
    for place, name in enumerate(header_names(list(map(str, frame.columns)), "data frame")):
        cells = frame.iloc[:, place]
        column = None
        if cells.dtype != object:
            with suppress(TypeError, ValueError, ImportError, pl.exceptions.PolarsError):
                column = pl.Series(name, cells)
        if column is None:
            column = column_of(name, cells.astype(object).where(cells.notna(), None))
        columns.append(column)
    return pl.DataFrame(columns)
