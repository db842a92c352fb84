"""Puts a site's files into a folder that may hold an earlier site, and files of the keeper's."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from blogkin.errors import InputError

_RECORDS = ".blogkin-site"
_FOLDERS = "static|writers|lists|communities|search|reading|embed"
_OURS = re.compile(rf"index\.html|(?:{_FOLDERS})/[a-z0-9-]+\.[a-z]+")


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


def publish(folder: Path, files: Iterable[tuple[str, bytes]], build: LastBuild) -> None:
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
                _publish(folder, records / "new", files, build)
            finally:
                shutil.rmtree(records / "new", ignore_errors=True)
    except Timeout:
        raise InputError(f"Another run is writing {folder}. Wait until it has finished.") from None


def _publish(
    folder: Path, stage: Path, files: Iterable[tuple[str, bytes]], build: LastBuild
) -> None:
    listing = folder / _RECORDS / "files.txt"
    listed = listing.read_text("ascii", "replace").split() if listing.exists() else []
    earlier = set(filter(_OURS.fullmatch, listed))
    stage.mkdir(exist_ok=True)
    names, changed = set(), list[str]()
    for name, content in files:  # with plain strings, since Path would take a third of the time
        names.add(name)
        target = f"{folder}/{name}"
        if os.path.lexists(target):
            if name not in earlier:
                raise InputError(
                    f"{target} is in the way, and blogkin did not write it. "
                    "Move it, or give the site a folder of its own."
                )
            if Path(target).is_file() and Path(target).read_bytes() == content:
                continue  # it keeps its date, so that an upload can skip it
        with open(f"{stage}/{len(changed)}", "wb") as staged:  # noqa: PTH123
            staged.write(content)
        changed.append(name)
    for parent in {name.rpartition("/")[0] for name in changed}:
        (folder / parent).mkdir(exist_ok=True)
    # The records go first, so that a run cut short disowns no file and forgets no curation.
    _record(listing, stage, "\n".join(sorted(earlier | names)))
    _record(listing.with_name("build.json"), stage, json.dumps(build._asdict()))
    for number in reversed(range(len(changed))):
        os.replace(f"{stage}/{number}", f"{folder}/{changed[number]}")  # noqa: PTH105
    for name in earlier - names:
        (folder / name).unlink(missing_ok=True)
    _record(listing, stage, "\n".join(sorted(names)))


def _record(path: Path, stage: Path, text: str) -> None:
    (stage / path.name).write_text(f"{text}\n", "ascii")
    (stage / path.name).replace(path)
