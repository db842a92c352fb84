"""The reasons behind a match: telling words, shared topics and the closest pairs of posts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import Array, Rows, owners, run_sums
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.friends.scoring import Askers, Scorer
from blogkin.friends.weights import Weights
from blogkin.records import Post, SharedTopic, SharedWord
from blogkin.text.corpus import Corpus
from blogkin.topics.settings import TopicSettings

_MOST_COMPARED_POSTS = 200
_MOST_TOPICS = 6
_WORD = re.compile(r"[^\W_](?:[^\s\x00-/:-@\[-`{-\x7f\u2010-\u206f«»¿¡]|['’](?=\w))*(?:\+\+|#)?")


@dataclass(frozen=True, slots=True)
class Usage:
    """One writer in the library's terms: their weighted posts, and their vector by sorted term."""

    numbers: Array  # of the posts, in the writer's own corpus
    posts: Rows
    terms: Array
    weights: Array
    habitual: Array  # whether a term is in two posts, or the writer has only one


def usage(counts: Rows, corpus: Corpus, writer: int, weights: Weights) -> Usage:
    span = slice(int(corpus.post_starts[writer]), int(corpus.post_starts[writer + 1]))
    posts = weights.posts(counts[span])
    whole = np.array([0, len(posts)])
    vector = weights.writer_vectors(posts, whole)
    terms, uses = np.unique(posts.columns, return_counts=True)
    habitual = uses >= min(2, corpus.usable_posts[writer])
    order = np.argsort(vector.columns)
    return Usage(np.arange(span.start, span.stop), posts, terms, vector.values[order], habitual)


def telling_terms(a: Usage, b: Usage, count: int) -> list[int]:
    """The terms that add most to two writers' likeness, and are no accident of one post.

    Only where there are none such do terms that one side used once stand in, and then the rest.
    """
    if not len(b.terms):
        return []
    places = np.searchsorted(b.terms, a.terms).clip(max=len(b.terms) - 1)
    own = np.flatnonzero(b.terms[places] == a.terms)
    theirs = places[own]
    sides = a.habitual[own].astype(np.int8) + b.habitual[theirs]
    best = np.flatnonzero(sides == sides.max(initial=0))
    merit = a.weights[own[best]] * b.weights[theirs[best]]
    terms: list[int] = a.terms[own[best[np.argsort(-merit, kind="stable")[:count]]]].tolist()
    return terms


@dataclass(frozen=True, slots=True)
class Pair:
    """Two posts by their numbers, their cosine, and the terms that add most to it."""

    a: int
    b: int
    cosine: float
    terms: list[int]


def closest_pairs(a: Usage, b: Usage, count: int) -> list[Pair]:
    """The closest pairs in which no post comes twice."""
    shared, own, theirs = np.intersect1d(a.terms, b.terms, assume_unique=True, return_indices=True)
    if not len(shared):
        return []
    (posts_a, left), (posts_b, right) = (
        _on(shared, a, b.weights[theirs]),
        _on(shared, b, a.weights[own]),
    )
    cosines = left @ right.T
    pairs: list[Pair] = []
    while len(pairs) < count and cosines.max() > 0:
        row, column = np.unravel_index(cosines.argmax(), cosines.shape)
        parts = left[row] * right[column]
        terms = shared[np.argsort(-parts, kind="stable")[: min(8, np.count_nonzero(parts))]]
        cosine = min(float(cosines[row, column]), 1.0)
        pairs.append(Pair(int(posts_a[row]), int(posts_b[column]), cosine, terms.tolist()))
        cosines[row], cosines[:, column] = 0, 0
    return pairs


def _on(shared: Array, writer: Usage, others_weights: Array) -> tuple[Array, Array]:
    """A writer's posts that are most like the other writer, as dense rows of the shared terms."""
    places = np.full(max(writer.posts.width, shared[-1] + 1), -1, np.int32)
    places[shared] = np.arange(len(shared))
    unit, columns = writer.posts.unit(), places[writer.posts.columns]
    rows = Rows(unit.starts, columns, unit.values, len(shared)).where(columns >= 0)
    chosen = np.sort(np.argsort(-rows.dot(others_weights), kind="stable")[:_MOST_COMPARED_POSTS])
    return writer.numbers[chosen], rows[chosen].dense()


