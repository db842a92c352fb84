"""An argument that may be a writer, a text, a source, or - for standard input."""

import os
import re
import sys
from typing import TYPE_CHECKING

from blogkin.errors import InputError, UnknownWriterError

if TYPE_CHECKING:
    from blogkin.library.facade import Library

_ADDRESS = re.compile(r"\w+://\S+")
_FILE_ENDING = re.compile(r"(?i)\.(?:txt|md|html?|[ct]sv|xlsx|jsonl?|xml|opml|zip|gz|parquet)$")
_PATH = re.compile(r"[^\s/]*/\S*|[\w.-]+\.[A-Za-z]\w*")


def text_or_source(argument: str) -> str | list[str]:
    """What the facade's `match` takes: a text as it is, or a source in a list."""
    if argument == "-":
        return _standard_input()
    return [argument] if _is_source(argument) else argument


def names_a_writer(library: "Library", argument: str, *, most_words: int) -> bool:
    """Whether it is a writer's name. So few words that are no source must be one."""
    if argument == "-":
        return False
    try:
        library.writer(argument)
    except UnknownWriterError:
        is_short = len(argument.split()) <= most_words and (argument.isascii() or len(argument) < 8)
        if is_short and not _is_source(argument):
            raise
        return False
    return True


def _is_source(argument: str) -> bool:
    """What looks like a path counts as one, so that a misspelt file is not matched as text."""
    looks_so = (
        _ADDRESS.fullmatch(argument) or _FILE_ENDING.search(argument) or _PATH.fullmatch(argument)
    )
    return bool(looks_so) or os.path.lexists(argument)


def _standard_input() -> str:
    from blogkin.sources import limits
    from blogkin.sources.decoding import decode

    data = sys.stdin.buffer.read(limits.MAX_POST_BYTES + 1)
    if not data.strip():
        raise InputError("Standard input is empty. Pipe a text into it, or name a file.")
    limits.check_size(len(data), limits.MAX_POST_BYTES, "Standard input", "Shorten it.")
    return decode(data, "Standard input", None)
