"""The database's format. A change here needs a new version, and a migration from the old one."""

import sqlite3
from pathlib import Path

from blogkin.errors import LibraryError

FORMAT_VERSION = 2
UNKNOWN_SOURCE = 0  # of posts that format 1 stored
DAMAGE_ZEROS = 32  # no stored text has this many NUL characters in a row
_APPLICATION_ID = int.from_bytes(b"BKIN")

_CONTENT = """id TEXT, date INTEGER, updated INTEGER, byline INTEGER, title TEXT, url TEXT,
    topics TEXT, comments TEXT, text TEXT NOT NULL"""
NEW_POST_COLUMNS = (
    f"source INTEGER NOT NULL DEFAULT {UNKNOWN_SOURCE}",
    "signed TEXT",
    "links TEXT",
)

# docs/library.md says what each table is for.
_SINCE_FORMAT_1 = f"""
CREATE TABLE state (revision TEXT NOT NULL, unscrubbed TEXT);
INSERT INTO state VALUES ('empty', NULL);
CREATE TABLE writers (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, site TEXT, url TEXT, feed TEXT,
    discoverable INTEGER NOT NULL DEFAULT 1, stamp INTEGER NOT NULL DEFAULT 0,
    bytes INTEGER NOT NULL DEFAULT 0, posts INTEGER NOT NULL DEFAULT 0, first INTEGER, last INTEGER,
    chosen_name TEXT
) WITHOUT ROWID;
CREATE TABLE posts (
    ref INTEGER PRIMARY KEY AUTOINCREMENT, writer TEXT NOT NULL, key TEXT NOT NULL,
    {", ".join(NEW_POST_COLUMNS[:2])}, {_CONTENT}, {NEW_POST_COLUMNS[2]}, UNIQUE (writer, key)
);
CREATE TABLE subscriptions (url TEXT PRIMARY KEY, details TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE fetched (writer TEXT, url TEXT, PRIMARY KEY (writer, url)) WITHOUT ROWID;
CREATE TABLE aliases (key TEXT PRIMARY KEY, writer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE removed (digest TEXT, removal TEXT, PRIMARY KEY (digest, removal)) WITHOUT ROWID;
"""
NEW_IN_FORMAT_2 = f"""
CREATE INDEX joint_posts ON posts (byline, writer) WHERE byline NOT NULL;
CREATE INDEX linking_posts ON posts (writer) WHERE links NOT NULL;
CREATE INDEX fetched_by_url ON fetched (url);
CREATE TABLE other_versions (
    writer TEXT NOT NULL, key TEXT NOT NULL, {_CONTENT}, {", ".join(NEW_POST_COLUMNS)}
);
CREATE INDEX other_versions_by_writer ON other_versions (writer);
CREATE TABLE sources (source INTEGER PRIMARY KEY, path TEXT, private INTEGER NOT NULL DEFAULT 0);
CREATE TABLE source_writers (
    writer TEXT, source INTEGER, PRIMARY KEY (writer, source)
) WITHOUT ROWID;
CREATE INDEX source_writers_by_source ON source_writers (source);
CREATE TABLE withdrawn (
    digest INTEGER, source INTEGER, writer INTEGER, date INTEGER, updated INTEGER, seen INTEGER,
    post INTEGER, PRIMARY KEY (writer, digest, source, date, updated)
) WITHOUT ROWID;
CREATE TABLE removed_posts (
    digest INTEGER, removal TEXT, PRIMARY KEY (digest, removal)
) WITHOUT ROWID;
CREATE TABLE dead_ends (digest TEXT PRIMARY KEY, expires REAL NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION}
"""


def create_tables(connection: sqlite3.Connection) -> None:
    settings = f"PRAGMA page_size = 16384; PRAGMA application_id = {_APPLICATION_ID};"
    connection.executescript(settings + _SINCE_FORMAT_1 + NEW_IN_FORMAT_2)


def check_format(path: Path, application: int, version: int) -> None:
    if application != _APPLICATION_ID:
        raise LibraryError(f"{path} is not a blogkin library. Choose another folder.")
    if version > FORMAT_VERSION:
        raise LibraryError(
            f"{path} has format version {version}, from a newer blogkin; this one "
            f"reads up to version {FORMAT_VERSION}. Upgrade blogkin to open it."
        )
