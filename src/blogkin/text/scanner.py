"""Splits many texts into words and counts them, in one pass over their UTF-8 bytes."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from blogkin.compute.kernel import kernel
from blogkin.compute.sparse import Array, Rows
from blogkin.compute.strings import Strings
from blogkin.text.function_words import ENGLISH

LONGEST_WORD = 40
_BREAK, _LETTER, _DIGIT, _MARK, _SILENT, _APOSTROPHE = range(6)
_CLASSIFIED = 0x1F000  # above it: emoji, then from 0x20000 Han
_SEED = " ".join(ENGLISH)


@dataclass(frozen=True, slots=True)
class Scanned:
    """Counts of `words` in each text, and each text's number of words and of function words."""

    words: pl.Series
    counts: Rows
    lengths: Array
    function_words: Array


def scan(texts: pl.Series) -> Scanned:
    """Count all but numbers and English function words. Only ASCII letters are lower-cased."""
    # The function words go first, so that their numbers are the lowest.
    text = Strings.from_series(pl.concat([pl.Series([_SEED]), texts]))
    size, slots = len(text.data), 1 << max(12, (len(text.data) // 64).bit_length())
    columns, values = np.empty(size // 2 + 1, np.int32), np.empty(size // 2 + 1, np.float32)
    spelling = np.empty(size + len(text) + 4 * LONGEST_WORD + 8, np.uint8)
    totals = np.zeros((3, len(text)), np.int64)
    run, spelled = _scan.sized(2 * size), -1
    while spelled < 0:
        table = np.zeros((slots, 4), np.int64)
        spelled = run(text.data, text.starts, _classes(), table, spelling, columns, values, totals)
        slots *= 4
    words = pl.Series([spelling[:spelled].tobytes().decode()]).str.split(" ").explode()
    words, cells = words[len(ENGLISH) : -1], totals[0, -1]
    counts = Rows(totals[0].copy(), columns[:cells].copy(), values[:cells].copy(), len(words))
    return Scanned(words, counts, totals[1, 1:], totals[2, 1:])


@cache
def _classes() -> Array:
    kinds = {"L": _LETTER, "N": _DIGIT, "M": _MARK}
    categories = map(unicodedata.category, map(chr, range(_CLASSIFIED)))
    classes = np.array([kinds.get(category[0], _BREAK) for category in categories], np.uint8)
    classes[[0xAD, 0x200C, 0x200D, 0x2060, 0xFEFF, *range(0xFE00, 0xFE10)]] = _SILENT
    classes[[0x27, 0x2019, 0x02BC]] = _APOSTROPHE
    return classes


@kernel
def _scan(
    data: Array,
    starts: Array,
    classes: Array,
    table: Array,
    spelling: Array,
    columns: Array,
    values: Array,
    totals: Array,
) -> int:
    """Return how much of `spelling` was filled, or -1 if `table` is too small.

    A row of `table` holds a word's key, its number, its place in `spelling`, and one more than
    its latest cell. The key is the word's length and last seven bytes: a short word's whole self.
    """
    mask = len(table) - 1
    known = function_words = cells = spelled = 0
    for text in range(len(starts) - 1):
        at, end = int(starts[text]), int(starts[text + 1])
        first_cell = cells
        length = functional = 0
        while at < end:
            # Read one word into the free end of `spelling`.
            size = characters = key = mixed = 0
            lettered = apostrophe = False
            byte = 0
            while at < end:
                byte = int(data[at])
                at += 1
                lower = byte | 32
                if 97 <= lower <= 122 and not apostrophe and characters < LONGEST_WORD:
                    spelling[spelled + size] = lower
                    key = (key & 0xFFFFFFFFFFFF) << 8 | lower
                    mixed = (mixed * 31 + lower) & 0xFFFFFFF
                    size += 1
                    characters += 1
                    lettered = True
                    continue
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
                    break
                if kind == _APOSTROPHE:  # part of the word only if a letter follows
                    apostrophe = True
                    continue
                characters += 1
                lettered |= kind == _LETTER
                if characters <= LONGEST_WORD:
                    for place in range(at - width - int(apostrophe), at):
                        part = 39 if place < at - width else int(data[place])
                        part = part | 32 if 65 <= part <= 90 else part
                        spelling[spelled + size] = part
                        key = (key & 0xFFFFFFFFFFFF) << 8 | part
                        mixed = (mixed * 31 + part) & 0xFFFFFFF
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
            if not lettered or characters > LONGEST_WORD:
                continue

            # Find it, or enter it.
            key |= (size & 127) << 56
            slot = (mixed * 2654435761 >> 20) & mask
            while table[slot, 0] != 0:
                if table[slot, 0] == key:
                    other, same = table[slot, 2], 0
                    while same < size - 7 and spelling[other + same] == spelling[spelled + same]:
                        same += 1
                    if same >= size - 7:
                        break
                slot = (slot + 1) & mask
            if table[slot, 0] == 0:
                if 2 * known > mask:
                    return -1
                table[slot, 0], table[slot, 1], table[slot, 2] = key, known, spelled
                spelling[spelled + size] = 32
                spelled += size + 1
                known += 1
                function_words += int(text == 0)

            # Count it.
            if table[slot, 1] < function_words:
                functional += 1
            elif table[slot, 3] > first_cell:
                values[table[slot, 3] - 1] += 1
            elif size > 1:
                columns[cells], values[cells] = table[slot, 1] - function_words, 1
                cells += 1
                table[slot, 3] = cells
        totals[0, text], totals[1, text], totals[2, text] = cells, length, functional
    return spelled
