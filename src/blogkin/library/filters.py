"""Resolves `among` and `exclude`, which take names and files, to writers' numbers."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from blogkin.compute.rowops import concat_per_row
from blogkin.compute.sparse import CSR, Array
from blogkin.errors import InputError, UnknownWriterError, UsageError
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.matrix import incidence
from blogkin.friends.ranking import ResolvedFilters
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import Names, WriterFilters
from blogkin.library.authorship import authors_and_partners, writers_by_name
from blogkin.library.external import External
from blogkin.library.names import fold, tidy
from blogkin.library.person_names import NameIndex, names_in
from blogkin.library.view import View
from blogkin.sources.given_table import GivenTable
from blogkin.text.corpus import Corpus
from blogkin.validation import PathName
from blogkin.wording import some_names


@dataclass
class _Resolved:
    writers: list[int] = field(default_factory=list)
    pairs: list[tuple[str, ...]] = field(default_factory=list)


def resolve_filters(
    view: View, queries: Corpus, among: Names, exclude: Names, bylines: Sequence[Sequence[str]] = ()
) -> ResolvedFilters:
    """Who may be listed, and for each writer of `queries` those whom they know already."""
    if among is None and exclude is None:
        return ResolvedFilters()
    names = _Names(view, queries, bylines)
    wanted, unwanted = names.read(among), names.read(exclude)
    if wanted.pairs:
        raise InputError("`among=` takes names or an OPML file, not pairs. Give one name a line.")
    allowed = np.full(view.corpus.writer_count, among is None)
    allowed[wanted.writers] = True
    allowed[unwanted.writers] = False
    return ResolvedFilters(allowed, names.known(unwanted.pairs))


def limits_for(
    view: View, external: External, filters: WriterFilters, conflicts: Names
) -> ResolvedFilters:
    """`resolve_filters` for outside queries, less each row's own authors and `conflicts`."""
    queries, bylines = external.workspace.corpus, external.bylines
    limits = resolve_filters(view, queries, filters.among, filters.exclude, bylines or ())
    if bylines is None:
        return limits

    names = _Names(view, queries, bylines)
    declared = names.read(conflicts)
    if declared.writers:
        raise InputError(
            "`conflicts=` takes pairs of a text's id or author and a reviewer. "
            "Start it with the header row id,reviewer."
        )
    known = authors_and_partners(
        queries, bylines, view.corpus, coauthors=not filters.include_coauthors
    )
    for more in (limits.known, names.known(declared.pairs)):
        known = known if more is None else concat_per_row(known, more)
    return ResolvedFilters(limits.allowed, known)


def reader_numbers(view: View, writer: str | None, like: Names) -> Array:
    """The number of `writer`, or those of the writers whom `like` names, in ascending order."""
    if (writer is None) == (like is None):
        raise UsageError("Name one writer, or give `like=`, but not both.")
    if writer is not None:
        return np.array([view.number(writer)])
    numbers = np.sort(named_writers(view, like))
    if not len(numbers):
        raise InputError(
            "`like=` names no writer of this library. Add them first, with `blogkin add`."
        )
    return numbers


def named_writers(view: View, names: Names) -> Array:
    """The numbers of the named writers, once each and in the given order."""
    named = _Names(view, view.corpus).read(names)
    # An earlier list of friends is read as pairs, of which the second is the one recommended.
    friends = _numbers(view.corpus, [friend for _, friend in named.pairs])
    return np.array(list(dict.fromkeys(named.writers + friends[friends >= 0].tolist())), np.int64)


def without_liked(
    scorer: Scorer, limits: ResolvedFilters, liked: Array, filters: WriterFilters
) -> ResolvedFilters:
    """For `like=`: the limits, also excluding the liked writers and whoever is excluded for one."""
    rules = Exclusions.of(
        scorer,
        scorer.members,
        limits.known,
        include_coauthors=filters.include_coauthors,
        strangers=filters.strangers,
    )
    allowed = np.ones(rules.writer_count, np.bool_)
    allowed[rules.excluded(liked).columns] = False
    return ResolvedFilters(allowed if limits.allowed is None else allowed & limits.allowed)


