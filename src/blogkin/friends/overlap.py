"""How far two writers' term vectors overlap, beyond what their language gives any two writers."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import csr_arrays, read_only
from blogkin.compute.sparse import (
    CSR,
    Array,
    concatenated,
    places_in_runs,
    reciprocal,
    run_sums,
    spans,
)
from blogkin.friends.weights import TermWeights

HALF_CENTRED = 15  # writers: the mean of a very few is their subject, and no background
_FEWEST_CENTRED = 3  # writers: a language with fewer has no mean
# A match that rests on one term loses this share, and much less once a few other terms join it.
ONE_TERM_PENALTY, _ONE_TERM_POWER = 0.9, 5
_KEYWORDS, _SENTENCE = 2, 8  # terms: the penalty sets in between these, since keywords stand alone
_WRITERS_AT_ONCE = 2_000
_ROWS_IN_A_GROUP = 8  # more are split, since a group's table grows with the square of their number
_FIXED_POINT = 2**30
_INDEX = 2**62 - 1  # masking tells the compiler that an index is not negative


def centring(writers: Array) -> Array:
    """From 0 to 1: how far the mean of so many writers shows what everyone says."""
    shares: Array = writers**2 / (writers**2 + HALF_CENTRED**2)
    return shares


@dataclass(frozen=True, slots=True)
class LanguageMeans:
    """The direction of each language's mean term vector, shortened where it has few writers.

    `rows` gives each language's row of `vectors`. The library's main language has the first, and
    those with too few writers share a last row of zeros.
    """

    rows: Array
    vectors: Array

    @staticmethod
    def of(vectors: CSR, weights: TermWeights) -> "LanguageMeans":
        sizes = weights.language_sizes
        centred = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= _FEWEST_CENTRED)]
        rows = np.full(len(sizes), len(centred))
        rows[centred] = np.arange(len(centred))
        sums = np.zeros((len(centred) + 1, vectors.width))
        for block, cells in _cells(vectors, rows[weights.languages]):
            np.add.at(sums.reshape(-1), cells, np.abs(block.values, dtype=np.float64))
        lengths = np.sqrt(np.append(centring(sizes[centred]), 0))
        sums *= (lengths * reciprocal(np.linalg.norm(sums, axis=1)))[:, None]
        return LanguageMeans(rows, sums.astype(np.float32))

    def commonness(self, vectors: CSR, languages: Array) -> Array:
        """Writers × 2: how far each vector lies along the main language's mean, as a hub's does,
        and along that of the writer's own language if it is another.
        """
        rows, along = self.rows[languages], np.zeros((len(vectors), 2), np.float32)
        along[:, 0] = self._along(vectors, np.zeros_like(rows))
        others = np.flatnonzero(rows)
        along[others, 1] = self._along(vectors[others], rows[others])
        return along

    def _along(self, vectors: CSR, rows: Array) -> Array:
        means = self.vectors.reshape(-1)
        dots = [
            run_sums(np.abs(block.values) * means[cells], block.starts)
            for block, cells in _cells(vectors, rows)
        ]
        return concatenated(dots, np.float32)


def _cells(vectors: CSR, rows: Array) -> Iterable[tuple[CSR, Array]]:
    """Blocks of vectors, with each cell's place in a flat matrix in which `rows` places them."""
    for span in spans(len(vectors), _WRITERS_AT_ONCE):
        block = vectors[span]
        yield block, np.repeat(rows[span] * vectors.width, block.sizes) + block.columns


@dataclass(frozen=True, slots=True)
class Overlaps:
    """For each of some pairs: the cosine, what is left of it after centring, the factor for
    resting on one term, and whether the two share a term that neither has borrowed.
    """

    cosines: Array
    centred: Array
    breadth: Array
    share_terms: Array


