"""Puts a site's files into a folder that may hold an earlier site, and files of the keeper's."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock, Timeout

from blogkin.errors import InputError

_RECORDS = ".blogkin-site"
_OURS = re.compile(r"index\.html|(?:static|writers|lists|communities)/[a-z0-9-]+\.[a-z]+")


def publish(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write these files, and delete those of the last run that are not among them.

    Nothing changes until all are ready. Then each is swapped in whole, the first one last.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, but a site is a folder. Name another.")
    records = folder / _RECORDS
    records.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(records / "lock", blocking=False):
            try:
                _publish(folder, records / "files.txt", records / "new", files)
            finally:
                shutil.rmtree(records / "new", ignore_errors=True)
    except Timeout:
        raise InputError(f"Another run is writing {folder}. Wait until it has finished.") from None


def _publish(folder: Path, listing: Path, stage: Path, files: Iterable[tuple[str, bytes]]) -> None:
    listed = listing.read_text("ascii", "replace").split() if listing.exists() else []
    earlier = set(filter(_OURS.fullmatch, listed))
    stage.mkdir(exist_ok=True)
    names, changed = set(), list[tuple[Path, Path]]()
    for name, content in files:
        names.add(name)
        target = folder / name
        if name not in earlier and os.path.lexists(target):
            raise InputError(
                f"{target} is in the way, and blogkin did not write it. "
                "Move it, or give the site a folder of its own."
            )
        # An unchanged file keeps its date, so that an upload can skip it.
        if not (name in earlier and target.is_file() and target.read_bytes() == content):
            changed.append((stage / str(len(changed)), target))
            changed[-1][0].write_bytes(content)
    for parent in {target.parent for _, target in changed}:
        parent.mkdir(exist_ok=True)
    _record(listing, stage, earlier | names)  # first, so that a run cut short disowns nothing
    for staged, target in reversed(changed):
        staged.replace(target)
    for name in earlier - names:
        (folder / name).unlink(missing_ok=True)
    _record(listing, stage, names)


def _record(listing: Path, stage: Path, names: set[str]) -> None:
    (stage / listing.name).write_text("".join(f"{name}\n" for name in sorted(names)), "ascii")
    (stage / listing.name).replace(listing)
