"""What can be learned from JavaScript without running it."""

import json
import re

from blogkin.sources.documents.fields import UnknownVisibilityError, folded
from blogkin.sources.json_values import Record

STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`)"""

_STRING_OR_COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TOKEN = re.compile(rf"{STRING}|[\w$.-]+|\S", re.DOTALL)
_EXPORT = re.compile(r"""\s*(?:["']use strict["'];?\s*)?(?:export\s+default|module\.exports\s*=)""")


def without_comments(code: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", code)


def string_value(token: str) -> str | None:
    """The value of a string literal; None for any other expression."""
    token = token.strip()
    if not re.fullmatch(STRING, token, re.DOTALL) or (token[0] == "`" and "${" in token):
        return None
    return re.sub(r"\\(\W)", r"\1", token[1:-1])


def object_literal(code: str) -> Record | None:
    """The folded fields of an object, exported or bare, or None if it needs running."""
    code = without_comments(code)
    start = export.end() if (export := _EXPORT.match(code)) else 0
    tokens = _TOKEN.findall(code[start:].strip().removesuffix(";"))
    pieces = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if (text := string_value(token)) is not None:
            pieces.append(json.dumps(text))
        elif following == ":":
            pieces.append(json.dumps(token))
        elif token != "," or following not in ("}", "]"):
            pieces.append(token)
    try:
        value = json.loads(" ".join(pieces))
    except (ValueError, RecursionError):
        return None
    return folded(value) if isinstance(value, dict) else None


def call_arguments(code: str, function: str) -> list[list[str]]:
    """The source of each argument, for each call of a function whose name fits a pattern."""
    return [split_list(code, call.end()) for call in re.finditer(rf"\b(?:{function})\s*\(", code)]


def split_list(code: str, start: int) -> list[str]:
    """The comma-separated expressions from `start` to the bracket that closes them."""
    items, depth = [], 0
    for token in _TOKEN.finditer(code, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] == ","):
            items.append(code[start : token.start()].strip())
            start = token.end()
        if depth < 0:
            break
    return list(filter(None, items))


def property_source(code: str, name: str) -> str | None:
    """The source of the first value given to a property of this name."""
    found = re.search(rf"""(?<![\w.])["']?{name}["']?\s*:""", code)
    return next(iter(split_list(code, found.end())), None) if found else None


def known_string(source: str, what: str) -> str:
    """The value of a string literal on which it depends whether pages are published."""
    value = string_value(source)
    if value is None:
        raise UnknownVisibilityError(f"{what} is computed by JavaScript")
    return value
