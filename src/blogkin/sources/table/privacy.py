"""Which rows of a table are public, by its status, visibility and draft columns."""

from collections.abc import Sequence

import polars as pl

from blogkin.sources.flag_words import NO, PUBLIC, YES
from blogkin.sources.table.columns import Columns, fold

_NOT_PUBLIC = ("draft", "private", "deleted", "trash", "trashed", "hidden", "unpublished")
_STATUS = {"status", "poststatus", "visibility", "audience", "privacy"}
_PUBLIC_FLAGS = {"ispublished", "ispublic", "public"}
_PRIVATE_FLAGS = {
    prefix + flag
    for prefix in ("", "is")
    for flag in ("draft", "private", "deleted", "trashed", "hidden", "unlisted")
} | {"deletedat", "trashedat"}
_NOT_POSTS = ("page", "revision", "attachment", "nav_menu_item")
_ALL = _STATUS | _PUBLIC_FLAGS | _PRIVATE_FLAGS | {"published", "postpassword", "posttype"}


def privacy_columns(names: Sequence[str], columns: Columns) -> tuple[str, ...]:
    content = [name for role, name in columns.items() if role != "date"]
    return tuple(name for name in names if fold(name) in _ALL and name not in content)


def is_post_type(name: str) -> bool:
    """Whether the column tells posts from other items, and not public posts from hidden ones."""
    return fold(name) == "posttype"


def is_public(name: str, cells: pl.Series) -> pl.Series:
    """Whether each cell of one such column, as text, allows its row."""
    kind, value = fold(name), cells.str.strip_chars().fill_null("")
    if kind == "postpassword":
        return value == ""
    value = value.str.normalize("NFKC").str.to_lowercase().str.strip_chars_end(".")
    if kind in _STATUS | _PUBLIC_FLAGS:
        return value.is_in(PUBLIC if kind in _STATUS else YES)
    if kind in _PRIVATE_FLAGS:
        return value.is_in([*NO, "", "null", "none", "nan", "nat", "na", "\\n"])
    if kind == "published":
        # It holds either flags or dates. Among flags, a blank is no yes.
        return value.is_in(YES) if value.is_in([*YES, *NO]).any() else ~value.is_in(_NOT_PUBLIC)
    return ~value.is_in(_NOT_POSTS)
