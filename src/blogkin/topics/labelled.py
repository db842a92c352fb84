"""Reads the texts and topics that a classifier is trained on."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import polars as pl

from blogkin.errors import InputError
from blogkin.sources.archives import decompressed, folder_files, tar_files, zip_files
from blogkin.sources.files import File, disk_file
from blogkin.sources.formats import Format, format_of
from blogkin.sources.markup import plain_text
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.columns import COMMON_NAMES, find_column, guess_columns
from blogkin.sources.table.posts import topic_cells
from blogkin.sources.table.whole import read_table
from blogkin.topics import curlie

_TOPIC_NAMES = ("topic", "topics", "label", "labels", "class", *COMMON_NAMES["topic"])


def labelled_texts(source: Path, options: ReadOptions) -> pl.DataFrame:
    """A `topic` cell and a `text` for each row of a table, or each site of a Curlie dump."""
    with ExitStack() as stack:
        files = folder_files(source)[0] if source.is_dir() else _members(disk_file(source), stack)
        if files and curlie.is_dump(files):
            return curlie.read_dump(files, str(source))
    if files is not None and not source.is_dir():
        raise InputError(
            f"{source}: this archive is not a Curlie dump, which has *-c.tsv and *-s.tsv files. "
            "If it holds tables, unpack it and give the folder."
        )
    return _from_table(read_table(source, options), str(source), options)


def _members(file: File, stack: ExitStack) -> list[File] | None:
    """The files in an archive, or None if it is not one."""
    if format_of(file) is Format.COMPRESSED:
        file = stack.enter_context(decompressed(file))
    opener = {Format.TAR: tar_files, Format.ZIP: zip_files}.get(format_of(file))
    return stack.enter_context(opener(file)) if opener else None


def _from_table(table: pl.DataFrame, origin: str, options: ReadOptions) -> pl.DataFrame:
    names = table.columns
    topic = options.topic_column or find_column(names, _TOPIC_NAMES)
    if topic is None:
        raise InputError(
            f"{origin}: no column of topics was found among {', '.join(map(repr, names[:20]))}. "
            "Name it with `topic_column=`."
        )
    # A table of headlines has no other text.
    text = options.text_column or find_column(names, COMMON_NAMES["text"] + COMMON_NAMES["title"])
    columns = guess_columns(names, origin, replace(options, topic_column=topic, text_column=text))
    pieces = [table[columns[role]] for role in ("title", "text") if role in columns]
    texts = [
        plain_text(cells.list.join("\n") if cells.dtype == pl.List else cells) for cells in pieces
    ]
    return pl.select(
        topic=topic_cells(table[columns["topic"]]),
        text=pl.concat_str(texts, separator="\n", ignore_nulls=True).str.strip_chars(),
    )
