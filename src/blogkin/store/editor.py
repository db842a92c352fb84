"""Every change to a library's database."""

import json
import secrets
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, replace

import polars as pl

from blogkin.sources.feeds.addresses import same_address
from blogkin.sources.identity import Subscription, WriterInfo
from blogkin.store.cache import Cache
from blogkin.store.database import Database
from blogkin.store.namesakes import check_joining
from blogkin.store.post_store import StoredWriter
from blogkin.store.removal import Kind, forget_removals, record_removal, removed_among, scrub
from blogkin.store.rows import fuller_info
from blogkin.store.tally import Tally
from blogkin.store.versions import store_best

_DESCRIBE = """
INSERT INTO writers (key, name, site, url, feed, discoverable) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
ON CONFLICT (key) DO UPDATE SET name = ?2, site = ?3, url = ?4, feed = ?5, discoverable = ?6
"""
_WORLDWIDE_ID = r"^i:(?:https?://|tag:|urn:)"


@contextmanager
def editing(database: Database, cache: Cache) -> Iterator["Editor"]:
    """One transaction. Afterwards, what it or an interrupted one removed is erased for good."""
    with database.connections.writing() as connection:
        yield Editor(database, connection)
    scrub(database, cache)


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
        """Store shelved rows, fetched from `subscription` if given. `restore` admits anyone."""
        if rows.is_empty():
            return
        if barred := self._barred("key", rows["writer"].unique(), restore):
            before, rows = len(rows), rows.filter(~pl.col("writer").is_in(barred))
            tally.skipped["by a removed writer (--restore adds them)"] += before - len(rows)
        aliases = dict(self._database.select("SELECT key, writer FROM aliases"))
        joined = aliases.keys() & infos.keys()
        rows = _under_aliases(rows, aliases)
        keys = rows["writer"].unique().to_list()
        known = {writer.key: _info(writer) for writer in self._database.writers(keys)}
        for name in sorted((tally.unsigned.keys() & known.keys()) - tally.writers):
            if note := check_joining(self._database, name, rows.filter(writer=name)):
                tally.notes[note] = None
        self._describe({key: infos[key] for key in infos.keys() & keys}, known, bool(subscription))
        for key in sorted(joined):
            self._inherit(aliases[key], infos[key])
        if subscription:
            self._connection.executemany(
                "INSERT OR IGNORE INTO fetched VALUES (?, ?)", [(key, subscription) for key in keys]
            )
        changed = store_best(self._database, self._connection, rows, known)
        if len(changed):
            self._new_revision()
        tally.writers.update(keys)
        tally.count_added(changed.filter(pl.col("ref").is_null()))
        tally.counts["updated"] += changed["ref"].count()
        tally.counts["unchanged"] += len(rows) - len(changed)

    def admitted(
        self, subscriptions: Sequence[Subscription], tally: Tally, *, restore: bool
    ) -> list[Subscription]:
        """The subscriptions that were not a removed writer's own."""
        barred = self._barred("feed", [each.url for each in subscriptions], restore)
        tally.skipped["feed of a removed writer (--restore adds it)"] += len(barred)
        return [each for each in subscriptions if each.url not in barred]

    def subscribe(self, subscriptions: Iterable[Subscription]) -> int:
        """Record or update subscriptions, and say how many are new."""
        rows = [(each.url, json.dumps(asdict(each))) for each in subscriptions]
        run = self._connection.executemany
        run("UPDATE subscriptions SET details = ?2 WHERE url = ?1 AND details != ?2", rows)
        return run("INSERT OR IGNORE INTO subscriptions VALUES (?, ?)", rows).rowcount

    def holds_nothing(self) -> bool:
        subscribed = self._database.select("SELECT 1 FROM subscriptions LIMIT 1")
        return not subscribed and self._database.revision() == "empty"

    def is_subscribed(self, url: str) -> bool:
        return bool(self._database.select("SELECT 1 FROM subscriptions WHERE url = ?", url))

    def unsubscribe(self, urls: Collection[str]) -> None:
        for table in ("subscriptions", "fetched"):
            self._connection.executemany(f"DELETE FROM {table} WHERE url = ?", zip(urls))

    def remove(self, key: str, names: Collection[str]) -> int:
        """Delete a writer and their own feeds, and return how many posts went."""
        run = self._connection.execute
        keys = [key, *(old for (old,) in run("SELECT key FROM aliases WHERE writer = ?", [key]))]
        feeds = self._own_feeds(key, keys)
        record_removal(self._connection, {"name": names, "key": keys, "feed": feeds})
        self.unsubscribe(feeds)
        run("DELETE FROM aliases WHERE writer = ?", [key])
        return self._delete(key)

    def merge(self, kept: str, joined: str) -> None:
        """Give one writer's posts, now and in later adds, to another."""
        run = self._connection.execute
        moved = pl.concat(self._database.rows([joined], table) for table in ("posts", "runners_up"))
        self._inherit(kept, _info(self._database.writers([joined])[0]))
        run("UPDATE OR IGNORE fetched SET writer = ? WHERE writer = ?", [kept, joined])
        run("UPDATE aliases SET writer = ? WHERE writer = ?", [kept, joined])
        run("INSERT INTO aliases VALUES (?, ?)", [joined, kept])
        self._delete(joined)
        moved = _under_aliases(moved, {joined: kept}).with_columns(ref=pl.lit(None, pl.Int64))
        store_best(self._database, self._connection, moved, [kept])

    def _own_feeds(self, key: str, keys: Collection[str]) -> list[str]:
        """The subscriptions, fetched yet or not, that bring this writer's posts and no other's."""
        fetched, named = (
            [(writer, same_address(url)) for writer, url in self._database.select(query)]
            for query in (
                "SELECT writer, url FROM fetched",
                "SELECT key, feed FROM writers WHERE feed NOT NULL",
            )
        )
        answered = {url for _, url in fetched}
        brought = fetched + [(writer, url) for writer, url in named if url not in answered]
        theirs = {url for writer, url in brought if writer == key}
        others = {url for writer, url in brought if writer != key}
        return [
            each.url
            for each in self._database.subscriptions()
            if each.writer in keys or same_address(each.url) in theirs - others
        ]

    def _delete(self, key: str) -> int:
        run = self._connection.execute
        self._new_revision()
        run("DELETE FROM writers WHERE key = ?", [key])
        run("DELETE FROM fetched WHERE writer = ?", [key])
        run("DELETE FROM runners_up WHERE writer = ?", [key])
        return run("DELETE FROM posts WHERE writer = ?", [key]).rowcount

    def _barred(self, kind: Kind, texts: Iterable[str], restore: bool) -> list[str]:
        removed = removed_among(self._database, kind, texts)
        if restore:
            forget_removals(self._connection, kind, removed)
        return [] if restore else removed

    def _describe(
        self, infos: Mapping[str, WriterInfo], known: Mapping[str, WriterInfo], live: bool
    ) -> None:
        found = self._database.select_among("SELECT writer FROM fetched", "writer", infos)
        fetched = {key for (key,) in found}
        for key, new in infos.items():
            old = known.get(key, new)
            info = fuller_info([old, new])
            if live or key in fetched:  # a live feed knows its present name best
                info = replace(info, name=new.name if live else old.name)
            self._set_info(key, info, known.get(key))

    def _inherit(self, key: str, joined: WriterInfo) -> None:
        """Fill a writer's gaps from another name of theirs, whose wish to stay hidden holds too."""
        for old in map(_info, self._database.writers([key])):
            info = replace(
                old,
                url=old.url or joined.url,
                feed=old.feed or joined.feed,
                discoverable=old.discoverable and joined.discoverable,
            )
            self._set_info(key, info, old)

    def _set_info(self, key: str, info: WriterInfo, old: WriterInfo | None) -> None:
        if info != old:
            self._connection.execute(_DESCRIBE, (key, *astuple(info)))
            self._new_revision()

    def _new_revision(self) -> None:
        # Random, so that a restored backup can never meet a cache of other content.
        self._connection.execute("UPDATE state SET revision = ?", [secrets.token_hex(8)])


def _under_aliases(rows: pl.DataFrame, aliases: Mapping[str, str]) -> pl.DataFrame:
    if not aliases:
        return rows
    writer, key = pl.col("writer"), pl.col("key")
    # Most ids are the writer's own, so two merged writers may both have a post 1.
    own_id = key.str.starts_with("i:") & ~key.str.contains(_WORLDWIDE_ID)
    return rows.with_columns(
        key=pl.when(writer.is_in(list(aliases)) & own_id)
        .then("m:" + writer + "\x1f" + key)
        .otherwise(key),
        writer=writer.replace(aliases),
    )


def _info(writer: StoredWriter) -> WriterInfo:
    return WriterInfo(
        name=writer.name,
        site=writer.site,
        url=writer.url,
        feed=writer.feed,
        discoverable=bool(writer.discoverable),
    )
