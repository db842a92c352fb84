"""Terms as their writers wrote them. A stem such as "univers" has many spellings and meanings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, pairwise

import numpy as np

from blogkin.compute.sparse import (
    CSR,
    Array,
    concatenated,
    offsets,
    places_in_runs,
    run_numbers,
    spans,
)
from blogkin.friends.shared_terms import posts_with, term_rows
from blogkin.records import Post
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.workspace import Workspace
from blogkin.text.written import Text, fold

# The posts read for each writer and term, and the uses taken from each of them.
_SAMPLE, _QUICK_SAMPLE, _LARGE_LIBRARY = (5, 4), (3, 1), 2_000
_WRITERS_AT_ONCE = 200
_FOOTER_WORDS = ("post", "appeared")  # WordPress sets them around every title
_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_NAME_ENDING = re.compile(r"(?<=\w\.)[a-z]{2,4}\b")  # as in "Node.js" and "package.json"
_PHRASE_SHARE = 0.5  # of a term's uses, for a phrase to stand in its place

_WORD = r"[^\W\d_]{2,}+(?![\w']|://|\.\w)"
# The word that follows within a phrase. On reversed text it finds the one that precedes.
_next_word = re.compile(rf"[ -]({_WORD})").match


def _without_possessives(forms: Iterable[str]) -> list[str]:
    """A name is shown without its possessive ending, before which it is still found."""
    return list(dict.fromkeys(form.removesuffix("'s") or form for form in forms))


@cache
def _function_words(language: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words that no phrase holds, spelled forwards and backwards."""
    words = function_words(language).union(ENGLISH, _FOOTER_WORDS)
    return words, frozenset(word[::-1] for word in words)


class Spellings:
    """A sample of one writer's uses of one term, as they were written.

    `words` has each use, and `phrases` each run of two or three words around one. `running` has
    the uses that follow a lower-case word, whose capitals are not those of a heading or a
    sentence's start. They are tuples, which the garbage collector need not visit.
    """

    __slots__ = ("folded_phrases", "phrases", "running", "usual", "words")

    def __init__(self) -> None:
        self.words: tuple[str, ...] = ()
        self.phrases: tuple[str, ...] = ()
        self.running: tuple[str, ...] = ()
        self.folded_phrases: tuple[str, ...] = ()
        self.usual: str | None = None  # the commonest form

    def finish(self) -> None:
        if words := self.words:
            self.usual = words[0] if words.count(words[0]) == len(words) else _usual_word([self])
        if self.phrases:
            folded = fold(joined := "\n".join(self.phrases))
            self.folded_phrases = self.phrases if folded == joined else tuple(folded.split("\n"))


def _record_uses(
    text: Text, language: str, wanted: Iterable[tuple[Spellings, list[str]]], most: int
) -> None:
    """Add up to `most` of a post's uses of each term, given its forms, to its spellings."""
    written, folded, backwards = text.written, text.folded, text.folded[::-1]
    size, (dropped, dropped_backwards) = len(folded), _function_words(language)
    for spellings, forms in wanted:
        for start, stop in text.find(forms, most):
            word, end = written[start:stop], 0
            if written[start - 1] == "." and _NAME_ENDING.match(written, start):
                continue
            spellings.words += (word,)
            if (after := _next_word(folded, stop)) and after[1] not in dropped:
                end = after.end()
                spellings.phrases += (written[start:end],)
                if (after := _next_word(folded, end)) and after[1] not in dropped:
                    spellings.phrases += (written[start : after.end()],)
            if not (before := _next_word(backwards, size - start)):
                continue
            first = size - before.end()
            if written[first].islower() and written[start - 1] == " ":
                spellings.running += (word,)
            if before[1] not in dropped_backwards:
                spellings.phrases += (written[first:stop],)
                if end:
                    spellings.phrases += (written[first:end],)
                before = _next_word(backwards, size - first)
                if before and before[1] not in dropped_backwards:
                    spellings.phrases += (written[size - before.end() : stop],)


