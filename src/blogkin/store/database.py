"""Reading a library's SQLite database."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogkin.compute.sparse import balanced_spans, offsets
from blogkin.sources.identity import Subscription
from blogkin.store.connection import Connections
from blogkin.store.post_store import Block, StoredPost, StoredWriter

if TYPE_CHECKING:
    import polars as pl

BLOCK_BYTES = 12_000_000
_ENOUGH_BLOCKS = 64
ROWS_AT_ONCE = 500  # in one statement; well within SQLite's limit on parameters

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
        query = f"SELECT {', '.join(StoredWriter._fields)} FROM writers"
        return list(map(StoredWriter._make, self.select_among(query, "key", keys)))

    def totals(self) -> dict[str, Totals]:
        rows = self.select("SELECT key, posts, first, last FROM writers")
        return {row[0]: row[1:] for row in rows}

    def blocks(self, keys: Collection[str]) -> Iterator[Block]:
        sizes = self.select_among("SELECT key, bytes FROM writers", "key", keys)
        starts = offsets([size for _, size in sizes])
        # Each block brings its own vocabulary, so a large library is cut into larger ones.
        weight = min(max(int(starts[-1]) // _ENOUGH_BLOCKS, BLOCK_BYTES), 4 * BLOCK_BYTES)
        for span in balanced_spans(starts, weight):
            yield partial(_as_it_is, self.rows([key for key, _ in sizes[span]]))

    def rows(self, keys: Collection[str], table: str = "posts") -> pl.DataFrame:
        """All that a table holds of these writers' posts."""
        return _frame(self.select_among(f"SELECT {_columns(table)} FROM {table}", "writer", keys))

    def versions(self, posts: pl.DataFrame, table: str) -> pl.DataFrame:
        """What a table holds for each `writer` and `key`."""
        found = []
        for some in posts.iter_slices(ROWS_AT_ONCE):
            found += self.select(
                f"WITH wanted (writer, key) AS (VALUES {', '.join(['(?, ?)'] * len(some))})"
                f" SELECT {_columns(table)} FROM wanted CROSS JOIN {table} USING (writer, key)",
                *chain.from_iterable(some.rows()),
            )
        return _frame(found)

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        names = ("writer", "ref", "date", "key")
        query = f"SELECT {', '.join(names)} FROM posts"
        return _frame(self.select_among(query, "writer", keys), names)

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        query = f"SELECT ref, {', '.join(StoredPost._fields)} FROM posts"
        return {row[0]: StoredPost._make(row[1:]) for row in self.select_among(query, "ref", refs)}

    def bylines(self) -> list[tuple[int, str]]:
        return self.select("SELECT DISTINCT byline, writer FROM posts WHERE byline NOT NULL")

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        return _frame(self.select_among(f"SELECT {_columns('posts')} FROM posts", "ref", refs))

    def subscriptions(self) -> list[Subscription]:
        rows = self.select("SELECT details FROM subscriptions ORDER BY url")
        return [Subscription(**json.loads(details)) for (details,) in rows]

    def private_refs(self) -> set[int]:
        private = [each.url for each in self.subscriptions() if each.private]
        query = "SELECT ref FROM fetched JOIN posts USING (writer)"
        return {ref for (ref,) in self.select_among(query, "fetched.url", private)}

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
                found += self.select(f"{query} WHERE {column} IN {marks(len(some))}", *some)
        return found


def marks(count: int) -> str:
    return f"({', '.join('?' * count)})"


def _columns(table: str) -> str:
    from blogkin.store.rows import ROW_SCHEMA

    return ", ".join(name if name != "ref" or table == "posts" else "NULL" for name in ROW_SCHEMA)


def _frame(rows: list[Any], names: Sequence[str] = ()) -> pl.DataFrame:
    from blogkin.compute.frames import frame_of
    from blogkin.store.rows import ROW_SCHEMA

    return frame_of({name: ROW_SCHEMA[name] for name in names or ROW_SCHEMA}, rows)


def _as_it_is(rows: pl.DataFrame) -> pl.DataFrame:
    return rows
