"""The inner loops of selection, on consecutive runs and CSR rows, none of them empty."""

import numpy as np

from blogkin.compute.sparse import CSR, Array

# Values this close are equal but for rounding, as both cosines of a two-post blog are.
TIE = 1e-6


def first_best(values: Array, starts: Array) -> Array:
    """The place of each run's largest value; of equal ones, the first."""
    best = np.maximum.reduceat(values, starts[:-1])
    floors = best * (1 - TIE * np.sign(best))
    tops = np.flatnonzero(values >= np.repeat(floors, np.diff(starts)))
    return tops[np.searchsorted(tops, starts[:-1])]


def dots(rows: CSR, vector: Array) -> Array:
    """`CSR.dot` in single precision, which takes half the time."""
    products = vector.take(rows.columns, mode="wrap")
    products *= rows.values
    sums: Array = np.add.reduceat(products, rows.starts[:-1])
    return sums


def column_sums(rows: CSR) -> Array:
    return np.bincount(rows.columns, rows.values, rows.width).astype(np.float32)


def dots_with(rows: CSR, picks: Array) -> Array:
    """Each post's dot product with its own writer's pick, over (writer, term) columns."""
    picked, vector = rows[picks], np.zeros(rows.width, np.float32)
    vector[picked.columns] = picked.values
    return dots(rows, vector)
