"""Some terms of many posts, each as its post has it. It reads a post's bytes at most once."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import read_only
from blogkin.compute.sparse import CSR, Array, offsets, ranges, run_numbers
from blogkin.compute.strings import Strings
from blogkin.records import Post
from blogkin.text.written import searched_text

_NOT_ASCII = re.compile(rb"[\x80-\xff]+")
_SPACE, _HYPHEN = b" -"
# By the first byte of a character: whether it carries on a word. Scripts of three bytes a letter
# do not, since most of them have no spaces.
_IN_WORD = np.array([bytes([byte]).isalnum() or 0xC3 <= byte < 0xE0 for byte in range(256)])


def post_words(texts: Strings, rows: Array, terms: CSR, forms: Strings) -> tuple[Strings, Array]:
    """The words for each row of `terms`, in its order, and where each row's words start.

    `rows` gives each row's text, and `forms` each term's lower-case spellings, between spaces. A
    term is shown by its first use whose capitals are its own, and two such uses side by side are
    joined. One that is not found, as where accents are stored apart from their letters, is shown
    by its first form.
    """
    used, columns = np.unique(terms.columns, return_inverse=True)
    lower = forms.take(used)
    upper = _NOT_ASCII.sub(_upper_case, lower.data.tobytes().upper())
    keys = rows.astype(np.int64).repeat(terms.sizes) << 32 | columns
    keys, cells = np.unique(keys, return_inverse=True)  # so that a text is searched once
    sought = keys.searchsorted(np.arange(len(texts) + 1) << 32), keys & 0xFFFFFFFF
    begins, ends = np.zeros((2, len(keys)), np.int64)
    given = map(read_only, (texts.data, texts.starts, *sought, lower.data, lower.starts, _IN_WORD))
    arrays = [*given, np.frombuffer(upper, np.uint8), begins, ends]
    _find.sized(len(texts.data))(*arrays)
    begins, ends, steps = begins[cells], ends[cells], int(np.square(terms.sizes).sum())
    _join.sized(steps)(read_only(texts.data), read_only(terms.starts), begins, ends)
    kept, missing = np.flatnonzero(ends >= 0), np.flatnonzero(ends[ends >= 0] == 0)
    found = Strings(texts.data[ranges(begins[kept], ends[kept])], offsets((ends - begins)[kept]))
    if len(missing):
        usual = Strings.of(lower[term].partition(" ")[0] for term in columns[kept[missing]])
        sizes = np.diff(found.starts)
        sizes[missing] = np.diff(usual.starts)
        places = found.starts[missing][run_numbers(usual.starts)]
        found = replace(
            found, data=np.insert(found.data, places, usual.data), starts=offsets(sizes)
        )
    return found, np.searchsorted(kept, terms.starts)


def words_of_posts(
    posts: list[Post | None], rows: Array, terms: CSR, forms: Strings
) -> list[tuple[str, ...]]:
    """`post_words` for records, of which some may have been removed."""
    texts = Strings.of(searched_text(post) if post else "" for post in posts)
    found, starts = post_words(texts, rows, terms, forms)
    words = found.to_list()
    return [tuple(words[start:stop]) for start, stop in pairwise(starts.tolist())]


def _upper_case(letters: re.Match[bytes]) -> bytes:
    """With every byte in its place, so a letter such as ß stays."""
    pairs = ((letter.encode(), letter.upper().encode()) for letter in letters[0].decode())
    return b"".join(big if len(big) == len(small) else small for small, big in pairs)


@kernel
def _find(
    data: Array,
    starts: Array,
    term_starts: Array,
    terms: Array,
    lower: Array,
    form_starts: Array,
    in_word: Array,
    upper: Array,
    begins: Array,
    ends: Array,
) -> None:
    """Set each term's offsets in `data`. Its end stays 0 if it is not found."""
    # For each byte, a bit for each term that may have it in first place, and in second.
    initials = np.zeros((2, 256), np.int64)
    row = first = 0
    while first < len(terms):
        while term_starts[row + 1] <= first:
            row += 1
        start, stop, count = starts[row], starts[row + 1], min(term_starts[row + 1] - first, 62)
        initials[:] = 0
        for cell in range(count):
            left = form_starts[terms[first + cell]]
            for form in range(left, form_starts[terms[first + cell] + 1]):
                if form == left or lower[form - 1] == _SPACE:
                    for place in range(min(2, len(lower) - form)):
                        initials[place, lower[form + place]] |= 1 << cell
                        initials[place, upper[form + place]] |= 1 << cell
        sought = (1 << int(count)) - 1
        for at in range(start, stop - 1):
            byte = data[np.uint64(at)]
            possible = initials[0, byte] & initials[1, data[np.uint64(at + 1)]] & sought
            if not possible:
                continue
            before = at - 1
            while before > start and data[before] & 0xC0 == 0x80:
                before -= 1
            if at > start and byte < 0xE0 and in_word[data[before]]:
                continue
            for cell in range(count):
                if not possible >> cell & 1:
                    continue
                form, last = form_starts[terms[first + cell]], form_starts[terms[first + cell] + 1]
                while form < last:
                    end, capitals = at, 0
                    while form < last and end < stop and lower[form] != _SPACE:
                        if data[end] != lower[form]:
                            if data[end] != upper[form]:
                                break
                            capitals += 1
                        end, form = end + 1, form + 1
                    whole = form == last or lower[form] == _SPACE
                    if whole and (end == stop or byte >= 0xE0 or not in_word[data[end]]):
                        # One capital may be a sentence's, unless a lower-case word precedes.
                        running = at > start + 1 and data[at - 1] == _SPACE and data[at - 2] >= 97
                        if capitals == 0 or running or not ends[first + cell]:
                            begins[first + cell], ends[first + cell] = at, end
                        if capitals == 0 or running:
                            sought &= ~(1 << cell)
                        break
                    while form < last and lower[form] != _SPACE:
                        form += 1
                    form += 1
            if not sought:
                break
        first += count


@kernel
def _join(data: Array, starts: Array, begins: Array, ends: Array) -> None:
    """Join each row's uses that stand side by side. The later one's end becomes -1."""
    for row in range(len(starts) - 1):
        for a in range(starts[row], starts[row + 1]):
            for b in range(starts[row], starts[row + 1]):
                side_by_side = ends[a] > 0 and ends[b] > 0 and ends[a] + 1 == begins[b]
                if side_by_side and (data[ends[a]] == _SPACE or data[ends[a]] == _HYPHEN):
                    begins[min(a, b)], ends[min(a, b)] = begins[a], ends[b]
                    ends[max(a, b)] = -1
