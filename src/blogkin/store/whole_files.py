"""Writes a file so that it appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place if the block succeeds."""
    scratch = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with suppress(FileNotFoundError):  # a private file stays private
            scratch.touch(path.stat().st_mode & 0o777 | 0o600)
        yield scratch
        flush(scratch)
        with suppress(OSError):
            scratch.chmod(path.stat().st_mode & 0o777)
        scratch.replace(path)
        with suppress(OSError):  # not every system can flush a folder
            flush(path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, would outlast a power cut."""
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
