"""What is left of a removed writer: digests to know them by, and nothing else."""

import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Literal

from blogkin.sources.feeds.addresses import same_address
from blogkin.store.cache import Cache
from blogkin.store.database import Database

Kind = Literal["name", "key", "feed"]
_STEPS_BETWEEN_CHECKS = 10_000


def record_removal(connection: sqlite3.Connection, marks: Mapping[Kind, Iterable[str]]) -> None:
    removal = secrets.token_hex(8)
    connection.executemany(
        "INSERT OR IGNORE INTO removed VALUES (?, ?)",
        [(_digest(kind, text), removal) for kind, texts in marks.items() for text in texts],
    )
    connection.execute("UPDATE state SET unscrubbed = ?", [removal])


def removed_among(database: Database, kind: Kind, texts: Iterable[str]) -> list[str]:
    removed = {digest for (digest,) in database.select("SELECT digest FROM removed")}
    return [text for text in texts if _digest(kind, text) in removed] if removed else []


def forget_removals(connection: sqlite3.Connection, kind: Kind, texts: Iterable[str]) -> None:
    """Undo the removals that these were part of."""
    connection.executemany(
        "DELETE FROM removed WHERE removal IN (SELECT removal FROM removed WHERE digest = ?)",
        [(_digest(kind, text),) for text in texts],
    )


def scrub(database: Database, cache: Cache) -> None:
    """Erase what removals have left in the cache, in free space and in the log."""
    connections = database.connections
    for (removal,) in database.select("SELECT unscrubbed FROM state WHERE unscrubbed NOT NULL"):
        with connections.borrowed() as connection:
            cache.erase()
            connection.set_progress_handler(lambda: None, _STEPS_BETWEEN_CHECKS)  # hears Ctrl-C
            try:
                connections.patiently(connection, "VACUUM")
            finally:
                connection.set_progress_handler(None, 0)
            for _ in connections.tries():  # until no reader sees the old pages
                emptying = connections.patiently(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
                if not emptying.fetchone()[0]:
                    break
        with connections.writing() as connection:
            # A removal made meanwhile needs a scrub of its own.
            connection.execute("UPDATE state SET unscrubbed = NULL WHERE unscrubbed = ?", [removal])


def _digest(kind: Kind, text: str) -> str:
    return sha256(f"{kind}:{same_address(text) if kind == 'feed' else text}".encode()).hexdigest()
