"""Cut a table into Parts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part
from blogkin.sources.collect import note_batch
from blogkin.sources.decoding import legacy_note
from blogkin.sources.files import File, Folder, NotPostsError
from blogkin.sources.identity import clean_name
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.binary import naming_damage, scan_parquet, workbook_sheets
from blogkin.sources.table.columns import chosen_columns, guess_columns
from blogkin.sources.table.date_columns import settle_order
from blogkin.sources.table.delimited import delimited_frames
from blogkin.sources.table.json_rows import json_lines_frames
from blogkin.sources.table.posts import Layout, false_keys, table_batch
from blogkin.sources.table.privacy import privacy_columns

_MAX_PART_ROWS = 250_000
# Parquet packs prose about three to one.
_PARQUET_COMPRESSION = 3


def frame_parts(
    frames: Iterable[pl.DataFrame], origin: str, owner: str, options: ReadOptions
) -> Iterator[Part]:
    """Parts for the successive blocks of one table. A later block may bring new columns."""
    names: list[str] = []
    layout = None
    rows = 0
    not_keys: tuple[str, ...] = ()
    for frame in frames:
        if layout is None or not set(frame.columns) <= set(names):
            names = list(dict.fromkeys([*names, *frame.columns]))
            earlier = layout.date_order if layout else options.date_order
            layout = replace(_layout(names, origin, owner, options), date_order=earlier)
        missing = [pl.lit(None, pl.String).alias(n) for n in layout.used if n not in frame.columns]
        frame = frame.with_columns(missing)[layout.used]
        layout = _with_order(layout, frame, options)
        if not rows:
            with naming_damage(origin):
                not_keys = false_keys(frame.head(_MAX_PART_ROWS), layout)
        layout = replace(layout, false_keys=not_keys)
        for piece in frame.iter_slices(_rows_per_part(frame.height, frame.estimated_size())):
            yield partial(_frame_batch, piece, layout)
            layout = replace(layout, notes=())
        rows += frame.height
    if not rows:
        raise _no_rows(origin)


def delimited_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    frames = delimited_frames(file, options)
    yield from frame_parts(frames, file.origin, folder.owner(file.place), options)
    if note := legacy_note(file.open, file.origin, options.encoding):
        yield partial(note_batch, note)


def json_lines_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    frames = json_lines_frames(file, options)
    return frame_parts(frames, file.origin, folder.owner(file.place), options)


def parquet_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    """Workers read a file on disk for themselves, so its Parts hold only a range of rows."""
    with naming_damage(file.origin):
        table = scan_parquet(file.path or file.read())
        layout = _layout(
            table.collect_schema().names(), file.origin, folder.owner(file.place), options
        )
        height = table.select(pl.len()).collect().item()
        text_dates = [n for n in _date_columns(layout) if table.collect_schema()[n] == pl.String]
        for name in text_dates:
            cells = table.select(pl.nth(table.collect_schema().names().index(name)))
            layout = _with_order(layout, cells.unique(maintain_order=True).collect(), options)
    if not height:
        raise _no_rows(file.origin)
    step = _rows_per_part(height, file.size * _PARQUET_COMPRESSION)
    for start in range(0, height, step):
        if file.path:
            yield partial(_parquet_batch, file.path, start, step, layout)
        else:
            yield partial(_frame_batch, _read_rows(table, start, step, layout), layout)
        layout = replace(layout, notes=())


def workbook_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    """Every sheet that has posts is read, and the others are named."""
    sheets = list(workbook_sheets(file, options))
    refusals = []
    for name, frame in sheets:
        origin = f"{file.origin}: sheet {name!r}" if sheets[1:] else file.origin
        try:
            guess_columns(frame.columns, origin, options)
            if frame.is_empty():
                raise _no_rows(origin)
        except InputError as error:
            refusals.append(error)
        else:
            yield from frame_parts([frame], origin, folder.owner(file.place), options)
    if len(refusals) == len(sheets):
        raise refusals[0] if refusals else NotPostsError(f"{file.origin}: the workbook is empty.")
    for refusal in refusals:
        yield partial(note_batch, f"{refusal} The sheet was skipped.")


def _layout(names: Sequence[str], origin: str, owner: str, options: ReadOptions) -> Layout:
    columns = guess_columns(names, origin, options)
    privacy = privacy_columns(names, columns) if options.only_public else ()
    owner = clean_name(options.writer or owner)
    if options.writer or options.by == "blog":
        columns = {role: name for role, name in columns.items() if "author" not in role}
    # A table with a text format is blogkin's own, whose ids and addresses are the posts' own.
    guessed = () if "text_format" in columns else columns.keys() - chosen_columns(options).keys()
    shown = ", ".join(f"{role}={name}" for role, name in columns.items())
    notes = [f"Columns: {shown}."]
    if "author" not in columns and not options.writer and not options.by:
        notes.append(
            f"{origin}: no author column was found, so its posts belong to {owner!r}. "
            "Use `author_column=` or `writer=` to say otherwise."
        )
    return Layout(
        origin=origin,
        columns=columns,
        privacy=privacy,
        owner=owner,
        home=None if options.writer else str(Path(origin).parent.resolve()),
        guessed_keys=tuple(role for role in ("id", "url") if role in guessed),
        date_order=options.date_order,
        notes=tuple(notes),
    )


def _date_columns(layout: Layout) -> list[str]:
    return [layout.columns[role] for role in ("date", "updated") if role in layout.columns]


def _with_order(layout: Layout, frame: pl.DataFrame, options: ReadOptions) -> Layout:
    order = layout.date_order
    for name in _date_columns(layout):
        if name in frame.columns and not options.date_order:
            order = settle_order(frame[name], layout.origin, order)
    return replace(layout, date_order=order)


def _rows_per_part(height: int, size: float) -> int:
    count = max(1, round(size / limits.PART_BYTES), -(-height // _MAX_PART_ROWS))
    return max(1, -(-height // count))


def _read_rows(table: pl.LazyFrame, start: int, count: int, layout: Layout) -> pl.DataFrame:
    with naming_damage(layout.origin):
        names = table.collect_schema().names()
        return (
            table.select(pl.nth(list(map(names.index, layout.used)))).slice(start, count).collect()
        )


def _parquet_batch(path: Path, start: int, count: int, layout: Layout) -> Batch:
    return _frame_batch(_read_rows(scan_parquet(path), start, count, layout), layout)


def _frame_batch(rows: pl.DataFrame, layout: Layout) -> Batch:
    with naming_damage(layout.origin):
        return table_batch(rows, layout)


def _no_rows(origin: str) -> InputError:
    return InputError(f"{origin}: the table has no rows. Add posts below its header.")
