"""The database's format. A change here needs a new version, and a migration from the old one."""

import sqlite3
from pathlib import Path

from blogkin.errors import LibraryError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"BKIN")

_CONTENT = """id TEXT, date INTEGER, updated INTEGER, byline INTEGER, title TEXT, url TEXT,
    topics TEXT, comments TEXT, text TEXT NOT NULL"""

# docs/library.md says what each table is for.
_SCHEMA = f"""
PRAGMA page_size = 16384;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE state (revision TEXT NOT NULL, unscrubbed TEXT);
INSERT INTO state VALUES ('empty', NULL);
CREATE TABLE writers (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, site TEXT, url TEXT, feed TEXT,
    discoverable INTEGER NOT NULL DEFAULT 1, stamp INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0, posts INTEGER NOT NULL DEFAULT 0, first INTEGER, last INTEGER
) WITHOUT ROWID;
CREATE TABLE posts (
    ref INTEGER PRIMARY KEY AUTOINCREMENT, writer TEXT NOT NULL, key TEXT NOT NULL, {_CONTENT},
    UNIQUE (writer, key)
);
CREATE TABLE runners_up (
    writer TEXT NOT NULL, key TEXT NOT NULL, {_CONTENT}, UNIQUE (writer, key)
);
CREATE TABLE subscriptions (url TEXT PRIMARY KEY, details TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE fetched (writer TEXT, url TEXT, PRIMARY KEY (writer, url)) WITHOUT ROWID;
CREATE TABLE aliases (key TEXT PRIMARY KEY, writer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE removed (digest TEXT, removal TEXT, PRIMARY KEY (digest, removal)) WITHOUT ROWID;
"""


def create_tables(connection: sqlite3.Connection) -> None:
    connection.executescript(_SCHEMA)


def check_format(path: Path, application: int, version: int) -> None:
    if application != _APPLICATION_ID:
        raise LibraryError(f"{path} is not a blogkin library. Choose another folder.")
    if version > FORMAT_VERSION:
        raise LibraryError(
            f"{path} has format version {version}, from a newer blogkin; this one "
            f"reads up to version {FORMAT_VERSION}. Upgrade blogkin to open it."
        )
