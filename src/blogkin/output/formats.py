"""Writes a result in each format, to a stream or to a file that appears whole or not at all."""

import csv
import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, TextIO

from blogkin.errors import InputError, UsageError
from blogkin.output.plain import harmless, table_lines
from blogkin.output.result import Result, Row
from blogkin.store.whole_files import flush, replacing

STREAM_FORMATS = ("table", "csv", "jsonl", "json")
PARTITIONED = "partitioned"
_SPECIAL_FORMATS = ("opml", "graphml", "atom")  # only some commands have them
_EXTENSIONS = {
    **{f".{name}": name for name in ("csv", "tsv", "jsonl", "json", "parquet", *_SPECIAL_FORMATS)},
    ".ndjson": "jsonl",
    ".txt": "table",
}
# Text that already looks guarded gets an apostrophe too, since reading takes one off.
_NEEDS_GUARD = re.compile(r"^'*[=+\-@\t\r\n]")
_BULK_ROWS = 10_000
_PARTITION_ROWS = 1_000_000


def format_of(output: str, asked: str | None, special: Iterable[str] = ()) -> str:
    """The format for an output path. Checked before the work, so that none is wasted."""
    path = Path(output)
    if output.endswith(("/", "\\")) or path.is_dir():
        if path.is_file():
            raise UsageError(f"--output {output} names a folder, but it is a file.")
        if path.exists() and not all(map(_is_own_partition, path.iterdir())):
            raise UsageError(
                f"--output {output} is a folder that holds other files. Name a new one."
            )
        chosen: str | None = PARTITIONED
    else:
        chosen = _EXTENSIONS.get(path.suffix.lower(), asked)
    allowed = [
        extension
        for extension, name in _EXTENSIONS.items()
        if name not in _SPECIAL_FORMATS or name in special
    ]
    if chosen is None or (chosen in _SPECIAL_FORMATS and chosen not in special):
        raise UsageError(f"--output goes by extension; here it takes {', '.join(allowed)}.")
    if asked and asked != chosen:
        raise UsageError(f"--format {asked} does not fit --output {output}. Leave --format out.")
    if not path.absolute().parent.is_dir():
        raise InputError(f"Cannot write {output}: the folder {path.parent} does not exist.")
    if not _is_device(path) and not os.access(path.resolve().parent, os.W_OK):
        raise InputError(f"Cannot write {output}: the folder {path.parent} is read-only.")
    return chosen


def _is_own_partition(path: Path) -> bool:
    """Only an earlier result may be replaced. Other programs name their files the same way."""
    import polars as pl

    try:
        return path.match("part-*.parquet") and "blogkin" in pl.read_parquet_metadata(path)
    except (OSError, pl.exceptions.PolarsError):
        return False


def _is_device(path: Path) -> bool:
    """A pipe or a device cannot be replaced, only written to."""
    return path.exists() and not (path.is_file() or path.is_dir())


def write_file(result: Result, path: Path, name: str) -> None:
    try:
        if name == PARTITIONED:
            _write_partitions(result, path.resolve())
        elif _is_device(path):
            _write_one(result, path, name)
        else:
            with replacing(path.resolve()) as scratch:
                _write_one(result, scratch, name)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def write_stream(result: Result, stream: TextIO, name: str) -> None:
    if name in ("csv", "tsv"):
        _write_delimited(result, stream, "," if name == "csv" else "\t")
    else:
        stream.writelines(f"{line}\n" for line in _lines(result, name))


def _write_one(result: Result, path: Path, name: str) -> None:
    if name == "parquet":
        import polars as pl

        _write_parquet(pl.concat(result.frames()), result, path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            write_stream(result, file, name)


def _lines(result: Result, name: str) -> Iterable[str]:
    if name == "table":
        lines = result.text() if result.text else table_lines(result.columns, result.rows())
        return map(harmless, lines)
    if name in ("json", "jsonl"):
        objects = (to_json(dict(zip(result.columns, row, strict=True))) for row in result.rows())
        return objects if name == "jsonl" else _json_document(result, objects)
    special: Callable[[], Iterable[str]] | None = getattr(result, name)
    assert special, "format_of allows only what the command offers"
    return special()


def _json_document(result: Result, objects: Iterator[str]) -> Iterator[str]:
    yield (
        "{"
        + "".join(f'"{key}": {to_json(value)}, ' for key, value in result.about.items())
        + '"rows": ['
    )
    if (previous := next(objects, None)) is not None:
        for following in objects:
            yield f"  {previous},"
            previous = following
        yield f"  {previous}"
    yield "]}"


def _write_delimited(result: Result, stream: TextIO, separator: str) -> None:
    writer = csv.writer(stream, delimiter=separator)
    writer.writerow(result.columns)
    if result.is_frame and not stream.isatty():
        blocks = (_delimited(frame, separator) for frame in result.frames(_BULK_ROWS))
        if isinstance(stream, io.TextIOWrapper) and stream.encoding == "utf-8":
            stream.flush()
            stream.buffer.writelines(blocks)
        else:
            stream.writelines(block.decode() for block in blocks)
        return
    rows: Iterable[Row] = result.rows()
    if stream.isatty():
        rows = (
            tuple(harmless(cell) if type(cell) is str else cell for cell in row) for row in rows
        )
    writer.writerows(map(_spreadsheet_row, rows))


def _delimited(frame: Any, separator: str) -> bytes:
    """CSV or TSV through Polars: far quicker than `csv` on many rows, but slow to import."""
    import polars as pl

    from blogkin.compute.frames import patched

    for cells in frame.select(pl.col(pl.String)):
        risky = cells.str.contains(_NEEDS_GUARD.pattern).arg_true()
        frame = frame.with_columns(patched(cells, risky, "'" + cells[risky]))
    lines = io.BytesIO()
    frame.write_csv(
        lines,
        include_header=False,
        separator=separator,
        line_terminator=csv.excel.lineterminator,
        datetime_format="%Y-%m-%dT%H:%M:%S%.fZ",
    )
    return lines.getvalue()


def _spreadsheet_row(row: Row) -> list[object]:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return [
        (f"'{cell}" if _NEEDS_GUARD.match(cell) else cell)
        if type(cell) is str
        else _iso(cell)
        if type(cell) is datetime
        else cell
        for cell in row
    ]


def _write_parquet(frame: Any, result: Result, path: Path) -> None:
    import polars as pl

    try:
        frame.write_parquet(path, metadata={"blogkin": to_json(result.about)})
    except pl.exceptions.PolarsError as error:  # how Polars reports a full disk
        raise OSError(str(error)) from error


def _write_partitions(result: Result, folder: Path) -> None:
    import tempfile

    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        for number, frame in enumerate(result.frames(_PARTITION_ROWS)):
            _write_parquet(frame, result, part := new / f"part-{number:05}.parquet")
            flush(part)
        try:
            if folder.exists():
                new.chmod(folder.stat().st_mode)
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def _iso(value: object) -> str:
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else str(value)


to_json = json.JSONEncoder(ensure_ascii=False, default=_iso).encode
