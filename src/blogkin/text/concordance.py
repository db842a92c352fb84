"""Finds the uses of terms in posts, each with the words around it that could make a phrase."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from blogkin.compute.kernel import before_compiling, kernel, subroutine
from blogkin.compute.sparse import Array, offsets, ranges
from blogkin.text.lexicon import Lexicon
from blogkin.text.written import fold

USED, WIDTH = 2, 5  # a use is a row of words, with two on each side of the used one

_BETWEEN_TEXTS = "\n\n"  # as far as a kernel looks beyond a word
_STEPS_PER_USE, _USUAL_USES = 40, 2  # a term seldom comes more often in one post
_LONGEST_NEIGHBOUR = 30  # letters; in a script without spaces, more are a whole clause
_BLOCK = 128  # bytes that are searched at once
_MIXER, _HASH_MASK = 0x2545F491, 2**62 - 1

# The kinds of character. Those up to _LETTER make words, and those up to _DIGIT make terms.
_UNSEEN, _UNSPACED, _LETTER, _DIGIT, _UNDERSCORE, _APOSTROPHE = range(6)
_SPACE, _HYPHEN, _DOT, _IN_ADDRESS, _OTHER = range(6, 11)
_SIGNS = {"_": _UNDERSCORE, " ": _SPACE, "-": _HYPHEN, ".": _DOT}
_SIGNS |= dict.fromkeys("'’", _APOSTROPHE) | dict.fromkeys(":/", _IN_ADDRESS)
_FIRST_UNSPACED = "\u0e00"
# By code point, filled in as they are met.
_KINDS, _FOLDED = np.zeros(sys.maxunicode + 1, np.uint8), np.zeros(sys.maxunicode + 1, np.uint32)


@dataclass(frozen=True, slots=True)
class Forms:
    """The folded forms of some terms, as code points, with where each form and each term starts."""

    codes: Array
    low_bytes: bytes
    starts: Array
    term_starts: Array

    @staticmethod
    def of(terms: Sequence[Sequence[str]]) -> "Forms":
        codes, starts = _code_points(list(chain.from_iterable(terms)))
        codes, term_starts = _folded(codes), offsets(list(map(len, terms)))
        return Forms(codes, codes.astype(np.uint8).tobytes(), starts, term_starts)


class Uses(NamedTuple):
    """For each use of a term: its place among those that were sought, and a row of words.

    The words are lexicon numbers. One beside the use is 0 if there is none, and is negated if a
    hyphen joins it in place of a space.
    """

    places: Array
    words: Array
    ends_a_name: Array  # as in "Node.js" and "package.json"


def find_uses(
    texts: Sequence[str], starts: Array, terms: Array, forms: Forms, most: int, lexicon: Lexicon
) -> Uses:
    """Up to `most` uses of each of `terms[starts[i]:starts[i + 1]]` in text i, as whole words."""
    written, edges = _code_points(texts)
    folded, room = _folded(written), most * len(terms)
    places, endings = np.empty(room, np.int64), np.empty(room, np.bool_)
    bounds, hashes = np.zeros((room, WIDTH, 2), np.int64), np.zeros((room, WIDTH), np.int64)
    count = _find_uses.sized(_STEPS_PER_USE * min(most, _USUAL_USES) * len(terms))(
        *(written.data, folded.data, folded.astype(np.uint8).tobytes(), edges),
        *(forms.codes.data, forms.low_bytes, forms.starts, forms.term_starts),
        *(starts.astype(np.int64), terms.astype(np.int64), most, _KINDS.data),
        *(places, endings, bounds, hashes),
    )
    (first, stop), signed = bounds[:count].reshape(-1, 2).T, hashes[:count].ravel()
    words = lexicon.numbers_by_hash(abs(signed), lambda at: _pieces(written, first[at], stop[at]))
    words = np.where(signed < 0, -words, words).reshape(-1, WIDTH)
    return Uses(places[:count], words, endings[:count])


def _code_points(texts: Sequence[str]) -> tuple[Array, Array]:
    """The texts with `_BETWEEN_TEXTS` around each, and where each starts, and a next one would."""
    joined = _BETWEEN_TEXTS.join(["", *texts, ""]).encode("utf-32-le")
    sizes = np.fromiter(map(len, texts), np.int64) + len(_BETWEEN_TEXTS)
    return np.frombuffer(joined, np.uint32), offsets(sizes) + len(_BETWEEN_TEXTS)


def _pieces(codes: Array, first: Array, stop: Array) -> Iterable[str]:
    """The text of each range, none of which holds a line break."""
    joined = codes.take(ranges(first, stop + 1))
    joined[offsets(stop + 1 - first)[1:] - 1] = ord("\n")
    return str(joined.data, "utf-32-le").split("\n")[:-1]


def _folded(codes: Array) -> Array:
    """`fold` for each character, with one kind of sigma. It also notes the kind of each new one."""
    others = np.flatnonzero(codes > 127)
    unseen = set(codes[others][_KINDS.take(codes[others]) == _UNSEEN].tolist())
    for code in unseen.union(() if _KINDS[:128].all() else range(128)):
        _FOLDED[code], _KINDS[code] = ord(fold(chr(code)).replace("ς", "σ")), _kind(chr(code))
    is_capital = codes.astype(np.uint8) - ord("A") < 26
    folded: Array = codes | is_capital.view(np.uint8) * np.uint8(ord("a") - ord("A"))
    folded[others] = _FOLDED.take(codes[others])
    return folded


def _kind(character: str) -> int:
    if character.isdecimal():
        return _DIGIT
    # The marks of some scripts are vowels, but a variation selector belongs to its emoji.
    is_mark = unicodedata.category(character) in ("Mn", "Mc")
    if not (character.isalnum() or (is_mark and not "\ufe00" <= character <= "\ufe0f")):
        return _SIGNS.get(character, _OTHER)
    if character < _FIRST_UNSPACED:
        return _LETTER
    from blogkin.text.scripts import NEEDS_SPACING  # on use, since its patterns are slow to compile

    return _UNSPACED if re.match(NEEDS_SPACING, character) else _LETTER


@kernel
def _find_uses(
    written: Any,
    folded: Any,
    low_bytes: bytes,
    edges: Array,
    forms: Any,
    form_bytes: bytes,
    form_starts: Array,
    term_forms: Array,
    starts: Array,
    terms: Array,
    most: int,
    kinds: Any,
    places: Array,
    endings: Array,
    bounds: Array,
    hashes: Array,
) -> int:
    """A form is sought among the low bytes of the folded text, and then compared in full."""
    count, gap = 0, len(_BETWEEN_TEXTS)
    for text in range(len(edges) - 1):
        for place in range(starts[text], starts[text + 1]):
            limit, end = count + most, int(edges[text + 1]) - gap
            for form in range(term_forms[terms[place]], term_forms[terms[place] + 1]):
                first, stop = int(form_starts[form]), int(form_starts[form + 1]) - gap
                at, size = int(edges[text]) - 1, stop - first
                while count < limit:
                    at = _find(low_bytes, at + 1, end, form_bytes, first, stop)
                    if at < 0:
                        break
                    same = 0
                    while same < size and folded[at + same] == forms[first + same]:
                        same += 1
                    if same == size and _is_word(written, kinds, at, at + size):
                        places[count] = place
                        endings[count] = _ends_a_name(written, kinds, at, at + size)
                        _record(written, kinds, at, at + size, bounds, hashes, count)
                        count += 1
                        at += size - 1
    return count


@subroutine
def _is_word(written: Any, kinds: Any, start: int, stop: int) -> bool:
    """In a script without spaces, and beside one, a word need not stand alone."""
    before, after = kinds[written[start - 1]], kinds[written[stop]]
    if before > _DIGIT and after > _DIGIT:
        return True
    return _UNSPACED in (before, kinds[written[start]], kinds[written[stop - 1]], after)


@subroutine
def _ends_a_name(written: Any, kinds: Any, start: int, stop: int) -> bool:
    if kinds[written[start - 1]] != _DOT or kinds[written[start - 2]] > _UNDERSCORE:
        return False
    small = 0
    for at in range(start, stop):
        small += ord("a") <= written[at] <= ord("z")
    return 2 <= small == stop - start <= 4


@subroutine
def _record(
    written: Any, kinds: Any, start: int, stop: int, bounds: Array, hashes: Array, use: int
) -> None:
    """Set the bounds and the hash of a use's word, and of the whole words that adjoin it."""
    bounds[use, USED, 0], bounds[use, USED, 1] = start, stop
    hashes[use, USED] = _hash(written, start, stop)
    for step in (-1, 1):
        gap = stop if step > 0 else start - 1
        for column in (USED + step, USED + 2 * step):
            joint, end = kinds[written[gap]], gap + step
            if joint != _SPACE and joint != _HYPHEN:
                break
            while kinds[written[end]] <= _LETTER:
                end += step
            first, last = min(gap, end) + 1, max(gap, end)
            goes_on = _goes_on(kinds[written[end]], kinds[written[end + step]])
            if goes_on or not 2 <= last - first <= _LONGEST_NEIGHBOUR:
                break
            bounds[use, column, 0], bounds[use, column, 1] = first, last
            hashes[use, column] = _hash(written, first, last) * (1 if joint == _SPACE else -1)
            gap = end


