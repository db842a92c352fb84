"""JSON from outside, in which any value may have any type."""

import json
from typing import Any

from blogkin.errors import InputError
from blogkin.sources import limits

Record = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)


def load_json(text: str, origin: str, first_line: int = 1) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}: line {first_line + error.lineno - 1}, column {error.colno} is not valid "
            f"JSON ({error.msg}). The file is damaged or cut short: mend it or export it again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{origin}: from line {first_line}, nested deeper than the limit of "
            f"{limits.MAX_NESTING} levels, or holds a number of thousands of digits. Simplify it."
        ) from error


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """A list as it is, nothing as an empty list, and anything else as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def records(value: object) -> list[Record]:
    return [item for item in listed(value) if isinstance(item, dict)]


def text_of(value: object) -> str:
    """A string, number or truth value as text; anything else as no text."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None or isinstance(value, dict | list) else str(value)
