"""Terms as their writers wrote them. A stem such as "univers" has many spellings and meanings."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, permutations

import numpy as np

from blogkin.compute.sparse import CSR, Array, spans
from blogkin.records import Post
from blogkin.store.post_store import StoredPost
from blogkin.text.corpus import Corpus
from blogkin.text.function_words import ENGLISH, function_words
from blogkin.text.workspace import Workspace

_POSTS_READ, _USES_READ = 4, 4  # for each writer and term, and in each of those posts
_WRITERS_AT_ONCE = 200
_PHRASE_SHARE = 0.5  # of a term's uses, for a phrase to stand in its place
_WORD = r"[^\W\d_]{2,}+(?![\w'’])"
# Up to two words that follow within a phrase. On reversed text it finds those that precede.
_NEXT_WORDS = re.compile(rf"[ -]({_WORD})(?:[ -]({_WORD}))?")
_LOOK_BACK = 48  # characters
_SEPARATOR = re.compile("[ -]")


class Text:
    """A post's text as it was `written`, and `folded` to lower case with the same offsets."""

    def __init__(self, *parts: str | None) -> None:
        self.written = unicodedata.normalize("NFC", "\n".join(filter(None, parts)))
        self.folded = _folded(self.written)

    @staticmethod
    def of(post: Post | StoredPost) -> "Text":
        return Text(post.title, post.text, post.comments)

    def find(self, form: str) -> Iterator[tuple[int, int]]:
        """Where a lower-case form stands as a whole word, or at all in a script without spaces."""
        folded, start, unspaced = self.folded, self.folded.find(form), form[-1] >= "\u0e00"
        while start >= 0:
            stop = start + len(form)
            joined = folded[start - 1 : start].isalnum() or folded[stop : stop + 1].isalnum()
            if unspaced or not joined:
                yield start, stop
            start = folded.find(form, stop)

    def phrases(self, start: int, stop: int, dropped: frozenset[str]) -> Iterator[str]:
        """The runs of two or three words around a word, with none of `dropped` among them."""
        before = self.folded[max(start - _LOOK_BACK, 0) : start][::-1]
        lefts = [start - reach for reach in _reaches(before, 0, dropped, step=-1)]
        rights = _reaches(self.folded, stop, dropped, step=1)
        yield from (self.written[left:stop] for left in lefts)
        yield from (self.written[start:right] for right in rights)
        if lefts and rights:
            yield self.written[lefts[0] : rights[0]]


def _folded(text: str) -> str:
    # "İ" alone grows in lower case, which would shift every offset after it.
    return text.replace("İ", "i").lower().replace("’", "'")


def _reaches(text: str, start: int, dropped: frozenset[str], step: int) -> list[int]:
    """Where the next one or two words end, short of any dropped word."""
    found = _NEXT_WORDS.match(text, start)
    if not found or found[1][::step] in dropped:
        return []
    return [found.end(1), found.end(2)][: 1 + bool(found[2] and found[2][::step] not in dropped)]


def _without_possessives(forms: Iterable[str]) -> list[str]:
    """A name is shown without its possessive ending, before which it is still found."""
    return list(dict.fromkeys(form.removesuffix("'s") or form for form in forms))


@cache
def _function_words(language: str) -> frozenset[str]:
    return function_words(language).union(ENGLISH)


@dataclass(slots=True)
class Spellings:
    """A sample of one writer's uses of one term: as single words, and within phrases."""

    words: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)


