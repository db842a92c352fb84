"""Finds damage before a database is used.

SQLite reads a missing page as zeros and has no checksums, so it may take a damaged file for a
whole one. The full check reads all of the file, and runs only if something other than blogkin
has changed it.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from blogkin.store.schema import DAMAGE_ZEROS

_TEXTS = ("title", "url", "topics", "comments", "text")


def find_damage(connection: sqlite3.Connection, path: Path, *, has_log: bool) -> str | None:
    """What is wrong with a blogkin database, or None."""

    def value(query: str) -> int:
        return int(connection.execute(query).fetchone()[0] or 0)

    size = path.stat().st_size
    if not has_log and size % value("PRAGMA page_size"):
        return f"cut short at {size:,} bytes"
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    is_new = value("PRAGMA user_version") > 1
    zeroed = " OR ".join(
        f"instr(CAST({name} AS BLOB), zeroblob({DAMAGE_ZEROS}))"
        for name in _TEXTS + ("links",) * is_new
    )
    tables = ("posts", "other_versions") if is_new else ("posts",)
    if any(value(f"SELECT count(*) FROM {table} WHERE {zeroed}") for table in tables):
        return "part of a post has been overwritten with zeros"
    if value("SELECT count(*) FROM posts") != value("SELECT sum(posts) FROM writers"):
        return "posts are missing"
    return None if value("SELECT count(*) FROM state") == 1 else "its state is missing"


def file_state(path: Path) -> str:
    """Text that changes whenever the file does."""
    stat = path.stat()
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def is_known_whole(path: Path) -> bool:
    try:
        return _record(path).read_bytes() == file_state(path).encode()
    except OSError:
        return False


def record_whole(path: Path, state: str) -> None:
    with suppress(OSError):  # a read-only library is checked each time
        _record(path).write_bytes(state.encode())


def _record(path: Path) -> Path:
    return path.with_suffix(".checked")
