"""Topic paths such as `Home/Gardening`: how they are read, numbered and looked up."""

from collections.abc import Iterable, Sequence

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets
from blogkin.errors import InputError


def levels(path: str) -> list[str]:
    """A path's steps, without stray spaces or slashes."""
    return [" ".join(step.split()) for step in path.split("/") if step.strip()]


def read_cells(cells: Iterable[str]) -> tuple[list[list[str]], Array]:
    """The paths in each distinct cell of a topic column, and each cell's number among those."""
    distinct: dict[str, int] = {}
    numbers = np.array([distinct.setdefault(cell, len(distinct)) for cell in cells], np.int64)
    return [cell.split(";") for cell in distinct], numbers


def _folded(path: str) -> str:
    return "/".join(levels(path)).casefold()


def distinct_names(paths: Iterable[str]) -> tuple[str, ...]:
    """One spelling of each path, with each parent before its children. Case does not count."""
    spellings = {_folded(path): "/".join(levels(path)) for path in sorted(set(paths), reverse=True)}
    spellings.pop("", None)
    return tuple(spellings[key] for key in sorted(spellings, key=levels))


def membership(labels: Sequence[Sequence[str]], names: Sequence[str]) -> CSR:
    """A row for each list of paths, with 1 for each one that is among `names`."""
    numbers = {_folded(name): number for number, name in enumerate(names)}
    rows = [sorted({numbers.get(_folded(path), -1) for path in paths} - {-1}) for paths in labels]
    columns = np.array([number for row in rows for number in row], np.int32)
    starts = offsets([len(row) for row in rows])
    return CSR(starts, columns, np.ones(len(columns), np.float32), len(names))


def within(topic: str, names: Sequence[str]) -> Array:
    """The numbers of a topic and those below it. Its own name will do, if no other has it."""
    below: dict[str, list[int]] = {}
    spelled: dict[str, str] = {}
    for number, name in enumerate(names):
        steps = levels(name)
        for depth in range(1, len(steps) + 1):
            path = "/".join(steps[:depth])
            spelled.setdefault(path.casefold(), path)
            below.setdefault(path.casefold(), []).append(number)
    wanted = _folded(topic)
    fitting = [wanted] if wanted in below else [key for key in below if key.endswith(f"/{wanted}")]
    if len(fitting) == 1:
        return np.array(below[fitting[0]], np.int32)
    if fitting:
        choices = ", ".join(spelled[key] for key in fitting)
        raise InputError(f"More than one topic is called {topic!r}. Choose from: {choices}.")
    nearest = ", ".join(spelled[key] for key in _nearest(wanted, list(below)))
    hint = f" The nearest are: {nearest}." if nearest else ""
    raise InputError(f"No topic is called {topic!r}.{hint} `blogkin topics list` shows them all.")


def _nearest(wanted: str, paths: list[str]) -> list[str]:
    from difflib import get_close_matches

    spellings = {path.rpartition("/")[2]: path for path in paths} | {path: path for path in paths}
    containing = [path for path in paths if wanted and wanted in path.rpartition("/")[2]]
    close = [spellings[near] for near in get_close_matches(wanted, spellings, 5)]
    return list(dict.fromkeys(containing + close))[:5]
