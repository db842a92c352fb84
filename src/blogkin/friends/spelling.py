"""Terms as their writers wrote them. A stem such as "univers" has many spellings and meanings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat

import numpy as np

from blogkin.compute.sparse import (
    CSR,
    Array,
    balanced_spans,
    concatenated,
    offsets,
    ranges,
    run_numbers,
)
from blogkin.friends.term_samples import Samples, SampleSize, read_samples
from blogkin.friends.usual_forms import UsualForms
from blogkin.records import Post
from blogkin.text.concordance import USED, Forms, find_uses
from blogkin.text.corpus import Corpus
from blogkin.text.lexicon import Lexicon
from blogkin.text.workspace import Workspace
from blogkin.text.written import fold, written_text

_SAMPLE, _QUICK_SAMPLE, _LARGE_LIBRARY = SampleSize(5, 4), SampleSize(3, 1), 2_000
_TERMS_AT_ONCE = 10_000
_USES_IN_A_POST = 100  # of one form, which is ample to meet its every spelling


class Speller:
    """Reads how writers spell a library's terms. `external` writers are numbered after its own.

    Whatever is asked for before the first answer is needed is read in one pass over the posts.
    """

    def __init__(self, library: Workspace, external: Workspace | None = None) -> None:
        self._library, self._external = library, external
        self._asked: list[Array] = []
        self._known: tuple[Array, UsualForms] | None = None

    def ask(
        self, terms: CSR, writers: Array, starts: Array | None = None, *, in_phrases: bool = True
    ) -> Iterator[list[str]]:
        """Each row of `terms` as its writer usually wrote them, or as its run of `writers` did.

        Phrases are whole. A term that too few of the writers spell alike is "". Nothing is read
        until the first row is taken from the iterator.
        """
        starts = np.arange(len(terms) + 1) if starts is None else starts
        rows = run_numbers(terms.starts)
        first, stop = starts[rows], starts[rows + 1]
        keys = writers[ranges(first, stop)].astype(np.int64) << 32
        keys |= np.repeat(terms.columns, stop - first)
        if not len(keys):
            return ([""] * size for size in terms.sizes.tolist())
        if not (self._known and _holds(self._known[0], keys)):
            self._asked.append(keys)
            self._known = None
        return chain.from_iterable(
            self._answers(keys, offsets(stop - first), terms.starts, in_phrases)
        )

    def _answers(
        self, keys: Array, starts: Array, rows: Array, in_phrases: bool
    ) -> Iterator[list[list[str]]]:
        known, usual = self._known = self._known or self._read_all()
        for span in balanced_spans(rows, _TERMS_AT_ONCE):
            edges = rows[span.start : span.stop + 1]
            own = starts[edges[0] : edges[-1] + 1]
            places = known.searchsorted(keys[own[0] : own[-1]])
            forms = usual.of(places, own - own[0], in_phrases=in_phrases)
            yield [forms[start:stop] for start, stop in pairwise((edges - edges[0]).tolist())]

    def _read_all(self) -> tuple[Array, UsualForms]:
        """Each writer and term that was asked for, in order, and a sample of uses for each."""
        keys = np.sort(concatenated(self._asked, np.int64))
        keys = keys[np.diff(keys, prepend=-1) != 0]
        library, count = self._library.corpus, self._library.corpus.writer_count
        size, lexicon = _SAMPLE if count < _LARGE_LIBRARY else _QUICK_SAMPLE, Lexicon()
        writers, terms = keys >> 32, (keys & 0xFFFFFFFF).astype(np.int32)
        members = int(writers.searchsorted(count))
        found = [*read_samples(self._library, writers[:members], terms[:members], size, lexicon)]
        if external := self._external:
            terms = external.corpus.terms.find_all(library.terms.take(terms[members:]).to_list())
            found += read_samples(external, writers[members:] - count, terms, size, lexicon)
        return keys, UsualForms(Samples.joined(found), lexicon)


def _holds(ordered: Array, keys: Array) -> bool:
    return bool((ordered.searchsorted(keys, "right") > ordered.searchsorted(keys)).all())


@lru_cache(2**17)
def _parts(spelling: str) -> frozenset[str]:
    """A phrase's words, less any final "s", since the stemmer keeps "LLM" and "LLMs" apart."""
    return frozenset(word.removesuffix("s") for word in fold(spelling).replace("-", " ").split(" "))


def distinct(terms: Iterable[int], spellings: Iterable[str], count: int) -> dict[str, int]:
    """Up to `count` spellings with their terms, less each that a phrase among them holds."""
    kept: dict[str, int] = {}
    seen: set[str] = set()
    for term, spelling in zip(terms, spellings, strict=True):
        if not spelling:
            continue
        if seen.isdisjoint(parts := _parts(spelling)):
            kept[spelling] = term
        elif not any(parts <= _parts(other) for other in kept):
            # It takes the place of the first one that it holds, or else the last place.
            kept = dict(
                (spelling, term) if _parts(old) < parts else (old, kept[old]) for old in kept
            )
            kept[spelling] = term
        seen |= parts
        if len(kept) == count:
            break
    return kept


def written_words(
    speller: Speller, terms: CSR, count: int, writers: Array, starts: Array | None = None
) -> Iterator[dict[str, int]]:
    """`Speller.ask`, with the `distinct` spellings of each row."""
    spellings = speller.ask(terms, writers, starts)
    rows = (terms.columns.data[start:stop] for start, stop in pairwise(terms.starts.tolist()))
    return map(distinct, rows, spellings, repeat(count))


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    forms = [[form] for term in terms for form in library.forms[term].split(" ")]
    texts, lexicon = list(map(written_text, posts)), Lexicon()
    starts, sought = np.arange(len(texts) + 1) * len(forms), np.tile(range(len(forms)), len(texts))
    places, words, _ = find_uses(texts, starts, sought, Forms.of(forms), _USES_IN_A_POST, lexicon)
    words = words[np.argsort(sought[places], kind="stable"), USED]
    return tuple(lexicon.texts[word] for word in dict.fromkeys(words.tolist()))
