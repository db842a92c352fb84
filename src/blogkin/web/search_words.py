"""How names, addresses and queries become the words of a search.

static/search-ranking.js does the same in the browser, and a test holds the two together.
"""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart.
_LETTERS = {"ß": "ss", "ς": "σ", "ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
_ALIKE = str.maketrans(dict.fromkeys("’‘ʼ`", "'") | _LETTERS)
_APOSTROPHES = re.compile("'s(?![a-z])|'")
# Thai, Lao, Burmese, Khmer, kana, Han and Hangul, whose words need not stand between spaces.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_WORD = re.compile(rf"([{_UNSPACED}]+)|[^ +#{_UNSPACED}]+(?:\+\+|#(?![^ ]))?")
_ENDINGS = ("s", "es", "ing", "ed")


class _Spacing(dict[int, int]):
    """A table for `str.translate` that turns all but the characters of words into spaces."""

    def __missing__(self, code: int) -> int:
        is_kept = chr(code) in "+#" or unicodedata.category(chr(code))[0] in "LMN"
        return self.setdefault(code, code if is_kept else ord(" "))


_SPACED = _Spacing()


def folded(text: str) -> str:
    """A text without case or accents, and with one kind of apostrophe."""
    if text.isascii():
        return text.strip().lower().replace("`", "'")
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.strip()).lower())
    return unicodedata.normalize("NFC", letters).translate(_ALIKE)


def words_of(text: str) -> list[str]:
    """The distinct whole words, folded. A script without spaces gives overlapping letter pairs."""
    if text.isascii() and text.isalnum():
        return [text.lower()]
    spaced = _APOSTROPHES.sub("", folded(text)).translate(_SPACED)
    if spaced.isascii() and "+" not in spaced and "#" not in spaced:
        return list(dict.fromkeys(spaced.split()))
    words: list[str] = []
    for found in _WORD.finditer(spaced):
        run = found[1]
        words += [run[at : at + 2] for at in range(max(len(run) - 1, 1))] if run else [found[0]]
    return list(dict.fromkeys(words))


def variants(word: str) -> list[str]:
    """The word, and then what to try if the index lacks it: "hives" may be there as "hive"."""
    shorter = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    return [word, *(each for each in shorter if len(each) > 2), *[f"{word}s"] * (len(word) > 2)]
