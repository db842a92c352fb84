"""Reading a library's SQLite database."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogkin.sources.identity import Subscription
from blogkin.store.connection import Connections
from blogkin.store.post_store import Block, StoredPost, StoredWriter

if TYPE_CHECKING:
    import polars as pl

BLOCK_BYTES = 12_000_000
_ENOUGH_BLOCKS = 64
ROWS_AT_ONCE = 500  # in one statement; well within SQLite's limit on parameters

_NAME = "coalesce(chosen_name, name)"
_WRITERS = f"SELECT key, {_NAME}, site, url, feed, discoverable, stamp FROM writers"

# A writer's number of posts, and the first and last of their dates.
Totals = tuple[int, int | None, int | None]


class Database:
    """The `PostStore` of a library in a folder, or in memory."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self.connections = Connections(folder, notify)

    def revision(self) -> str:
        rows = self.select("SELECT revision FROM state")
        return str(rows[0][0]) if rows else "empty"

    def snapshot(self) -> AbstractContextManager[object]:
        return self.connections.reading()

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]:
        return list(map(StoredWriter._make, self.select_among(_WRITERS, "key", keys)))

    def writers_named(self, names: Collection[str]) -> list[StoredWriter]:
        """The writers with exactly these names, without any site that is shown after them."""
        return list(map(StoredWriter._make, self.select_among(_WRITERS, _NAME, names)))

    def totals(self) -> dict[str, Totals]:
        rows = self.select("SELECT key, posts, first, last FROM writers")
        return {row[0]: row[1:] for row in rows}

    def blocks(self, keys: Collection[str]) -> Iterator[Block]:
        from blogkin.compute.sparse import balanced_spans, offsets

        sizes = self.select_among("SELECT key, bytes FROM writers", "key", keys)
        starts = offsets([size for _, size in sizes])
        # Each block brings its own vocabulary, so a large library is cut into larger ones.
        weight = min(max(int(starts[-1]) // _ENOUGH_BLOCKS, BLOCK_BYTES), 4 * BLOCK_BYTES)
        for span in balanced_spans(starts, weight):
            yield partial(_unchanged, self.rows([key for key, _ in sizes[span]]))

    def rows(self, keys: Collection[str]) -> pl.DataFrame:
        """These writers' posts, without what text analysis has no use for."""
        query = _select_rows("posts", without=("source", "signed", "links"))
        return _frame(self.select_among(query, "writer", keys))

    def versions(self, keys: Collection[str], table: str) -> pl.DataFrame:
        """All that `posts` or `other_versions` holds of these writers."""
        query = _select_rows(table, without=() if table == "posts" else ("ref",))
        return _frame(self.select_among(query, "writer", keys))

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        names = ("writer", "ref", "date", "key")
        query = f"SELECT {', '.join(names)} FROM posts"
        return _frame(self.select_among(query, "writer", keys), names)

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        query = f"SELECT ref, {', '.join(StoredPost._fields)} FROM posts"
        return {row[0]: StoredPost._make(row[1:]) for row in self.select_among(query, "ref", refs)}

    def posts_of(self, key: str) -> list[StoredPost]:
        """One writer's posts, oldest first."""
        query = f"SELECT key, {', '.join(StoredPost._fields)} FROM posts WHERE writer = ?"
        rows = sorted(self.select(query, key), key=lambda row: (row[2] is None, row[2], row[0]))
        return [StoredPost._make(row[1:]) for row in rows]

    def signers(self, bylines: Collection[int]) -> list[tuple[int, str]]:
        """`bylines`, for these alone."""
        query = "SELECT DISTINCT byline, writer FROM posts"
        return self.select_among(query, "byline", bylines)

    def bylines(self) -> list[tuple[int, str]]:
        return self.select("SELECT DISTINCT byline, writer FROM posts WHERE byline NOT NULL")

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        return _frame(self.select_among(_select_rows("posts"), "ref", refs))

    def links(self, keys: Collection[str] | None = None) -> list[tuple[str, int, str]]:
        query = "SELECT * FROM (SELECT writer, ref, links FROM posts WHERE links NOT NULL)"
        return self.select_among(query, "writer", keys)

    def private_refs(self) -> set[int]:
        rows = self.select(
            "SELECT ref FROM sources CROSS JOIN source_writers USING (source)"
            " CROSS JOIN posts USING (writer, source) WHERE private"
        )
        return {ref for (ref,) in rows}

    def subscriptions(self) -> list[Subscription]:
        rows = self.select("SELECT details FROM subscriptions ORDER BY url")
        return [subscription_of(details) for (details,) in rows]

    def close(self) -> None:
        self.connections.close()

    def select(self, query: str, *values: object) -> list[Any]:
        with self.connections.reading() as connection:
            return connection.execute(query, values).fetchall() if connection else []

    def select_among(self, query: str, column: str, values: Collection[Any] | None) -> list[Any]:
        """The rows whose `column` has one of the values, in its order; with None, all rows."""
        if values is None:
            return self.select(query)
        ordered, found = sorted(set(values)), []
        with self.snapshot():
            for start in range(0, len(ordered), ROWS_AT_ONCE):
                some = ordered[start : start + ROWS_AT_ONCE]
                found += self.select(f"{query} WHERE {column} IN {placeholders(len(some))}", *some)
        return found


def placeholders(count: int) -> str:
    return f"({', '.join('?' * count)})"


def subscription_of(details: str) -> Subscription:
    """A subscription from its stored JSON."""
    fields = json.loads(details).items()
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in fields}
    return Subscription(**values)


def _select_rows(table: str, without: Collection[str] = ()) -> str:
    from blogkin.store.rows import COLUMNS

    return (
        f"SELECT {', '.join('NULL' if name in without else name for name in COLUMNS)} FROM {table}"
    )


def _frame(rows: list[Any], names: Sequence[str] = ()) -> pl.DataFrame:
    from blogkin.compute.frames import frame_of
    from blogkin.store.rows import NO_ROWS, ROW_SCHEMA

    if not rows:  # as for every block of a first add; this is much quicker
        return NO_ROWS[list(names or ROW_SCHEMA)]
    return frame_of({name: ROW_SCHEMA[name] for name in names or ROW_SCHEMA}, rows)


def _unchanged(rows: pl.DataFrame) -> pl.DataFrame:
    return rows