def read_spellings(
    workspace: Workspace, library: Corpus, wanted: Mapping[int, Iterable[int]]
) -> dict[tuple[int, int], Spellings]:
    """By writer and term, for some of the workspace's writers and the `library`'s terms."""
    assert workspace.store is not None
    corpus, writers = workspace.corpus, sorted(wanted)
    found: dict[tuple[int, int], Spellings] = defaultdict(Spellings)
    dropped = cache(lambda language: _function_words(corpus.languages[language]))
    forms = cache(lambda term: _without_possessives(corpus.forms[term].split(" ")))
    own_term = cache(lambda term: corpus.terms.find(library.terms[term]))
    for span in spans(len(writers), _WRITERS_AT_ONCE):
        samples: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for writer in writers[span]:
            terms = list(wanted[writer])
            own = terms if corpus.terms is library.terms else list(map(own_term, terms))
            uses = posts_with(own, corpus.counts, corpus, writer)
            for term, column, posts in zip(terms, own, uses, strict=True):
                for post in posts[:: max(len(posts) // _POSTS_READ, 1)][:_POSTS_READ].tolist():
                    samples[post].append((writer, term, column))
        stored = workspace.store.posts(corpus.refs[list(samples)].tolist()) if samples else {}
        for post in sorted(samples):
            if (ref := int(corpus.refs[post])) not in stored:  # it was removed meanwhile
                continue
            text, skipped = Text.of(stored[ref]), dropped(int(corpus.post_languages[post]))
            for writer, term, column in samples[post]:
                spellings = found[writer, term]
                for form in forms(column):
                    for start, stop in islice(text.find(form), _USES_READ):
                        spellings.words.append(text.written[start:stop])
                        spellings.phrases += text.phrases(start, stop, skipped)
    return found


def common_spelling(writers: Sequence[Spellings]) -> str | None:
    """A term's usual form, or its usual phrase, among those that enough of the writers wrote.

    Enough is both of two writers, and half of more. Capitals follow the first writer who has it.
    """
    least = max(min(len(writers), 2), len(writers) / 2)
    uses = sum(len(each.words) for each in writers)
    phrases = _commonest([each.phrases for each in writers], least)
    if usual := [phrase for phrase, count in phrases if count >= max(2, _PHRASE_SHARE * uses)]:
        longest = max(usual, key=lambda phrase: len(_SEPARATOR.findall(phrase)))
        return _cased(longest, [each.phrases for each in writers])
    words = _commonest([each.words for each in writers], least)
    return _cased(words[0][0], [each.words for each in writers]) if words else None


def _commonest(writers: Sequence[list[str]], least: float) -> list[tuple[str, int]]:
    """The folded forms that at least so many writers have, with their counts, commonest first."""
    folded = [_folded("\n".join(own)).split("\n") for own in writers if own]
    counts = Counter(form for own in folded for form in own).most_common()
    return [each for each in counts if sum(each[0] in own for own in folded) >= least]


def _cased(form: str, writers: Sequence[list[str]]) -> str:
    """In lower case unless that is rare, since a capital may come from a title or a sentence."""
    spelled = next(
        filter(None, ([each for each in own if _folded(each) == form] for own in writers))
    )
    plain = [each for each in spelled if each.islower()]
    return max(plain if 4 * len(plain) >= len(spelled) else spelled, key=spelled.count)


def distinct(spelled: Iterable[tuple[int, str | None]], count: int | None) -> dict[str, int]:
    """Up to `count` spellings with their terms, less each that a phrase among them holds."""
    kept: list[tuple[set[str], str, int]] = []
    for term, spelling in spelled:
        # The stemmer keeps "LLM" and "LLMs" apart.
        parts = {word.removesuffix("s") for word in _SEPARATOR.split(_folded(spelling or ""))}
        if not spelling or any(parts <= other for other, _, _ in kept):
            continue
        place = next((at for at, each in enumerate(kept) if each[0] < parts), len(kept))
        kept = [each for each in kept if not each[0] < parts]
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
    first = (next((place for form in own for place in text.find(form)), None) for own in forms)
    words = [text.folded[slice(*place)] for place in first if place]
    folded, whole = text.folded, dict(zip(words, words, strict=True))
    for a, b in permutations(words, 2):
        uses = folded.count(f"{a} {b}")
        usual = uses > 1 and uses >= _PHRASE_SHARE * min(folded.count(a), folded.count(b))
        if usual and (whole[a], whole[b]) == (a, b):
            whole[a] = whole[b] = f"{a} {b}"
    return tuple(
        form if form in text.written else text.written[slice(*next(text.find(form)))]
        for form in dict.fromkeys(whole.values())
        if next(text.find(form), None)
    )


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    texts = list(map(Text.of, posts))
    forms = (form for term in terms for form in library.forms[term].split(" "))
    written = (text.written[a:b] for form in forms for text in texts for a, b in text.find(form))
    return tuple(dict.fromkeys(written))


def posts_with(terms: Sequence[int], counts: CSR, corpus: Corpus, writer: int) -> list[Array]:
    """For each term, the numbers of a writer's posts that use it."""
    first, stop = corpus.post_starts[writer], corpus.post_starts[writer + 1]
    starts = counts.starts[first : stop + 1]
    columns = counts.columns[starts[0] : starts[-1]]
    cells = np.flatnonzero(np.isin(columns, np.array(terms, np.int32), kind="table"))
    found, posts = columns[cells], np.searchsorted(starts, cells + starts[0], "right") + (first - 1)
    return [posts[found == term] for term in terms]
