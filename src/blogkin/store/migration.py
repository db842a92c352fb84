"""Brings a library of format 1 to format 2. The caller's transaction makes it all or nothing."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import asdict, replace

from blogkin.sources.feeds.tokens import secrets_in
from blogkin.sources.identity import Subscription, folded_key
from blogkin.store.database import subscription_of
from blogkin.store.rows import digest
from blogkin.store.schema import NEW_IN_FORMAT_2, NEW_POST_COLUMNS
from blogkin.store.scrubbing import request_scrub
from blogkin.store.subscriptions import feed_source

_JOIN_WRITERS = """UPDATE writers SET (posts, first, last, bytes) = (
    SELECT count(*), min(date), max(date), sum(length(CAST(text AS BLOB)))
    FROM posts WHERE writer = ?1
), discoverable = discoverable AND ?2, stamp = abs(random()) WHERE key = ?1"""


def migrate(connection: sqlite3.Connection) -> None:
    run = connection.execute
    for column in NEW_POST_COLUMNS:
        run(f"ALTER TABLE posts ADD COLUMN {column}")
    run("ALTER TABLE writers ADD COLUMN chosen_name TEXT")
    for statement in NEW_IN_FORMAT_2.split(";"):
        run(statement)
    if run("SELECT 1 FROM runners_up LIMIT 1").fetchone():
        request_scrub(connection)
    run("DROP TABLE runners_up")  # versions that were never shown, from sources now unknown
    _unpack_merged_keys(connection)
    _fold_names(connection)
    _find_sources(connection)
    run("INSERT INTO source_writers SELECT DISTINCT writer, source FROM posts")
    # Not random, so that all temporary copies of a read-only library agree.
    (old,) = run("SELECT revision FROM state").fetchone()
    run("UPDATE state SET revision = ? WHERE revision != 'empty'", [f"{digest(old):016x}"])


def _unpack_merged_keys(connection: sqlite3.Connection) -> None:
    """Format 1 wrote "m:", a merged writer's key and a separator before their posts' own ids."""
    merged = connection.execute("SELECT ref, key, id FROM posts WHERE key GLOB 'm:*'").fetchall()
    connection.executemany(
        "UPDATE posts SET signed = ?, key = ? WHERE ref = ?",
        [
            (folded_key(key[2:].removesuffix(f"\x1fi:{id}")), f"i:{id}\x1e{ref}", ref)
            for ref, key, id in merged
        ],
    )


def _fold_names(connection: sqlite3.Connection) -> None:
    """A site's authors are now keyed without regard to letter case, so some become one."""
    run = connection.execute
    for old, discoverable in run("SELECT key, discoverable FROM writers ORDER BY name").fetchall():
        if (new := folded_key(old)) == old:
            continue
        for table, column in (("writers", "key"), ("posts", "writer"), ("fetched", "writer")):
            run(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", [new, old])
        run(
            "UPDATE posts SET writer = ?, key = key || char(30) || ref WHERE writer = ?", [new, old]
        )
        run("DELETE FROM writers WHERE key = ?", [old])
        run("DELETE FROM fetched WHERE writer = ?", [old])
        run(_JOIN_WRITERS, [new, discoverable])
    aliases = {folded_key(key): folded_key(writer) for key, writer in run("SELECT * FROM aliases")}
    stored = {key for (key,) in run("SELECT key FROM writers")}
    run("DELETE FROM aliases")
    connection.executemany(
        "INSERT INTO aliases VALUES (?, ?)",
        [pair for pair in aliases.items() if pair[0] not in stored],
    )


def _find_sources(connection: sqlite3.Connection) -> None:
    """Give posts to the feed that brought them, where that is certain or the feed is private."""
    run = connection.execute
    feeds: dict[str, list[Subscription]] = defaultdict(list)
    for (details,) in run("SELECT details FROM subscriptions").fetchall():
        old = subscription_of(details)
        private = any(secrets_in(url) for url in (old.url, old.location) if url)
        # Without validators the next fetch reads the feed, and so finds edits and links.
        new = replace(old, private=private, etag=None, last_modified=None)
        run(
            "UPDATE subscriptions SET details = ? WHERE url = ?", [json.dumps(asdict(new)), new.url]
        )
        for (writer,) in run("SELECT writer FROM fetched WHERE url = ?", [new.url]):
            feeds[writer].append(new)
    merged = {writer for (writer,) in run("SELECT writer FROM aliases")}
    for writer, theirs in feeds.items():
        feed = max(theirs, key=lambda each: each.private)
        if feed.private or (len(theirs) == 1 and writer not in merged and not feed.writer):
            source = digest(feed_source(feed))
            run("UPDATE posts SET source = ? WHERE writer = ?", [source, writer])
            run("INSERT OR IGNORE INTO sources VALUES (?, NULL, ?)", [source, feed.private])
