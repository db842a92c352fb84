"""Reading a library's SQLite database."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from blogkin.compute.sparse import balanced_spans, offsets
from blogkin.sources.identity import Subscription
from blogkin.store.connection import Connections
from blogkin.store.shelf import Block, ShelvedPost, ShelvedWriter

if TYPE_CHECKING:
    import polars as pl

BLOCK_BYTES = 12_000_000
AMONG = "IN (SELECT value FROM json_each(?))"


class Database:
    """The `Shelf` of a library in a folder, or in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.connections = Connections(folder)

    def revision(self) -> str:
        rows = self.select("SELECT revision FROM state")
        return str(rows[0][0]) if rows else "empty"

    def snapshot(self) -> AbstractContextManager[object]:
        return self.connections.reading()

    def writers(self, keys: Collection[str] | None = None) -> list[ShelvedWriter]:
        query = f"SELECT {', '.join(ShelvedWriter._fields)} FROM writers"
        return list(map(ShelvedWriter._make, self._select_among(query, "key", keys)))

    def blocks(self, keys: Collection[str]) -> Iterator[Block]:
        sizes = self._select_among("SELECT key, bytes FROM writers", "key", keys)
        for span in balanced_spans(offsets([size for _, size in sizes]), BLOCK_BYTES):
            yield partial(_as_it_is, self.rows([key for key, _ in sizes[span]]))

    def rows(self, keys: Collection[str]) -> pl.DataFrame:
        """All that is stored of these writers' posts."""
        return self.frame(f"WHERE writer {AMONG}", json.dumps(list(keys)))

    def frame(self, condition: str, *values: object) -> pl.DataFrame:
        """The stored rows that meet an SQL condition."""
        from blogkin.store.rows import SHELVED

        columns = ", ".join(f"posts.{name}" for name in SHELVED)
        return _frame(self.select(f"SELECT {columns} FROM posts {condition}", *values), SHELVED)

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        from blogkin.store.rows import SHELVED

        schema = {name: SHELVED[name] for name in ("writer", "ref", "date", "key")}
        query = f"SELECT {', '.join(schema)} FROM posts"
        return _frame(self._select_among(query, "writer", keys), schema)

    def posts(self, refs: Sequence[int]) -> dict[int, ShelvedPost]:
        query = f"SELECT ref, {', '.join(ShelvedPost._fields)} FROM posts"
        return {
            row[0]: ShelvedPost._make(row[1:]) for row in self._select_among(query, "ref", refs)
        }

    def subscriptions(self) -> list[Subscription]:
        rows = self.select("SELECT details FROM subscriptions ORDER BY url")
        return [Subscription(**json.loads(details)) for (details,) in rows]

    def close(self) -> None:
        self.connections.close()

    def select(self, query: str, *values: object) -> list[Any]:
        with self.connections.reading() as connection:
            return connection.execute(query, values).fetchall() if connection else []

    def _select_among(self, query: str, column: str, values: Collection[Any] | None) -> list[Any]:
        if values is None:
            return self.select(query)
        return self.select(f"{query} WHERE {column} {AMONG}", json.dumps(list(values)))


def _frame(rows: list[Any], schema: Any) -> pl.DataFrame:
    from blogkin.compute.frames import frame_of

    return frame_of(schema, rows)


def _as_it_is(rows: pl.DataFrame) -> pl.DataFrame:
    return rows
