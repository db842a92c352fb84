"""One text from outside the library, read without Polars, whose import takes as long as a query."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from blogkin.sources import limits
from blogkin.sources.json_values import text_of
from blogkin.sources.markup.values import value_to_prose
from blogkin.sources.options import ReadOptions
from blogkin.store.post_store import StoredPost

TEXT_KEY = "\x1ftext"  # no writer has it, so a writer called "text" can still be matched
# Anything else may be front matter, markup, a table's header or a list of addresses.
_PLAIN_START = re.compile(r"\s*[^\W\d_][^\n:=\t|]* [^\n:=\t|]*(?:\n|$)")
_YEAR = re.compile(r"\d{4}")  # a file's name may give its date


class LoneText(NamedTuple):
    """A text with its writer's name and key. It serves as the store of its own corpus."""

    post: StoredPost
    name: str
    key: str

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        return dict.fromkeys(refs, self.post)


def lone_text(source: object, reading: ReadOptions) -> LoneText | None:
    """The source as one text, if it is a string or a .txt file of plain prose."""
    if isinstance(source, str):
        return _lone(source, "text", None, reading)
    [path, *more] = source if isinstance(source, list | tuple) and source else [source]
    if more or not isinstance(path, str | os.PathLike) or not os.path.isfile(path):  # noqa: PTH113
        return None
    text = _plain_file(Path(path), reading)
    return None if text is None else _lone(text, Path(path).name, Path(path).name, reading)


def _plain_file(path: Path, reading: ReadOptions) -> str | None:
    from blogkin.sources.table.columns import looks_like_header

    if path.suffix.lower() != ".txt" or _YEAR.search(path.name) or reading.encoding:
        return None
    try:
        if path.stat().st_size > limits.MAX_POST_BYTES:
            return None
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError):  # the full reader copes, or says what is wrong
        return None
    start = _PLAIN_START.match(text)
    return text if start and "\0" not in text and not looks_like_header(start[0]) else None


def _lone(text: str, name: str, post_id: str | None, reading: ReadOptions) -> LoneText:
    from blogkin.sources.identity import clean_name

    limits.check_size(len(text), limits.MAX_POST_BYTES, "The text", "Shorten it.")
    fields = dict.fromkeys(StoredPost._fields)
    prose = value_to_prose(text_of(text)).text.strip()
    post = StoredPost._make((fields | {"id": post_id, "text": prose}).values())
    writer = clean_name(reading.writer)
    return LoneText(post, writer or clean_name(name), writer or TEXT_KEY)
