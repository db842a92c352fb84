"""Rows of a table as a batch of posts, in bulk."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.batch import Batch, post_schema
from blogkin.sources.collect import TOPIC_SEPARATOR
from blogkin.sources.dates import DateOrder
from blogkin.sources.links import Link, links_cell, links_in_cell
from blogkin.sources.markup import column_to_prose, plain_text, title_column
from blogkin.sources.table.authors import author_lists, parse_lists
from blogkin.sources.table.cells import text_column, without_empty_rows
from blogkin.sources.table.columns import Columns, fold
from blogkin.sources.table.date_columns import read_dates
from blogkin.sources.table.privacy import is_post_type, is_public


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How to read a table's rows. `owner` is the writer of those that name none.

    `privacy` names the columns that say whether a row is public. `home` is the table's folder,
    unless the user chose the owner. `guessed_keys` are the roles "id" and "url", where their
    columns were guessed. `false_keys` are those that the table's first rows showed not to tell
    posts apart; a short last batch could not show it.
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
    """The public rows as posts, and the others as withdrawn posts."""
    batch = Batch(notes=list(layout.notes))
    public, hidden = _public_and_hidden(_real_rows(rows, layout), layout, batch)
    if public.height:
        batch.posts = _posts(public, layout, batch)
    if hidden.height:
        # No note may quote a row that is not public.
        batch.withdrawn = _posts(hidden, layout, Batch())
    _drop_false_keys(layout, batch)
    return batch


def false_keys(rows: pl.DataFrame, layout: Layout) -> tuple[str, ...]:
    """The guessed keys that these rows show not to tell posts apart."""
    names = [layout.columns[role] for role in layout.guessed_keys]
    if not any(_mostly_repeats(rows[name]) for name in names):
        return ()
    posts = _posts(_real_rows(rows, layout), layout, Batch())
    return tuple(role for role in layout.guessed_keys if _is_false_key(posts, role))


def _posts(rows: pl.DataFrame, layout: Layout, batch: Batch) -> pl.DataFrame:
    """The rows in `post_schema`. Notes on them go to `batch`."""

    def column(role: str) -> pl.Series:
        name = layout.columns.get(role)
        return rows[name] if name else pl.repeat(None, rows.height, dtype=pl.String, eager=True)

    is_plain = None
    if "text_format" in layout.columns:
        formats = _joined(column("text_format"), " ").str.strip_chars().str.to_lowercase()
        is_plain = formats.eq_missing("plain")

    def marked_up(cells: pl.Series) -> pl.Series:
        return cells if is_plain is None else cells.set(is_plain, None)

    def converted(cells: pl.Series, convert: Callable[[pl.Series], pl.Series]) -> pl.Series:
        done = convert(marked_up(cells))
        return done if is_plain is None else cells.zip_with(is_plain, done)

    text = _joined(column("text"), "\n")
    longest = text.str.len_bytes().sort(descending=True, nulls_last=True)[0] or 0
    limits.check_size(longest, limits.MAX_POST_BYTES, f"{layout.origin}: one row", "Shorten it.")
    prose = column_to_prose(marked_up(text))
    titles = converted(_joined(column("title"), " "), title_column)
    posts = {
        "writers": _writers(column("author"), column("coauthors"), is_plain, layout, batch),
        "id": _joined(column("id"), " "),
        "date": _dates(column("date"), layout, batch),
        "updated": _dates(column("updated"), layout, batch),
        "title": titles.str.replace_all(r"\s+", " "),
        "url": _joined(column("url"), " "),
        "text": prose["text"] if is_plain is None else text.zip_with(is_plain, prose["text"]),
        "comments": converted(_joined(column("comments"), "\n"), _comment_texts),
        "topics": topic_cells(column("topic")),
        "links": _links(prose["links"], column("links")),
        "source": None,
    }
    optional = pl.col("id", "title", "url", "comments", "topics").str.strip_chars()
    return (
        pl.DataFrame(posts)
        .with_columns(optional.replace("", None), pl.col("text").str.strip_chars().fill_null(""))
        .cast(post_schema())
    )


def _comment_texts(cells: pl.Series) -> pl.Series:
    """A number under "comments" is how many there are."""
    return plain_text(cells.str.replace(r"^\s*\d+\s*$", ""))


def _links(in_text: pl.Series, listed: pl.Series) -> pl.Series:
    """The links found in each text, and those in a column of addresses."""
    if listed.null_count() == len(listed):
        return in_text
    addresses = _joined(parse_lists(listed), " ")
    places = addresses.str.contains("//", literal=True).arg_true()
    cells = [
        links_cell([*links_in_cell(found), *map(Link, given.split())])
        for found, given in zip(in_text.gather(places), addresses.gather(places), strict=True)
    ]
    return in_text.clone().scatter(places, pl.Series(cells, dtype=pl.String))


def _drop_false_keys(layout: Layout, batch: Batch) -> None:
    posts = pl.concat([batch.posts, batch.withdrawn]) if batch.withdrawn.height else batch.posts
    for role in layout.guessed_keys:
        if role in layout.false_keys or _is_false_key(posts, role):
            nothing = pl.lit(None, pl.String).alias(role)
            batch.posts = batch.posts.with_columns(nothing)
            batch.withdrawn = batch.withdrawn.with_columns(nothing)
            batch.notes.append(
                f"{layout.origin}: column {layout.columns[role]!r} is the same for many posts, so "
                f"it is not used as their {role}. If it names their writer, give it as "
                "`author_column=`."
            )


def _is_false_key(posts: pl.DataFrame, role: str) -> bool:
    """An id or address shared by many texts is a writer's, and would fold their posts into one."""
    if not _mostly_repeats(posts[role]):
        return False
    keys = posts.drop_nulls(role).select(
        pl.col("writers").list.first(), role, pl.col("text").hash()
    )
    return 2 * keys.drop("text").n_unique() < keys.n_unique()


