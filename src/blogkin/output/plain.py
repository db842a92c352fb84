"""Text for people. Whatever users wrote stays on its line, and cannot steer the terminal."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, islice

from blogkin.output.result import Row

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLAIN_ASCII = b"\t\n" + bytes(range(0x20, 0x7F))
_WIDEST = {"text": 60, "title": 50, "words": 70, "writer_posts": 60, "friend_posts": 60}
_MEASURED_ROWS = 2_000


def harmless(text: str) -> str:
    """The text with control characters, bidi overrides and lone surrogates replaced by U+FFFD."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def harmless_bytes(page: str) -> bytes:
    """`harmless` in UTF-8. In a long text it is much quicker to search only the non-ASCII."""
    encoded = page.encode(errors="surrogatepass")
    rest = encoded.translate(None, _PLAIN_ASCII).decode(errors="surrogatepass")
    return harmless(page).encode() if _CONTROLS.search(rest) else encoded


def one_line(text: str) -> str:
    return " ".join(text.split())


def excerpt(text: str, size: int) -> str:
    """The start of a text on one line, cut between words where there are any."""
    start = one_line(text.lstrip()[: 4 * size + 4])
    if len(start) <= size:
        return start
    cut = start.rfind(" ", size // 2, size)
    return start[: cut if cut > 0 else size - 1].rstrip(" ,;:.") + "…"


def day(moment: datetime | None) -> str:
    return moment.date().isoformat() if moment else ""


def table_lines(columns: Mapping[str, type], rows: Iterable[Row]) -> Iterator[str]:
    """Aligned columns; those that are empty throughout a short table are left out."""
    names = list(columns)
    cells = ([_cell(value, name) for value, name in zip(row, names, strict=True)] for row in rows)
    first = list(islice(cells, _MEASURED_ROWS))
    if not first:
        return
    widths = [max(map(_width, column)) for column in zip(names, *first, strict=True)]
    shown = [
        place
        for place in range(len(names))
        if len(first) == _MEASURED_ROWS or any(row[place] for row in first)
    ]
    numeric = [kind in (int, float) for kind in columns.values()]
    for row in chain([names, ["-" * width for width in widths]], first, cells):
        padded = []
        for place in shown:
            gap = " " * (widths[place] - _width(row[place]))
            padded.append(gap + row[place] if numeric[place] else row[place] + gap)
        yield "  ".join(padded).rstrip()


def _cell(value: object, column: str) -> str:
    if isinstance(value, str):
        return harmless(excerpt(value, _WIDEST.get(column, len(value))))
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, datetime):
        return day(value)
    return "" if value is None else str(value)


def _number(value: float) -> str:
    """Three decimals, or two significant digits if that is more. No exponent down to 1e-6."""
    if value == 0 or not abs(value) < 0.01:
        return f"{value:.3f}"
    rounded = f"{value:.2g}"
    return f"{float(rounded):.7f}".rstrip("0") if abs(value) >= 1e-6 else rounded


def _width(text: str) -> int:
    """In terminal columns."""
    if text.isascii():
        return len(text)
    return sum(
        (unicodedata.category(each) not in ("Mn", "Cf"))
        + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )
