"""Private temporary folders. They hold users' text, so each run sweeps up after killed ones."""

import os
import shutil
import socket
import sqlite3
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from blogkin.errors import InputError

_LOCK, _LOCKED = "lock", "locked"


class Scratch:
    """A folder that goes when it is closed, and that is locked for as long as its owner lives."""

    def __init__(self, parent: Path | None = None) -> None:
        # Locks may not reach across machines that share `parent`, so each sweeps only its own.
        prefix = f"blogkin-{crc32(os.fsencode(socket.gethostname())):08x}-"
        try:
            self.path = Path(tempfile.mkdtemp(prefix=prefix, dir=parent)).resolve()
            (self.path / _LOCK).touch()
        except OSError as error:
            raise InputError(
                f"Cannot make a temporary folder in {parent or 'the usual place'}: "
                f"{error.strerror}. Name a folder that can be written with `scratch=`."
            ) from error
        lock = _lock(self.path)
        self.close = weakref.finalize(self, _erase, self.path, lock)
        if lock:
            (self.path / _LOCKED).touch()
        for folder in self.path.parent.glob(f"{prefix}*"):
            with suppress(OSError):
                is_ours = not folder.is_symlink() and (folder / _LOCKED).exists()
                if is_ours and (abandoned := _lock(folder)):
                    _erase(folder, abandoned)


def _lock(folder: Path) -> sqlite3.Connection | None:
    """SQLite's lock works on every system, ends with its process, and needs no further import."""
    with suppress(sqlite3.Error):
        address = f"{(folder / _LOCK).as_uri()}?mode=rw"
        connection = sqlite3.connect(address, timeout=0, check_same_thread=False, uri=True)
        try:
            connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            connection.close()
        else:
            return connection
    return None


def _erase(folder: Path, lock: sqlite3.Connection | None) -> None:
    with suppress(OSError):  # the lock goes last, so that a sweep can finish this one
        for file in set(folder.iterdir()) - {folder / _LOCK, folder / _LOCKED}:
            file.unlink()
    if lock:
        lock.close()
    shutil.rmtree(folder, ignore_errors=True)
