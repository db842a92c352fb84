"""Resolves `among` and `exclude`, which take names and files, to writers' numbers."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.errors import InputError, UnknownWriterError, UsageError
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.ranking import Limits
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import Names, WriterFilters
from blogkin.library.names import tidy
from blogkin.library.view import View
from blogkin.text.corpus import Corpus
from blogkin.validation import PathName


@dataclass
class _Resolved:
    writers: list[int] = field(default_factory=list)
    pairs: list[tuple[str, ...]] = field(default_factory=list)


def resolve_filters(view: View, queries: Corpus, among: Names, exclude: Names) -> Limits:
    """Who may be listed, and for each writer of `queries` those whom they know already."""
    if among is None and exclude is None:
        return Limits()
    wanted, unwanted = _read(view, queries, among), _read(view, queries, exclude)
    if wanted.pairs:
        raise InputError("`among=` takes names or an OPML file, not pairs. Give one name a line.")
    allowed = np.full(view.corpus.writer_count, among is None)
    allowed[wanted.writers] = True
    allowed[unwanted.writers] = False
    return Limits(allowed, _known_pairs(unwanted.pairs, queries, view) if unwanted.pairs else None)


def reader_numbers(view: View, writer: str | None, like: Names) -> Array:
    """The number of `writer`, or those of the writers whom `like` names, in ascending order."""
    if (writer is None) == (like is None):
        raise UsageError("Name one writer, or give `like=`, but not both.")
    if writer is not None:
        return np.array([view.number(writer)])
    liked = _read(view, view.corpus, like)
    # An earlier list of friends is read as pairs, of which the second is the one recommended.
    friends = _numbers(view.corpus, [friend for _, friend in liked.pairs])
    numbers = np.union1d(np.array(liked.writers, np.int64), friends[friends >= 0])
    if not len(numbers):
        raise InputError(
            "`like=` names no writer of this library. Add them first, with `blogkin add`."
        )
    return numbers


def without_circle(scorer: Scorer, limits: Limits, liked: Array, filters: WriterFilters) -> Limits:
    """The limits, less the liked writers and all who could not be a friend of one of them."""
    rules = Exclusions.of(
        scorer, scorer.members, limits.known, include_coauthors=filters.include_coauthors
    )
    allowed = np.ones(rules.writer_count, np.bool_)
    allowed[rules.excluded(liked).columns] = False
    return Limits(allowed if limits.allowed is None else allowed & limits.allowed)


def _read(view: View, queries: Corpus, items: Names) -> _Resolved:
    named = _Resolved()
    if items is None:
        return named
    for item in [items] if isinstance(items, str | os.PathLike) else items:
        if _is_file(view, item):
            _read_file(view, queries, Path(item), named)
            continue
        try:
            named.writers.append(view.number(str(item)))
        except UnknownWriterError as error:
            message = f"{item!r} is not a file. {error}"
            raise UnknownWriterError(message, error.choices) from None
    return named


def _is_file(view: View, item: PathName) -> bool:
    """A writer's name goes before a file of that name."""
    if isinstance(item, os.PathLike):
        return True
    return view.corpus.names.find(tidy(str(item))) < 0 and os.path.isfile(str(item))  # noqa: PTH113


def _read_file(view: View, queries: Corpus, path: Path, named: _Resolved) -> None:
    from blogkin.library.name_lists import is_opml, read_entries
    from blogkin.sources.feeds.lists import followed_addresses
    from blogkin.sources.files import disk_file

    def are_writers(names: Sequence[str]) -> list[bool]:
        return list((_numbers(view.corpus, names) >= 0) | (queries.names.find_all(names) >= 0))

    file, pairs = disk_file(path), []
    if is_opml(file):
        writers = view.numbers_at(followed_addresses(path))
    else:
        entries = read_entries(file, are_writers)
        pairs = [entry for entry in entries if len(entry) == 2]
        writers = _writers(view, [entry[0] for entry in entries if len(entry) == 1], path)
    paired = sorted({name for pair in pairs for name in pair})
    if unknown := [
        name for name, known in zip(paired, are_writers(paired), strict=True) if not known
    ]:
        _mention_unknown(view, path, unknown[0])
    if not (writers or pairs):
        view.workspace.notify(f"{path} names no writer of this library.")
    named.writers += writers
    named.pairs += pairs


def _writers(view: View, names: list[str], path: Path) -> list[int]:
    numbers = view.corpus.names.find_all(names).tolist()
    inexact = {name for name, number in zip(names, numbers, strict=True) if number < 0}
    near = view.numbers_near(inexact)
    found = [number for number in numbers if number >= 0] + near
    if found and len(near) < len(inexact):
        folded = {view.corpus.names[number].casefold() for number in near}
        example = min(inexact, key=lambda name: (name.casefold() in folded, "." in name, name))
        _mention_unknown(view, path, example)
    return found


def _mention_unknown(view: View, path: Path, example: str) -> None:
    view.workspace.notify(f"{path}: some names are not in the library, such as {example!r}.")


def _numbers(corpus: Corpus, names: Sequence[str]) -> Array:
    """Each name's writer, or -1. Another letter case will do, if it fits only one."""
    numbers = corpus.names.find_all(names)
    if (numbers < 0).any():
        folded = [name.casefold() for name in corpus.names.to_list()]
        uses = Counter(folded)
        loose = {name: number for number, name in enumerate(folded) if uses[name] == 1}
        for place in np.flatnonzero(numbers < 0).tolist():
            numbers[place] = loose.get(names[place].casefold(), -1)
    return numbers


def _known_pairs(pairs: list[tuple[str, ...]], queries: Corpus, view: View) -> CSR:
    """A queries × writers matrix with a cell for each pair, either way round."""
    ones, others = zip(*pairs, strict=True)
    rows, columns = _numbers(queries, ones + others), _numbers(view.corpus, others + ones)
    both = np.flatnonzero((rows >= 0) & (columns >= 0))
    if not len(both):
        view.workspace.notify(
            "None of the pairs to exclude joins a writer who is asked about to another."
        )
    both = both[np.argsort(rows[both], kind="stable")]
    starts = np.searchsorted(rows[both], np.arange(queries.writer_count + 1))
    return CSR(starts, columns[both], np.ones(len(both), np.float32), view.corpus.writer_count)