def _mostly_repeats(cells: pl.Series) -> bool:
    cells = _joined(cells, " ").drop_nulls()
    return 2 * cells.n_unique() < len(cells)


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


def _public_and_hidden(
    rows: pl.DataFrame, layout: Layout, batch: Batch
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Pages and revisions are in neither: a revision must not withdraw the post that it copies."""
    hidden = [rows.clear()]
    for name in sorted(layout.privacy, key=is_post_type, reverse=True):
        public = is_public(name, _joined(rows[name], " "))
        if not public.all():
            batch.skipped["not marked public"] += int((~public).sum())
            batch.notes.append(
                f"{layout.origin}: rows that column {name!r} does not mark as public posts were "
                "skipped. If it means something else, rename it."
            )
            if not is_post_type(name):
                hidden.append(rows.filter(~public))
            rows = rows.filter(public)
    return rows, pl.concat(hidden)


def _joined(cells: pl.Series, separator: str) -> pl.Series:
    cells = cells if cells.dtype == pl.String else text_column(cells)
    return cells.list.join(separator) if cells.dtype == pl.List else cells


def topic_cells(cells: pl.Series) -> pl.Series:
    lists = parse_lists(cells, "," if fold(cells.name) == "tags" else None)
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


def _writers(
    authors: pl.Series,
    coauthors: pl.Series,
    is_plain: pl.Series | None,
    layout: Layout,
    batch: Batch,
) -> pl.Series:
    writers = author_lists(authors, is_plain)
    if "coauthors" in layout.columns:
        others = author_lists(coauthors, is_plain)
        writers = writers.list.concat(others).list.unique(maintain_order=True)
    counts = writers.list.len()
    if (counts > limits.MAX_COAUTHORS).any():
        raise InputError(
            f"{layout.origin}: a row has more than the limit of {limits.MAX_COAUTHORS:,} authors. "
            "Check `author_column=`."
        )
    if "author" in layout.columns and (counts == 0).any():
        batch.notes.append(
            f"{layout.origin}: rows with an empty author cell belong to {layout.owner!r}."
        )
    if layout.home is not None and (counts == 0).any():
        batch.unsigned.add((layout.owner, layout.home))
    owner = pl.lit([layout.owner], pl.List(pl.String))
    return pl.select(pl.when(counts > 0).then(writers).otherwise(owner)).to_series()
