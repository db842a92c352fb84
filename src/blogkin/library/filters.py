"""Turns --among and --exclude, which take names and files, into limits on the lists."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from blogkin.compute.sparse import Rows
from blogkin.errors import InputError, UnknownWriterError
from blogkin.friends.ranking import Limits
from blogkin.library.names import tidy
from blogkin.library.options import Names
from blogkin.library.view import View
from blogkin.text.corpus import Corpus

_PAIR_HEADERS = (("a", "b"), ("writer", "friend"), ("source", "target"), ("from", "to"))
_NAME_HEADERS = ("writer", "writers", "author", "authors", "name", "names", "friend", "blog")


@dataclass
class _Named:
    writers: list[int] = field(default_factory=list)
    pairs: list[tuple[str, str]] = field(default_factory=list)


def limits(view: View, askers: Corpus, among: Names, exclude: Names) -> Limits:
    allowed = known = None
    count = view.corpus.writer_count
    if among is not None:
        named = _read(view, among)
        if named.pairs:
            raise InputError(
                "--among takes names or an OPML file, not pairs. Give one name a line."
            )
        allowed = np.zeros(count, np.bool_)
        allowed[named.writers] = True
    if exclude is not None:
        named = _read(view, exclude)
        allowed = np.ones(count, np.bool_) if allowed is None else allowed
        allowed[named.writers] = False
        known = _known(named.pairs, askers, view) if named.pairs else None
    return Limits(allowed, known)


def _read(view: View, given: Names) -> _Named:
    named = _Named()
    for item in [given] if isinstance(given, str | os.PathLike) else given or ():
        # A writer's name goes before a file of that name.
        is_name = isinstance(item, str) and view.corpus.names.find(tidy(item)) >= 0
        if not is_name and (isinstance(item, os.PathLike) or os.path.isfile(item)):  # noqa: PTH113
            _read_file(view, Path(item), named)
            continue
        try:
            named.writers.append(view.number(str(item)))
        except UnknownWriterError as error:
            message = f"{item!r} is neither a file nor a writer. {error}"
            raise UnknownWriterError(message, error.choices) from None
    return named


def _read_file(view: View, path: Path, named: _Named) -> None:
    from blogkin.sources.files import decode, disk_file

    file, names = disk_file(path), view.corpus.names
    head = file.head(4096).replace(b"\0", b"").lower()
    if b"<opml" in head or b"<outline" in head:
        from blogkin.sources.feeds.lists import followed_addresses

        entries = sorted(followed_addresses(path))
        found = view.numbers_at(entries)
    else:
        binary = head.startswith((b"par1", b"pk")) and path.suffix in (".parquet", ".xlsx")
        is_table = binary or path.suffix.lower() in (".json", ".jsonl")
        cells = (
            _table_rows(path)
            if is_table
            else _text_rows(decode(file.read(), file.origin, None), view)
        )
        rows = _name_columns(list(cells), view)
        named.pairs += [(row[0], row[1]) for row in rows if len(row) > 1]
        if not (entries := [row[0] for row in rows if len(row) == 1]):
            return
        numbers = names.find_all(entries).tolist()
        unknown = [entry for entry, number in zip(entries, numbers, strict=True) if number < 0]
        found = [number for number in numbers if number >= 0] + view.numbers_near(unknown)
        if unknown and len(set(found)) < len(set(entries)):
            view.workspace.notify(
                f"{path}: some names are not in the library, such as {unknown[0]!r}."
            )
    if not found:
        view.workspace.notify(f"{path} names no writer of this library.")
    named.writers += found


def _table_rows(path: Path) -> Iterator[list[str]]:
    from blogkin.sources.table.whole import read_table

    table = read_table(path)
    yield table.columns
    yield from ([tidy(str(cell or "")) for cell in row] for row in table.iter_rows())


def _text_rows(text: str, view: View) -> Iterator[list[str]]:
    """A line that is a writer's name stays whole, even if it holds a comma."""
    import csv

    lines = [tidy(line) for line in text.splitlines() if line.strip()]
    whole = (view.corpus.names.find_all(lines) >= 0).tolist()
    others = "".join(line for line, known in zip(lines, whole, strict=True) if not known)
    separator = max("\t;,", key=others.count)
    for line, known in zip(lines, whole, strict=True):
        cells = [line] if known else next(csv.reader([line], delimiter=separator))
        yield [_unguarded(cell.strip()) for cell in cells]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _name_columns(rows: list[list[str]], view: View) -> list[list[str]]:
    """Each row's one name or two, by the header if there is one."""
    places, start = [0, 1], 0
    for number, row in enumerate(rows[:10]):
        header = [cell.lower() for cell in row]
        if all(view.corpus.names.find(cell) >= 0 for cell in row):
            break
        titles = (*_PAIR_HEADERS, *zip(_NAME_HEADERS))
        if wanted := next((each for each in titles if set(each) <= set(header)), None):
            places, start = [header.index(title) for title in wanted], number + 1
            break
    cells = ([row[at] for at in places if at < len(row) and row[at]] for row in rows[start:])
    return [row for row in cells if row and (len(row) == len(places) or not start)]


def _known(pairs: Iterable[tuple[str, str]], askers: Corpus, view: View) -> Rows:
    ones, others = zip(*pairs, strict=True)
    rows, columns = askers.names.find_all(ones + others), view.corpus.names.find_all(others + ones)
    both = np.flatnonzero((rows >= 0) & (columns >= 0))
    if not len(both):
        view.workspace.notify("None of the pairs to exclude names two known writers.")
    both = both[np.argsort(rows[both], kind="stable")]
    starts = np.searchsorted(rows[both], np.arange(askers.writer_count + 1))
    return Rows(starts, columns[both], np.ones(len(both), np.float32), view.corpus.writer_count)
