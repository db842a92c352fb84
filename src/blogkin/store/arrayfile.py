"""Named arrays in one memory-mapped file that appears whole or not at all."""

import json
import mmap
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from blogkin.compute.sparse import Array, Arrays
from blogkin.store.whole_files import replacing

_ALIGNMENT = 64
_TAIL = 16  # the index's length, then the checksum of all before it


class MappedFile(mmap.mmap):
    """The `base` of the arrays that were read. It is pickled as its path, and not as its bytes."""

    path: Path

    def __reduce__(self) -> tuple[Any, ...]:
        return _mapped_again, (self.path.absolute(), self[-8:])


def _mapped_again(path: Path, checksum: bytes) -> mmap.mmap:
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    if data[-8:] != checksum:
        raise OSError(f"{path} has been replaced.")
    return data


def write_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    from xxhash import xxh3_64

    checksum, index = xxh3_64(), {}
    with replacing(path) as scratch:
        with scratch.open("wb") as file:

            def write(data: bytes | memoryview) -> None:
                checksum.update(data)
                file.write(data)

            for name, array in arrays.items():
                write(bytes(-file.tell() % _ALIGNMENT))
                index[name] = (array.dtype.str, array.shape, file.tell())
                write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
            encoded = json.dumps(index).encode()
            write(encoded + len(encoded).to_bytes(8))
            file.write(checksum.digest())
        _seal(scratch, checksum.digest())


def read_arrays(path: Path) -> Arrays | None:
    """The file's arrays, read-only, or None if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            data = MappedFile(file.fileno(), 0, access=mmap.ACCESS_READ)
            data.path = path
            sealed = os.fstat(file.fileno()).st_mtime == _seal_time(data[-8:])
        if not sealed:
            from xxhash import xxh3_64_digest

            if xxh3_64_digest(memoryview(data)[:-8]) != data[-8:]:
                return None
            _seal(path, data[-8:])
        index = json.loads(data[-_TAIL - int.from_bytes(data[-_TAIL:-8]) : -_TAIL])
        return {
            name: np.ndarray(shape, dtype, data, offset)
            for name, (dtype, shape, offset) in index.items()
        }
    except (OSError, ValueError, TypeError):
        return None


def _seal(path: Path, checksum: bytes) -> None:
    """Mark a file as checked, by a modification time that any later write will change."""
    with suppress(OSError):
        os.utime(path, (path.stat().st_atime, _seal_time(checksum)))


def _seal_time(checksum: bytes) -> int:
    return 1_700_000_000 + 2 * int.from_bytes(checksum[:2])  # even: FAT counts in two seconds