class Speller:
    """Reads how a workspace's writers spell the `library`'s terms, which are by default its own.

    Whatever is asked for before the first answer is needed is read in one pass over the posts.
    """

    def __init__(self, workspace: Workspace, library: Corpus | None = None) -> None:
        self._workspace, self._library = workspace, library or workspace.corpus
        self._asked: list[Array] = []
        self._is_read = True
        self._keys, self._spellings = np.empty(0, np.int64), np.empty(0, object)
        corpus = workspace.corpus
        self._forms = cache(lambda term: _without_possessives(corpus.forms[term].split(" ")))

    def ask(self, writers: Array, terms: CSR) -> Iterator[Spellings]:
        """The spellings for each cell of `terms`, which has a row for each of `writers`.

        Nothing is read until the first is taken from the iterator.
        """
        keys = np.repeat(writers.astype(np.int64), terms.sizes) << 32 | terms.columns
        self._asked.append(keys)
        self._is_read = False
        return chain.from_iterable(map(self._answer, [keys]))

    def _answer(self, keys: Array) -> list[Spellings]:
        if not self._is_read:
            asked = np.sort(concatenated(self._asked, np.int64))
            asked = asked[np.diff(asked, prepend=-1) != 0]
            self._keys, self._spellings, self._is_read = asked, np.empty(len(asked), object), True
            writers, starts = np.unique(asked >> 32, return_index=True)
            terms, starts = (asked & 0xFFFFFFFF).astype(np.int32), np.append(starts, len(asked))
            for span in spans(len(writers), _WRITERS_AT_ONCE):
                own = starts[span.start : span.stop + 1]
                cells = slice(own[0], own[-1])
                self._spellings[cells] = self._read(writers[span], own - own[0], terms[cells])
        found: list[Spellings] = self._spellings[self._keys.searchsorted(keys)].tolist()
        return found

    def _read(self, writers: Array, starts: Array, terms: Array) -> list[Spellings]:
        corpus, library, store = self._workspace.corpus, self._library, self._workspace.store
        assert store is not None
        most_posts, most_uses = _SAMPLE if library.writer_count < _LARGE_LIBRARY else _QUICK_SAMPLE
        if corpus.terms is not library.terms:
            terms = corpus.terms.find_all(library.terms.take(terms).to_list())
        known = np.flatnonzero(terms >= 0)
        wanted = CSR(starts, terms, terms, corpus.counts.width).at(known)
        posts, cells = _sample(*posts_with(wanted, writers, corpus.counts, corpus), most_posts)
        found = [Spellings() for _ in range(len(terms))]
        forms = list(map(self._forms, wanted.columns.tolist()))
        sought = list(zip(map(found.__getitem__, known.tolist()), forms, strict=True))
        sought = list(map(sought.__getitem__, cells.tolist()))
        read, firsts = np.unique(posts, return_index=True)
        refs, languages = corpus.refs[read].tolist(), corpus.languages.to_list()
        stored, edges = store.posts(refs) if refs else {}, pairwise([*firsts.tolist(), len(posts)])
        codes = corpus.post_languages[read].tolist()
        for ref, code, (first, stop) in zip(refs, codes, edges, strict=True):
            if each := stored.get(ref):  # or else it was removed meanwhile
                text = Text(each.text, each.comments, each.title)  # a title's capitals say least
                _record_uses(text, languages[code], sought[first:stop], most_uses)
        for spellings in found:
            spellings.finish()
        return found


