"""Values in front matter and settings, where any field may have any type."""

from blogkin.sources.flag_words import NO
from blogkin.sources.json_values import Record, listed, record, text_of
from blogkin.sources.table.columns import fold

_EMPTY = ("", "null", "~")


class UnknownVisibilityError(Exception):
    """Something may hide a page, and blogkin cannot evaluate it. The message says what."""


def folded(value: object) -> Record:
    """A mapping by keys without case or punctuation, with YAML's `<<` merges applied.

    Only the top level is folded, because YAML aliases can make a small file a huge tree.
    """
    fields: Record = {}
    waiting, seen = [value], set()
    while waiting:
        mapping = waiting.pop()
        if isinstance(mapping, dict) and id(mapping) not in seen:
            seen.add(id(mapping))
            own = {fold(str(key)): item for key, item in mapping.items()}
            waiting += reversed(listed(own.pop("<<", None)))
            fields = own | fields
    return fields


def overlaid(*layers: Record) -> Record:
    """The fields of all layers. Later ones win, and mappings are merged one level down."""
    fields: Record = {}
    for layer in layers:
        for key, value in layer.items():
            below = record(fields.get(key))
            fields[key] = below | value if isinstance(value, dict) else value
    return fields


def first_text(fields: Record, *keys: str) -> str:
    """The first of these fields that holds text, or ""."""
    values = (text_of(fields.get(key)).strip() for key in keys)
    return next((value for value in values if value not in _EMPTY), "")


def texts(value: object) -> list[str]:
    """One text, or a list of them, as a list."""
    return [text for item in listed(value) if (text := text_of(item).strip()) not in _EMPTY]


def is_off(value: object) -> bool:
    """Whether a field says no. An absent or empty one does not."""
    return text_of(value).strip().lower() in NO


def is_on(value: object) -> bool:
    """Whether a field says anything other than no."""
    if isinstance(value, dict | list):
        return bool(value)
    return text_of(value).strip().lower() not in (*NO, *_EMPTY)
