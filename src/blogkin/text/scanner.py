"""Splits many texts into words and counts them, straight from their UTF-8 bytes.

Each text goes through three short loops: `_tokenise`, `_look_up` and `_count`. On ordinary text
none has a branch that is hard to predict, which makes them twice as fast as one loop would be.
The regular expression in the tests is the readable specification.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from blogkin.compute.kernel import kernel, subroutine
from blogkin.compute.rowops import read_only
from blogkin.compute.sparse import CSR, Array
from blogkin.compute.strings import Strings
from blogkin.text.function_words import ENGLISH, FOREIGN_SIGNS

LONGEST_WORD = 40
_BREAK, _LETTER, _DIGIT, _MARK, _SILENT, _APOSTROPHE = range(6)
_SPACE, _SHARP, _PLUS, _QUOTE = b" #+'"
_CLASSIFIED = 0x1F000  # above it: emoji, then from 0x20000 Han
_BELOW_CJK = 0x3000  # the first code point whose UTF-8 starts with 0xE3
_INDEX = 2**62 - 1  # masking tells the compiler that an index is not negative
_MIXER = 0x2545F4914F6CDD1D  # odd, with its bits spread evenly
_KEY_BYTES = 16
_FIRST_BYTES = np.array([*(256**count - 1 for count in range(8)), -1])  # masks for 0 to 8 bytes
_FUNCTION_WORDS, _SIGNS = (Strings.of([" ".join(words)]) for words in (ENGLISH, FOREIGN_SIGNS))
# Each byte as a lower-case letter or digit, as a space, or as 0 where it needs a closer look.
_FOLDED = np.frombuffer(
    bytes(
        0
        if byte > 127 or byte in b"#+'"
        else ord(chr(byte).lower() if chr(byte).isalnum() else " ")
        for byte in range(256)
    ),
    np.uint8,
)


@dataclass(frozen=True, slots=True)
class Scanned:
    """Texts × words `counts`, and each text's number of words and of English function words.

    `spelling` holds the word of each column in UTF-8, followed by a space. The first columns are
    always those of FOREIGN_SIGNS.
    """

    spelling: Array
    counts: CSR
    lengths: Array
    function_words: Array

    @property
    def words(self) -> str:
        """The words of the columns, between spaces."""
        return self.spelling[:-1].tobytes().decode()


class _Tokens(NamedTuple):
    """Scratch space for one text. Its word `n` is `letters[starts[n]:starts[n + 1]]`."""

    letters: Array
    eights: Array  # the eight letters from each place on, as one integer
    starts: Array
    numbers: Array  # each word's number in the `_WordTable`


class _WordTable(NamedTuple):
    """An open-addressing hash table. Words are numbered from 1, and 0 is any uncounted word.

    A row of `words` holds a word's first and last eight bytes, its size, and its place in
    `spelling`. The first three settle a word of up to 16 bytes alone.
    """

    slots: Array
    words: Array
    spelling: Array
    tallies: Array  # each word's count in the current text
    used: Array  # the number of words, and of bytes in `spelling`


def scan(texts: Strings) -> Scanned:
    """Count all but numbers and English function words. Only ASCII letters are lower-cased."""
    classes = _classes(_CLASSIFIED if texts.data.max(initial=0) >= 0xE3 else _BELOW_CJK)
    size = len(texts.data) + len(_FUNCTION_WORDS.data) + len(_SIGNS.data)
    room = 1 << max(12, (size // 64).bit_length())
    while True:
        table = _WordTable(
            slots=np.zeros(room, np.uint32),
            words=np.empty((room // 2, 4), np.int64),
            spelling=np.empty(2 * size, np.uint8),  # each word gains a space, if it had none
            tallies=np.zeros(room // 2, np.int32),
            used=np.zeros(2, np.int64),
        )
        # The function words go first, so that their numbers are the lowest.
        _counted(_FUNCTION_WORDS, classes, table, 0)
        function_words, skipped = table.used.tolist()
        _counted(_SIGNS, classes, table, function_words)
        counts, *totals = _counted(texts, classes, table, function_words)
        if table.used[0] < len(table.words) - 1:
            return Scanned(table.spelling[skipped : table.used[1]].copy(), counts, *totals)
        room *= 4


def _counted(
    texts: Strings, classes: Array, table: _WordTable, function_words: int
) -> tuple[CSR, Array, Array]:
    # A lone `eights` would count as contiguous, and have the kernel compiled a second time.
    longest, size = int(np.diff(texts.starts).max(initial=1)), len(texts.data)
    letters = np.zeros(longest + 8, np.uint8)
    eights = np.ndarray(longest + 1, "<i8", letters, strides=1)
    tokens = _Tokens(letters, eights, np.zeros(longest + 2, np.int64), np.empty(longest, np.uint32))
    columns, values = np.empty(size // 2 + 1, np.int32), np.empty(size // 2 + 1, np.float32)
    totals = np.zeros((3, len(texts) + 1), np.int64)
    source = read_only(texts.data), read_only(texts.starts)
    _scan.sized(2 * size)(*source, classes, tokens, table, function_words, columns, values, totals)
    starts, lengths, function_counts = totals
    columns.resize(starts[-1], refcheck=False)
    values.resize(starts[-1], refcheck=False)
    counts = CSR(starts, columns, values, int(table.used[0]) - function_words)
    return counts, lengths[1:], function_counts[1:]


@cache
def _classes(count: int) -> Array:
    """The class of each code point below `count`. Most texts need few, which saves 15 ms."""
    kinds = {b"L": _LETTER, b"N": _DIGIT, b"M": _MARK}
    categories = "".join(map(unicodedata.category, map(chr, range(count))))
    majors = np.frombuffer(categories.encode(), "S1")[::2]
    classes = np.zeros(_CLASSIFIED, np.uint8)
    classes[:count] = np.select([majors == major for major in kinds], list(kinds.values()))
    classes[[0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF, *range(0xFE00, 0xFE10)]] = _SILENT
    classes[[0x27, 0x2019, 0x02BC]] = _APOSTROPHE
    return classes


@kernel
def _scan(
    data: Array,
    starts: Array,
    classes: Array,
    tokens: _Tokens,
    table: _WordTable,
    function_words: int,
    columns: Array,
    values: Array,
    totals: Array,
) -> None:
    """Write the texts' counts as a CSR matrix, and stop early if the table fills up.

    Column `n + 1` of `totals` is for text `n`: where its cells end, its number of words, and its
    number of function words. With no `function_words` yet, the text is the list of them.
    """
    cells = 0
    for text in range(len(starts) - 1):
        length = _tokenise(data[starts[text] : starts[text + 1]], classes, tokens)
        if not _look_up(tokens, length, classes, table, function_words == 0):
            return
        function_count = 0
        for word in tokens.numbers[: _count(tokens.numbers[:length], table.tallies)]:
            tally, table.tallies[word] = int(table.tallies[word]), 0
            columns[cells & _INDEX], values[cells & _INDEX] = int(word) - function_words - 1, tally
            cells += int(word > function_words)  # or the next word takes this cell
            function_count += tally * int((word > 0) & (word <= function_words))
        totals[0, text + 1], totals[1, text + 1], totals[2, text + 1] = (
            cells,
            length,
            function_count,
        )


@subroutine
def _tokenise(text: Array, classes: Array, tokens: _Tokens) -> int:
    """Fill in `letters` and `starts`, and return the number of words."""
    letters, starts, end = tokens.letters, tokens.starts, len(text)
    at = size = count = in_word = 0
    while at < end:
        byte = _FOLDED[text[at & _INDEX]]
        if byte:
            is_letter = int(byte != _SPACE)
            letters[size & _INDEX], starts[(count + 1) & _INDEX] = byte, size
            count += in_word & ~is_letter
            size += is_letter
            in_word = is_letter
            at += 1
            continue
        kind, width = _character(text, at, classes)
        if kind in (_LETTER, _DIGIT) or (kind == _MARK and in_word):
            size, in_word = _copy(text, at, width, letters, size), 1
        elif kind == _APOSTROPHE and in_word and _letter_follows(text, at + width, classes):
            letters[size] = _QUOTE
            size += 1
        elif kind != _SILENT and in_word:
            size = _copy(text, at, _sign_size(text, at, size - int(starts[count])), letters, size)
            count, in_word = count + 1, 0
            starts[count] = size
        at += width
    starts[count + 1] = size
    return count + in_word


@subroutine
def _character(text: Array, at: int, classes: Array) -> tuple[int, int]:
    """The class of the character that starts at a byte, and its width in bytes."""
    point, width = int(text[at]), 1
    if point >= 128:
        width = 2 if point < 224 else 3 if point < 240 else 4
        point &= 127 >> width
        for place in range(at + 1, at + width):
            point = point << 6 | int(text[place]) & 63
    if point < _CLASSIFIED:
        return int(classes[point]), width
    return (_LETTER if 0x20000 <= point < 0x40000 else _BREAK), width


@subroutine
def _letter_follows(text: Array, at: int, classes: Array) -> bool:
    kind = _SILENT
    while kind == _SILENT and at < len(text):
        kind, width = _character(text, at, classes)
        at += width
    return kind == _LETTER


@subroutine
def _sign_size(text: Array, at: int, word_size: int) -> int:
    """How many bytes after a word belong to it, as in C# and C++."""
    size = 1 if text[at] == _SHARP and word_size == 1 else 2 if text[at] == _PLUS else 0
    after = at + size
    if not size or after > len(text) or text[after - 1] != text[at]:
        return 0
    return 0 if after < len(text) and 97 <= text[after] | 32 <= 122 else size