class _Names:
    """Reads the names and pairs of an option.

    `bylines` are the authors of query writers that are rows. The names in pairs then match as
    loosely as authors do, since a conflict that is missed gives someone a text they must not have.
    """

    def __init__(self, view: View, queries: Corpus, bylines: Sequence[Sequence[str]] = ()) -> None:
        self._view, self._queries = view, queries
        self._authors = NameIndex(
            (name, query)
            for query, authors in enumerate(bylines)
            for author in authors
            for name in names_in(author)
        )
        self._ids: dict[str, set[int]] = defaultdict(set)
        for query, name in enumerate(queries.names.to_list() if bylines else ()):
            self._ids[_bare_id(name)].add(query)
        self._reviewers = writers_by_name(view.corpus) if bylines else NameIndex(())

    def read(self, items: Names) -> _Resolved:
        named = _Resolved()
        for item in [items] if isinstance(items, str | os.PathLike) else items or ():
            if isinstance(item, GivenTable) or _is_file(self._view, item):
                self._read_table(item if isinstance(item, GivenTable) else Path(item), named)
                continue
            try:
                named.writers.append(self._view.number(str(item)))
            except UnknownWriterError as error:
                message = f"{item!r} is not a file. {error}"
                raise UnknownWriterError(message, error.choices) from None
        return named

    def known(self, pairs: list[tuple[str, ...]]) -> CSR | None:
        """A queries × writers matrix with a cell for each pair, either way round."""
        if not pairs:
            return None
        corpus, (ones, others) = self._view.corpus, zip(*pairs, strict=True)
        rows, columns = _numbers(self._queries, ones + others), _numbers(corpus, others + ones)
        listed: list[set[int]] = [set() for _ in range(self._queries.writer_count)]
        named = zip(ones + others, others + ones, rows.tolist(), columns.tolist(), strict=True)
        for one, other, row, column in named:
            for query in self._rows(one) | {row} - {-1}:
                listed[query] |= {column, *self._reviewers.find(other)} - {-1}
        if not any(listed):
            self._view.workspace.notify(
                "None of the pairs to exclude joins a writer who is asked about to another."
            )
        return incidence(listed, corpus.writer_count)

    def _rows(self, name: str) -> set[int]:
        """The rows with this id or author."""
        return self._ids.get(_bare_id(name), set()) | self._authors.find(name)

    def _are_exact(self, names: Sequence[str]) -> list[bool]:
        found = (_numbers(self._view.corpus, names) >= 0) | (_numbers(self._queries, names) >= 0)
        return list(found)

    def _are_writers(self, names: Sequence[str]) -> list[bool]:
        return [
            bool(each or self._rows(name) or self._reviewers.find(name))
            for name, each in zip(names, self._are_exact(names), strict=True)
        ]

    def _read_table(self, source: Path | GivenTable, named: _Resolved) -> None:
        from blogkin.library.name_lists import given_entries, is_opml, read_entries
        from blogkin.sources.feeds.lists import followed_addresses
        from blogkin.sources.files import disk_file

        view, writers, entries = self._view, [], []
        if isinstance(source, GivenTable):
            entries = given_entries(source, self._are_writers)
        elif is_opml(file := disk_file(source)):
            writers = view.numbers_at(followed_addresses(source))
        else:
            entries = read_entries(file, self._are_writers, self._are_exact)
        pairs = [entry for entry in entries if len(entry) == 2]
        writers += _writers(view, [entry[0] for entry in entries if len(entry) == 1], source)
        paired = sorted({name for pair in pairs for name in pair})
        known = self._are_writers(paired)
        if unknown := [name for name, is_known in zip(paired, known, strict=True) if not is_known]:
            view.workspace.notify(
                f"{source}: some names are not in the library, such as {some_names(unknown)}."
            )
        if not (writers or pairs):
            view.workspace.notify(f"{source} names no writer of this library.")
        named.writers += writers
        named.pairs += pairs


def _bare_id(name: str) -> str:
    """An id in a form under which "007", "#7", "7.0" and a second row with that id are equal."""
    return re.sub(r"^#? ?0*(?=\d)|(?<=\d)\.0$| #\d+$", "", fold(name))


def _is_file(view: View, item: PathName) -> bool:
    """A writer's name goes before a file of that name."""
    if isinstance(item, os.PathLike):
        return True
    return view.corpus.names.find(tidy(str(item))) < 0 and os.path.isfile(str(item))  # noqa: PTH113


def _writers(view: View, names: list[str], source: object) -> list[int]:
    numbers = view.corpus.names.find_all(names).tolist()
    inexact = {name for name, number in zip(names, numbers, strict=True) if number < 0}
    near = view.numbers_near(inexact)
    found = [number for number in numbers if number >= 0] + near
    if found and len(near) < len(inexact):
        folded = {fold(view.corpus.names[number]) for number in near}
        example = min(inexact, key=lambda name: (fold(name) in folded, "." in name, name))
        _mention_unknown(view, source, example)
    return found


def _mention_unknown(view: View, source: object, example: str) -> None:
    view.workspace.notify(f"{source}: some names are not in the library, such as {example!r}.")


def _numbers(corpus: Corpus, names: Sequence[str]) -> Array:
    """Each name's writer, or -1. Other capitals or accents will do, if it fits only one."""
    numbers = corpus.names.find_all(names)
    if (numbers < 0).any():
        folded = [fold(name) for name in corpus.names.to_list()]
        uses = Counter(folded)
        loose = {name: number for number, name in enumerate(folded) if uses[name] == 1}
        for place in np.flatnonzero(numbers < 0).tolist():
            numbers[place] = loose.get(fold(names[place]), -1)
    return numbers
