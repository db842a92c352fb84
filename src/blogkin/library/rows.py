"""Each text of an outside source as a query of its own, which still knows its authors."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from blogkin.compute.sparse import offsets
from blogkin.compute.strings import Strings
from blogkin.errors import InputError
from blogkin.friends.regrouping import regrouped
from blogkin.library.external import External
from blogkin.library.external_sources import column_names
from blogkin.library.hints import Source
from blogkin.library.names import fold, tidy
from blogkin.sources.options import ReadOptions, SubmissionOptions
from blogkin.sources.table.columns import COMMON_NAMES, chosen_columns, find_column
from blogkin.text.workspace import Workspace
from blogkin.wording import some_names

_SUBMISSION_NAMES = {
    "id": (
        *("paper_id", "submission_id", "submission_number", "paper_number", "number", "#"),
        *("submission #", "paper #"),
    ),
    "author": ("author_names", "author_list", "submitter", "speaker", "speakers", "presenter"),
    "title": ("paper_title", "submission_title", "talk_title"),
}
_OPENING = 60  # characters of a text that stand in for its title


@dataclass(frozen=True, slots=True)
class Row:
    """One text. `name` is unique: its id, else its title. `post` is its number in the source."""

    name: str
    id: str | None
    title: str
    post: int
    authors: tuple[str, ...]  # their names and keys


def row_reading(source: Source, reading: ReadOptions) -> ReadOptions:
    """The options with which every row is read, and keeps its id and its authors.

    They name the columns of a table of submissions that the usual guess does not know.
    """
    column, ids = reading.author_column, (*COMMON_NAMES["id"], *_SUBMISSION_NAMES["id"])
    if column and (column == reading.id_column or find_column([column], ids)):
        reading = reading.only(ReadOptions, author_column=None, id_column=column)
    taken = chosen_columns(reading)
    names = [name for name in column_names(source) if not find_column([name], taken.values())]
    guessed = {
        f"{role}_column": found
        for role, usual in _SUBMISSION_NAMES.items()
        if role not in taken
        and not find_column(names, COMMON_NAMES[role][:2])  # such as "author" or "authors"
        and (found := find_column(names, usual))
    }
    return reading.only(SubmissionOptions, **guessed)


def rows_of(source: Workspace) -> list[Row]:
    """The distinct texts, sorted by name. A text by several authors is stored once for each."""
    corpus, store = source.corpus, source.store
    assert store is not None
    if len(corpus.refs) == 1:
        [post] = store.posts(corpus.refs.tolist()).values()
        title = post.title or " ".join(post.text[: 4 * _OPENING].split())[:_OPENING]
        return [Row(post.id or title, post.id, title, 0, (corpus.names[0], corpus.keys[0]))]
    posts = pl.DataFrame(
        {
            "ref": corpus.refs,
            "post": np.arange(len(corpus.refs)),
            "usable": corpus.usable,
            "author": corpus.names.to_series().gather(corpus.post_writers),
            "author_key": corpus.keys.to_series().gather(corpus.post_writers),
        }
    ).join(store.rows_at(corpus.refs.tolist()), "ref")
    content = pl.concat_str("title", "text", separator="\n", ignore_nulls=True)
    # Only the first of one writer's equal posts has counts, and the others borrow them.
    posts = posts.sort("usable", "post", descending=[True, False]).with_columns(
        content=content, post=pl.col("post").first().over(content)
    )
    opening = pl.col("text").str.head(4 * _OPENING).str.replace_all(r"\s+", " ").str.head(_OPENING)
    texts = posts.group_by("id", "url", "content", maintain_order=True).agg(
        pl.coalesce("title", opening).first().alias("title"),
        pl.col("post").first(),
        "author",
        "author_key",
    )
    rows, uses = [], Counter[str]()
    for key, _, _, title, post, names, keys in texts.sort("content", "url").iter_rows():
        name = key or title
        uses[name] += 1
        name += f" #{uses[name]}" * (uses[name] > 1)
        rows.append(Row(name, key, title, post, tuple(dict.fromkeys(names + keys))))
    return sorted(rows, key=lambda row: row.name)


def as_queries(source: Workspace, rows: Sequence[Row]) -> External:
    """A query writer for each row."""
    posts = np.array([row.post for row in rows], np.int64)
    workspace = regrouped(source, posts, names=Strings.of(row.name for row in rows))
    return External(workspace, [row.authors for row in rows])


def named_part(source: Workspace, name: str) -> External | None:
    """The row with this id or title, else all the rows of the author with this name."""
    rows, wanted = rows_of(source), fold(tidy(name))
    found = (
        [row for row in rows if row.name == tidy(name)]
        or [row for row in rows if wanted in (fold(row.name), fold(row.title))]
        or [row for row in rows if wanted in map(fold, row.authors)]
    )
    if not found:
        return None
    posts = np.array([row.post for row in found], np.int64)
    workspace = regrouped(source, posts, offsets([len(posts)]), Strings.of([tidy(name)]))
    return External(workspace, [tuple({author for row in found for author in row.authors})])


def one_row(source: Workspace, name: str) -> External:
    """`named_part`, which must be there."""
    if found := named_part(source, name):
        return found
    listed = some_names([row.name for row in in_natural_order(rows_of(source))])
    raise InputError(f"No row has the id, title or author {name!r}. The rows are {listed}.")


def in_natural_order(rows: Sequence[Row]) -> list[Row]:
    """So that S2 comes before S10."""
    return sorted(rows, key=lambda row: re.sub(r"\d+", lambda run: run[0].zfill(20), row.name))


def authors_by_id(source: Workspace, ids: Sequence[str]) -> list[tuple[str, ...]]:
    """The authors of all the rows that have each of these ids."""
    authors: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for row in rows_of(source):
        authors[tidy(row.id or "")] += row.authors
    return [authors[name] for name in ids]
