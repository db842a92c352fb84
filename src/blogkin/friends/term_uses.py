"""Reads a few of a writer's uses of a term from their posts, for many writers and terms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets, places_in_runs, run_numbers, spans
from blogkin.friends.shared_terms import posts_with
from blogkin.text.concordance import WIDTH, Forms, find_uses
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.lexicon import Lexicon
from blogkin.text.workspace import Workspace
from blogkin.text.written import written_text

_WRITERS_AT_ONCE = 500
_POSTS_AT_ONCE = 250  # few, so that their texts stay in the processor's cache
_FOOTER_WORDS = ("post", "appeared")  # WordPress sets them around every title


class SampleSize(NamedTuple):
    """The posts read for each writer and term, and the uses taken from each of them."""

    posts: int
    uses: int


class Uses(NamedTuple):
    """For each use, the number of its sample, and `words` as `find_uses` gives them."""

    samples: Array
    words: Array
    is_function_word: Array

    @staticmethod
    def joined(parts: Sequence["Uses"]) -> "Uses":
        """In the order of their samples."""
        none = Uses(
            np.empty(0, np.int64), np.empty((0, WIDTH), np.int32), np.empty((0, WIDTH), bool)
        )
        whole = Uses(*map(np.concatenate, zip(none, *parts, strict=True)))
        order = np.argsort(whole.samples, kind="stable")
        return Uses(*(each.take(order, axis=0) for each in whole))


def read_uses(
    workspace: Workspace, writers: Array, terms: Array, size: SampleSize, lexicon: Lexicon
) -> Uses:
    """A sample for each of `writers`, which are in ascending order, and the term beside them."""
    corpus, (used, numbers) = workspace.corpus, np.unique(terms, return_inverse=True)
    forms = Forms.of(list(map(_forms, corpus.forms.take(used).to_list())))
    assert workspace.store is not None
    found, languages = [(np.empty(0, np.int64), np.empty((0, WIDTH), np.int32))], [np.empty(0, int)]
    for posts, starts, samples in _posts_to_read(corpus, writers, terms, size.posts):
        refs = corpus.refs[posts].tolist()
        stored = workspace.store.posts(refs)  # less any that were removed meanwhile
        texts = [written_text(stored[ref]) if ref in stored else "" for ref in refs]
        places, words = find_uses(texts, starts, numbers[samples], forms, size.uses, lexicon)
        found.append((samples[places], words))
        languages.append(corpus.post_languages[posts[run_numbers(starts)[places]]])
    samples, words = map(np.concatenate, zip(*found, strict=True))
    return Uses(samples, words, _function_words(corpus, words, np.concatenate(languages), lexicon))


def _forms(listed: str) -> list[str]:
    """A name is shown without its possessive ending, before which it is still found."""
    return list(dict.fromkeys(form.removesuffix("'s") or form for form in listed.split(" ")))


def _posts_to_read(
    corpus: Corpus, writers: Array, terms: Array, most: int
) -> Iterator[tuple[Array, Array, Array]]:
    """Blocks of posts, with where each one's samples start, and the numbers of those."""
    writers, starts = np.unique(writers, return_index=True)
    wanted = CSR(np.append(starts, len(terms)), terms, terms, corpus.counts.width)
    for block in spans(len(writers), _WRITERS_AT_ONCE):
        using = posts_with(wanted[block], writers[block], corpus.counts, corpus)
        posts, samples = _evenly_spaced(*using, most)
        posts, firsts = np.unique(posts, return_index=True)
        firsts, samples = np.append(firsts, len(samples)), samples + starts[block.start]
        for span in spans(len(posts), _POSTS_AT_ONCE):
            edges = firsts[span.start : span.stop + 1]
            yield posts[span], edges - edges[0], samples[edges[0] : edges[-1]]


def _evenly_spaced(posts: Array, starts: Array, most: int) -> tuple[Array, Array]:
    """Up to `most` posts of each run, in ascending order, and each one's run."""
    sizes = np.diff(starts)
    taken = offsets(np.minimum(sizes, most))
    runs = run_numbers(taken)
    sample = posts[starts[runs] + places_in_runs(taken) * np.maximum(sizes // most, 1)[runs]]
    keys = np.sort(sample << 32 | runs)
    return keys >> 32, keys & 0xFFFFFFFF


def _function_words(corpus: Corpus, words: Array, languages: Array, lexicon: Lexicon) -> Array:
    """Which `words` no phrase holds, given the language of each row."""
    marked = np.zeros((len(corpus.languages), len(lexicon)), np.bool_)
    for language in np.flatnonzero(np.bincount(languages)).tolist():
        dropped = function_words(corpus.languages[language]).union(ENGLISH, _FOOTER_WORDS)
        marked[language, list(filter(None, map(lexicon.get, dropped)))] = True
    is_dropped: Array = marked[languages[:, None], lexicon.folded(abs(words))]
    return is_dropped
