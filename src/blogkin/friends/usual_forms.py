"""Chooses the word or phrase, and the capitals, that a group of writers usually gives a term."""

from typing import NamedTuple

import numpy as np

from blogkin.compute.sparse import Array, offsets, ranges, run_numbers
from blogkin.friends.term_samples import KEY_BITS, Samples
from blogkin.text.concordance import USED
from blogkin.text.lexicon import Lexicon

_PHRASE_SHARE = 0.5  # of a term's uses, for a phrase to stand in its place


class _Items(NamedTuple):
    """Some groups' words or phrases, in order: each one's place, group and sample."""

    places: Array
    groups: Array
    samples: Array

    def at(self, kept: Array) -> "_Items":
        return _Items(*(each[kept] for each in self))


class UsualForms:
    """The usual forms among any groups of these samples."""

    def __init__(self, samples: Samples, lexicon: Lexicon) -> None:
        self._samples, self._lexicon = samples, lexicon
        self._word_starts = offsets(samples.word_counts)
        self._phrase_starts = offsets(samples.phrase_counts)

    def of(self, numbers: Array, starts: Array, *, in_phrases: bool) -> list[str]:
        """For each run of samples' `numbers`, its usual form or phrase that enough of them have.

        Enough is both of two writers, and half of more. A run with no such form gets "".
        """
        samples, lexicon, sizes = self._samples, self._lexicon, np.diff(starts)
        enough, count = np.maximum(sizes.clip(max=2), -(-sizes // 2)), len(sizes)
        words = _items(self._word_starts, numbers, starts)
        phrases = _items(self._phrase_starts, numbers if in_phrases else numbers[:0], starts)
        least = np.maximum(2, _PHRASE_SHARE * np.bincount(words.groups, minlength=count))
        keys, lengths = samples.phrase_keys[phrases.places], samples.phrase_lengths[phrases.places]
        best_phrases = phrases.at(_commonest(phrases, keys, enough, least, lengths))
        has_phrase = np.bincount(best_phrases.groups, minlength=count) > 0
        written = samples.words[words.places]
        folded = lexicon.folded(written)
        best = _commonest(words, folded, enough)
        best_words = words.at(best[~has_phrase[words.groups[best]]])
        rows = samples.phrases[best_phrases.places].tolist()
        joined = lexicon.numbers(_phrase(row, lexicon.texts) for row in rows)
        seldom_lower = np.where(
            has_phrase,
            _seldom(phrases.groups, samples.is_lower_phrase[phrases.places], count),
            _seldom(words.groups, written == folded, count),
        )
        forms = self._cased(
            np.append(samples.words[best_words.places], joined),
            np.append(best_words.groups, best_phrases.groups),
            np.append(samples.is_running[best_words.places], np.zeros(len(joined), np.bool_)),
            seldom_lower,
        )
        return list(map(lexicon.texts.__getitem__, forms.tolist()))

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
        uses = _Items(kept, groups[kept], kept)
        best = kept[_commonest(uses, written[kept], enough=np.ones_like(forms))]
        forms[groups[best]] = written[best]
        return forms


def _phrase(words: list[int], texts: list[str]) -> str:
    before = (texts[abs(word)] + " -"[word < 0] for word in words[:USED] if word)
    after = (" -"[word < 0] + texts[abs(word)] for word in words[USED + 1 :] if word)
    return "".join([*before, texts[words[USED]], *after])


def _items(item_starts: Array, samples: Array, group_starts: Array) -> _Items:
    first, stop = item_starts[samples], item_starts[samples + 1]
    owners = run_numbers(offsets(stop - first))
    return _Items(ranges(first, stop), run_numbers(group_starts)[owners], owners)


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
    grouped = items.groups.astype(np.int64) << KEY_BITS | keys
    order = np.argsort(grouped, kind="stable")
    is_first = np.diff(grouped[order], prepend=-1) != 0
    starts = np.append(np.flatnonzero(is_first), len(order))
    in_new_sample = is_first | (np.diff(items.samples[order], prepend=-1) != 0)
    firsts, counts = order[starts[:-1]], np.diff(starts)
    groups = items.groups[firsts]
    is_usual = np.diff(offsets(in_new_sample)[starts]) >= enough[groups]
    usual = np.flatnonzero(is_usual if least is None else is_usual & (counts >= least[groups]))
    firsts, groups = firsts[usual], groups[usual]
    merits = (counts[usual] << 32) - firsts
    if lengths is not None:
        merits += lengths[firsts].astype(np.int64) << 60
    best = np.zeros(len(enough), np.int64)
    np.maximum.at(best, groups, merits)
    winners = usual[merits == best[groups]]
    places: Array = order[ranges(starts[winners], starts[winners + 1])]
    return places
