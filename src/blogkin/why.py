"""The reasons behind a match: telling words, shared topics and the closest pairs of posts."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array, offsets, places_in_runs, run_numbers
from blogkin.compute.times import UNDATED, to_datetime
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.shared_terms import best_first, shared_cells
from blogkin.friends.signatures import Signatures
from blogkin.friends.weights import TermWeights, votes
from blogkin.records import SharedTopic, SharedWord
from blogkin.text.corpus import Corpus
from blogkin.topics.settings import TopicSettings

_MOST_COMPARED_POSTS, _CANDIDATE_PAIRS = 48, 64
_ONE_WORD = 0.7  # how much of a pair's best term is taken off
_MOST_TOPICS, _PAIR_TERMS, _FEWEST_WORDS, _FEW_POSTS = 5, 8, 3, 4
_DOMINANT = 3  # times the third best term
_HALF_RELIABLE = 15  # terms: a stub that shares one word is not the closest post
_NOISE = 0.2  # a word, pair or topic with less than this share of the best one's value is noise


@dataclass(frozen=True, slots=True)
class Usage:
    """All of a writer's terms, sorted, and their unit posts, whose columns are places in those.

    A `habitual` term is in two posts, or in the writer's only one.
    """

    terms: Array
    weights: Array
    habitual: Array
    first_post: int
    posts: CSR


def usage(signatures: Signatures, writer: int, weights: TermWeights) -> Usage:
    """All of a writer's terms and posts, weighed now."""
    span = slice(int(signatures.post_starts[writer]), int(signatures.post_starts[writer + 1]))
    posts = weights.posts(signatures.counts[span]).unit()
    terms, places, uses = np.unique(posts.columns, return_inverse=True, return_counts=True)
    sums = np.bincount(places, posts.values * np.repeat(votes(posts), posts.sizes), len(terms))
    return Usage(
        terms=terms,
        weights=weights.damped(terms, sums, uses),
        habitual=uses >= min(2, int(np.count_nonzero(posts.sizes))),
        first_post=span.start,
        posts=CSR(posts.starts, places, posts.values, len(terms)),
    )


def shared_usage(a: Usage, b: Usage) -> tuple[CSR, Array]:
    """`shared_signatures` for one pair, from all of their terms."""
    shared, own, theirs = np.intersect1d(a.terms, b.terms, assume_unique=True, return_indices=True)
    values, width = a.weights[own] * b.weights[theirs], int(shared.max(initial=0)) + 1
    habits = a.habitual[own].astype(np.int8) + b.habitual[theirs]
    return CSR(offsets([len(shared)]), shared, values, width), habits


def shared_signatures(
    a: Signatures,
    corpus_a: Corpus,
    writers_a: Array,
    b: Signatures,
    corpus_b: Corpus,
    others: Array,
) -> tuple[CSR, Array]:
    """Pairs × terms: the product of both weights. And for each cell, of how many it is a habit."""
    ours, theirs = a.vectors, b.vectors
    own, cells, starts = shared_cells(ours, writers_a, theirs, others)
    pairs = run_numbers(starts)
    habits = (a.post_counts[own] >= corpus_a.usable_posts[writers_a[pairs]].clip(max=2)).astype(int)
    habits += b.post_counts[cells] >= corpus_b.usable_posts[others[pairs]].clip(max=2)
    products = ours.values[own] * theirs.values[cells]
    return CSR(starts, theirs.columns[cells], products, ours.width), habits


def telling_terms(shared: CSR, habits: Array, count: int) -> CSR:
    """For each pair, the terms that add most to their likeness, and are no accident of one post.

    Only where too few weighty terms are a habit of both do one writer's habits stand in, and only
    where there are none of those either does the rest.
    """
    pairs = run_numbers(shared.starts)
    order = np.argsort(pairs.astype(np.int64) << 32 | shared.columns)  # so ties go by term
    order = order[best_first(shared.with_values(shared.values[order]))]
    terms, value, habits = shared.columns[order], shared.values[order], habits[order]
    firsts = shared.starts[pairs]
    # Measured against the third best, so that one dominant term does not hide all the others.
    third = value[np.minimum(firsts + _FEWEST_WORDS, shared.starts[pairs + 1]) - 1]
    value = np.minimum(value, _DOMINANT * third)
    weighty = value >= _NOISE * value[firsts]
    both, either = (
        np.bincount(pairs[weighty & (habits >= least)], minlength=len(shared)) for least in (2, 1)
    )
    kept = habits >= np.where(both >= _FEWEST_WORDS, 2, np.minimum(either, 1))[pairs]
    best = CSR(shared.starts, terms, value, shared.width).where(kept)
    best = best.where(best.values > _NOISE / 2 * best.values[best.starts[run_numbers(best.starts)]])
    return best.where(places_in_runs(best.starts) < count)


