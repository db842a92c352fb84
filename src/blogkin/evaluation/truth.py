"""Reads the ground truth for friend lists and profiles: labels, pairs and judges' verdicts.

Any table format will do. Names are matched to the library's as typed, else whatever their case.
Rows that name unknown writers are left out, with a note to `notify`.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import polars as pl

from blogkin.errors import InputError
from blogkin.sources.given_table import GivenTable
from blogkin.sources.identity import clean_name
from blogkin.sources.table.columns import COMMON_NAMES, find_column, header_names
from blogkin.sources.table.whole import read_table
from blogkin.validation import PathName

Notify = Callable[[str], None]
Table = PathName | GivenTable

_WRITER = ("writer", *COMMON_NAMES["author"])
_LABEL_COLUMNS = {"writer": _WRITER, "label": ("label", "labels", "class", *COMMON_NAMES["topic"])}
_PAIR_COLUMNS = {"a": ("a", "source", *_WRITER), "b": ("b", "target", "friend")}
_SHEET_COLUMNS = {"writer": _WRITER, "friend": ("friend",), "verdict": ("verdict",)}
_YES = ("yes", "y", "1", "true", "t", "ja", "wahr", "oui", "vrai", "sí", "si", "✓", "✔")
_NO = ("no", "n", "0", "false", "f", "nein", "falsch", "non", "faux", "-")
_TICK = "x"
_NAMES_SHOWN = 3


def read_labels(
    path: Table, writers: Iterable[str], notify: Notify = warnings.warn
) -> dict[str, frozenset[str]]:
    """Each labelled writer's labels, from the columns `writer` (or `author`) and `label`.

    Several labels are split by `;`, or come in several rows. Their case does not count.
    A writer whose label is blank is unlabelled.
    """
    known = set(writers)
    label = pl.col("label")
    table = (
        _read_columns(path, _LABEL_COLUMNS, known)
        .with_columns(label.str.split(";"))
        .explode("label")
        .with_columns(label.str.strip_chars())
        .filter(label != "")
    )
    if table.is_empty():
        raise InputError(f"{path}: every label is blank. Fill in the label column.")
    table = _of_known_writers(table, ["writer"], known, path, notify)
    table = table.with_columns(label.min().over(label.str.to_lowercase()))
    if table["label"].n_unique() == 1:
        raise InputError(
            f"{path}: all of the library's writers in it have the one label {table['label'][0]!r}, "
            "so every guess would be right. Label writers of at least two classes."
        )
    if not table.unique()["label"].is_duplicated().any():
        notify(f"{path}: no two writers share a label, so no guess can be right.")
    grouped = table.group_by("writer").agg(label).sort("writer")
    return {writer: frozenset(labels) for writer, labels in grouped.iter_rows()}


def read_pairs(path: Table, writers: Iterable[str], notify: Notify = warnings.warn) -> pl.DataFrame:
    """The distinct pairs in the columns `a` and `b`, both ways round, as `writer, friend`."""
    known = set(writers)
    table = _read_columns(path, _PAIR_COLUMNS, known)
    table = _of_known_writers(table, ["a", "b"], known, path, notify).filter(
        pl.col("a") != pl.col("b")
    )
    if table.is_empty():
        raise InputError(f"{path}: only pairs writers with themselves. Name two writers in a row.")
    ways = [table.select(writer=one, friend=other) for one, other in ("ab", "ba")]
    return pl.concat(ways).unique().sort("writer", "friend")


def read_judgements(
    paths: Sequence[Table], writers: Iterable[str], notify: Notify = warnings.warn
) -> list[pl.DataFrame]:
    """Each judge's `writer, friend, verdict`, from one filled sheet a judge.

    A verdict is yes, y, 1, true or x, or else no, n, 0 or false. On a sheet without any no, the
    judge has ticked the friends, and a blank is a no. On any other, a blank is not judged.
    """
    known = set(writers)
    distinct = {
        id(each) if isinstance(each, GivenTable) else Path(each).resolve(): each for each in paths
    }
    if not distinct:
        raise InputError("No judging sheet was given. Name one filled sheet for each judge.")
    return [_read_sheet(path, known, notify) for path in distinct.values()]


def _read_sheet(path: Table, known: set[str], notify: Notify) -> pl.DataFrame:
    if not isinstance(path, GivenTable) and Path(path).is_dir():
        raise InputError(f"{path}: is a folder. Name each judge's sheet by itself.")
    table = _read_columns(path, _SHEET_COLUMNS, known)
    table = _of_known_writers(table, ["writer", "friend"], known, path, notify)
    table = table.with_columns(_verdicts(table, path))
    blanks = table["verdict"].null_count()
    if blanks == len(table):
        raise InputError(f"{path}: has no verdicts yet. Put yes or no in the verdict column.")
    if blanks and table["verdict"].all():
        notify(f"{path}: no verdict is a no, so blanks ({blanks:,}) count as no.")
        table = table.with_columns(pl.col("verdict").fill_null(False))
    elif blanks:
        notify(f"{path}: pairs without a verdict ({blanks:,}) are left out as not judged.")
    table = table.drop_nulls().unique().sort("writer", "friend")
    if len(conflicting := table.filter(pl.struct("writer", "friend").is_duplicated())):
        raise InputError(
            f"{_place(path, conflicting)} has both yes and no. Keep one; each judge needs a file."
        )
    return table


def _verdicts(table: pl.DataFrame, path: Table) -> pl.Series:
    # A spreadsheet may have formatted 1 as 1.0 or 1,00.
    typed = table["verdict"].str.to_lowercase().str.replace(r"[.,]0*$", "")
    meanings = dict.fromkeys((*_YES, _TICK), True) | dict.fromkeys(_NO, False)
    if len(invalid := table.filter(typed.is_not_null() & ~typed.is_in(list(meanings)))):
        raise InputError(
            f"{_place(path, invalid)} has the verdict {invalid['verdict'][0][:40]!r}. "
            "Put yes or no, or leave it blank."
        )
    if (typed == _TICK).any() and typed.is_in(_YES).any():
        raise InputError(
            f"{_place(path, table.filter(typed == _TICK))} has an x, which could be a tick or a "
            "cross, since other rows say yes in another way. Replace each x with yes or no."
        )
    return typed.replace_strict(meanings, default=None, return_dtype=pl.Boolean)


def _place(path: Table, rows: pl.DataFrame) -> str:
    return f"{path}: the row of {rows['writer'][0]!r} and {rows['friend'][0]!r}"


def _read_columns(path: Table, wanted: dict[str, tuple[str, ...]], known: set[str]) -> pl.DataFrame:
    """The wanted columns as trimmed text. A table of two columns may lack a header."""
    if isinstance(path, GivenTable):
        titles = header_names(path.header or tuple(wanted)[:2], str(path))
        table = pl.DataFrame(list(path.rows), dict.fromkeys(titles, pl.String), orient="row")
    else:
        table = read_table(path)
    table = table.with_columns(pl.col(pl.List(pl.String)).list.join(";"))
    found = {role: find_column(table.columns, names) for role, names in wanted.items()}
    if None in found.values() and table.width == len(wanted) == 2:
        if table.columns[0] in known:
            header = pl.DataFrame({name: [name] for name in table.columns})
            table = pl.concat([header, table])
        spare = (name for name in table.columns if name not in found.values())
        found = {role: name or next(spare) for role, name in found.items()}
    columns = {role: table[name] for role, name in found.items() if name}
    if missing := [role for role in wanted if role not in columns]:
        raise InputError(
            f"{path}: has no column called {missing[0]!r}; it has {_some(table.columns)}. "
            f"Start it with the header row {','.join(wanted)}."
        )
    if table.is_empty():
        raise InputError(f"{path}: has a header but no rows. Add rows of {','.join(wanted)}.")
    cells = pl.all().cast(pl.String).str.strip_chars().str.normalize("NFC").replace("", None)
    return pl.DataFrame(columns).select(cells)


def _of_known_writers(
    table: pl.DataFrame, columns: list[str], known: set[str], path: Table, notify: Notify
) -> pl.DataFrame:
    """The rows whose writers are all in the library, under the library's names."""
    table = table.with_columns(pl.col(columns).fill_null(""))
    inexact = set(pl.concat([table[name] for name in columns]).unique().to_list()) - known
    if not inexact:
        return table
    uses = Counter(map(_loose_name, known))
    by_loose_name = {_loose_name(name): name for name in known if uses[_loose_name(name)] == 1}
    resolved = {name: by_loose_name.get(_loose_name(name)) for name in inexact}
    kept = table.with_columns(pl.col(columns).replace(resolved)).drop_nulls(columns)
    unknown = sorted(name for name in inexact if resolved[name] is None)
    if kept.is_empty():
        raise InputError(
            f"{path}: every row names a writer who is not in the library: {_some(unknown)}. "
            f"Use the names that `blogkin writers` lists: {_some(sorted(known))}."
        )
    if unknown:
        notify(f"{path}: left out the rows of writers not in the library: {_some(unknown)}.")
    return kept


def _loose_name(name: str) -> str:
    # A workbook keeps the apostrophe that guards a name such as @ada in a CSV file.
    return clean_name(name).casefold().lstrip("'")


def _some(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:60]) for name in names[:_NAMES_SHOWN])
    more = len(names) - _NAMES_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown
