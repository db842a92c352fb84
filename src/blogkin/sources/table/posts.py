"""Rows of a table as a batch of posts, in bulk."""

import ast
import operator
from contextlib import suppress
from dataclasses import dataclass, replace

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.batch import POST_SCHEMA, Batch
from blogkin.sources.collect import TOPIC_SEPARATOR
from blogkin.sources.dates import DateOrder
from blogkin.sources.json_values import text_of
from blogkin.sources.markup import plain_text
from blogkin.sources.table.cells import text_column, without_empty_rows
from blogkin.sources.table.columns import Columns, fold
from blogkin.sources.table.date_columns import read_dates
from blogkin.sources.table.privacy import is_public

_SPELLED_LIST = r"""^\[\s*(?:["'].*["']\s*)?\]$"""
_PLURALS = ("authors", "writers", "coauthors")
# "Li, Ada" is one name, but "Ada Li, Bo Chen" is two.
_SEVERAL_NAMES = r"\S (?:and|&) \S|\S \S+, \S+ \S\S|,.*,.*,"


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How to read a table's rows. `owner` is the writer of those that name none.

    `home` is the table's folder, unless the user chose the owner. `false_keys` are those of the
    `guessed_keys` that the table's first rows gave away; a short last batch could not tell.
    """

    origin: str
    columns: Columns
    privacy: tuple[str, ...]
    owner: str
    home: str | None = None
    guessed_keys: tuple[str, ...] = ()
    false_keys: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    notes: tuple[str, ...] = ()

    @property
    def used(self) -> list[str]:
        return list(dict.fromkeys([*self.columns.values(), *self.privacy]))


def table_batch(rows: pl.DataFrame, layout: Layout) -> Batch:
    batch = Batch(notes=list(layout.notes))
    rows = _public_rows(_real_rows(rows, layout), layout, batch)
    if rows.is_empty():
        return batch

    def column(role: str) -> pl.Series:
        name = layout.columns.get(role)
        return rows[name] if name else pl.repeat(None, rows.height, dtype=pl.String, eager=True)

    text = _joined(column("text"), "\n")
    longest = text.str.len_bytes().sort(descending=True, nulls_last=True)[0] or 0
    limits.check_size(longest, limits.MAX_POST_BYTES, f"{layout.origin}: one row", "Shorten it.")
    posts = {
        "writers": _writers(column("author"), column("coauthors"), layout, batch),
        "id": _joined(column("id"), " "),
        "date": _dates(column("date"), layout, batch),
        "updated": _dates(column("updated"), layout, batch),
        "title": plain_text(_joined(column("title"), " ")).str.replace_all(r"\s+", " "),
        "url": _joined(column("url"), " "),
        "text": plain_text(text),
        # A number under "comments" is how many there are.
        "comments": plain_text(_joined(column("comments"), "\n").str.replace(r"^\s*\d+\s*$", "")),
        "topics": topic_cells(column("topic")),
        "links": None,
        "source": None,
    }
    optional = pl.col("id", "title", "url", "comments", "topics").str.strip_chars()
    batch.posts = pl.DataFrame(posts).with_columns(
        optional.replace("", None), pl.col("text").str.strip_chars().fill_null("")
    )
    batch.posts = batch.posts.cast(POST_SCHEMA)
    _check_keys(layout, batch)
    return batch


def false_keys(rows: pl.DataFrame, layout: Layout) -> tuple[str, ...]:
    """The guessed keys that these rows show to be no posts' own."""
    names = [layout.columns[role] for role in layout.guessed_keys]
    if not any(_mostly_repeats(rows[name]) for name in names):
        return ()
    posts = table_batch(rows, replace(layout, guessed_keys=())).posts
    return tuple(role for role in layout.guessed_keys if _is_false_key(posts, role))


def _check_keys(layout: Layout, batch: Batch) -> None:
    for role in layout.guessed_keys:
        if role in layout.false_keys or _is_false_key(batch.posts, role):
            batch.posts = batch.posts.with_columns(pl.lit(None, pl.String).alias(role))
            batch.notes.append(
                f"{layout.origin}: column {layout.columns[role]!r} is the same for many posts, so "
                f"it is not used as their {role}. If it names their writer, give it as "
                "--author-column."
            )
    role = "id" if batch.posts["id"].count() else "url"
    if role in layout.guessed_keys and operator.lt(*_keys_and_texts(batch.posts, role)):
        batch.notes.append(
            f"{layout.origin}: some rows of one writer share their {layout.columns[role]!r} but "
            "not their text. They count as versions of one post, of which one is kept. If they "
            "are different posts, rename that column."
        )


def _is_false_key(posts: pl.DataFrame, role: str) -> bool:
    """An id or address shared by many texts is a writer's, and would fold their posts into one."""
    if not _mostly_repeats(posts[role]):
        return False
    keys, texts = _keys_and_texts(posts, role)
    return 2 * keys < texts


def _mostly_repeats(cells: pl.Series) -> bool:
    cells = _joined(cells, " ").drop_nulls()
    return 2 * cells.n_unique() < len(cells)


