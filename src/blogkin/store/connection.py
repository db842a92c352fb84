"""The SQLite file: its format, its connections and its transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from blogkin.errors import LibraryError

FILE_NAME = "library.sqlite"
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"BKIN")
_WAIT_SECONDS = 0.25  # short, so that Ctrl-C is heard between tries

_SCHEMA = f"""
CREATE TABLE state (revision TEXT NOT NULL, needs_scrub INTEGER NOT NULL);
INSERT INTO state VALUES ('empty', 0);
CREATE TABLE writers (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, site TEXT, url TEXT, feed TEXT,
    discoverable INTEGER NOT NULL, stamp INTEGER NOT NULL, bytes INTEGER NOT NULL,
    subscription TEXT
) WITHOUT ROWID;
CREATE TABLE posts (
    ref INTEGER PRIMARY KEY AUTOINCREMENT, writer TEXT NOT NULL, key TEXT NOT NULL, id TEXT,
    date INTEGER, updated INTEGER, byline INTEGER, title TEXT, url TEXT, topics TEXT,
    comments TEXT, text TEXT NOT NULL, UNIQUE (writer, key)
);
CREATE TABLE subscriptions (url TEXT PRIMARY KEY, details TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE aliases (key TEXT PRIMARY KEY, writer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE removed (digest TEXT PRIMARY KEY) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION}
"""


class Connections:
    """Lends each thread a connection, so that reads go on during a write."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / FILE_NAME if folder else None
        self._idle: list[sqlite3.Connection] = []
        self._held = threading.local()
        # A database in memory has one connection, which threads take in turns.
        self._turn = nullcontext() if folder else threading.RLock()

    @property
    def exists(self) -> bool:
        with self.reading() as connection:
            return connection is not None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """A connection that sees one revision, or None if nothing was ever stored."""
        if held := getattr(self._held, "connection", None):
            yield held
        elif self.path and not self._is_there(self.path):
            yield None
        else:
            with self.borrowed() as connection:
                connection.execute("BEGIN")
                formatted = self._is_formatted(connection)
                self._held.connection = connection if formatted else None
                yield self._held.connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, begun once any other writer has finished."""
        with self.borrowed() as connection:
            self._is_formatted(connection)  # before anything is written to a stranger's file
            patiently(connection, "PRAGMA journal_mode = WAL")
            patiently(connection, "BEGIN IMMEDIATE")
            if not self._is_formatted(connection):
                for statement in _SCHEMA.split(";"):
                    connection.execute(statement)
            self._held.connection = connection
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def borrowed(self) -> Iterator[sqlite3.Connection]:
        """A connection outside any transaction. What it leaves unfinished is rolled back."""
        with self._turn, self._explained():
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._held.connection = None
                connection.rollback()
                self._idle.append(connection)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _connect(self) -> sqlite3.Connection:
        address = ":memory:"
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            address = self.path.resolve().as_uri()
            if not os.access(self.path.parent, os.W_OK) and self.path.exists():
                address += "?immutable=1"  # WAL mode would want to make files beside it
        connection = sqlite3.connect(
            address, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        for setting in ("page_size = 16384", "cache_size = -65536", "secure_delete = ON"):
            patiently(connection, f"PRAGMA {setting}")
        return connection

    def _is_there(self, path: Path) -> bool:
        if path.parent.is_file():
            raise LibraryError(f"{path.parent} is a file, but a library is a folder.")
        return path.exists()

    def _is_formatted(self, connection: sqlite3.Connection) -> bool:
        application = patiently(connection, "PRAGMA application_id").fetchone()[0]
        if application != _APPLICATION_ID:
            if application or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise LibraryError(f"{self.path} is not a blogkin library. Choose another folder.")
            return False
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise LibraryError(
                f"{self.path} has format version {version}, from a newer blogkin; this one "
                f"reads up to version {FORMAT_VERSION}. Upgrade blogkin to open it."
            )
        return True

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise LibraryError(
                    f"{self.path} is damaged ({str(error)[:80]}) and was left as it is. Restore "
                    "it from a backup, or try the .recover command of the sqlite3 program."
                ) from error
            raise LibraryError(
                f"Cannot use {self.path or 'the library'}: {error}. Nothing stored was lost. "
                "Check the free space and the permissions, then run the command again."
            ) from error
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise LibraryError(f"Cannot use {error.filename}: {error.strerror}.") from error


def patiently(connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
    """Run a statement as soon as other connections allow it."""
    while True:
        try:
            return connection.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.01)
