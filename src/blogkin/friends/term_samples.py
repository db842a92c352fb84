"""Reads a sample of a writer's uses of a term from their posts, for many writers and terms."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets, places_in_runs, run_numbers, spans
from blogkin.friends.shared_terms import posts_with
from blogkin.text.concordance import USED, WIDTH, Forms, find_uses
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.lexicon import Lexicon
from blogkin.text.workspace import Workspace
from blogkin.text.written import written_text

KEY_BITS = 40  # of a phrase's hash, which leaves room for a number beside it

_WRITERS_AT_ONCE, _POSTS_AT_ONCE = 200, 120  # few, so that all stays in the processor's cache
_FOOTER_WORDS = ("post", "appeared")  # WordPress sets them around every title
# The first and last column of each phrase around a use, and a mask of its columns.
_FIRST, _LAST = USED + np.array([[0, 0, -1, -1, -2], [1, 2, 0, 1, 0]])
_SHAPES = (np.arange(WIDTH) >= _FIRST[:, None]) & (np.arange(WIDTH) <= _LAST[:, None])
# A phrase's hash must not depend on which of its words is the used one. So each word, and each
# hyphen, has a factor by its place from the phrase's start.
_FACTORS = np.cumprod(np.full(2 * WIDTH, 0x5851F42D4C957F2D))
_PLACES = (np.arange(WIDTH) - _FIRST[:, None]) * _SHAPES
_WORD_FACTORS = _FACTORS[_PLACES]
_HYPHEN_FACTORS = _FACTORS[WIDTH + _PLACES - (np.arange(WIDTH) > USED)]


class SampleSize(NamedTuple):
    """The posts read for each writer and term, and the uses taken from each of them."""

    posts: int
    uses: int


class Samples(NamedTuple):
    """Samples' uses, and the runs of two or three words around them, one sample after another."""

    word_counts: Array
    words: Array  # lexicon numbers
    is_running: Array  # after a lower-case word, capitals are not a heading's or a sentence's
    phrase_counts: Array
    phrases: Array  # rows as in `Uses.words`, with 0 outside the phrase
    phrase_keys: Array  # a hash of each, whatever its capitals
    phrase_lengths: Array
    is_lower_phrase: Array

    @staticmethod
    def joined(parts: Iterable["Samples"]) -> "Samples":
        return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def read_samples(
    workspace: Workspace, writers: Array, terms: Array, size: SampleSize, lexicon: Lexicon
) -> Iterator[Samples]:
    """In blocks, a sample for each of `writers`, in ascending order, and the term beside them.

    The term -1 has no uses.
    """
    corpus, (used, numbers) = workspace.corpus, np.unique(terms.clip(0), return_inverse=True)
    forms = Forms.of(list(map(_forms, corpus.forms.take(used).to_list())))
    writers, starts = np.unique(writers, return_index=True)
    wanted = CSR(np.append(starts, len(terms)), terms, numbers, corpus.counts.width)
    for block in spans(len(writers), _WRITERS_AT_ONCE):
        own = wanted[block]
        known = np.flatnonzero(own.columns >= 0)
        using = posts_with(own.at(known), writers[block], corpus.counts, corpus)
        posts, samples = _evenly_spaced(*using, size.posts)
        samples = known[samples]
        places, uses = _read(workspace, posts, own.values[samples], forms, size.uses, lexicon)
        order = np.argsort(samples[places], kind="stable")
        places, uses = places[order], uses.take(order, axis=0)
        ends_phrase = _are_function_words(corpus, posts[places], uses, lexicon)
        yield _samples(
            np.bincount(samples[places], minlength=len(own.columns)), uses, ends_phrase, lexicon
        )


def _forms(listed: str) -> list[str]:
    """A name is shown without its possessive ending, before which it is still found."""
    return list(dict.fromkeys(form.removesuffix("'s") or form for form in listed.split(" ")))


def _evenly_spaced(posts: Array, starts: Array, most: int) -> tuple[Array, Array]:
    """Up to `most` posts of each run, in ascending order, and each one's run."""
    sizes = np.diff(starts)
    taken = offsets(np.minimum(sizes, most))
    runs = run_numbers(taken)
    sample = posts[starts[runs] + places_in_runs(taken) * np.maximum(sizes // most, 1)[runs]]
    keys = np.sort(sample << 32 | runs)
    return keys >> 32, keys & 0xFFFFFFFF


def _read(
    workspace: Workspace, posts: Array, terms: Array, forms: Forms, most: int, lexicon: Lexicon
) -> tuple[Array, Array]:
    """The places and words of the `Uses` of each of `terms` in the post beside it."""
    assert workspace.store is not None
    read, starts = np.unique(posts, return_index=True)
    wanted = CSR(np.append(starts, len(posts)), terms, terms, 0)
    places, uses = [np.empty(0, np.int64)], [np.empty((0, WIDTH), np.int32)]
    for span in spans(len(read), _POSTS_AT_ONCE):
        refs, own = workspace.corpus.refs[read[span]].tolist(), wanted[span]
        stored = workspace.store.posts(refs)  # less any that were removed meanwhile
        texts = [written_text(stored[ref]) if ref in stored else "" for ref in refs]
        found = find_uses(texts, own.starts, own.columns, forms, most, lexicon)
        kept = np.flatnonzero(~found.ends_a_name)
        places.append(found.places[kept] + starts[span.start])
        uses.append(found.words.take(kept, axis=0))
    return np.concatenate(places), np.concatenate(uses)


def _are_function_words(corpus: Corpus, posts: Array, uses: Array, lexicon: Lexicon) -> Array:
    """Which words of each use no phrase holds, in the language of its post."""
    languages = corpus.post_languages[posts]
    marked = np.zeros((len(corpus.languages), len(lexicon)), np.bool_)
    for language in np.flatnonzero(np.bincount(languages)).tolist():
        dropped = function_words(corpus.languages[language]).union(ENGLISH, _FOOTER_WORDS)
        marked[language, list(filter(None, map(lexicon.get, dropped)))] = True
    places = lexicon.folded(abs(uses)) + languages[:, None].astype(np.int64) * len(lexicon)
    is_marked: Array = marked.take(places)
    return is_marked


def _samples(counts: Array, uses: Array, ends_phrase: Array, lexicon: Lexicon) -> Samples:
    joins = (uses != 0) & ~ends_phrase
    joins[:, USED] = True
    joins[:, [0, -1]] &= joins[:, [1, -2]]
    rows, shapes = np.nonzero(joins[:, _FIRST] & joins[:, _LAST])
    phrases = uses.take(rows, axis=0) * _SHAPES.take(shapes, axis=0)
    folded = lexicon.folded(abs(phrases))
    hashes = folded * _WORD_FACTORS.take(shapes, 0) + (phrases < 0) * _HYPHEN_FACTORS.take(
        shapes, 0
    )
    repeats = (folded[:, 1:] == folded[:, :-1]) & (folded[:, 1:] > 0)  # they make no phrase longer
    return Samples(
        word_counts=counts,
        words=uses[:, USED].copy(),
        is_running=lexicon.starts_lower(uses[:, USED - 1].clip(0)),
        phrase_counts=np.diff(rows.searchsorted(offsets(counts))),
        phrases=phrases,
        phrase_keys=hashes.sum(axis=1) >> 20 & 2**KEY_BITS - 1,
        phrase_lengths=((_LAST - _FIRST)[shapes] - repeats.sum(axis=1)).astype(np.int8),
        is_lower_phrase=(folded == abs(phrases)).all(axis=1),
    )