def _keys_and_texts(posts: pl.DataFrame, role: str) -> tuple[int, int]:
    """How many posts there are if the column tells them apart, and if their texts do too."""
    keyed = posts.drop_nulls(role)
    if keyed[role].n_unique() == keyed.height:
        return keyed.height, keyed.height
    keys = keyed.select(pl.col("writers").list.first(), role, pl.col("text").hash())
    return keys.drop("text").n_unique(), keys.n_unique()


def _real_rows(rows: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    """Without empty rows, and without the header again where files were joined."""
    rows = without_empty_rows(rows)
    named = [name for name in layout.columns.values() if rows[name].dtype == pl.String]
    if len(named) < 2:
        return rows
    is_header = rows[named[0]].str.strip_chars("\ufeff ").eq_missing(named[0])
    if not is_header.any():
        return rows
    return rows.filter(~(is_header & rows[named[1]].str.strip_chars().eq_missing(named[1])))


def _public_rows(rows: pl.DataFrame, layout: Layout, batch: Batch) -> pl.DataFrame:
    for name in layout.privacy:
        public = is_public(name, _joined(rows[name], " "))
        if not public.all():
            batch.skipped["not marked public"] += int((~public).sum())
            batch.notes.append(
                f"{layout.origin}: rows that column {name!r} does not mark as public posts were "
                "skipped. If it means something else, rename it."
            )
            rows = rows.filter(public)
    return rows


def _joined(cells: pl.Series, separator: str) -> pl.Series:
    cells = cells if cells.dtype == pl.String else text_column(cells)
    return cells.list.join(separator) if cells.dtype == pl.List else cells


def topic_cells(cells: pl.Series) -> pl.Series:
    lists = _spelled_lists(cells, "," if fold(cells.name) == "tags" else None)
    if lists.dtype == pl.List:
        lists = lists.list.eval(pl.element().str.strip_chars())
    return _joined(lists, TOPIC_SEPARATOR)


def _dates(cells: pl.Series, layout: Layout, batch: Batch) -> pl.Series:
    moments, unread = read_dates(cells, layout.date_order)
    if not unread.is_empty():
        batch.notes.append(
            f"{layout.origin}: {len(unread):,} of the cells in column {cells.name!r}, such as "
            f"{unread[0][:40]!r}, are not dates that can be read, and count as unknown. "
            "Write dates as 2024-05-31."
        )
    return moments


def _writers(authors: pl.Series, coauthors: pl.Series, layout: Layout, batch: Batch) -> pl.Series:
    writers = _noted_names(authors, layout, batch)
    if "coauthors" in layout.columns:
        others = _noted_names(coauthors, layout, batch)
        writers = writers.list.concat(others).list.unique(maintain_order=True)
    counts = writers.list.len()
    if (counts > limits.MAX_COAUTHORS).any():
        raise InputError(
            f"{layout.origin}: a row has more than the limit of {limits.MAX_COAUTHORS:,} authors. "
            "Check --author-column."
        )
    if "author" in layout.columns and (counts == 0).any():
        batch.notes.append(
            f"{layout.origin}: rows with an empty author cell belong to {layout.owner!r}."
        )
    if layout.home is not None and (counts == 0).any():
        batch.unsigned.add((layout.owner, layout.home))
    owner = pl.lit([layout.owner], pl.List(pl.String))
    return pl.select(pl.when(counts > 0).then(writers).otherwise(owner)).to_series()


def _noted_names(cells: pl.Series, layout: Layout, batch: Batch) -> pl.Series:
    """`_names`, with a note if a cell that may list several seems to do so in another way."""
    names = _names(cells)
    if fold(cells.name) in _PLURALS:
        lone = names.filter(names.list.len() == 1).list.first()
        if len(joined := lone.filter(lone.str.contains(_SEVERAL_NAMES))):
            batch.notes.append(
                f"{layout.origin}: {joined[0][:60]!r} is read as one writer's name. "
                "To list co-authors, put ; between their names."
            )
    return names


def _names(cells: pl.Series) -> pl.Series:
    """A list of names for each row. Only a heading in the plural lets a cell be split."""
    cells = _spelled_lists(cells, ";" if fold(cells.name) in _PLURALS else None)
    if cells.dtype == pl.String:
        names = cells.str.strip_chars().str.normalize("NFC").replace("", None)
        lists = names.reshape((len(names), 1)).arr.to_list()
        return lists.list.drop_nulls() if names.has_nulls() else lists
    name = pl.element().str.strip_chars().str.normalize("NFC")
    cleaned = cells.fill_null([]).list.eval(name.filter(name != ""))
    return cleaned.list.unique(maintain_order=True)


def _spelled_lists(cells: pl.Series, separator: str | None = None) -> pl.Series:
    """Cells such as ["Ada", "Bo"], as a CSV file holds lists, as the lists that they spell."""
    cells = text_column(cells)
    if cells.dtype == pl.List:
        return cells
    places = cells.str.strip_chars().str.contains(_SPELLED_LIST).arg_true()
    if places.is_empty():
        return cells.str.split(separator) if separator else cells
    lists = cells.str.split(separator or "\x1f").to_list()
    for place in places:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            lists[place] = list(map(text_of, ast.literal_eval(cells[place].strip())))
    return pl.Series(cells.name, lists, pl.List(pl.String))
