"""The files in a folder or an archive. Nothing is unpacked to a path that an archive names."""

import bz2
import gzip
import lzma
import os
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any

from blogkin.errors import InputError
from blogkin.records import Failure
from blogkin.sources import limits
from blogkin.sources.files import File, damaged, disk_file, printable

DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_PACKING_SUFFIXES = {".gz", ".bz2", ".xz", ".zip", ".tar", ".tgz"}
_TOOL_FOLDERS = {"__MACOSX", "node_modules", "__pycache__"}
# Hidden files that say which of a site's pages are published.
_SITE_RULES = {".eleventy.js", ".eleventyignore", ".gitignore"}


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _TOOL_FOLDERS


def unpacked_place(place: PurePath) -> PurePath:
    return place.with_suffix("") if place.suffix.lower() in _PACKING_SUFFIXES else place


def folder_files(folder: Path) -> tuple[list[File], list[Failure]]:
    """Every file below a folder that is not hidden, and the places that cannot be read."""
    files: list[File] = []
    failures: list[Failure] = []
    seen: set[Path] = set()
    root = folder.resolve()

    def fail(error: OSError) -> None:
        failures.append(Failure(printable(error.filename), f"cannot be read: {error.strerror}."))

    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        real = Path(parent).resolve()
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        place = PurePath(printable(str(root / Path(parent).relative_to(folder))))
        for path in (Path(parent, name) for name in sorted(names) if not is_hidden(name)):
            try:
                is_file = stat.S_ISREG(path.stat().st_mode)
            except OSError as error:
                fail(error)
                continue
            if is_file:
                files.append(replace(disk_file(path, real), place=place / printable(path.name)))
    return files, failures


@contextmanager
def zip_files(file: File) -> Iterator[list[File]]:
    with _seekable(file) as stream, _open_zip(stream, file.origin) as archive:
        members = [member for member in archive.infolist() if member.filename[-1:] != "/"]
        _check_members(len(members), file)
        _check_expansion(sum(member.file_size for member in members), file)
        if any(member.flag_bits & 1 for member in members):
            raise InputError(f"{file.origin}: locked with a password. Unpack it and add that.")
        yield _members(
            file, [(m.filename, m.file_size, partial(_open_member, archive, m)) for m in members]
        )


@contextmanager
def tar_files(file: File) -> Iterator[list[File]]:
    with _seekable(file) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        members = list(islice(archive, limits.MAX_ARCHIVE_MEMBERS + 1))
        _check_members(len(members), file)
        _check_expansion(sum(member.size for member in members), file)
        # tarfile takes a missing or damaged header for the end of the archive.
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise damaged(file.origin, "the archive has no end")
        yield _members(
            file, [(m.name, m.size, partial(archive.extractfile, m)) for m in members if m.isfile()]
        )


@contextmanager
def decompressed(file: File) -> Iterator[File]:
    """The content of a gz, bz2 or xz file."""
    head = file.head(8)
    decompress = next(call for magic, call in DECOMPRESSORS.items() if head.startswith(magic))
    with (
        file.open() as packed,
        decompress(packed) as stream,
        copied(stream, file, partial(_check_expansion, file=file)) as copy,
    ):
        yield replace(copy, place=unpacked_place(file.place), stored=file.stored or file.size)


@contextmanager
def copied(stream: IO[bytes], file: File, check: Callable[[int], None]) -> Iterator[File]:
    """A stream as a file that can be read many times, kept in a temporary file with no name."""
    with tempfile.TemporaryFile() as copy:
        while block := stream.read(limits.MB):
            copy.write(block)
            check(copy.tell())
        copy.flush()

        def reopen() -> IO[bytes]:
            os.lseek(copy.fileno(), 0, os.SEEK_SET)
            return os.fdopen(os.dup(copy.fileno()), "rb")

        yield replace(file, size=copy.tell(), opener=reopen, path=None, seeks=True)


@contextmanager
def _seekable(file: File) -> Iterator[IO[bytes]]:
    """Seeking back in a packed member would unpack it again from its start."""
    with (
        file.open() as stream,
        nullcontext(file) if file.seeks else copied(stream, file, lambda _: None) as flat,
        flat.open() as seekable,
    ):
        yield seekable


def _open_zip(stream: IO[bytes], origin: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except (ValueError, NotImplementedError) as error:
        raise damaged(origin, error) from error


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(member)
    except (ValueError, NotImplementedError) as error:
        raise zipfile.BadZipFile(error) from error


def _members(archive: File, members: list[tuple[str, int, Callable[[], Any]]]) -> list[File]:
    root = unpacked_place(archive.place)
    packing = (archive.stored or archive.size) / max(1, sum(size for _, size, _ in members))
    files = []
    for name, size, opener in sorted(members, key=lambda member: member[0]):
        path = PurePosixPath(printable(name).replace("\\", "/"))
        steps = [step for step in path.parts if step.strip("/.")]
        if steps and not any(map(is_hidden, steps[:-1] if steps[-1] in _SITE_RULES else steps)):
            origin = "/".join([archive.origin, *steps])
            # An archive often wraps its files in a folder of its own name.
            inside = steps[1:] if len(steps) > 1 and steps[0] == root.name else steps
            files.append(
                File(
                    origin=origin,
                    place=root.joinpath(*inside),
                    size=size,
                    opener=opener,
                    stored=size * packing,
                    seeks=False,
                )
            )
    return files


def _check_members(count: int, file: File) -> None:
    if count > limits.MAX_ARCHIVE_MEMBERS:
        raise InputError(
            f"{file.origin}: holds more than the limit of {limits.MAX_ARCHIVE_MEMBERS:,} files. "
            "Unpack it and add the folder."
        )


def _check_expansion(size: int, file: File) -> None:
    if size > max(limits.FREE_EXPANSION_BYTES, (file.stored or file.size) * limits.MAX_EXPANSION):
        raise InputError(
            f"{file.origin}: unpacks to more than the limit of {limits.MAX_EXPANSION} times its "
            "size. If you trust it, unpack it and add that."
        )
