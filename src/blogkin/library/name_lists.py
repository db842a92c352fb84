"""Reads the files behind `among` and `exclude`: names or pairs, typed, saved or exported."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from blogkin.errors import InputError
from blogkin.library.names import tidy
from blogkin.library.person_names import SPLIT_NAMES
from blogkin.sources.decoding import decode
from blogkin.sources.files import File
from blogkin.sources.given_table import GivenTable
from blogkin.sources.table.columns import fold

Entry = tuple[str, ...]  # a name, or a pair of names
AreWriters = Callable[[Sequence[str]], list[bool]]

_TEXT_TITLES = ("id", "paper", "paperid", "submission", "submissionid", "#", "text", "author")
_REVIEWER_TITLES = ("reviewer", "reviewers", "reviewername", "membername", "pcmember", "conflicts")
_HEADERS: tuple[Entry, ...] = (
    *(("a", "b"), ("writer", "friend"), ("source", "target"), ("from", "to")),
    *product(_TEXT_TITLES, _REVIEWER_TITLES),
    *product(("paper", "paperid", "submission", "submissionid"), ["name"]),
    ("reviewer",),
    *zip(("writer", "writers", "author", "authors", "name", "names", "friend", "friends", "blog")),
)
_HEADER_ROWS = 10
_SIGNATURES = (b"PAR1", b"PK\3\4", b"\x1f\x8b")
_JSON_START = re.compile(r"\s*(?:\[\s*)?\{\s*\"")
_OPML_START = re.compile(r"(?is)[\s\ufeff]*(?:<[?!].*)?<(?:opml|outline)\b")
_SEPARATORS = "\t;,|"


def is_opml(file: File) -> bool:
    return bool(_OPML_START.match(file.head(4096).replace(b"\0", b"").decode(errors="ignore")))


def read_entries(
    file: File, are_writers: AreWriters, are_exact: AreWriters | None = None
) -> list[Entry]:
    """A file's names and pairs.

    `are_writers` tells cells that name writers from headers and other cells. `are_exact`, if
    stricter, tells a line that is one name from a line of several cells.
    """
    data = file.read()
    text = None if data.startswith(_SIGNATURES) else decode(data, file.origin, None)
    if text is None or _JSON_START.match(text):
        return _entries(_table_rows(file), are_writers)
    try:
        return _entries(_text_rows(text, are_exact or are_writers), are_writers)
    except csv.Error as error:
        raise InputError(
            f"{file.origin}: not a list of names ({error}). Check its quotation marks."
        ) from error


def given_entries(table: GivenTable, are_writers: AreWriters) -> list[Entry]:
    """The same for a frame, or for pairs given in Python."""
    rows = [list(map(tidy, row)) for row in table.rows]
    if table.header is None:
        return _under_header(rows, [0, 1])
    header, *rows = _with_whole_names([list(table.header), *rows])
    places = _header_places(header)
    return _under_header(rows, places) if places else _without_header(rows, are_writers)


def _with_whole_names(rows: list[list[str]]) -> list[list[str]]:
    """Under a header with first and last names, as conference systems export, "name" has both."""
    titles = list(map(fold, rows[0])) if rows else []
    split = next((each for each in SPLIT_NAMES if set(each) <= set(titles)), None)
    if split is None:
        return rows
    places = list(map(titles.index, split))
    names = (" ".join(row[at] for at in places if at < len(row)).strip() for row in rows[1:])
    return [[name, *row] for name, row in zip(["name", *names], rows, strict=True)]


def _header_places(row: Sequence[str]) -> list[int]:
    titles = list(map(fold, row))
    header = next((each for each in _HEADERS if set(each) <= set(titles)), ())
    return [titles.index(title) for title in header]


def _table_rows(file: File) -> list[list[str]]:
    from blogkin.sources.table.whole import read_table

    table = read_table(file.origin)
    return [[tidy(str(cell or "")) for cell in row] for row in (table.columns, *table.iter_rows())]


def _text_rows(text: str, are_writers: AreWriters) -> list[list[str]]:
    """A line that is a writer's name stays whole, even if it holds a comma or starts with #."""
    lines = [line.strip(" ") for line in text.split("\n") if line.strip()]
    whole = are_writers([tidy(line) for line in lines])
    others = "".join(line for line, known in zip(lines, whole, strict=True) if not known)
    separator = max(_SEPARATORS, key=others.count)
    quoted = (
        '"{}"'.format(tidy(line).replace('"', '""')) if known else line
        for line, known in zip(lines, whole, strict=True)
    )
    rows = csv.reader(
        map("{}\n".format, quoted), delimiter=separator, skipinitialspace=True, strict=True
    )
    return [[_unguarded(tidy(cell)) for cell in row] for row in rows]


def _unguarded(cell: str) -> str:
    """Without the apostrophe that guards a CSV cell from a spreadsheet."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _entries(rows: list[list[str]], are_writers: AreWriters) -> list[Entry]:
    rows = _with_whole_names(rows)
    for number, row in enumerate(rows[:_HEADER_ROWS]):
        if any(row) and all(are_writers([cell for cell in row if cell])):
            break
        if places := _header_places(row):
            body, width = rows[number + 1 :], len(row)
            # As in "7,Ada,Bo" under "id,reviewer": the last column goes on.
            if places[1:] == [width - 1] and "reviewer" in fold(row[-1]):
                body += [[*each[: width - 1], more] for each in body for more in each[width:]]
            return _under_header(body, places)
    return _without_header(rows, are_writers)


def _under_header(rows: Iterable[list[str]], places: list[int]) -> list[Entry]:
    entries = (tuple(row[at] for at in places if at < len(row) and row[at]) for row in rows)
    return [entry for entry in entries if len(entry) == len(places)]


def _without_header(rows: list[list[str]], are_writers: AreWriters) -> list[Entry]:
    """Rows are pairs if two columns hold writers; with one, or with more, each cell is a name."""
    cells = [(at, cell) for row in rows for at, cell in enumerate(row) if cell]
    known = are_writers([cell for _, cell in cells])
    places = sorted({at for (at, _), is_known in zip(cells, known, strict=True) if is_known})
    if len(places) == 2:
        return _under_header(rows, places)
    return [(cell,) for at, cell in cells if at in (places or [0])]
