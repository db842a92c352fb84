"""The disposable cache of derived arrays, keyed by the library's revision and by settings."""

from __future__ import annotations

import gc
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

from blogkin.errors import LibraryError
from blogkin.version import __version__

if TYPE_CHECKING:
    from blogkin.compute.sparse import Array, Arrays

# Raise this whenever a change to the code changes what is derived.
CACHE_VERSION = 6
MOST_FILES = 40
# Only such folders are ever deleted: a library may be put where the user has a "cache" already.
_REVISION = "[0-9a-f]" * 16


def entry_name(kind: str, settings: Mapping[str, object]) -> str:
    described = json.dumps([__version__, CACHE_VERSION, settings], sort_keys=True, default=str)
    return f"{kind}-{blake2b(described.encode(), digest_size=8).hexdigest()}"


def content_key(*arrays: Array) -> str:
    """Stands for some arrays among the settings of what is derived from them."""
    digest = blake2b(digest_size=16)
    for array in arrays:
        digest.update(repr(array.shape).encode() + array.tobytes())
    return digest.hexdigest()


class Cache:
    """The cache's interface. This base class keeps nothing, for sources that are read once."""

    keeps = False

    def read(self, revision: str, name: str) -> Arrays | None:
        return None

    def read_any(self, name: str) -> Arrays | None:
        """An entry of whichever revision still has it."""
        return None

    def write(self, revision: str, name: str, arrays: Arrays, *, lasting: bool = False) -> None:
        """Store an entry if possible. A `lasting` one is carried over to the next revision."""

    def start(self, revision: str) -> None:
        """Make room for a revision's entries."""

    def keep_only(self, revision: str) -> None:
        """Delete other revisions, carrying over the lasting entries that this one lacks.

        Windows refuses to delete a file that some process has mapped. It goes on a later call.
        """

    def erase(self) -> None:
        """Drop everything, or raise."""

    def building(self) -> AbstractContextManager[object]:
        """Queue behind any other process that is counting words or erasing the cache."""
        return nullcontext()


class MemoryCache(Cache):
    """Keeps the lasting entries of a library in memory; its workspace holds the rest."""

    keeps = True

    def __init__(self) -> None:
        self._entries: dict[str, Arrays] = {}

    def read_any(self, name: str) -> Arrays | None:
        return self._entries.get(name)

    def write(self, revision: str, name: str, arrays: Arrays, *, lasting: bool = False) -> None:
        if lasting:
            self._entries[name] = arrays

    def erase(self) -> None:
        self._entries.clear()


class FolderCache(Cache):
    """One folder of files for each revision."""

    keeps = True

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, revision: str, name: str) -> Arrays | None:
        from blogkin.store.arrayfile import read_arrays

        return read_arrays(self.folder / revision / name)

    def read_any(self, name: str) -> Arrays | None:
        from blogkin.store.arrayfile import read_arrays

        return next(filter(None, map(read_arrays, self.folder.glob(f"*/{name}.lasting"))), None)

    def write(self, revision: str, name: str, arrays: Arrays, *, lasting: bool = False) -> None:
        from blogkin.store.arrayfile import write_arrays

        # A full disk, or a revision that has been dropped meanwhile, costs only time.
        with suppress(OSError):
            write_arrays(self.folder / revision / (name + ".lasting" * lasting), arrays)
            entries = [path for path in (self.folder / revision).iterdir() if not path.suffix]
            for oldest in sorted(entries, key=lambda path: path.stat().st_ctime)[:-MOST_FILES]:
                oldest.unlink()

    def start(self, revision: str) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds posts' words
            (self.folder / revision).mkdir(mode=0o700, exist_ok=True)
            for unfinished in (self.folder / revision).glob(".*.part"):
                unfinished.unlink()

    def keep_only(self, revision: str) -> None:
        home = self.folder / revision
        renewed = {path.name.partition("-")[0] for path in home.glob("*.lasting")}
        for path in list(self.folder.glob(f"{_REVISION}/*.lasting")):
            if path.name.partition("-")[0] not in renewed:
                with suppress(OSError):
                    path.replace(home / path.name)
        for entry in self.folder.glob(_REVISION):
            if entry.name != revision:
                shutil.rmtree(entry, ignore_errors=True)

    def erase(self) -> None:
        gc.collect()  # unmaps the files that only reference cycles still hold
        with self.building():
            for entry in filter(Path.is_dir, list(self.folder.glob(_REVISION))):
                try:
                    # Renamed first, so that a process at work on this revision can add nothing.
                    shutil.rmtree(entry.rename(self.folder / os.urandom(8).hex()))
                except PermissionError as error:
                    raise LibraryError(
                        f"Cannot erase {self.folder}: {error.strerror}. Stop any program that has "
                        "this library open, such as `blogkin serve`, and run the command again."
                    ) from error

    def building(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        try:
            return FileLock(self.folder.with_suffix(".lock")).acquire()
        except OSError:  # a read-only library has no cache to race for
            return nullcontext()