def _leading(values: Array, count: int, noise: float = _NOISE) -> Array:
    """The places of the highest values, the best first."""
    worthy = np.flatnonzero(values > noise * values.max(initial=0))
    return worthy[np.argsort(-values[worthy], kind="stable")[:count]]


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
    posts_a, left, factors_a = _likeliest_posts(a, own, b.weights[theirs])
    posts_b, right, factors_b = _likeliest_posts(b, theirs, a.weights[own])
    values = left @ right.T * np.outer(factors_a, factors_b)
    rows, columns = np.unravel_index(_leading(values.ravel(), _CANDIDATE_PAIRS, 0), values.shape)
    parts = left[rows] * right[columns]
    # One word may be a namesake or a pun, however rare it is.
    values = (
        (parts.sum(axis=1) - _ONE_WORD * parts.max(axis=1)) * factors_a[rows] * factors_b[columns]
    )
    pairs: list[Pair] = []
    for best in _leading(values, _CANDIDATE_PAIRS, 1.5 * _NOISE).tolist():
        ours, others = int(posts_a[rows[best]]), int(posts_b[columns[best]])
        if len(pairs) < count and all(pair.a != ours and pair.b != others for pair in pairs):
            terms = shared[_leading(parts[best], _PAIR_TERMS, _NOISE / 2)].tolist()
            pairs.append(Pair(ours, others, min(float(parts[best].sum()), 1.0), terms))
    return sorted(pairs, key=lambda pair: -pair.cosine)


def _likeliest_posts(writer: Usage, shared: Array, others: Array) -> tuple[Array, Array, Array]:
    """The posts most like the other writer: numbers, posts × shared terms, and length factors."""
    places, posts = np.full(len(writer.terms), -1, np.int32), writer.posts
    places[shared] = np.arange(len(shared))
    columns = places[posts.columns]
    rows = CSR(posts.starts, columns, posts.values, len(shared)).where(columns >= 0)
    factors = (posts.sizes / (posts.sizes + _HALF_RELIABLE)).astype(np.float32)
    chosen = np.sort(np.argsort(-rows.dot(others) * factors, kind="stable")[:_MOST_COMPARED_POSTS])
    return writer.first_post + chosen, rows[chosen].dense(), factors[chosen]


def closest_post(a: Usage, b: Usage) -> int:
    """The second writer's post in the closest pair or, with no word shared, their most typical."""
    if pairs := closest_pairs(a, b, 1):
        return pairs[0].b
    return b.first_post + int((b.posts.dot(b.weights) + (b.posts.sizes > 0)).argmax())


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


def shared_topics(
    scorer: Scorer, queries: QueryWriters, query: int, writer: int
) -> list[SharedTopic]:
    """For `two-level`, every topic with its part of the score; else those both write on most."""
    from blogkin.topics.assign import external_topics, post_topics

    source, library = scorer.settings.topics, scorer.dated
    if scorer.settings.method == "lda" and source == TopicSettings(lda=source.lda):
        source, library = replace(source, source="lda"), scorer.basis  # those that it scored by
    topics = post_topics(library, source)
    corpus, own = queries.workspace.corpus, topics
    if queries is not scorer.members:
        own = external_topics(library, corpus, source)
    a = _topic_counts(own.assigned, corpus, query)
    members = scorer.members.workspace.corpus
    b = _topic_counts(topics.assigned, members, writer)
    value = np.minimum(a / max(a.sum(), 1), b / max(b.sum(), 1))
    parts: dict[int, float] = {}
    if describe := getattr(scorer.method, "parts", None):
        parts = describe(queries.vectors, query, writer)
        listed = sorted((topic for topic in parts if value[topic]), key=lambda topic: -parts[topic])
    else:
        # The classifier errs often enough that one post of many proves nothing.
        habitual = (a >= _fewest_posts(corpus, query)) & (b >= _fewest_posts(members, writer))
        listed = _leading(value * habitual, _MOST_TOPICS).tolist()
    return [
        SharedTopic(
            topic=topics.names[topic],
            posts_a=int(a[topic]),
            posts_b=int(b[topic]),
            part=parts.get(topic),
        )
        for topic in listed
    ]


def _fewest_posts(corpus: Corpus, writer: int) -> int:
    return 1 if corpus.usable_posts[writer] <= _FEW_POSTS else 2


def _topic_counts(assigned: CSR, corpus: Corpus, writer: int) -> Array:
    span = slice(int(corpus.post_starts[writer]), int(corpus.post_starts[writer + 1]))
    own = assigned[span]
    return np.bincount(
        own.columns[corpus.usable[span][run_numbers(own.starts)]], minlength=own.width
    )
