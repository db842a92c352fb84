"""Parquet files, workbooks and pandas frames."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import polars as pl

from blogkin.sources.archives import check_workbook
from blogkin.sources.files import File, damaged
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.cells import column_of, without_empty_rows
from blogkin.sources.table.columns import HEADER_ROWS, find_header, header_names


@contextmanager
def naming_damage(origin: str, *others: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, *others) as error:
        raise damaged(origin, error) from error


def scan_parquet(source: Path | bytes) -> pl.LazyFrame:
    return pl.scan_parquet(source if isinstance(source, Path) else io.BytesIO(source), glob=False)


def workbook_sheets(file: File, options: ReadOptions) -> Iterator[tuple[str, pl.DataFrame]]:
    """The name and table of each visible sheet that holds anything."""
    import fastexcel

    if file.head(2) == b"PK":
        check_workbook(file)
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


def from_pandas(frame: Any) -> pl.DataFrame:
    """Column by column, since pandas allows what Polars does not: mixed types, repeated names."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    columns = []
    for place, name in enumerate(header_names(list(map(str, frame.columns)), "data frame")):
        cells = frame.iloc[:, place]
        try:
            if cells.dtype == object:
                raise TypeError("may hold mixed types")
            columns.append(pl.from_pandas(cells).alias(name))
        except (TypeError, ValueError, ImportError, pl.exceptions.PolarsError):
            columns.append(column_of(name, cells.astype(object).where(cells.notna(), None)))
    return pl.DataFrame(columns)
