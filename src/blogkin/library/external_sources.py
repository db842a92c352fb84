"""Reads sources from outside the library into a temporary store."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.errors import InputError
from blogkin.library.adding import fill_temporary
from blogkin.library.options import Notify
from blogkin.library.person_names import SPLIT_NAMES
from blogkin.library.source_parts import parts_of, unlisted
from blogkin.sources.files import disk_file
from blogkin.sources.formats import Format, format_of
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import Source
from blogkin.sources.table.cells import text_column
from blogkin.sources.table.columns import fold
from blogkin.sources.table.whole import read_table
from blogkin.store.temporary import TemporaryStore

_TABLES = (
    Format.DELIMITED,
    Format.PARQUET,
    Format.WORKBOOK,
    Format.JSON,
    Format.JSON_LINES,
    Format.COMPRESSED,
)
_AUTHOR_HEADING = re.compile(r"(?:co)?authors?\d*(?:name)?\d*")


def read_into(
    temporary: TemporaryStore,
    source: Source,
    reading: ReadOptions,
    executor: Executor,
    notify: Notify,
) -> None:
    """Fill the store. A mapping holds texts by their ids."""
    is_mapping = isinstance(source, Mapping)
    if isinstance(source, Mapping):
        source = pl.DataFrame(
            {"id": list(map(str, source)), "text": list(source.values())}, strict=False
        )
    if not reading.only_public and not reading.author_column:
        source = _with_one_author_column(source, reading)
    with parts_of([source], reading, executor) as parts:
        report = fill_temporary(temporary, executor, parts, reading)
    for note in () if is_mapping else report.notes:  # on columns that the user never named
        notify(note)
    for reason, count in report.skipped.items():
        notify(f"Skipped {count:,}: {reason}")
    for failure in report.failed_feeds:
        notify(failure.message)
    if not report.writers:
        raise InputError("The source holds no public posts to match.")


def _with_one_author_column(source: Source, reading: ReadOptions) -> Source:
    """A table with "Author 1" and "Author 2", or first and last names, as one with "authors"."""
    names = {fold(name): name for name in column_names(source)}
    columns = [[name] for key, name in names.items() if _AUTHOR_HEADING.fullmatch(key)]
    for first, last in SPLIT_NAMES:
        for key in names:
            whose = key.replace(first, "", 1)
            if first in key and (not whose or _AUTHOR_HEADING.fullmatch(whose)):
                other = names.get(key.replace(first, last, 1))
                columns += [[names[key], other]] if other else []
    used = list(dict.fromkeys(name for each in columns for name in each))
    if not any(map(_is_part_of_byline, used)):
        return source
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        table = source.lazy().collect()
    elif hasattr(source, "iloc"):
        table = pl.read_csv(cast(Any, source).to_csv(index=False).encode(), infer_schema=False)
    else:
        table = read_table(cast(str, unlisted([source])[0]), reading)
    table = table.with_columns(text_column(table[name]) for name in used)
    table = table.with_columns(
        pl.col(name).list.join(";") for name in used if table[name].dtype == pl.List
    )
    people = (pl.concat_str(each, separator=" ", ignore_nulls=True) for each in columns)
    byline = pl.concat_str(people, separator=";", ignore_nulls=True)
    return table.select(pl.exclude(used), authors=byline)


def _is_part_of_byline(heading: str) -> bool:
    return fold(heading) not in ("author", "authors", "authorname", "coauthor", "coauthors")


def is_table(source: Source) -> bool:
    """Whether it is a frame, or only local tables, which can be read twice."""
    if isinstance(source, pl.DataFrame | pl.LazyFrame | Mapping) or hasattr(source, "iloc"):
        return True
    return all(
        isinstance(each, str | os.PathLike)
        and os.path.isfile(each)  # noqa: PTH113
        and format_of(disk_file(Path(each))) in _TABLES
        for each in unlisted([source])
    )


def column_names(source: Source) -> list[str]:
    """The header of a frame or of one local table; nothing for any other source."""
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return source.collect_schema().names()
    if hasattr(source, "iloc"):
        return list(map(str, getattr(source, "columns", ())))
    if isinstance(source, str | Mapping) or not is_table(source):
        return []
    paths = unlisted([source])
    with suppress(InputError):  # reading its posts will say what is wrong
        return read_table(cast(str, paths[0])).columns if len(paths) == 1 else []
    return []
