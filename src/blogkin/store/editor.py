"""Every change to a library's database."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, astuple, replace
from hashlib import sha256

import polars as pl

from blogkin.sources.identity import Subscription, WriterInfo
from blogkin.store.cache import Cache
from blogkin.store.connection import patiently
from blogkin.store.database import AMONG, Database
from blogkin.store.rows import CONTENT, SHELVED, best_versions, fuller_info
from blogkin.store.tally import Tally

_INSERT = f"INSERT OR REPLACE INTO posts VALUES ({', '.join('?' * len(SHELVED))})"
_UPSERT_WRITER = """
INSERT INTO writers VALUES (?, ?, ?, ?, ?, ?, 0, 0, ?) ON CONFLICT DO UPDATE SET
    name = excluded.name, site = excluded.site, url = excluded.url, feed = excluded.feed,
    discoverable = excluded.discoverable,
    subscription = coalesce(excluded.subscription, subscription)
"""
_SAME_POSTS = (
    "JOIN json_each(?) AS wanted ON posts.writer = json_extract(wanted.value, '$[0]')"
    " AND posts.key = json_extract(wanted.value, '$[1]')"
)


@contextmanager
def editing(database: Database, cache: Cache) -> Iterator["Editor"]:
    """One transaction. Afterwards, what it or an interrupted one removed is erased for good."""
    with database.connections.writing() as connection:
        yield Editor(database, connection)
    if database.select("SELECT 1 FROM state WHERE needs_scrub"):
        cache.erase()
        with database.connections.borrowed() as connection:
            patiently(connection, "VACUUM")
            while patiently(connection, "PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                pass  # a reader still sees the old pages; each try waits for it a little
            patiently(connection, "UPDATE state SET needs_scrub = 0")


def was_removed(database: Database, name: str) -> bool:
    return bool(database.select("SELECT 1 FROM removed WHERE digest = ?", _digest("name", name)))


class Editor:
    def __init__(self, database: Database, connection: sqlite3.Connection) -> None:
        self._database = database
        self._connection = connection

    def put(
        self,
        rows: pl.DataFrame,
        infos: Mapping[str, WriterInfo],
        tally: Tally,
        *,
        subscription: str | None = None,
        restore: bool = False,
    ) -> None:
        """Store shelved rows. `restore` lets removed writers back in."""
        rows = self._under_aliases(self._without_removed(rows, tally, restore))
        offered = len(rows)
        keys = rows["writer"].unique().to_list()
        known = self._describe(keys, infos, subscription)
        changed = self._changes(rows, known)
        self._write(changed)
        tally.writers.update(keys)
        tally.count_added(changed.filter(pl.col("ref").is_null()))
        tally.counts["updated"] += changed["ref"].count()
        tally.counts["unchanged"] += offered - len(changed)

    def subscribe(self, subscriptions: Iterable[Subscription]) -> int:
        """Record or update subscriptions, and say how many are new."""
        count = "SELECT count(*) FROM subscriptions"
        before = self._database.select(count)[0][0]
        self._connection.executemany(
            "INSERT INTO subscriptions VALUES (?, ?) ON CONFLICT DO UPDATE"
            " SET details = excluded.details WHERE details != excluded.details",
            [(each.url, json.dumps(asdict(each))) for each in subscriptions],
        )
        return int(self._database.select(count)[0][0] - before)

    def is_subscribed(self, url: str) -> bool:
        return bool(self._database.select("SELECT 1 FROM subscriptions WHERE url = ?", url))

    def remove(self, key: str, name: str) -> int:
        """Delete a writer and their own feeds, and return how many posts went."""
        run = self._connection.execute
        keys = [key, *(old for (old,) in run("SELECT key FROM aliases WHERE writer = ?", [key]))]
        digests = [_digest("name", name), *(_digest("key", each) for each in keys)]
        self._connection.executemany("INSERT OR IGNORE INTO removed VALUES (?)", zip(digests))
        run("DELETE FROM aliases WHERE writer = ?", [key])
        run(
            "DELETE FROM subscriptions WHERE url IN"
            " (SELECT subscription FROM writers WHERE key = ?1"
            " EXCEPT SELECT subscription FROM writers WHERE key != ?1)",
            [key],
        )
        run("UPDATE state SET needs_scrub = 1")
        return self._delete(key)

    def merge(self, kept: str, joined: str) -> None:
        """Give one writer's posts, now and in later adds, to another."""
        run = self._connection.execute
        moved = self._database.rows([joined])
        run(
            "UPDATE writers SET discoverable = 0 WHERE key = ?"
            " AND EXISTS (SELECT 1 FROM writers WHERE key = ? AND NOT discoverable)",
            [kept, joined],
        )
        run("UPDATE aliases SET writer = ? WHERE writer = ?", [kept, joined])
        run("INSERT INTO aliases VALUES (?, ?)", [joined, kept])
        self._delete(joined)
        self._write(self._under_aliases(moved))

    def _delete(self, key: str) -> int:
        self._connection.execute("DELETE FROM writers WHERE key = ?", [key])
        self._new_revision()
        return self._connection.execute("DELETE FROM posts WHERE writer = ?", [key]).rowcount

    def _without_removed(self, rows: pl.DataFrame, tally: Tally, restore: bool) -> pl.DataFrame:
        removed = {digest for (digest,) in self._database.select("SELECT digest FROM removed")}
        if not removed:
            return rows
        keys = [key for key in rows["writer"].unique() if _digest("key", key) in removed]
        if restore:
            digests = json.dumps([_digest("key", key) for key in keys])
            self._connection.execute(f"DELETE FROM removed WHERE digest {AMONG}", [digests])
            return rows
        kept = rows.filter(~pl.col("writer").is_in(keys))
        tally.skipped["by a removed writer (--restore adds them)"] += len(rows) - len(kept)
        return kept

    def _under_aliases(self, rows: pl.DataFrame) -> pl.DataFrame:
        aliases = dict(self._database.select("SELECT key, writer FROM aliases"))
        if not aliases:
            return rows
        writer, key = pl.col("writer"), pl.col("key")
        # Ids are the writer's own, so two merged writers may both have a post 1.
        own_id = writer.is_in(list(aliases)) & key.str.starts_with("i:")
        return rows.with_columns(
            key=pl.when(own_id).then("m:" + writer + "\x1f" + key).otherwise(key),
            writer=writer.replace(aliases),
        )

    def _describe(
        self, keys: list[str], infos: Mapping[str, WriterInfo], subscription: str | None
    ) -> list[str]:
        """Store the writers' descriptions, and return the keys that were there already."""
        stored = {
            old.key: WriterInfo(
                name=old.name,
                site=old.site,
                url=old.url,
                feed=old.feed,
                discoverable=bool(old.discoverable),
            )
            for old in self._database.writers(keys)
        }
        plain = [key for key in keys if key not in stored and key not in infos]
        described: list[tuple[object, ...]] = [
            (key, key, None, None, None, True, subscription) for key in plain
        ]
        for key in infos.keys() & keys:
            old, new = stored.get(key, infos[key]), infos[key]
            info = fuller_info([old, new])
            if subscription:  # a live feed knows its present name best
                info = replace(info, name=new.name)
            if info != stored.get(key):
                self._new_revision()
            if info != stored.get(key) or subscription:
                described.append((key, *astuple(info), subscription))
        self._connection.executemany(_UPSERT_WRITER, described)
        return list(stored)

    def _changes(self, rows: pl.DataFrame, known: list[str]) -> pl.DataFrame:
        """The rows that are new, or better than what is stored, with the `ref` they replace."""
        pairs = rows.filter(pl.col("writer").is_in(known)).select("writer", "key").unique().rows()
        if not pairs:
            return best_versions(rows)
        stored = self._database.frame(_SAME_POSTS, json.dumps(pairs))
        fresh = rows.join(stored, ["writer", "key", *CONTENT], "anti", nulls_equal=True)
        refs = stored.select("writer", "key", "ref")
        best = best_versions(pl.concat([fresh, stored.join(fresh, ["writer", "key"], "semi")]))
        winners = best.filter(pl.col("ref").is_null()).drop("ref")
        return winners.join(refs, ["writer", "key"], "left").select(SHELVED.names())

    def _write(self, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        self._connection.executemany(_INSERT, rows.sort("writer", "key").iter_rows())
        sizes = rows.group_by("writer").agg(pl.col("text").str.len_bytes().cast(pl.Int64).sum())
        stamp = secrets.randbits(62)
        self._connection.executemany(
            f"UPDATE writers SET stamp = {stamp}, bytes = bytes + ?2 WHERE key = ?1",
            sizes.iter_rows(),
        )
        self._new_revision()

    def _new_revision(self) -> None:
        # Random, so that a restored backup can never meet a cache of other content.
        self._connection.execute("UPDATE state SET revision = ?", [secrets.token_hex(8)])


def _digest(kind: str, text: str) -> str:
    """What is kept of a removed writer: enough to know them again, but not their name."""
    return sha256(f"{kind}:{text}".encode()).hexdigest()
