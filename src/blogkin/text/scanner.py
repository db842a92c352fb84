"""Splits many texts into words and counts them, in one pass over their UTF-8 bytes."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.sparse import CSR, Array
from blogkin.compute.strings import Strings
from blogkin.text.function_words import ENGLISH, FOREIGN_SIGNS

LONGEST_WORD = 40
_BREAK, _LETTER, _DIGIT, _MARK, _SILENT, _APOSTROPHE = range(6)
_CLASSIFIED = 0x1F000  # above it: emoji, then from 0x20000 Han
_BELOW_CJK = 0x3000  # the first code point whose UTF-8 starts with 0xE3
_INDEX = 2**62 - 1  # masking tells the compiler that an index is not negative
# The function words go first, so that their numbers are the lowest.
_SEEDS = Strings.of([" ".join(ENGLISH), " ".join(FOREIGN_SIGNS)])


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


def scan(texts: Strings) -> Scanned:
    """Count all but numbers and English function words. Only ASCII letters are lower-cased."""
    data = np.concatenate([_SEEDS.data, texts.data])
    starts = np.concatenate([_SEEDS.starts[:-1], texts.starts + len(_SEEDS.data)])
    size, room = len(data), 1 << max(12, (len(data) // 64).bit_length())
    columns, values = np.empty(size // 2 + 1, np.int32), np.empty(size // 2 + 1, np.float32)
    spelling = np.empty(size + len(starts) + 4 * LONGEST_WORD + 8, np.uint8)
    totals = np.zeros((3, len(starts) - 1), np.int64)
    run, spelled = _scan.sized(2 * size), -1
    classes = _classes(_CLASSIFIED if texts.data.max(initial=0) >= 0xE3 else _BELOW_CJK)
    while spelled < 0:
        table = np.zeros(room, np.uint32), np.empty((room // 2, 3), np.int64)
        spelled = run(data, starts, classes, *table, spelling, columns, values, totals)
        room *= 4
    spelling = spelling[_SEEDS.starts[1] + 1 : spelled].copy()
    ends, lengths, function_words = totals[:, len(_SEEDS) - 1 :]
    cells, width = slice(ends[0], ends[-1]), int(np.count_nonzero(spelling == ord(" ")))
    counts = CSR(ends - ends[0], columns[cells].copy(), values[cells].copy(), width)
    return Scanned(spelling, counts, lengths[1:], function_words[1:])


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
    slots: Array,
    words: Array,
    spelling: Array,
    columns: Array,
    values: Array,
    totals: Array,
) -> int:
    """Tokenise the texts in `data`, and write their word counts as a CSR matrix.

    Each word goes through three steps, marked below: it is read and lower-cased, looked up in a
    hash table, and counted. They share a dozen scalars, and a kernel calls no other kernel, so
    they are one function. The plain version in the tests is the readable specification.

    `slots` is an open-addressing hash table, whose entries are row numbers of `words`, from 1.
    A row of `words` holds a word's key, its offset in `spelling` and its latest cell in `columns`
    and `values`. The key is the length and the last seven bytes, so it settles short words alone.
    `spelling` receives the distinct words, each followed by a space. `totals` is 3 × texts: where
    each text's cells end, its number of words, and its number of function words. Text 0 must be
    the list of function words.

    Returns the bytes of `spelling` that were filled, or -1 if the hash table is too small.
    """
    mask = len(slots) - 1
    known = function_words = cells = spelled = 0
    for text in range(len(starts) - 1):
        at, end = int(starts[text]), int(starts[text + 1])
        first_cell = cells
        length = function_count = 0
        while at < end:
            # 1. Read one word into the free end of `spelling`.
            size = characters = key = hashed = 0
            has_letter = apostrophe = False
            byte = 0
            while at < end:
                if not apostrophe:  # the usual case, in a loop of its own: plain ASCII letters
                    first, stop = at, min(end, at + LONGEST_WORD - characters)
                    while at < stop:
                        lower = int(data[at & _INDEX]) | 32
                        if not 97 <= lower <= 122:
                            break
                        spelling[(spelled + size) & _INDEX] = lower
                        key = (key & 0xFFFFFFFFFFFF) << 8 | lower
                        hashed = (hashed * 31 + lower) & 0xFFFFFFF
                        size += 1
                        at += 1
                    characters += at - first
                    has_letter |= at > first
                    if at == end:
                        break
                byte = int(data[at & _INDEX])
                at += 1
                if byte == 32 and size:
                    break
                point, width = byte, 1
                if byte >= 128:
                    width = 2 if byte < 224 else 3 if byte < 240 else 4
                    point = byte & (127 >> width)
                    for _ in range(width - 1):
                        point = point << 6 | int(data[at]) & 63
                        at += 1
                if point < _CLASSIFIED:
                    kind = int(classes[point])
                else:
                    kind = _LETTER if 0x20000 <= point < 0x40000 else _BREAK
                if kind == _SILENT or (size == 0 and kind != _LETTER and kind != _DIGIT):
                    continue
                if kind == _BREAK or (apostrophe and kind != _LETTER):
                    at -= width * int(kind == _DIGIT)  # it starts the next word
                    break
                if kind == _APOSTROPHE:  # part of the word only if a letter follows
                    apostrophe = True
                    continue
                characters += 1
                has_letter |= kind == _LETTER
                if characters <= LONGEST_WORD:
                    for place in range(at - width - int(apostrophe), at):
                        part = 39 if place < at - width else int(data[place])
                        part = part | 32 if 65 <= part <= 90 else part
                        spelling[spelled + size] = part
                        key = (key & 0xFFFFFFFFFFFF) << 8 | part
                        hashed = (hashed * 31 + part) & 0xFFFFFFF
                        size += 1
                    characters += int(apostrophe)
                apostrophe = False
            if byte == 35 or byte == 43:  # C# and C++
                tail = 1 if byte == 35 else 2
                after = at - 1 + tail
                if (
                    after <= end
                    and data[after - 1] == byte
                    and (size == 1 or byte == 43)
                    and (after == end or not 97 <= data[after] | 32 <= 122)
                ):
                    for _ in range(tail):
                        spelling[spelled + size] = byte
                        key = (key & 0xFFFFFFFFFFFF) << 8 | byte
                        size += 1
            length += int(size > 0)
            if not has_letter or characters > LONGEST_WORD:
                continue

            # 2. Find it in the hash table, or insert it.
            key |= (size & 127) << 56
            slot = (hashed * 2654435761 >> 20) & mask
            word = slots[slot]
            while word:
                if words[word, 0] == key:
                    other, same = words[word, 1], 0
                    while same < size - 7 and spelling[other + same] == spelling[spelled + same]:
                        same += 1
                    if same >= size - 7:
                        break
                slot = (slot + 1) & mask
                word = slots[slot]
            if word == 0:
                known += 1
                if known == len(words):
                    return -1
                word = np.uint32(known)
                slots[slot] = word
                words[word, 0], words[word, 1], words[word, 2] = key, spelled, -1
                spelling[spelled + size] = 32
                spelled += size + 1
                function_words += int(text == 0)

            # 3. Count it. Function words write to the free cell: a branch here would cost more.
            is_function = word <= function_words
            counts = (not is_function) & (size > 1)
            new = words[word, 2] < first_cell
            cell = cells if new else words[word, 2]
            columns[cell] = int(word) - function_words - 1
            values[cell] = 1 if new else values[cell] + 1
            words[word, 2] = cell if counts else -1
            cells += int(new & counts)
            function_count += int(is_function)
        totals[0, text], totals[1, text], totals[2, text] = cells, length, function_count
    return spelled
