"""Character n-grams ("fragments"), which relate an unknown term to those spelled like it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from blogkin.compute.rowops import merged
from blogkin.compute.sparse import CSR, Array, offsets, run_numbers

_LENGTHS = range(3, 6)
_MULTIPLIER = np.uint32(2_654_435_761)
_FEWEST_TERMS = 5
_MOST_FRAGMENTS = 30_000


@dataclass(frozen=True)
class Fragments:
    """The sorted hashes of the fragments that a classifier knows, and the weight of each."""

    hashes: Array
    weights: Array

    def __len__(self) -> int:
        return len(self.hashes)

    def of(self, terms: Sequence[str]) -> CSR:
        """Terms × fragments, as unit vectors. A term with no known fragment has an empty row."""
        hashes, term_numbers = _hashed(terms)
        places = np.searchsorted(self.hashes, hashes).astype(np.int32)
        known = places < len(self)
        known[known] = self.hashes[places[known]] == hashes[known]
        columns = places[known]
        starts = offsets(np.bincount(term_numbers[known], minlength=len(terms)))
        return merged(CSR(starts, columns, self.weights[columns], len(self))).unit()


def common_fragments(terms: Sequence[str], uses: Array) -> Fragments:
    """The fragments that most terms share, weighted by rarity among all the terms' `uses`."""
    every, term_numbers = _hashed(terms)
    hashes, numbers, sizes = np.unique(every, return_inverse=True, return_counts=True)
    commonest = np.argsort(-sizes, kind="stable")[:_MOST_FRAGMENTS]
    kept = np.sort(commonest[sizes[commonest] >= _FEWEST_TERMS])
    frequencies = np.bincount(numbers, uses[term_numbers])[kept]
    return Fragments(hashes[kept], np.log1p(uses.sum() / frequencies).astype(np.float32))


def _hashed(terms: Sequence[str]) -> tuple[Array, Array]:
    """Each fragment's hash and term, in the order of the terms. Spaces mark a term's two ends."""
    text = "".join(f" {term} " for term in terms)
    letters = np.frombuffer(text.encode("utf-32-le"), "<u4")
    term_numbers = run_numbers(offsets([len(term) + 2 for term in terms]))
    hashes = np.zeros((len(letters), _LENGTHS[-1]), np.uint32)
    wanted = np.zeros(hashes.shape, np.bool_)
    hashes[:, 0] = letters
    for last in range(1, _LENGTHS[-1]):
        hashes[:-last, last] = hashes[:-last, last - 1] * _MULTIPLIER + letters[last:]
        if last + 1 in _LENGTHS:
            wanted[:-last, last] = term_numbers[:-last] == term_numbers[last:]
    return hashes[wanted], np.repeat(term_numbers, wanted.sum(axis=1))
