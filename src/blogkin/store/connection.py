"""The SQLite file: its connections and its transactions."""

import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from blogkin.errors import LibraryError
from blogkin.store import integrity
from blogkin.store.schema import FORMAT_VERSION, check_format, create_tables
from blogkin.store.whole_files import replacing

FILE_NAME = "library.sqlite"
_WAIT_SECONDS = 0.25  # short, so that Ctrl-C is noticed between retries
_SILENT_SECONDS = 2.0
_SETTINGS = ("cache_size = -65536", "secure_delete = ON", "journal_size_limit = 16777216")
_SMALLEST_PAGE = 512
_MOST_LOST_RACES = 10


def _close_all(connections: list[sqlite3.Connection]) -> None:
    while connections:
        connections.pop().close()


class Connections:
    """Lends each thread a connection, so that reads go on during a write."""

    def __init__(self, folder: Path | None, notify: Callable[[str], None]) -> None:
        self.path = folder / FILE_NAME if folder else None
        self._notify = notify
        self._idle: list[sqlite3.Connection] = []
        # A library need not be closed, but Python warns of a connection that was not.
        weakref.finalize(self, _close_all, self._idle)
        self._held = threading.local()
        # A database in memory has one connection, which threads take in turns.
        self._memory_lock = nullcontext() if folder else threading.RLock()
        self._first_use = threading.Lock()
        self._is_checked = self._has_written = False

    @property
    def exists(self) -> bool:
        with self.reading() as connection:
            return connection is not None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """A connection that sees one revision, or None if nothing was ever stored."""
        if held := getattr(self._held, "connection", None):
            yield held
        elif self.path and not _is_there(self.path):
            yield None
        else:
            with self.borrowed() as connection, self._transaction(connection, "BEGIN"):
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, begun once any other writer has finished."""
        self._has_written = True
        if self.path and not _is_there(self.path):
            with self._with_clear_errors(), self._creation_lock(self.path):
                if not self.path.exists():
                    with self._creating(self.path) as connection:
                        yield connection
                    return
        with self.borrowed() as connection, self._transaction(connection, "BEGIN IMMEDIATE"):
            yield connection

    @contextmanager
    def borrowed(self) -> Iterator[sqlite3.Connection]:
        """A connection outside any transaction. What it leaves unfinished is rolled back."""
        with self._memory_lock, self._with_clear_errors():
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                connection.rollback()
                self._idle.append(connection)

    def execute_when_free(self, connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
        """Run a statement as soon as other connections allow it."""
        for _ in self.retries():
            try:
                return connection.execute(statement)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        raise AssertionError("the retries never end")

    def retries(self) -> Iterator[None]:
        """Yield until the caller stops, pausing in between. A long wait is reported once."""
        silent_until = time.monotonic() + _SILENT_SECONDS
        while True:
            yield
            time.sleep(0.01)
            if time.monotonic() > silent_until:
                silent_until = float("inf")
                self._notify(f"Waiting for another program to finish with {self.path}.")

    def close(self) -> None:
        _close_all(self._idle)
        if self.path and self._is_checked and self._has_written:
            with suppress(OSError):
                integrity.record_whole(self.path, integrity.file_state(self.path))
        self._is_checked = self._has_written = False

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection, begin: str) -> Iterator[None]:
        self.execute_when_free(connection, begin)
        if self.path:
            self._version(connection, self.path)
        self._held.connection = connection
        try:
            yield
        finally:
            self._held.connection = None
        connection.commit()

    @contextmanager
    def _creation_lock(self, path: Path) -> Iterator[None]:
        """Queue for making the database. A folder made for one that never came goes again."""
        from filelock import FileLock, Timeout

        lock, is_new = FileLock(path.with_suffix(".lock")), not path.parent.exists()
        lost_races = 0
        with ExitStack() as stack:
            for _ in self.retries():
                # The holder of the lock may take it and the folder away between any two steps.
                try:
                    path.parent.mkdir(0o700, parents=True, exist_ok=True)
                    stack.enter_context(lock.acquire(timeout=0))
                except Timeout:
                    continue
                except (FileNotFoundError, FileExistsError):
                    if (lost_races := lost_races + 1) > _MOST_LOST_RACES:
                        raise
                    continue
                if Path(lock.lock_file).exists():
                    break
                stack.close()
            try:
                yield
            finally:
                with suppress(OSError):
                    Path(lock.lock_file).unlink()
                    if is_new:
                        path.parent.rmdir()  # only if it is empty

    @contextmanager
    def _creating(self, path: Path) -> Iterator[sqlite3.Connection]:
        """The first transaction, in a file that gets its name once it is whole.

        So it needs no journal, and a file of that name without tables can only be damage.
        """
        for pattern in (f".{path.name}.*", f"{path.name}-wal", f"{path.name}-shm"):
            for leftover in path.parent.glob(pattern):
                leftover.unlink()
        with replacing(path) as scratch, closing(self._open(_private_file(scratch))) as new:
            new.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            create_tables(new)
            with self._transaction(new, "BEGIN"):
                yield new
            new.execute("PRAGMA journal_mode = WAL")
            if path.exists():
                raise LibraryError(f"{path} was made meanwhile. Run the command again.")
        self._is_checked = True

    def _connect(self) -> sqlite3.Connection:
        if not self.path:
            create_tables(connection := self._open(":memory:"))
            return connection
        path, has_log = self.path, Path(f"{self.path}-wal").exists()
        # SQLite would take an empty file for a new database, and a cut last page for zeros.
        size = path.stat().st_size
        if size < _SMALLEST_PAGE or (size % _SMALLEST_PAGE and not has_log):
            raise self._damaged(f"cut short at {size:,} bytes")
        is_writable = os.access(path.parent, os.W_OK) and os.access(path, os.W_OK)
        # Where it may not write, WAL mode cannot make its files.
        mode = "mode=rw" if is_writable or has_log else "immutable=1"
        address = f"{path.resolve().as_uri()}?{mode}"
        with self._first_use:
            if not self._is_checked and not integrity.is_known_whole(path):
                # Closing a connection that may write would copy the log into a damaged file.
                self._check(path, address.replace("mode=rw", "mode=ro") if has_log else address)
            self._is_checked = True
        connection = self._open(address)
        try:
            if self._version(connection, path) < FORMAT_VERSION:
                connection = connection if is_writable else self._copy(connection)
                self._migrate(connection, path, in_place=is_writable)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check(self, path: Path, address: str) -> None:
        state, has_log = integrity.file_state(path), address.endswith("mode=ro")
        with closing(self._open(address)) as connection:
            self.execute_when_free(connection, "BEGIN")
            self._version(connection, path)
            if damage := integrity.find_damage(connection, path, has_log=has_log):
                raise self._damaged(damage)
        integrity.record_whole(path, state)

    def _version(self, connection: sqlite3.Connection, path: Path) -> int:
        """The format version of a library that this blogkin can read."""
        application, version = (
            self.execute_when_free(connection, f"PRAGMA {mark}").fetchone()[0]
            for mark in ("application_id", "user_version")
        )
        check_format(path, application, version)
        return int(version)

    def _migrate(self, connection: sqlite3.Connection, path: Path, *, in_place: bool) -> None:
        from blogkin.store.migration import migrate

        if in_place:
            self._has_written = True
            for file in (*path.parent.glob(f"{path.name}*"), path.with_name("cache")):
                with suppress(OSError):
                    file.chmod(file.stat().st_mode & 0o700)
        self.execute_when_free(connection, "BEGIN IMMEDIATE")
        if self._version(connection, path) < FORMAT_VERSION:  # unless another program was first
            migrate(connection)
        connection.commit()
        if not in_place:
            connection.execute("PRAGMA query_only = ON")

    def _copy(self, original: sqlite3.Connection) -> sqlite3.Connection:
        """A temporary copy of a database that may not be changed."""
        copy = self._open("")
        with closing(original):
            original.backup(copy)
        return copy

    def _open(self, address: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            address, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        try:
            for setting in _SETTINGS:
                self.execute_when_free(connection, f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _damaged(self, cause: str) -> LibraryError:
        return LibraryError(
            f"{self.path} is damaged ({cause[:80]}) and was left as it is. Restore "
            "it from a backup, or try the .recover command of the sqlite3 program."
        )

    @contextmanager
    def _with_clear_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if _code(error) == sqlite3.SQLITE_INTERRUPT:
                raise KeyboardInterrupt from None
            if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(str(error)) from error
            raise self._unusable(str(error)) from error
        except OSError as error:
            raise self._unusable(error.strerror or str(error)) from error

    def _unusable(self, cause: str) -> LibraryError:
        return LibraryError(
            f"Cannot use {self.path or 'the library'}: {cause}. Nothing stored was lost. "
            "Check the free space and the permissions, then run the command again."
        )


def _private_file(path: Path) -> str:
    """Make a file for its owner alone, and return its URI. SQLite's log takes the same mode."""
    path.touch(0o600)
    return path.resolve().as_uri()


def _is_there(path: Path) -> bool:
    if os.path.isfile(path.parent):  # noqa: PTH113 (Path's own raises where it may not look)
        raise LibraryError(f"{path.parent} is a file, but a library is a folder.")
    return os.path.lexists(path)


def _code(error: sqlite3.Error) -> int:
    """Text that is not UTF-8 comes without a code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