@subroutine
def _copy(source: Array, start: int, size: int, target: Array, place: int) -> int:
    """Copy some bytes to `place`, and return where they end."""
    for offset in range(size):
        target[place + offset] = source[start + offset]
    return place + size


@subroutine
def _look_up(
    tokens: _Tokens, length: int, classes: Array, table: _WordTable, any_word: bool
) -> bool:
    """Fill in `numbers`, and add new words to the table. False means that it is full."""
    letters, eights, starts, numbers = tokens
    slots, words, spelling, _, used = table
    mask = len(slots) - 1
    for place in range(length):
        start, stop = int(starts[place]), int(starts[place + 1])
        size = stop - start
        own = int(_FIRST_BYTES[min(size, 8) & _INDEX])
        head = int(eights[start & _INDEX]) & own
        tail = int(eights[max(stop - 8, start) & _INDEX]) & own
        hashed = _mixed(head * _MIXER + tail + size)
        if size > _KEY_BYTES:
            for inner in range(start + 8, stop - 8, 8):
                hashed = _mixed(hashed + int(eights[inner]))
        slot = hashed & mask
        word = slots[slot]
        while word:
            alike = (words[word, 0] == head) & (words[word, 1] == tail) & (words[word, 2] == size)
            if alike and (
                size <= _KEY_BYTES or _same(letters, start, size, spelling, words[word, 3])
            ):
                break
            slot = (slot + 1) & mask
            word = slots[slot]
        if not word and (any_word or _is_counted(letters, start, stop, classes)):
            if used[0] == len(words) - 1:
                return False
            used[0] += 1
            slots[slot] = word = np.uint32(used[0])
            words[word, 0], words[word, 1], words[word, 2], words[word, 3] = (
                head,
                tail,
                size,
                used[1],
            )
            spelling[_copy(letters, start, size, spelling, used[1])] = _SPACE
            used[1] += size + 1
        numbers[place] = word
    return True


@subroutine
def _mixed(number: int) -> int:
    """A 32-bit hash of a number's low 64 bits, so the same whether integers overflow or not."""
    return ((number ^ (number >> 32 & 0xFFFFFFFF)) * _MIXER >> 32) & 0xFFFFFFFF


@subroutine
def _same(letters: Array, start: int, size: int, spelling: Array, place: int) -> bool:
    equal = 0
    while equal < size and letters[start + equal] == spelling[place + equal]:
        equal += 1
    return equal == size


@subroutine
def _is_counted(letters: Array, start: int, stop: int, classes: Array) -> bool:
    """Whether a word is more than a number or one ASCII letter, and not too long."""
    at, characters, has_letter = start, 0, False
    while at < stop:
        kind, width = _character(letters, at, classes)
        characters += int(kind != _BREAK)
        has_letter |= kind == _LETTER
        at += width
    return has_letter and stop - start > 1 and characters <= LONGEST_WORD


@subroutine
def _count(numbers: Array, tallies: Array) -> int:
    """Tally the words, move the distinct ones to the front, and return how many they are."""
    distinct = 0
    for word in numbers:
        numbers[distinct & _INDEX] = word
        distinct += int(tallies[word] == 0)
        tallies[word] += 1
    return distinct
