"""Keeps apart two files or folders of one name whose posts name no author."""

from collections.abc import Iterable

import polars as pl

from blogkin.errors import InputError
from blogkin.store.database import Database
from blogkin.store.rows import whole_text

_COMPARED_POSTS = 20
_COMPARED_CHARACTERS = 2_000
_PIECE = 8  # characters; unrelated texts share a few pieces in a hundred
_ALIKE = 0.2


def claim_names(homes: dict[str, str], unsigned: Iterable[tuple[str, str]]) -> None:
    """Record where each name comes from in this run, and refuse a second place."""
    for name, home in sorted(unsigned):
        if homes.setdefault(name, home) != home:
            raise InputError(
                f"{homes[name]} and {home} each hold a file or folder called {name!r} whose posts "
                "name no author, so they would become one writer. Give a folder that holds both, "
                "rename one, or say whose they are with --writer."
            )


def check_joining(database: Database, name: str, rows: pl.DataFrame) -> str | None:
    """For rows that a file's name gives to a stored writer: refuse them, or say what to note."""
    stored = database.versions(rows.select("writer", "key").unique(), "posts")
    if stored.is_empty():
        return (
            f"Posts that name no author went to {name!r}, who was in the library already. "
            "For another writer's file or folder of that name, give --writer."
        )
    new, old = (each.select("key", text=whole_text()) for each in (rows, stored))
    pairs = new.join(old, "key").sort("key").head(_COMPARED_POSTS)
    if not any(key.startswith("u:") or _are_alike(*texts) for key, *texts in pairs.iter_rows()):
        raise InputError(
            f"Posts that name no author would go to {name!r}, after their file or folder, but that "
            f"writer has other posts with the same ids, such as {pairs['key'][0][2:]!r}. Nothing "
            "was stored. Give --writer with a new name to keep them apart, or with that name if "
            "they are new versions."
        )
    return None


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one[:_COMPARED_CHARACTERS], other[:_COMPARED_CHARACTERS]), key=len)
    pieces = [shorter[start : start + _PIECE] for start in range(len(shorter) - _PIECE + 1)]
    pieces = pieces or [shorter]
    return sum(piece in longer for piece in pieces) >= _ALIKE * len(pieces)
