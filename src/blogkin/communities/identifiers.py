"""Identifiers of circles, such as "chess-3fa2c19b": a word of the subject, and two members' hashes.

An identifier leads to a circle only while it holds both members and is described by that word,
so it does not pass to another community. The hashes keep the members' names out of addresses.
"""

import re
from hashlib import blake2b

from blogkin.communities.groups import Groups
from blogkin.communities.labels import Words
from blogkin.compute.sparse import Array
from blogkin.text.corpus import Corpus

_HASH_DIGITS = 4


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
    word, _, pair = identifier.rpartition("-")
    if word not in map(_slug, words):
        return False
    hashes = {_hash(corpus.keys[writer]) for writer in members.tolist()}
    return {pair[:_HASH_DIGITS], pair[_HASH_DIGITS:]} <= hashes


def _slug(word: str) -> str:
    return re.sub(r"\W+", "-", word.lower()).strip("-") or "circle"


def _hash(key: str) -> str:
    return blake2b(key.encode(), digest_size=_HASH_DIGITS // 2).hexdigest()
