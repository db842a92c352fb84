"""Terms as their writers wrote them. A stem such as "univers" has many spellings and meanings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, permutations

import numpy as np

from blogkin.compute.sparse import CSR, Array, spans
from blogkin.records import Post
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.workspace import Workspace
from blogkin.text.written import Text as Text
from blogkin.text.written import fold

# The posts read for each writer and term, and the uses taken from each of them.
_SAMPLE, _QUICK_SAMPLE, _LARGE_LIBRARY = (5, 4), (3, 2), 2_000
_WRITERS_AT_ONCE = 200
_FOOTER_WORDS = ("post", "appeared")  # WordPress sets them around every title
_INNER_CAPITAL = re.compile(r"\w[A-Z]")
_PHRASE_SHARE = 0.5  # of a term's uses, for a phrase to stand in its place

Forms = dict[str, list[str]]  # each use as it was written, by its folded form


def _without_possessives(forms: Iterable[str]) -> list[str]:
    """A name is shown without its possessive ending, before which it is still found."""
    return list(dict.fromkeys(form.removesuffix("'s") or form for form in forms))


@cache
def _function_words(language: str) -> frozenset[str]:
    return function_words(language).union(ENGLISH, _FOOTER_WORDS)


class Spellings:
    """A sample of one writer's uses of one term, alone and within phrases, by folded form."""

    __slots__ = ("phrases", "uses", "words")

    def __init__(self) -> None:
        self.uses = 0
        self.words: Forms = {}
        self.phrases: Forms = {}

    def add(self, text: Text, start: int, stop: int, dropped: frozenset[str]) -> None:
        """Record the use at these offsets. No phrase holds a word of `dropped`."""
        self.uses += 1
        self.words.setdefault(text.folded[start:stop], []).append(text.written[start:stop])
        for left, right in text.phrases(start, stop, dropped):
            self.phrases.setdefault(text.folded[left:right], []).append(text.written[left:right])


