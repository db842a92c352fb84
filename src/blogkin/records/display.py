"""How records show at a prompt and in a notebook. Whatever users wrote stays text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T")
_CHARACTERS, _ITEMS, _ROWS = 60, 5, 30  # the most that are shown
_POST_COLUMNS = {"author": "writer", "id": "id", "date": "date", "title": "title", "url": "url"}


class Records(list[T]):
    """A list of records of one kind, which a notebook shows as a table."""

    def __repr__(self) -> str:
        more = [f"... {len(self) - _ROWS:,} more"] * (len(self) > _ROWS)
        return "[" + ",\n ".join([*map(repr, self[:_ROWS]), *more]) + "]"

    def _repr_html_(self) -> str:
        return html_table(self) or "<p>None.</p>"

    def to_frame(self) -> pl.DataFrame:
        """A row for each record. A post gives its author, id, date, title and url, not its text."""
        import polars as pl

        return pl.DataFrame([dict(_cells(each)) for each in self], infer_schema_length=None)


def short_repr(record: Any) -> str:
    """A dataclass's repr without its empty fields, and with long texts and tuples cut."""
    values = ((each.name, getattr(record, each.name)) for each in fields(record))
    shown = (f"{name}={_short(value)}" for name, value in values if value not in (None, ()))
    return f"{type(record).__name__}({', '.join(shown)})"


def why_html(why: Any) -> str:
    """The reasons behind a match."""
    verdict = f"a {why.strength} match, {why.score:.3g} by {why.method}"
    heading = f"<p><b>{_html(why.a)}</b> and <b>{_html(why.b)}</b>: {_html(verdict)}</p>"
    return heading + "".join(map(html_table, (why.topics, why.words, why.pairs)))


def html_table(records: Sequence[Any]) -> str:
    """The first records, without the columns that are empty in all of them."""
    if not records:
        return ""
    shown = records[:_ROWS]
    names = [
        each.name
        for each in fields(shown[0])
        if any(_html(getattr(row, each.name)) for row in shown)
    ]
    rows = [_row("td", (_html(getattr(each, name)) for name in names)) for each in shown]
    more = f"<p>and {len(records) - _ROWS:,} more</p>" * (len(records) > _ROWS)
    return f"<table>{_row('th', names)}{''.join(rows)}</table>{more}"


def _row(tag: str, cells: Iterable[str]) -> str:
    return (
        "<tr>"
        + "".join(f'<{tag} style="text-align:left">{each}</{tag}>' for each in cells)
        + "</tr>"
    )


def _html(value: Any) -> str:
    from html import escape

    if is_dataclass(value):
        return _post_html(value)
    if isinstance(value, tuple):
        return ", ".join(map(_html, value))
    if isinstance(value, float | datetime):
        return format(value, ".3f" if isinstance(value, float) else "%Y-%m-%d")
    # A notebook would typeset what stands between two dollar signs in one element.
    return "" if value is None else escape(str(value)).replace("$", "<span>$</span>")


def _post_html(post: Any) -> str:
    from html import escape

    heading = _html(_cut(post.title or post.text))
    if (post.url or "").lower().startswith(("http://", "https://")):
        heading = f'<a href="{escape(post.url)}" rel="noopener noreferrer">{heading}</a>'
    return f"{heading}<br><small>{_html(post.writer)} {_html(post.date)}</small>"


def _cells(record: Any) -> Iterator[tuple[str, object]]:
    for each in fields(record):
        value = getattr(record, each.name)
        if is_dataclass(value):
            yield from ((name, getattr(value, field)) for name, field in _POST_COLUMNS.items())
        elif value is not None or not each.name.endswith("post"):
            yield each.name, ", ".join(value) if isinstance(value, tuple) else value


def _cut(text: str) -> str:
    return text if len(text) <= _CHARACTERS else text[: _CHARACTERS - 1] + "…"


def _short(value: object) -> str:
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return f"<{len(value)} {type(value[0]).__name__}>"
    if isinstance(value, tuple) and len(value) > _ITEMS:
        return f"({', '.join(map(_short, value[:_ITEMS]))}, ...)"
    if isinstance(value, float | datetime):
        return format(value, ".3g" if isinstance(value, float) else "%Y-%m-%d")
    return repr(_cut(value) if isinstance(value, str) else value)
