"""Terms as their writers wrote them. A stem such as "univers" has many spellings and meanings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from blogkin.compute.sparse import CSR, Array, spans
from blogkin.records import Post
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.workspace import Workspace
from blogkin.text.written import Text as Text
from blogkin.text.written import fold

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

    __slots__ = ("_folded_phrases", "_usual", "phrases", "running", "words")

    def __init__(self) -> None:
        self.words: tuple[str, ...] = ()
        self.phrases: tuple[str, ...] = ()
        self.running: tuple[str, ...] = ()
        self._usual: str | None = None
        self._folded_phrases: tuple[str, ...] | None = None

    @property
    def usual(self) -> str | None:
        """The writer's commonest form."""
        if self._usual is None and self.words:
            alike = self.words.count(self.words[0]) == len(self.words)
            self._usual = self.words[0] if alike else _usual_word([self])
        return self._usual

    @property
    def folded_phrases(self) -> tuple[str, ...]:
        if self._folded_phrases is None:
            self._folded_phrases = tuple(fold("\n".join(self.phrases)).splitlines())
        return self._folded_phrases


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


def read_spellings(
    workspace: Workspace, library: Corpus, wanted: Mapping[int, Iterable[int]]
) -> dict[tuple[int, int], Spellings]:
    """By writer and term, for some of the workspace's writers and the `library`'s terms."""
    assert workspace.store is not None
    corpus, writers = workspace.corpus, sorted(wanted)
    most_posts, most_uses = _SAMPLE if library.writer_count < _LARGE_LIBRARY else _QUICK_SAMPLE
    found: dict[tuple[int, int], Spellings] = defaultdict(Spellings)
    languages = corpus.languages.to_list()
    forms = cache(lambda term: _without_possessives(corpus.forms[term].split(" ")))
    own_term = cache(lambda term: corpus.terms.find(library.terms[term]))
    for span in spans(len(writers), _WRITERS_AT_ONCE):
        samples: dict[int, list[tuple[Spellings, list[str]]]] = defaultdict(list)
        for writer in writers[span]:
            terms = list(wanted[writer])
            own = terms if corpus.terms is library.terms else list(map(own_term, terms))
            posts, lefts, rights = _uses(own, corpus.counts, corpus, writer)
            listed = posts.tolist()
            for term, column, left, right in zip(terms, own, lefts, rights, strict=True):
                if left < right:
                    sought = found[writer, term], forms(column)
                    step = (right - left) // most_posts or 1
                    for post in listed[left:right:step][:most_posts]:
                        samples[post].append(sought)
        read = sorted(samples)
        refs = corpus.refs[read].tolist()
        stored = workspace.store.posts(refs) if refs else {}
        for post, ref, code in zip(read, refs, corpus.post_languages[read].tolist(), strict=True):
            if each := stored.get(ref):  # or else it was removed meanwhile
                text = Text(each.text, each.comments, each.title)  # a title's capitals say least
                _record_uses(text, languages[code], samples[post], most_uses)
    return found


def common_spelling(writers: Sequence[Spellings]) -> str | None:
    """A term's usual form, or its usual phrase, among those that enough of the writers wrote.

    Enough is both of two writers, and half of more.
    """
    if len(writers) == 2:  # by far the commonest case, which seldom needs any counting
        a, b = writers
        if not (a.phrases and b.phrases) or set(a.folded_phrases).isdisjoint(b.folded_phrases):
            return a.usual if a.usual == b.usual else _usual_word(writers)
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
    by_writer: dict[int, set[int]] = defaultdict(set)
    for writers, terms in groups:
        for writer in writers:
            by_writer[writer].update(terms)
    found = read_spellings(workspace, workspace.corpus, by_writer)

    def spelled(writers: list[int], terms: list[int]) -> Iterator[tuple[int, str | None]]:
        for term in terms:
            yield term, common_spelling([found[writer, term] for writer in writers])

    return [tuple(distinct(spelled(*group), count)) for group in groups]


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    texts = list(map(Text.of, posts))
    forms = (form for term in terms for form in library.forms[term].split(" "))
    written = (text.written[a:b] for form in forms for text in texts for a, b in text.find([form]))
    return tuple(dict.fromkeys(written))


def posts_with(terms: Sequence[int], counts: CSR, corpus: Corpus, writer: int) -> list[Array]:
    """For each term, the numbers of a writer's posts that use it."""
    posts, lefts, rights = _uses(terms, counts, corpus, writer)
    return [posts[left:right] for left, right in zip(lefts, rights, strict=True)]


def _uses(
    terms: Sequence[int], counts: CSR, corpus: Corpus, writer: int
) -> tuple[Array, list[int], list[int]]:
    """`posts_with` as one array, and where each term's posts start and stop in it."""
    first, stop = corpus.post_starts[writer : writer + 2].tolist()
    starts, sought = counts.starts[first : stop + 1], np.array(terms, np.int32)
    columns = counts.columns[starts[0] : starts[-1]]
    is_sought = np.zeros(counts.width + 1, np.bool_)  # the last entry takes an unknown term's -1
    is_sought[sought] = True
    cells = is_sought.take(columns).nonzero()[0]
    cells = cells[columns[cells].argsort(kind="stable")]
    posts, used = starts.searchsorted(cells + starts[0], "right") + (first - 1), columns[cells]
    return posts, used.searchsorted(sought).tolist(), used.searchsorted(sought, "right").tolist()
