"""Puts a site's files into a folder that may hold an earlier site, and files of the keeper's."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock, Timeout

from blogkin.errors import InputError

_RECORDS, _HOME = ".blogkin-site", "index.html"
_FOLDERS = ("static", "search", "embed", "reading", "writers", "lists", "communities")
_OURS = re.compile(rf"index\.html|(?:{'|'.join(_FOLDERS)})/[a-z0-9-]+\.[a-z]+")
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class LastBuild(NamedTuple):
    """What the next build must know. It is uploaded with the site, so it holds nothing hidden."""

    curation: str | None = None  # the file's name
    communities: Sequence[str] = ()  # the ids that have a page
    among: bool = False  # whether it was given
    excluded: int = 0  # the number of names and files in `exclude`

    @staticmethod
    def read(folder: Path) -> "LastBuild":
        path = folder / _RECORDS / "build.json"
        try:
            return LastBuild(**json.loads(path.read_bytes())) if path.is_file() else LastBuild()
        except (ValueError, TypeError) as error:
            raise InputError(
                f"{path} is damaged. Delete it, and give any `curation=`, `among=` and "
                "`exclude=` that the site had."
            ) from error


@dataclass(frozen=True)
class Stage:
    """Where new and changed files wait until all are ready. Several processes may add to it.

    `earlier` are the files of the last run, and `present` all that are there, in lower case.
    """

    folder: str
    path: str
    earlier: frozenset[str]
    present: frozenset[str]

    def add(self, files: Iterable[tuple[str, str | bytes]]) -> list[str]:
        """Write the named texts, and return their names. It makes as few system calls as it can."""
        names = []
        for name, text in files:
            names.append(name)
            content = text.encode() if isinstance(text, str) else text
            if name in self.present and self._is_unchanged(name, content):
                continue  # it keeps its date, so that an upload can skip it
            file = os.open(f"{self.path}/{name}", _NEW_FILE, 0o666)
            try:
                while content:
                    content = content[os.write(file, content) :]
            finally:
                os.close(file)
        return names

    def _is_unchanged(self, name: str, content: bytes) -> bool:
        target = f"{self.folder}/{name}"
        if name not in self.earlier:
            raise InputError(
                f"{target} is in the way, and blogkin did not write it. "
                "Move it, or give the site a folder of its own."
            )
        with suppress(OSError), open(target, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(len(content) + 1) == content
        return False


Write = Callable[[Stage], tuple[Iterable[str], LastBuild]]


def publish(folder: Path, write: Write) -> None:
    """Put in place the files that `write` adds and names, and delete the rest of the last run's.

    Nothing changes until all are ready. Then each is swapped in whole, the home page last.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, but a site is a folder. Name another.")
    records = folder / _RECORDS
    records.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(records / "lock", blocking=False):
            for unfinished in records.glob("new*"):
                shutil.rmtree(unfinished, ignore_errors=True)
            with TemporaryDirectory(prefix="new", dir=records, ignore_cleanup_errors=True) as stage:
                _publish(folder, Path(stage), write)
    except Timeout:
        raise InputError(f"Another run is writing {folder}. Wait until it has finished.") from None


def _publish(folder: Path, stage: Path, write: Write) -> None:
    listing = folder / _RECORDS / "files.txt"
    listed = listing.read_text("ascii", "replace").split() if listing.exists() else []
    earlier = frozenset(filter(_OURS.fullmatch, listed))
    # In lower case, since some disks take "Ada.html" for "ada.html".
    present = [f"{part}/{name.lower()}" for part in _FOLDERS for name in _names(folder / part)]
    present += map(str.lower, _names(folder))
    for part in _FOLDERS:
        (stage / part).mkdir()
    written, build = write(Stage(str(folder), str(stage), earlier, frozenset(present)))
    names = set(written)
    # The records go first, so that a run cut short disowns no file and forgets no curation.
    _record(listing, stage, "\n".join(sorted(earlier | names)))
    _record(listing.with_name("build.json"), stage, json.dumps(build._asdict()))
    for part in _FOLDERS:
        _move_in(stage / part, folder / part)
    if (stage / _HOME).exists():
        (stage / _HOME).replace(folder / _HOME)
    for name in earlier - names:
        (folder / name).unlink(missing_ok=True)
    _record(listing, stage, "\n".join(sorted(names)))


def _move_in(staged: Path, target: Path) -> None:
    if (names := _names(staged)) and not os.path.lexists(target):
        staged.rename(target)
        return
    for name in names:  # with plain strings, since Path would take a third of the time
        os.replace(f"{staged}/{name}", f"{target}/{name}")  # noqa: PTH105


def _names(folder: Path) -> list[str]:
    return os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208


def _record(path: Path, stage: Path, text: str) -> None:
    (stage / path.name).write_text(f"{text}\n", "ascii")
    (stage / path.name).replace(path)