@subroutine
def _goes_on(kind: int, next_kind: int) -> bool:
    """Whether these two characters make the letters before them part of a name or an address."""
    if kind == _DOT:
        return next_kind <= _UNDERSCORE
    return kind <= _APOSTROPHE or kind == next_kind == _IN_ADDRESS


@subroutine
def _hash(codes: Any, start: int, stop: int) -> int:
    """Compiled, the product overflows, but only in bits that the mask drops."""
    mixed = 0
    for at in range(start, stop):
        mixed = (mixed * _MIXER + codes[at]) & _HASH_MASK
    return mixed


def _find(text: bytes, start: int, end: int, words: bytes, first: int, stop: int) -> int:
    return text.find(words[first:stop], start, end)


@before_compiling
def _compile_find() -> None:
    """Numba lacks `bytes.find`. This one rules out many places at once, in vector registers."""
    from numba.extending import overload

    def find(text: bytes, start: int, end: int, words: bytes, first: int, stop: int) -> int:
        last = stop - first - 1
        head, middle, tail = words[first], words[first + last // 2], words[first + last]
        half, whole = np.uint64(last // 2), np.uint64(last)
        while start < end - last:
            block, found = np.uint64(start), np.uint8(_BLOCK)
            for step in range(np.uint64(min(_BLOCK, end - last - start))):
                at = block + step
                fits = (text[at] == head) & (text[at + half] == middle) & (text[at + whole] == tail)
                found = min(found, np.uint8(step) if fits else np.uint8(_BLOCK))
            start += int(found)
            if found < _BLOCK:
                same = 0
                while same <= last and text[start + same] == words[first + same]:
                    same += 1
                if same > last:
                    return start
                start += 1
        return -1

    overload(_find, strict=False)(lambda *_: find)
