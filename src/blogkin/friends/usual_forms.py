"""Chooses the word or phrase, and the capitals, that a group of writers usually gives a term."""

from typing import NamedTuple

import numpy as np

from blogkin.compute.sparse import Array, offsets, ranges, run_numbers
from blogkin.friends.term_uses import Uses
from blogkin.text.concordance import USED, WIDTH
from blogkin.text.lexicon import Lexicon

_PHRASE_SHARE = 0.5  # of a term's uses, for a phrase to stand in its place
# The first and last column of each phrase around a use, and which columns it has.
_FIRST, _LAST = USED + np.array([[0, 0, -1, -1, -2], [1, 2, 0, 1, 0]])
_SHAPES = (np.arange(WIDTH) >= _FIRST[:, None]) & (np.arange(WIDTH) <= _LAST[:, None])
_MIXERS = np.cumprod(np.full(WIDTH, 0x2545F4914F6CDD1D))
_KEY_BITS = 40  # which leaves the rest for a group's number


class _Items(NamedTuple):
    """Some groups' words or phrases, in order: each one's number, its group and its sample."""

    numbers: Array
    groups: Array
    samples: Array


class Samples:
    """`count` samples, each of one writer's uses of one term."""

    def __init__(self, found: Uses, count: int, lexicon: Lexicon) -> None:
        uses, starts = found.words, offsets(np.bincount(found.samples, minlength=count))
        self._starts, self._lexicon, self._words = starts, lexicon, uses[:, USED].copy()
        # After a lower-case word, capitals are not those of a heading or a sentence's start.
        self._running = lexicon.starts_lower(uses[:, USED - 1].clip(0))
        present = (uses != 0) & ~found.is_function_word
        present[:, USED] = True
        present[:, [0, -1]] &= present[:, [1, -2]]
        rows, shapes = np.divmod(
            np.flatnonzero(present[:, _FIRST] & present[:, _LAST]), len(_FIRST)
        )
        self._phrases, self._phrase_starts = (
            uses.take(rows, 0) * _SHAPES.take(shapes, 0),
            rows.searchsorted(starts),
        )
        folded = lexicon.folded(abs(self._phrases))
        self._phrase_keys = folded * np.sign(self._phrases) @ _MIXERS >> 20 & 2**_KEY_BITS - 1
        self._phrase_is_lower = (folded == abs(self._phrases)).all(axis=1)
        repeats = (folded[:, 1:] == folded[:, :-1]) & (folded[:, 1:] > 0)
        self._phrase_sizes = (_LAST - _FIRST)[shapes] - repeats.sum(
            axis=1
        )  # "ha ha ha" is as "ha ha"

    def usual_forms(self, samples: Array, starts: Array, *, in_phrases: bool) -> list[str]:
        """For each run of `samples`, the usual form or phrase among those that enough of them have.

        Enough is both of two writers, and half of more. A run with no such form gets "".
        """
        lexicon, sizes, groups = self._lexicon, np.diff(starts), run_numbers(starts)
        enough, count = np.maximum(sizes.clip(max=2), -(-sizes // 2)), len(sizes)
        words = _items(self._starts, samples, groups)
        phrases = _items(self._phrase_starts, samples[: len(samples) * in_phrases], groups)
        least = np.maximum(2, _PHRASE_SHARE * np.bincount(words.groups, minlength=count))
        keys, lengths = self._phrase_keys[phrases.numbers], self._phrase_sizes[phrases.numbers]
        best_phrase = _commonest(phrases, keys, enough, least, lengths)
        written = self._words[words.numbers]
        folded = lexicon.folded(written)
        best_word = _commonest(words, folded, enough)
        has_phrase = np.zeros(count, np.bool_)
        has_phrase[phrases.groups[best_phrase]] = True
        best_word = best_word[~has_phrase[words.groups[best_word]]]
        texts = lexicon.texts
        rows = self._phrases[phrases.numbers[best_phrase]].tolist()
        joined = lexicon.numbers(_phrase(row, texts) for row in rows)
        seldom_lower = np.where(
            has_phrase,
            _seldom(phrases.groups, self._phrase_is_lower[phrases.numbers], count),
            _seldom(words.groups, written == folded, count),
        )
        forms = self._cased(
            np.append(written[best_word], joined),
            np.append(words.groups[best_word], phrases.groups[best_phrase]),
            np.append(self._running[words.numbers[best_word]], np.zeros(len(joined), bool)),
            seldom_lower,
        )
        return list(map(texts.__getitem__, forms.tolist()))

    def _cased(self, written: Array, groups: Array, running: Array, seldom_lower: Array) -> Array:
        """Each group's one form, with the capitals that its uses have in running text.

        Elsewhere a first capital proves nothing, so it wins only if the term is seldom in lower
        case: "exploits" shows that "Exploiting" is no name. Other capitals win soonest, since "AI"
        and "MySQL" are in lower case in links and code.
        """

        def total(marked: Array) -> Array:
            return np.bincount(groups[marked], minlength=len(seldom_lower))[groups]

        folded, is_acronym = self._lexicon.folded(written), self._lexicon.is_acronym(written)
        forms = np.zeros(len(seldom_lower), np.int32)
        forms[groups] = folded
        is_name = running & (written != folded)
        is_name &= 2 * total(is_name) > total(written == folded)
        is_kept = np.where(total(running), is_name, seldom_lower[groups])
        is_kept = np.where(2 * total(is_acronym) >= total(~is_acronym), is_acronym, is_kept)
        kept = np.flatnonzero(is_kept)
        best = kept[
            _commonest(_Items(kept, groups[kept], kept), written[kept], np.ones_like(forms))
        ]
        forms[groups[best]] = written[best]
        return forms


def _phrase(words: list[int], texts: list[str]) -> str:
    before = (texts[abs(word)] + " -"[word < 0] for word in words[:USED] if word)
    after = (" -"[word < 0] + texts[abs(word)] for word in words[USED + 1 :] if word)
    return "".join([*before, texts[words[USED]], *after])


def _items(starts: Array, samples: Array, groups: Array) -> _Items:
    first, stop = starts[samples], starts[samples + 1]
    places = run_numbers(offsets(stop - first))
    return _Items(ranges(first, stop), groups[places], places)


def _seldom(groups: Array, marked: Array, count: int) -> Array:
    """Whether less than a quarter of each group's items are marked."""
    return np.bincount(groups, np.where(marked, 3, -1), count) < 0


def _commonest(
    items: _Items,
    keys: Array,
    enough: Array,
    least: Array | None = None,
    lengths: Array | None = None,
) -> Array:
    """The places of the items that have their group's commonest key. The earliest wins a tie.

    A key must be in `enough` of a group's samples, and come at `least` so often. Greater `lengths`
    count before all else.
    """
    grouped = items.groups.astype(np.int64) << _KEY_BITS | keys
    order = np.argsort(grouped, kind="stable")
    is_first = np.diff(grouped[order], prepend=-1) != 0
    starts = np.append(np.flatnonzero(is_first), len(order))
    in_new_sample = is_first | (np.diff(items.samples[order], prepend=-1) != 0)
    firsts, counts = order[starts[:-1]], np.diff(starts)
    groups = items.groups[firsts]
    is_usual = np.diff(offsets(in_new_sample)[starts]) >= enough[groups]
    usual = np.flatnonzero(is_usual if least is None else is_usual & (counts >= least[groups]))
    firsts, groups = firsts[usual], groups[usual]
    merits = (counts[usual] << 32) - firsts + (0 if lengths is None else lengths[firsts] << 60)
    best = np.zeros(len(enough), np.int64)
    np.maximum.at(best, groups, merits)
    winners = usual[merits == best[groups]]
    places: Array = order[ranges(starts[winners], starts[winners + 1])]
    return places
