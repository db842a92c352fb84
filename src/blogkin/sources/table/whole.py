"""A whole table as text, for files that are not posts: labels, judgements, training texts."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from pathlib import Path

import polars as pl

from blogkin.errors import InputError
from blogkin.sources.archives import decompressed, folder_files
from blogkin.sources.decoding import decode
from blogkin.sources.files import File, disk_file
from blogkin.sources.formats import Format, format_of
from blogkin.sources.json_values import load_json
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.binary import naming_damage, scan_parquet, workbook_sheets
from blogkin.sources.table.cells import as_text, without_empty_rows
from blogkin.sources.table.columns import header_names
from blogkin.sources.table.delimited import delimited_frames
from blogkin.sources.table.json_rows import document_frame, json_lines_frames

_NOT_TABLES = (Format.DOCUMENT, Format.OTHER, Format.URL_LIST)


def read_table(path: str | PathLike[str], options: ReadOptions | None = None) -> pl.DataFrame:
    """A table file, or a folder of them. Cells are text or lists of text, and null if empty."""
    path, options = Path(path), options or ReadOptions()
    if path.is_dir():
        found, failures = folder_files(path)
        if failures:
            raise InputError(f"{failures[0].source}: {failures[0].reason}")
        files = [file for file in found if format_of(file) not in _NOT_TABLES]
    else:
        files = [disk_file(path)]
    frames = []
    with naming_damage(str(path)):
        for file in files:
            for frame in _frames(file, options):
                frame.columns = header_names(frame.columns, file.origin)
                frames.append(without_empty_rows(as_text(frame)))
        if not any(frame.width for frame in frames):
            raise InputError(f"{path}: holds no table. Give CSV, TSV, JSON, Parquet or xlsx.")
        return pl.concat(frames, how="diagonal_relaxed")


def _frames(file: File, options: ReadOptions, *, unpacked: bool = False) -> Iterator[pl.DataFrame]:
    kind = format_of(file)
    if kind is Format.COMPRESSED and not unpacked:
        with decompressed(file) as content:
            yield from _frames(content, options, unpacked=True)
    elif kind is Format.PARQUET:
        yield scan_parquet(file.path or file.read()).collect()
    elif kind is Format.WORKBOOK:
        yield from (frame for _, frame in islice(workbook_sheets(file, options), 1))
    elif kind is Format.JSON_LINES:
        yield from json_lines_frames(file, options)
    elif kind is Format.JSON:
        text = decode(file.read(), file.origin, options.encoding)
        yield document_frame(load_json(text, file.origin), file.origin)
    elif kind is Format.DELIMITED or kind in _NOT_TABLES:
        yield from delimited_frames(file, options)