def read_spellings(
    workspace: Workspace, library: Corpus, wanted: Mapping[int, Iterable[int]]
) -> dict[tuple[int, int], Spellings]:
    """By writer and term, for some of the workspace's writers and the `library`'s terms."""
    assert workspace.store is not None
    corpus, writers = workspace.corpus, sorted(wanted)
    most_posts, most_uses = _SAMPLE if library.writer_count < _LARGE_LIBRARY else _QUICK_SAMPLE
    found: dict[tuple[int, int], Spellings] = defaultdict(Spellings)
    dropped = cache(lambda language: _function_words(corpus.languages[language]))
    forms = cache(lambda term: _without_possessives(corpus.forms[term].split(" ")))
    own_term = cache(lambda term: corpus.terms.find(library.terms[term]))
    for span in spans(len(writers), _WRITERS_AT_ONCE):
        samples: dict[int, list[tuple[Spellings, int]]] = defaultdict(list)
        for writer in writers[span]:
            terms = list(wanted[writer])
            own = terms if corpus.terms is library.terms else list(map(own_term, terms))
            uses = posts_with(own, corpus.counts, corpus, writer)
            for term, column, posts in zip(terms, own, uses, strict=True):
                for post in posts[:: len(posts) // most_posts or 1][:most_posts].tolist():
                    samples[post].append((found[writer, term], column))
        stored = workspace.store.posts(corpus.refs[list(samples)].tolist()) if samples else {}
        for post in sorted(samples):
            if (ref := int(corpus.refs[post])) not in stored:  # it was removed meanwhile
                continue
            text, skipped = Text.of(stored[ref]), dropped(int(corpus.post_languages[post]))
            for spellings, column in samples[post]:
                for start, stop in islice(text.find(forms(column)), most_uses):
                    spellings.add(text, start, stop, skipped)
    return found


def common_spelling(writers: Sequence[Spellings]) -> str | None:
    """A term's usual form, or its usual phrase, among those that enough of the writers wrote.

    Enough is both of two writers, and half of more. A pair's capitals are the first writer's.
    """
    phrases = [each.phrases for each in writers]
    if counts := _shared_counts(phrases):
        least = max(2, _PHRASE_SHARE * sum(each.uses for each in writers))
        if usual := [phrase for phrase, count in counts.items() if count >= least]:
            return _cased(max(usual, key=lambda each: (len(_parts(each)), counts[each])), phrases)
    return usual_word(writers)


def usual_word(writers: Sequence[Spellings]) -> str | None:
    """`common_spelling` without phrases."""
    words = [each.words for each in writers]
    counts = _shared_counts(words)
    return _cased(max(counts, key=counts.__getitem__), words) if counts else None


def _shared_counts(writers: Sequence[Forms]) -> dict[str, int]:
    """The number of uses of each form that enough of the writers have."""
    if len(writers) == 2:  # by far the commonest case
        a, b = writers
        return {form: len(a[form]) + len(b[form]) for form in a if form in b}
    having = Counter(form for own in writers for form in own)
    enough = (form for form, count in having.items() if 2 * count >= len(writers))
    return {form: sum(len(own.get(form, ())) for own in writers) for form in enough}


def _cased(form: str, writers: Sequence[Forms]) -> str:
    """In lower case unless that is rare, since a first capital may come from a sentence's start.

    Other capitals win sooner, since "AI" and "MySQL" are in lower case in links and code.
    """
    spelled = [
        each
        for own in (writers[:1] if len(writers) == 2 else writers)
        for each in own.get(form, ())
    ]
    if acronyms := [each for each in spelled if _INNER_CAPITAL.search(each)]:
        spelled = acronyms if 3 * len(acronyms) >= len(spelled) else spelled
    return form if 4 * spelled.count(form) >= len(spelled) else max(spelled, key=spelled.count)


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


def post_words(forms: Sequence[Sequence[str]], text: Text) -> tuple[str, ...]:
    """Some of one post's terms as it has them, given each one's `forms`. Quick enough for bulk.

    Two terms that mostly stand side by side are joined.
    """
    first = (next(text.find(own), None) for own in forms)
    words = [text.folded[slice(*place)] for place in first if place]
    folded, whole = text.folded, dict(zip(words, words, strict=True))
    for a, b in permutations(words, 2):
        uses = folded.count(f"{a} {b}")
        usual = uses > 1 and uses >= _PHRASE_SHARE * min(folded.count(a), folded.count(b))
        if usual and (whole[a], whole[b]) == (a, b):
            whole[a] = whole[b] = f"{a} {b}"
    return tuple(
        form if form in text.written else text.written[slice(*next(text.find([form])))]
        for form in dict.fromkeys(whole.values())
        if next(text.find([form]), None)
    )


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    texts = list(map(Text.of, posts))
    forms = (form for term in terms for form in library.forms[term].split(" "))
    written = (text.written[a:b] for form in forms for text in texts for a, b in text.find([form]))
    return tuple(dict.fromkeys(written))


def posts_with(terms: Sequence[int], counts: CSR, corpus: Corpus, writer: int) -> list[Array]:
    """For each term, the numbers of a writer's posts that use it."""
    first, stop = corpus.post_starts[writer], corpus.post_starts[writer + 1]
    starts = counts.starts[first : stop + 1]
    columns = counts.columns[starts[0] : starts[-1]]
    cells = np.flatnonzero(np.isin(columns, np.array(terms, np.int32), kind="table"))
    cells = cells[np.argsort(columns[cells], kind="stable")]
    posts = np.searchsorted(starts, cells + starts[0], "right") + (first - 1)
    lefts = np.searchsorted(columns[cells], terms).tolist()
    rights = np.searchsorted(columns[cells], terms, "right").tolist()
    return [posts[left:right] for left, right in zip(lefts, rights, strict=True)]