@dataclass(frozen=True, slots=True)
class TermVectors:
    """Writers × terms, of unit length at most. A term borrowed from neighbours is negated."""

    rows: CSR
    commonness: Array
    languages: Array

    def overlaps(
        self, queries: Array, pairs: CSR, others: "TermVectors", groups: Array | None = None
    ) -> Overlaps:
        """Compare each of `queries` with the `others` whom the same row of `pairs` lists.

        `groups` are as in `pair_products`.
        """
        sizes, theirs = pairs.sizes, pairs.columns.astype(np.intp)
        dots, largest, share_terms = pair_products(
            self.rows[queries], pairs.starts, pairs.columns, others.rows, groups
        )
        in_main, in_own = (
            self.commonness[queries].repeat(sizes, 0) * others.commonness.take(theirs, 0)
        ).T
        common = in_main + in_own * (
            self.languages[queries].repeat(sizes) == others.languages[theirs]
        )
        terms = np.minimum(self._sizes(queries).repeat(sizes), others._sizes(theirs))
        penalty = np.interp(terms, [_KEYWORDS, _SENTENCE], [0, ONE_TERM_PENALTY])
        breadth = 1 - penalty * (largest * reciprocal(dots)) ** _ONE_TERM_POWER
        return Overlaps(dots, dots - common, breadth, share_terms)

    def _sizes(self, writers: Array) -> Array:
        sizes: Array = self.rows.starts[writers + 1] - self.rows.starts[writers]
        return sizes


def pair_products(
    ours: CSR, starts: Array, listed: Array, theirs: CSR, groups: Array | None = None
) -> tuple[Array, ...]:
    """Compare row i of `ours` with the rows of `theirs` in `listed[starts[i]:starts[i + 1]]`.

    For each pair: the dot product of the absolute values, its largest addend, and whether the two
    have a column in which both are positive. `groups` may give the starts of runs of rows that
    have one list, which is then read once.
    """
    groups = np.arange(len(ours) + 1) if groups is None else groups
    groups = np.append(np.flatnonzero(places_in_runs(groups) % _ROWS_IN_A_GROUP == 0), len(ours))
    dots, largest = np.empty((2, len(listed)), np.float32)
    share_terms = np.zeros(len(listed), np.bool_)
    _dot_pairs.sized(len(listed) * (len(theirs.columns) // max(len(theirs), 1)))(
        read_only(groups),
        *csr_arrays(ours),
        read_only(starts),
        read_only(listed.astype(np.int32, copy=False)),
        *csr_arrays(theirs),
        np.zeros(theirs.width, np.uint32),
        dots,
        largest,
        share_terms,
    )
    return dots, largest, share_terms


@kernel
def _dot_pairs(
    groups: Array,
    starts: Array,
    columns: Array,
    values: Array,
    list_starts: Array,
    listed: Array,
    their_starts: Array,
    their_columns: Array,
    their_values: Array,
    slots: Array,
    dots: Array,
    largest: Array,
    share_terms: Array,
) -> None:
    """Few of a listed row's terms are the group's, so those are picked out first."""
    for group in range(len(groups) - 1):
        first, stop, used = groups[group], groups[group + 1], 0
        room = starts[stop] - starts[first] + 1
        table = np.zeros((stop - first, room), np.float32)  # by the slots of the terms, from 1
        for row in range(first, stop):
            for cell in range(starts[row], starts[row + 1]):
                if not slots[columns[cell]]:
                    slots[columns[cell]] = used = used + 1
                table[row - first, slots[columns[cell]]] = values[cell] * np.float32(_FIXED_POINT)
        shared, weights = np.empty(room, np.uint32), np.empty(room, np.float32)
        for place in range(list_starts[first + 1] - list_starts[first]):
            other, count = listed[list_starts[first] + place], 0
            terms = their_columns[their_starts[other] : their_starts[other + 1]].view(np.uint32)
            own = their_values[their_starts[other] : their_starts[other + 1]]
            for cell in range(len(terms)):
                slot = slots[terms[cell]]
                shared[count & _INDEX], weights[count & _INDEX] = slot, own[cell]
                count += 1 if slot else 0
            for row in range(first, stop):
                ours, is_own = table[row - first], False
                total = most = 0  # in fixed point, so that sums can be vectorised unchanged
                for hit in range(count):
                    product = int(abs(ours[shared[hit]] * weights[hit]))
                    total, most = total + product, max(most, product)
                    is_own |= (ours[shared[hit]] > 0) & (weights[hit] > 0)  # neither borrowed it
                entry = list_starts[row] + place
                dots[entry], largest[entry] = total / _FIXED_POINT, most / _FIXED_POINT
                share_terms[entry] = is_own
        for cell in range(starts[first], starts[stop]):
            slots[columns[cell]] = 0
