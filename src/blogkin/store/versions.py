"""Stores posts so that the version kept of each does not depend on the order of adding."""

import secrets
import sqlite3
from collections.abc import Collection
from itertools import chain

import polars as pl

from blogkin.store.database import ROWS_AT_ONCE, Database, marks
from blogkin.store.rows import CONTENT, ROW_SCHEMA, best_versions

_POST = ["writer", "key"]
_ADD_TO_TOTALS = """ON CONFLICT (key) DO UPDATE SET
    stamp = excluded.stamp, bytes = bytes + excluded.bytes, posts = posts + excluded.posts,
    first = coalesce(min(first, excluded.first), first, excluded.first),
    last = coalesce(max(last, excluded.last), last, excluded.last)
"""
_RECOUNT = """UPDATE writers SET (posts, first, last, bytes) = (
    SELECT count(*), min(date), max(date), sum(length(CAST(text AS BLOB)))
    FROM posts WHERE writer = ?1
) WHERE key = ?1
"""


def store_best(
    database: Database, connection: sqlite3.Connection, rows: pl.DataFrame, known: Collection[str]
) -> pl.DataFrame:
    """Store the rows that are new or better, and return them with the `ref` that each replaced.

    Only the `known` writers have posts already.
    """
    posts = rows.filter(pl.col("writer").is_in(list(known))).select(_POST).unique().sort(_POST)
    stored = database.versions(posts, "posts")
    if len(stored):
        held = pl.concat([stored, database.versions(posts, "runners_up")])
        rows = rows.join(held, [*_POST, *CONTENT], "anti", nulls_equal=True)
        rows = pl.concat([rows, held.join(rows, _POST, "semi")])
    best = best_versions(rows)
    if len(best) < len(rows):
        _insert(connection, "REPLACE INTO runners_up", _runners_up(rows, best).drop("ref"))
    changed = best.filter(pl.col("ref").is_null())
    if len(stored):
        refs = stored.select(*_POST, "ref")
        changed = changed.drop("ref").join(refs, _POST, "left").select(ROW_SCHEMA.names())
    _write(connection, changed)
    return changed


def _runners_up(rows: pl.DataFrame, best: pl.DataFrame) -> pl.DataFrame:
    """The versions that may yet win.

    Where only some say when they were updated, the latest of those meets the fullest of the rest.
    The loser still counts, since a later update may be shorter than both.
    """
    silent = pl.col("updated").is_null().alias("silent")
    others = rows.with_columns(silent).join(best.select(*_POST, silent), [*_POST, "silent"], "anti")
    return best_versions(others.drop("silent"))


def _write(connection: sqlite3.Connection, rows: pl.DataFrame) -> None:
    replaced = rows.filter(pl.col("ref").is_not_null())
    connection.executemany("DELETE FROM posts WHERE ref = ?", replaced.select("ref").rows())
    # OR ROLLBACK spares SQLite a journal for each statement.
    _insert(connection, "INSERT OR ROLLBACK INTO posts", rows.sort(_POST))
    totals = rows.group_by(key="writer").agg(
        bytes=pl.col("text").str.len_bytes().cast(pl.Int64).sum(),
        posts=pl.len(),
        first=pl.col("date").min(),
        last=pl.col("date").max(),
    )
    totals = totals.sort("key").with_columns(name="key", stamp=pl.lit(secrets.randbits(62)))
    _insert(connection, "INSERT OR ROLLBACK INTO writers", totals, _ADD_TO_TOTALS)
    connection.executemany(_RECOUNT, replaced.select("writer").unique().rows())


def _insert(connection: sqlite3.Connection, start: str, rows: pl.DataFrame, end: str = "") -> None:
    """Many rows to a statement, and no empty columns, since Python binds None slowly."""
    names = [column.name for column in rows if column.null_count() < len(rows)]
    for some in rows.select(names).iter_slices(ROWS_AT_ONCE):
        places = ", ".join([marks(len(names))] * len(some))
        values = chain.from_iterable(zip(*(column.to_list() for column in some), strict=True))
        connection.execute(f"{start} ({', '.join(names)}) VALUES {places} {end}", tuple(values))
