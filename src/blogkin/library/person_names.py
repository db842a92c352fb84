"""Whether two names may be one person's, as in a byline and a list of reviewers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from blogkin.library.names import fold

# Headings of the two columns in which conference systems export a name.
SPLIT_NAMES = (("first", "last"), ("firstname", "lastname"), ("givenname", "familyname"))

_BETWEEN_NAMES = re.compile(r"[,;&/|\n]|\s(?:and|und|et)\s")
_BETWEEN_INVERTED_NAMES = re.compile(r"[;&/|\n]|\s(?:and|und|et)\s")  # "Lee, Ada and Kim, Bo"
_AFTER_NAME = re.compile(r"\(.*?\)|<.*?>|\[.*?\]")  # an affiliation or an e-mail address
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]+")
_JOINED_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")  # as in "Lovelace AK"
_UMLAUT = re.compile(r"(?<=[aou])e")  # "Mueller" is "Müller"
_TITLES = frozenset(("dr", "prof", "professor", "mr", "mrs", "ms", "phd", "jr"))
_MOST_WORDS = 8  # more are no one's name


class NameIndex:
    """Numbers by name. When in doubt a name matches, since a reviewer who is passed over costs
    less than an author who reviews their own text.
    """

    def __init__(self, names: Iterable[tuple[str, int]]) -> None:
        self._entries: dict[object, list[tuple[tuple[str, ...], int]]] = defaultdict(list)
        for name, number in names:
            words = _words(name)
            for key in _keys(words):
                self._entries[key].append((words, number))

    def find(self, cell: str) -> set[int]:
        """Whoever the name, or one of the names, in a cell may be."""
        return {
            number
            for words in map(_words, names_in(cell))
            for key in _keys(words)
            for other, number in self._entries.get(key, ())
            if _compatible(words, other)
        }


def names_in(cell: str) -> set[str]:
    """Each way to read a cell as one name or as several."""
    bare = _AFTER_NAME.sub("", cell)
    parts = [cell, *_BETWEEN_INVERTED_NAMES.split(bare), *_BETWEEN_NAMES.split(bare)]
    return {part.strip() for part in parts if part.strip()}


@lru_cache(maxsize=2**16)
def _words(name: str) -> tuple[str, ...]:
    """The same for "Ada Lee", "Lee, Ada" and "Dr. Ada Lee (Oxford)"."""
    bare = _FOOTNOTE.sub("", _AFTER_NAME.sub("", name))
    words = re.findall(r"\w+", _UMLAUT.sub("", fold(bare)))
    words = [word for word in words if word not in _TITLES] or words
    if len(words) > 1 and not bare.isupper():
        # "LEE" may be a surname in capitals, but initials seldom hold a vowel after the first.
        joined = {each.lower() for each in _JOINED_INITIALS.findall(bare)}
        joined = {each for each in joined if not re.search("[aeiouy]", each[1:])} - {"ng"}
        words = [part for word in words for part in (word if word in joined else [word])]
    return tuple(sorted(words)) or (name,)


def _keys(words: tuple[str, ...]) -> set[object]:
    """Compatible names share a whole word and the initial of another, or all their words."""
    pairs = permutations(words, 2) if len(words) <= _MOST_WORDS else ()
    return {words, *((word, other[0], None) for word, other in pairs if len(word) > 1)}


def _compatible(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether each word of the shorter name is in the longer, whole or as an initial."""
    shorter, longer = sorted((one, other), key=len)
    left, unmatched = list(longer), []
    for word in shorter:
        if word in left:
            left.remove(word)
        else:
            unmatched.append(word)
    for word in unmatched:
        alike = (each for each in left if word[0] == each[0] and 1 in (len(word), len(each)))
        if not word[0].isalpha() or (found := next(alike, None)) is None:
            return False
        left.remove(found)
    return True
