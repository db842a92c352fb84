"""Erases every trace of deleted text from the library's files, after the deleting transaction."""

import secrets
import sqlite3

from blogkin.store.cache import Cache
from blogkin.store.database import Database

_STEPS_BETWEEN_CHECKS = 10_000


def request_scrub(connection: sqlite3.Connection) -> None:
    """Have `scrub` erase what this transaction deletes, even if it is run after a kill."""
    connection.execute("UPDATE state SET unscrubbed = ?", [secrets.token_hex(8)])


def needs_scrub(database: Database) -> bool:
    return bool(database.select("SELECT 1 FROM state WHERE unscrubbed NOT NULL"))


def scrub(database: Database, cache: Cache) -> None:
    """Erase what deleted text has left in the cache, in unused space and in the log.

    `secure_delete` is not enough: SQLite leaves copies behind when it moves rows between pages.
    """
    connections = database.connections
    for (token,) in database.select("SELECT unscrubbed FROM state WHERE unscrubbed NOT NULL"):
        with connections.borrowed() as connection:
            cache.erase()
            connection.set_progress_handler(lambda: None, _STEPS_BETWEEN_CHECKS)  # allows Ctrl-C
            try:
                connections.execute_when_free(connection, "VACUUM")
            finally:
                connection.set_progress_handler(None, 0)
            for _ in connections.retries():  # until no reader sees the old pages
                checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
                if not connections.execute_when_free(connection, checkpoint).fetchone()[0]:
                    break
        with connections.writing() as connection:
            # A deletion made meanwhile needs a scrub of its own.
            connection.execute("UPDATE state SET unscrubbed = NULL WHERE unscrubbed = ?", [token])
