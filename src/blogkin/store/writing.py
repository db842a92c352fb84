"""Writes the versions of some writers' posts, changing only the rows that differ."""

import secrets
import sqlite3
from itertools import chain
from typing import NamedTuple

import polars as pl

from blogkin.store.database import ROWS_AT_ONCE
from blogkin.store.rows import COLUMNS, CONTENT
from blogkin.store.scrubbing import request_scrub
from blogkin.store.versions import choose

_SET_TOTALS = """ON CONFLICT (key) DO UPDATE SET stamp = excluded.stamp, bytes = excluded.bytes,
    posts = excluded.posts, first = excluded.first, last = excluded.last"""
_WORDS = ["writer", "id", "title", "url", "topics", "comments", "text", "links"]


class Stored(NamedTuple):
    """Some writers' rows in the tables `posts` and `other_versions`."""

    shown: pl.DataFrame
    others: pl.DataFrame


class Changes(NamedTuple):
    """The posts that were `added`, and how many were `updated` and `erased`."""

    added: pl.DataFrame
    updated: int
    erased: int


def write_versions(
    connection: sqlite3.Connection, before: Stored, versions: pl.DataFrame
) -> Changes:
    """Make `grouped` versions all that is stored of their writers and of those in `before`."""
    shown, others = choose(versions)
    fresh, stale = _lacking(shown, before.shown), _lacking(before.shown, shown)
    connection.executemany("DELETE FROM posts WHERE ref = ?", stale.select("ref").rows())
    # OR ROLLBACK spares SQLite a journal for each statement.
    insert(connection, "INSERT OR ROLLBACK INTO posts", fresh.sort("writer", "key"))
    changed = pl.concat([_lacking(others, before.others), _lacking(before.others, others)])
    if len(changed):
        keys = changed.select("writer").unique()
        connection.executemany("DELETE FROM other_versions WHERE writer = ?", keys.rows())
        rows = others.join(keys, "writer", "semi").drop("ref")
        insert(connection, "INSERT INTO other_versions", rows)
    if len(fresh) or len(stale) or len(changed):
        _write_sources(connection, pl.concat(before), versions)
        if _loses_text(pl.concat([stale, changed]), versions):
            request_scrub(connection)
    if touched := pl.concat([fresh["writer"], stale["writer"]]).unique().to_list():
        _write_totals(connection, shown, touched)
    edited = _lacking(fresh.filter(pl.col("ref").is_not_null()), stale, ["ref", *CONTENT])
    erased = len(stale) - fresh["ref"].count()
    return Changes(fresh.filter(pl.col("ref").is_null()), len(edited), erased)


def _lacking(rows: pl.DataFrame, other: pl.DataFrame, on: list[str] = COLUMNS) -> pl.DataFrame:
    """The rows that `other` does not have."""
    if rows.is_empty() or other.is_empty():
        return rows
    return rows.filter(~rows[on].hash_rows().is_in(other[on].hash_rows().implode()))


def _loses_text(old: pl.DataFrame, versions: pl.DataFrame) -> bool:
    """Whether any old row holds words that are no longer stored. A post that grew loses none."""
    lost = _lacking(old, versions, _WORDS)
    if lost.is_empty():
        return False
    kept = [
        pl.col(f"{name}_right").str.starts_with(pl.col(name)) | pl.col(name).is_null()
        for name in _WORDS
    ]
    return (
        not lost.join(versions, "ref", "left")
        .select(pl.all_horizontal(kept).fill_null(False).all())
        .item()
    )


def _write_sources(connection: sqlite3.Connection, old: pl.DataFrame, new: pl.DataFrame) -> None:
    before, after = (rows.select("writer", "source").unique() for rows in (old, new))
    connection.executemany(
        "DELETE FROM source_writers WHERE writer = ? AND source = ?",
        _lacking(before, after, before.columns).rows(),
    )
    added = _lacking(after, before, before.columns).sort(pl.all())
    insert(connection, "INSERT OR IGNORE INTO source_writers", added)


def _write_totals(connection: sqlite3.Connection, shown: pl.DataFrame, keys: list[str]) -> None:
    totals = (
        shown.filter(pl.col("writer").is_in(keys))
        .group_by(key="writer")
        .agg(
            bytes=pl.col("text").str.len_bytes().cast(pl.Int64).sum(),
            posts=pl.len(),
            first=pl.col("date").min(),
            last=pl.col("date").max(),
        )
    )
    totals = totals.sort("key").with_columns(name="key", stamp=pl.lit(secrets.randbits(62)))
    insert(connection, "INSERT OR ROLLBACK INTO writers", totals, _SET_TOTALS)
    emptied = set(keys).difference(totals["key"].to_list())
    connection.executemany("DELETE FROM writers WHERE key = ?", zip(emptied))
    new_revision(connection)


def new_revision(connection: sqlite3.Connection) -> None:
    # Random, so that a restored backup can never meet a cache of other content.
    connection.execute("UPDATE state SET revision = ?", [secrets.token_hex(8)])


def insert(connection: sqlite3.Connection, start: str, rows: pl.DataFrame, end: str = "") -> None:
    """Many rows to a statement, and no empty columns, since Python binds None slowly."""
    names = [column.name for column in rows if column.null_count() < len(rows)]
    # Long texts pass as bytes, or Python would decode each one only to encode it again.
    long = [name for name in names if name in ("text", "links")]
    row = f"({', '.join('CAST(? AS TEXT)' if name in long else '?' for name in names)})"
    for some in rows.select(names).cast(dict.fromkeys(long, pl.Binary)).iter_slices(ROWS_AT_ONCE):
        places = ", ".join([row] * len(some))
        values = chain.from_iterable(zip(*(column.to_list() for column in some), strict=True))
        connection.execute(f"{start} ({', '.join(names)}) VALUES {places} {end}", tuple(values))