def _sample(posts: Array, starts: Array, most: int) -> tuple[Array, Array]:
    """Up to `most` evenly spaced posts of each run, in ascending order, and each one's run."""
    sizes = np.diff(starts)
    taken = offsets(np.minimum(sizes, most))
    runs = run_numbers(taken)
    sample = posts[starts[runs] + places_in_runs(taken) * np.maximum(sizes // most, 1)[runs]]
    keys = np.sort(sample << 32 | runs)
    return keys >> 32, keys & 0xFFFFFFFF


def common_spelling(writers: Sequence[Spellings]) -> str | None:
    """A term's usual form, or its usual phrase, among those that enough of the writers wrote.

    Enough is both of two writers, and half of more.
    """
    if len(writers) == 2:  # by far the commonest case, which seldom needs any counting
        a, b = writers
        if not (a.phrases and b.phrases) or set(a.folded_phrases).isdisjoint(b.folded_phrases):
            return a.usual if a.usual == b.usual else _usual_word(writers)
    elif len(writers) == 1 and len(set(writers[0].folded_phrases)) == len(writers[0].phrases):
        return writers[0].usual  # no phrase comes twice
    counts = _shared_counts([each.folded_phrases for each in writers])
    least = max(2, _PHRASE_SHARE * sum(len(each.words) for each in writers))
    if usual := [phrase for phrase, count in counts.items() if count >= least]:
        best = max(usual, key=lambda each: (len(_parts(each)), counts[each]))
        return _cased(best, [phrase for each in writers for phrase in each.phrases], [])
    return writers[0].usual if len(writers) == 1 else _usual_word(writers)


def _usual_word(writers: Sequence[Spellings]) -> str | None:
    counts = _shared_counts([list(map(fold, each.words)) for each in writers])
    if not counts:
        return None
    words = [word for each in writers for word in each.words]
    running = [word for each in writers for word in each.running]
    return _cased(max(counts, key=counts.__getitem__), words, running)


def _shared_counts(writers: Sequence[Sequence[str]]) -> dict[str, int]:
    """The number of uses of each form that enough of the writers have."""
    if len(writers) <= 2:
        uses = [form for own in writers for form in own]
        return {form: uses.count(form) for form in writers[0] if form in writers[-1]}
    having = Counter(chain.from_iterable(map(set, writers)))
    counts = Counter(chain.from_iterable(writers))
    return {form: count for form, count in counts.items() if 2 * having[form] >= len(writers)}


def _cased(form: str, uses: list[str], running: list[str]) -> str:
    """A folded form with the capitals that it has in running text, as in `Spellings`.

    Elsewhere a first capital proves nothing, so it wins only if lower case is rare. Other capitals
    win soonest, since "AI" and "MySQL" are in lower case in links and code.
    """
    spelled = [each for each in uses if each == form or fold(each) == form]
    if spelled.count(form) == len(spelled):
        return form
    acronyms = [each for each in spelled if _INNER_CAPITAL.search(each)]
    if 3 * len(acronyms) >= len(spelled):
        spelled = acronyms
    elif running := [each for each in running if each in spelled]:
        capitalised = [each for each in running if each != form]
        spelled = capitalised if 2 * len(capitalised) > spelled.count(form) else [form]
    elif 4 * sum(map(str.islower, uses)) >= len(uses):  # "exploits" shows "Exploiting" is no name
        return form
    return max(spelled, key=spelled.count)


@lru_cache(maxsize=2**16)
def _parts(spelling: str) -> frozenset[str]:
    """A phrase's words, less any final "s", since the stemmer keeps "LLM" and "LLMs" apart."""
    return frozenset(word.removesuffix("s") for word in re.split("[ -]", fold(spelling)))


def distinct(spelled: Iterable[tuple[int, str | None]], count: int | None) -> dict[str, int]:
    """Up to `count` spellings with their terms, less each that a phrase among them holds."""
    kept: list[tuple[frozenset[str], str, int]] = []
    seen: set[str] = set()
    for term, spelling in spelled:
        if not spelling:
            continue
        parts, place = _parts(spelling), len(kept)
        if not seen.isdisjoint(parts):
            if any(parts <= other for other, _, _ in kept):
                continue
            place = next((at for at, each in enumerate(kept) if each[0] < parts), place)
            kept = [each for each in kept if not each[0] < parts]
        seen |= parts
        kept.insert(place, (parts, spelling, term))
        if len(kept) == count:
            break
    return {spelling: term for _, spelling, term in kept}


def written_words(
    workspace: Workspace,
    wanted: Sequence[tuple[Iterable[int], Iterable[int]]],
    count: int | None = None,
) -> list[tuple[str, ...]]:
    """For each (writers, terms), up to `count` of the terms as those writers wrote them.

    Phrases are whole. A term that too few of the writers spell alike is left out.
    """
    groups = [(list(map(int, writers)), list(map(int, terms))) for writers, terms in wanted]
    rows = term_rows(
        [terms for writers, terms in groups for _ in writers], len(workspace.corpus.terms)
    )
    everyone = np.array([writer for writers, _ in groups for writer in writers], np.int64)
    found, words = Speller(workspace).ask(everyone, rows), []
    for writers, terms in groups:
        by_writer = [list(islice(found, len(terms))) for _ in writers]
        spelled = map(common_spelling, zip(*by_writer, strict=True))
        words.append(tuple(distinct(zip(terms, spelled, strict=False), count)))
    return words


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    texts = list(map(Text.of, posts))
    forms = (form for term in terms for form in library.forms[term].split(" "))
    written = (text.written[a:b] for form in forms for text in texts for a, b in text.find([form]))
    return tuple(dict.fromkeys(written))
