"""Paths within a site, and the patterns by which settings name them."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath

from blogkin.sources.documents.fields import UnknownVisibilityError

_GLOB_PIECE = re.compile(r"\*\*+/?|[?@!+*]?\(|\[[!^]?[^\]]+\]|.", re.DOTALL)


def site_path(text: str) -> PurePosixPath:
    """A path as settings write it, such as "./content/", from the site's folder on."""
    return PurePosixPath(posixpath.normpath(text.replace("\\", "/").lstrip("/")))


def folders_down_to(path: PurePosixPath, top: PurePosixPath) -> list[PurePosixPath]:
    """The folders that hold a file, from `top` down to its own."""
    return [folder for folder in reversed(path.parents) if folder.is_relative_to(top)]


def has_underscore(path: PurePosixPath) -> bool:
    """Whether the file's name, or a folder's, starts with "_"."""
    return any(step.startswith("_") for step in path.parts)


def matches(path: PurePosixPath | str, globs: Iterable[str]) -> bool:
    """Whether any glob fits the whole path. `*` stays within a name, and `**` crosses folders."""
    return any(_glob_regex(glob).fullmatch(str(path)) for glob in globs)


def lies_in(path: PurePosixPath, globs: Iterable[str]) -> bool:
    """Whether any glob fits the path or a folder above it."""
    globs = [str(site_path(glob)) for glob in globs]
    return any(matches(place, globs) for place in (path, *path.parents) if place.name)


def is_selected(path: PurePosixPath, globs: list[str]) -> bool:
    """Whether a list of globs, in which "!" marks an exception, takes in a path."""
    wanted = [glob for glob in globs if not glob.startswith("!")]
    unwanted = [glob[1:].strip() for glob in globs if glob.startswith("!")]
    return (not wanted or lies_in(path, wanted)) and not lies_in(path, unwanted)


def settings_regex(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise UnknownVisibilityError(f"the pattern {pattern[:80]!r} is not understood") from error


@lru_cache(maxsize=1024)
def _glob_regex(glob: str) -> re.Pattern[str]:
    pieces, closers = [], []
    for piece in _GLOB_PIECE.findall(glob):
        if piece in ("!(", "+(", "*(", "?("):
            raise UnknownVisibilityError(f"the pattern {glob[:80]!r} is not understood")
        if piece.startswith("**"):
            pieces.append("(?:.*/)?" if piece.endswith("/") else ".*")
        elif piece.startswith("[") and len(piece) > 1:
            pieces.append(piece.replace("[!", "[^", 1))
        elif piece == "{" or (piece.endswith("(") and "|" in glob):
            closers.append("}" if piece == "{" else ")")
            pieces.append("(?:")
        elif closers and piece == closers[-1]:
            closers.pop()
            pieces.append(")")
        elif closers and piece in ",|":
            pieces.append("|")
        else:
            pieces.append({"*": "[^/]*", "?": "[^/]"}.get(piece) or re.escape(piece))
    return settings_regex("".join(pieces))
