"""A file to read, wherever it lies: on disk or in an archive."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath
from typing import IO, Protocol

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.decoding import text_stream

_UNPACKING_ERRORS = (EOFError, zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)


class NotPostsError(InputError):
    """A sound file that holds something else. In a folder it is skipped, and is no failure."""


@dataclass(frozen=True, kw_only=True)
class File:
    """`origin` names it in messages. `place` is where it would lie if archives were folders.

    A file in an archive can be opened only while that archive is being walked, so Parts take
    its content, never the file itself. `path` is set for files on disk. For a packed file,
    `stored` is its share of the bytes on disk, and `seeks` is false unless it was copied out.
    """

    origin: str
    place: PurePath
    size: int
    opener: Callable[[], IO[bytes]]
    path: Path | None = None
    stored: float | None = None
    seeks: bool = True

    @property
    def suffix(self) -> str:
        return self.place.suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with naming_failures(self.origin), self.opener() as stream:
            yield stream

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read(self, limit: int | None = None) -> bytes:
        limits.check_size(self.size, limit or limits.MAX_DOCUMENT_BYTES, self.origin)
        with self.open() as stream:
            return stream.read()

    def content(self) -> Callable[[], bytes]:
        """`read` as a call for a Part, which leaves a file on disk unread until then."""
        return _Unread(self) if self.path else partial(bytes, self.read())

    def open_text(self, encoding: str | None) -> AbstractContextManager[IO[str]]:
        return text_stream(self.open, self.origin, encoding)


@dataclass(frozen=True)
class _Unread:
    file: File

    def __call__(self) -> bytes:
        return self.file.read()

    def __reduce__(self) -> tuple[object, ...]:
        """A cluster's worker may not see the file, and gets its content."""
        try:
            return partial, (bytes, self())
        except InputError as error:
            return partial, (_fail, error)


def _fail(error: InputError) -> bytes:
    raise error


class Folder(Protocol):
    """What a reader may ask about the folder or archive that its file lies in."""

    @property
    def files(self) -> Mapping[PurePath, File]: ...

    def owner(self, place: PurePath) -> str:
        """The writer of a file's posts that name none."""


def disk_file(path: Path, real_parent: Path | None = None) -> File:
    """`real_parent` is `path.parent.resolve()`, if the caller knows it."""
    origin = printable(str(path))
    with naming_failures(origin):
        size = path.stat().st_size
    absolute = (real_parent or path.parent.resolve()) / path.name
    place = PurePath(printable(str(absolute)))
    return File(
        origin=origin, place=place, size=size, opener=lambda: path.open("rb"), path=absolute
    )


def printable(name: str) -> str:
    """A file's name, with any bytes that are not text escaped."""
    return name.encode(errors="backslashreplace").decode()


@contextmanager
def naming_failures(origin: str) -> Iterator[None]:
    """Turn what the system and the decompressors raise into errors that name the file."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{origin}: no such file or folder. Check the path.") from error
    except (OSError, *_UNPACKING_ERRORS) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{origin}: cannot be read: {error.strerror}.") from error
        raise damaged(origin, error) from error


def damaged(origin: str, cause: object) -> InputError:
    """The error for a damaged file, with the first line of `cause`."""
    reason = str(cause).strip().partition("\n")[0][:200].rstrip(".")
    return InputError(f"{origin}: damaged or cut short ({reason}). Save or export it again.")
