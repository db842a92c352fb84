"""Changes to a library's writers and posts, within one transaction."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple, replace

import polars as pl

from blogkin.sources.identity import WriterInfo, fuller_info
from blogkin.store.blocklist import block_writer
from blogkin.store.cache import Cache
from blogkin.store.database import Database
from blogkin.store.removal import Kind
from blogkin.store.rows import digest, under_aliases
from blogkin.store.scrubbing import needs_scrub, request_scrub, scrub
from blogkin.store.subscriptions import addresses_of, own_feeds, unsubscribe
from blogkin.store.versions import grouped, plain_keys, version_hash
from blogkin.store.withdrawal import (
    ANY_WRITER,
    BY_USER,
    MARK_SCHEMA,
    NO_MARKS,
    marks_of,
    post_digests,
    without_marked,
)
from blogkin.store.writing import (
    Changes,
    Stored,
    insert,
    new_revision,
    write_versions,
)

_INFO = "name, site, url, feed, discoverable"
_UNUSED_SOURCES = "DELETE FROM sources WHERE source NOT IN (SELECT source FROM source_writers)"


@contextmanager
def editing(database: Database, cache: Cache | None) -> Iterator["Editor"]:
    """One transaction. Afterwards, what it or an interrupted one deleted is erased for good.

    Without a `cache`, that is left to a later `scrub`.
    """
    with database.connections.writing() as connection:
        yield Editor(database, connection)
        if needs_scrub(database):
            connection.execute(_UNUSED_SOURCES)  # a path may hold a writer's name
    if cache is not None:
        scrub(database, cache)


class Editor:
    def __init__(self, database: Database, connection: sqlite3.Connection) -> None:
        self.database = database
        self.connection = connection

    def aliases(self) -> dict[str, str]:
        return dict(self.database.select("SELECT key, writer FROM aliases"))

    def infos(self, keys: Collection[str]) -> dict[str, WriterInfo]:
        """The stored writers among these, as their sources describe them."""
        rows = self.database.select_among(f"SELECT key, {_INFO} FROM writers", "key", keys)
        return {
            key: WriterInfo(name=name, site=site, url=url, feed=feed, discoverable=bool(listed))
            for key, name, site, url, feed, listed in rows
        }

    def stored(self, keys: Collection[str]) -> Stored:
        tables = ("posts", "other_versions")
        return Stored(*(self.database.versions(keys, table) for table in tables))

    def write(self, before: Stored, versions: pl.DataFrame) -> tuple[Changes, int]:
        """Replace some writers' rows. Also returns how many posts were left out as withdrawn."""
        versions = grouped(versions)
        public = without_marked(versions, self.marks(versions["writer"].unique().to_list()))
        withheld = versions["post"].n_unique() - public["post"].n_unique()
        return write_versions(self.connection, before, public), withheld

    def rewrite(
        self, keys: Collection[str], change: Callable[[pl.DataFrame], pl.DataFrame]
    ) -> Changes:
        """Apply a change to all the versions of these writers' posts."""
        before = self.stored(keys)
        return self.write(before, change(plain_keys(pl.concat(before))))[0]

    def marks(self, keys: Collection[str]) -> pl.DataFrame:
        """The marks of withdrawal that may apply to these writers."""
        if not self.database.select("SELECT 1 FROM withdrawn LIMIT 1"):
            return NO_MARKS
        query = f"SELECT {', '.join(MARK_SCHEMA)} FROM withdrawn"
        rows = self.database.select_among(query, "writer", [ANY_WRITER, *map(digest, keys)])
        return pl.DataFrame(rows, MARK_SCHEMA, orient="row")

    def record_marks(self, marks: pl.DataFrame) -> None:
        insert(self.connection, "INSERT OR IGNORE INTO withdrawn", marks)

    def describe(
        self, infos: Mapping[str, WriterInfo], known: Mapping[str, WriterInfo], *, live: bool
    ) -> None:
        """Join new descriptions to those `known` before. A `live` feed's name and addresses win."""
        found = self.database.select_among("SELECT writer FROM fetched", "writer", infos)
        fetched = {key for (key,) in found}
        for key, new in infos.items():
            old = known.get(key, new)
            info = fuller_info([old, new])
            if live or key in fetched:
                first = new if live else old
                info = replace(
                    info,
                    name=first.name,
                    site=first.site or info.site,
                    url=first.url or info.url,
                    feed=first.feed or info.feed,
                )
            self.set_info(key, info, known.get(key))

    def inherit(self, key: str, joined: WriterInfo) -> None:
        """Fill a writer's gaps from another name of theirs, whose wish to stay hidden holds too."""
        for old in self.infos([key]).values():
            info = replace(
                old,
                url=old.url or joined.url,
                feed=old.feed or joined.feed,
                discoverable=old.discoverable and joined.discoverable,
            )
            self.set_info(key, info, old)

    def rename(self, key: str, name: str) -> None:
        query = "UPDATE writers SET chosen_name = nullif(?, name) WHERE key = ?"
        self.connection.execute(query, [name, key])
        new_revision(self.connection)

    def remove(self, key: str, names: Collection[str]) -> int:
        """Delete a writer and their own feeds, and return how many posts went."""
        run = self.connection.execute
        keys = [key, *(old for old, writer in self.aliases().items() if writer == key)]
        feeds = own_feeds(self.database, key, keys)
        (writer,), before = self.database.writers([key]), self.stored([key])
        addresses = [url for each in feeds for url in addresses_of(each)]
        names = {*names, writer.name, self.infos([key])[key].name}
        versions = pl.concat(before)
        marks: dict[Kind, Collection[str]] = {"name": names, "key": keys, "feed": addresses}
        block_writer(self.database, self.connection, writer, versions, marks)
        unsubscribe(self.connection, [each.url for each in feeds])
        for table in ("aliases", "fetched"):
            run(f"DELETE FROM {table} WHERE writer = ?", [key])
        request_scrub(self.connection)
        return self.write(before, versions.clear())[0].erased

    def remove_posts(self, shown: pl.DataFrame) -> int:
        """Erase these stored posts and every other copy of them, and keep them out."""
        versions = grouped(plain_keys(pl.concat(self.stored(shown["writer"].unique().to_list()))))
        posts = versions.filter(pl.col("ref").is_in(shown["ref"].implode()))["post"]
        is_removed = pl.col("post").is_in(posts.implode())
        versions, kept = versions.filter(is_removed), versions.filter(~is_removed)
        # A link or a text that the writer's other posts share does not identify this one.
        marks = marks_of(versions, trusted=True).join(post_digests(kept), "digest", "anti")
        self.record_marks(marks.with_columns(source=pl.lit(BY_USER)))
        keys = {*versions["writer"].to_list(), *self.writers_of_copies(versions)}
        removed = version_hash().is_in(versions.select(version_hash()).to_series().implode())
        return self.rewrite(keys, lambda rows: rows.filter(~removed)).erased

    def writers_of_copies(self, rows: pl.DataFrame) -> list[str]:
        """The writers who may have a copy of one of these posts. It reads the whole table."""
        run = self.connection.execute
        run("CREATE TEMP TABLE wanted (value TEXT PRIMARY KEY)")
        addresses = pl.concat([rows["id"], rows["url"]])
        values = (
            rows["text"],
            rows["title"],
            addresses,
            addresses.str.replace("^http:", "https:"),
            addresses.str.replace("^https:", "http:"),
        )
        wanted = pl.concat(values).to_frame("value").filter(pl.col("value").str.len_chars() > 3)
        insert(self.connection, "INSERT OR IGNORE INTO wanted", wanted)
        tests = " OR ".join(f"{name} IN wanted" for name in ("id", "url", "title", "text"))
        found = run(f"SELECT DISTINCT writer FROM posts WHERE {tests}").fetchall()
        run("DROP TABLE wanted")
        return [key for (key,) in found]

    def merge(self, kept: str, joined: str, *, lasting: bool = True) -> None:
        """Give one writer's posts to another, who need not be stored yet.

        A `lasting` merge holds for later adds too.
        """
        run = self.connection.execute
        infos = self.infos([kept, joined])
        run("UPDATE OR IGNORE fetched SET writer = ? WHERE writer = ?", [kept, joined])
        run("DELETE FROM fetched WHERE writer = ?", [joined])
        run("UPDATE aliases SET writer = ? WHERE writer = ?", [kept, joined])
        run(
            "UPDATE OR IGNORE withdrawn SET writer = ? WHERE writer = ?",
            [digest(kept), digest(joined)],
        )
        if lasting:
            run("INSERT OR REPLACE INTO aliases VALUES (?, ?)", [joined, kept])
        self.rewrite([kept, joined], lambda rows: under_aliases(rows, {joined: kept}))
        if joined in infos:
            self.inherit(kept, infos[joined])
            if kept not in infos:
                self.set_info(kept, infos[joined], None)

    def set_info(self, key: str, info: WriterInfo, old: WriterInfo | None) -> None:
        if info != old:
            query = f"UPDATE writers SET ({_INFO}) = (?, ?, ?, ?, ?) WHERE key = ?"
            if self.connection.execute(query, (*astuple(info), key)).rowcount:
                new_revision(self.connection)
