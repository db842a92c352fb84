"""Numbers words as they were written, so that arrays can stand for them."""

import re
from array import array
from collections.abc import Callable, Iterable

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.text.written import fold

_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_RECENT = 262_139  # a prime


class Lexicon(dict[str, int]):
    """A word gets its number when it is first looked up. The empty one is 0."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._folded, self._starts_lower, self._is_acronym = array("i"), array("b"), array("b")
        self._recent = np.zeros((_RECENT, 2), np.int64)  # a hash, and its word's number
        self.__missing__("")

    def __missing__(self, text: str) -> int:
        plain = None if (folded := fold(text)) == text else self[folded]
        self[text] = number = len(self.texts)
        self.texts.append(text)
        self._folded.append(number if plain is None else plain)
        self._starts_lower.append(text[:1].islower())
        self._is_acronym.append(plain is not None and bool(_INNER_CAPITAL.search(text)))
        return number

    def numbers(self, texts: Iterable[str]) -> Array:
        return np.fromiter(map(self.__getitem__, texts), np.int32)

    def numbers_by_hash(self, hashes: Array, texts: Callable[[Array], Iterable[str]]) -> Array:
        """`texts` is asked only for the places whose hash is not a recent one. 0 is no word's."""
        slots = hashes % _RECENT
        recent, numbers = self._recent.take(slots, axis=0).T
        new = np.flatnonzero(recent != hashes)
        numbers[new] = self.numbers(texts(new))
        self._recent[slots[new]] = np.column_stack([hashes[new], numbers[new]])
        return np.asarray(numbers, np.int32)

    def folded(self, numbers: Array) -> Array:
        return np.frombuffer(self._folded, np.intc)[numbers]

    def starts_lower(self, numbers: Array) -> Array:
        return np.frombuffer(self._starts_lower, np.bool_).take(numbers)

    def is_acronym(self, numbers: Array) -> Array:
        """Whether a capital follows another letter, as in "AI" and "MySQL"."""
        return np.frombuffer(self._is_acronym, np.bool_).take(numbers)
