"""Identifiers of circles, such as "chess-3fa2c19b": a word of the subject, and two members' hashes.

An identifier leads to a circle only while it holds both members and is described by that word,
so it does not pass to another community. The hashes keep the members' names out of addresses.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import blake2b

from blogkin.communities.groups import Groups
from blogkin.communities.labels import Words
from blogkin.compute.sparse import Array
from blogkin.text.corpus import Corpus

_HASH_DIGITS = 4
_LONGEST_SLUG = 40  # an identifier also names a file
_FEW_WRITERS = 1_000  # among more, one hash alone would too often be a stranger's


def circle_ids(corpus: Corpus, circles: Groups, words: list[Words]) -> list[str]:
    """The two have the lowest hashes in the central half, which few comings and goings change."""
    keys, ids = corpus.keys.to_list(), dict[str, None]()
    for circle, own in enumerate(words):
        members = circles.members(circle).tolist()
        core = members[: max(2, (len(members) + 1) // 2)]
        first, second, *_ = sorted(_hash(keys[writer]) for writer in core)
        name = f"{_slug(own[0])}-{first}{second}"
        while name in ids:  # two like circles whose members' hashes collide
            name += "0"
        ids[name] = None
    return list(ids)


def has_id(corpus: Corpus, members: Array, words: Words, identifier: str) -> bool:
    """Whether an identifier, perhaps from before a change, stands for this circle."""
    if not has_word(identifier, words):
        return False
    pair = identifier.rpartition("-")[2]
    hashes = {_hash(corpus.keys[writer]) for writer in members.tolist()}
    return {pair[:_HASH_DIGITS], pair[_HASH_DIGITS:]} <= hashes


def has_word(identifier: str, words: Iterable[str]) -> bool:
    """Whether an identifier was made from one of these words."""
    return identifier.rpartition("-")[0] in map(_slug, words)


class Successors:
    """What has probably become of a circle whose identifier no longer fits any in full."""

    def __init__(self, corpus: Corpus, circles: Groups, words: list[Words]) -> None:
        keys, self._words = corpus.keys.to_list(), words
        self._least = 1 if len(circles.writers) <= _FEW_WRITERS else 2
        self._circles: dict[str, set[int]] = defaultdict(set)
        for circle in range(len(circles)):
            for writer in circles.members(circle).tolist():
                self._circles[_hash(keys[writer])].add(circle)

    def of(self, identifier: str) -> int | None:
        """The circle that has most of the two members and the word, with one member at least."""
        pair = identifier.rpartition("-")[2]
        hashes = (pair[:_HASH_DIGITS], pair[_HASH_DIGITS:])
        fits = Counter(circle for each in hashes for circle in sorted(self._circles.get(each, ())))
        fits.update([circle for circle in fits if has_word(identifier, self._words[circle])])
        return next((circle for circle, count in fits.most_common(1) if count >= self._least), None)


def _slug(word: str) -> str:
    return re.sub(r"\W+", "-", word.lower())[:_LONGEST_SLUG].strip("-") or "circle"


def _hash(key: str) -> str:
    return blake2b(key.encode(), digest_size=_HASH_DIGITS // 2).hexdigest()