def closest_post(a: Usage, b: Usage) -> int:
    """The number of the second writer's post that is most like the first writer's posts."""
    own, posts = a.posts.unit(), b.posts.unit()
    totals = np.bincount(np.searchsorted(a.terms, own.columns), own.values)
    places = np.searchsorted(a.terms, posts.columns).clip(max=len(a.terms) - 1)
    parts = posts.values * totals[places] * (a.terms[places] == posts.columns)
    return int(b.numbers[np.where(posts.sizes > 0, run_sums(parts, posts.starts), -1).argmax()])


def posts_with(term: int, writer: Usage) -> Array:
    """The numbers of a writer's posts that use a term."""
    cells = np.flatnonzero(writer.posts.columns == term)
    numbers: Array = writer.numbers[np.searchsorted(writer.posts.starts, cells, "right") - 1]
    return numbers


def shared_word(word: str, dates_a: Array, dates_b: Array) -> SharedWord:
    """`since` and `until` bound the time in which both were using the word, if there is one."""
    dated = [dates[dates != UNDATED] for dates in (dates_a, dates_b)]
    since = until = None
    if all(map(len, dated)):
        first, last = max(each.min() for each in dated), min(each.max() for each in dated)
        since, until = (to_datetime(first), to_datetime(last)) if first <= last else (None, None)
    return SharedWord(
        word=word, posts_a=len(dates_a), posts_b=len(dates_b), since=since, until=until
    )


def spellings(posts: Iterable[Post | None]) -> Counter[str]:
    """How often each word occurs in these posts, as it was written."""
    texts = (
        part for post in posts if post for part in (post.title, post.text, post.comments) if part
    )
    return Counter(_WORD.findall(unicodedata.normalize("NFC", "\n".join(texts))))


def as_written(corpus: Corpus, terms: Sequence[int], written: Counter[str]) -> list[list[str]]:
    """For each term, its spellings among these, the commonest first; else its usual one."""
    term_of = {form: term for term in terms for form in corpus.forms[term].split(" ")}
    found: dict[int, list[str]] = {term: [] for term in terms}
    for word in written:
        if (term := term_of.get(word.lower().replace("’", "'"))) is not None:
            found[term].append(word)
    return [
        # A capital is part of a word only if the word never goes without it.
        sorted(found[term], key=lambda word: (not word.islower(), -written[word], word))
        or [corpus.word(term)]
        for term in terms
    ]


def shared_topics(scorer: Scorer, askers: Askers, asker: int, writer: int) -> list[SharedTopic]:
    """For `two-level`, every topic with its part of the score; else those both write on most."""
    from blogkin.topics.assign import outsider_topics, post_topics

    source, library = scorer.settings.topics, scorer.dated
    if scorer.settings.method == "lda" and source == TopicSettings(lda=source.lda):
        source, library = (
            replace(source, source="lda"),
            scorer.basis,
        )  # the topics that it scored by
    topics = post_topics(library, source)
    corpus, own = askers.workspace.corpus, topics
    if askers is not scorer.members:
        own = outsider_topics(library, corpus, source)
    a = _topic_counts(own.assigned, corpus, asker)
    b = _topic_counts(topics.assigned, scorer.members.workspace.corpus, writer)
    parts: dict[int, float] | None = None
    if describe := getattr(scorer.method, "parts", None):
        parts = describe(askers.side, asker, writer)
    merit = np.minimum(a / max(a.sum(), 1), b / max(b.sum(), 1))
    listed = [
        topic
        for topic in np.argsort(-merit, kind="stable").tolist()
        if merit[topic] > 0 and (parts is None or topic in parts)
    ]
    if parts is None:
        listed = listed[:_MOST_TOPICS]
    else:
        listed.sort(key=lambda topic: -parts[topic])
    return [
        SharedTopic(
            topic=topics.names[topic],
            posts_a=int(a[topic]),
            posts_b=int(b[topic]),
            part=None if parts is None else parts[topic],
        )
        for topic in listed
    ]


def _topic_counts(assigned: Rows, corpus: Corpus, writer: int) -> Array:
    span = slice(int(corpus.post_starts[writer]), int(corpus.post_starts[writer + 1]))
    own = assigned[span]
    return np.bincount(own.columns[corpus.usable[span][owners(own.starts)]], minlength=own.width)
