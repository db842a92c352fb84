"""Scores shortlisted posts for readers, and picks each list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blogkin.compute.executor import single_threaded_blas
from blogkin.compute.kernel import expect_large_job
from blogkin.compute.rowops import largest_cells
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import (
    CSR,
    Array,
    concatenated,
    offsets,
    places_in_runs,
    run_numbers,
    spans,
)
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.kin.method import Kin, KinVectors
from blogkin.friends.recommending.interests import Interests
from blogkin.friends.recommending.shortlist import Shortlister
from blogkin.friends.recommending.smoothing import smoothed
from blogkin.friends.recommending.variety import varied_picks
from blogkin.friends.regrouping import regrouped
from blogkin.friends.shared_terms import shared_cells
from blogkin.friends.strength import strengths
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace

# The post counts more than its author. The sum is above 1 to make up for the discount on
# different subjects, so that a strength means what it does for friends.
_POST_WEIGHT, _AUTHOR_WEIGHT = 0.7, 0.5
_WHOLE_SHORTLIST, _SUBJECT_SHORTLIST = 160, 12  # posts, for a list of ten
_QUERY_TERMS = 150  # an interest's heaviest, by which its posts are shortlisted
_SAME_SUBJECT = 0.8  # a cosine of latent vectors
_FEW_READERS = 3  # a list for more has interests enough without the subjects of each
_MANY_LISTS = 500
_LISTS_AT_ONCE = 2_500  # many, since their shortlists overlap and each post is prepared once
_PICKS_AT_ONCE = 1_500  # few, so that their scores stay in the processor's cache
_MOST_KEPT = 300_000  # prepared posts, of about 2 kB each
_REASON_TERMS, _NOISE = 6, 0.1  # a term with less than this share of the best one's part is noise


@dataclass(frozen=True, slots=True)
class ScoredPosts:
    """Lists of posts, the best first. List i is `starts[i]:starts[i + 1]` of the other arrays.

    Each post has the reader whom it suits best, and a row of the terms that both use, best first.
    """

    starts: Array
    readers: Array
    posts: Array
    scores: Array
    terms: CSR


class _Queries(NamedTuple):
    """The interests of some lists: list i has the rows `rows[starts[i]:starts[i + 1]]`."""

    interests: Interests
    rows: Array
    starts: Array


class Recommender:
    """Picks among `posts`, in ascending order. `weakest` is the lowest strength that is listed."""

    def __init__(
        self,
        library: Workspace,
        kin: Kin,
        posts: Array,
        exclusions: Exclusions,
        top: int,
        weakest: int,
    ) -> None:
        self._library, self._kin, self._exclusions = library, kin, exclusions
        self._top, self._weakest, self._posts = top, weakest, posts
        self._prepared = 0
        self._all_vectors: KinVectors | None = None
        self._shortlister, self._idf = Shortlister(library, posts), TermWeights.of(library).idf
        self._term_of_rank = np.empty_like(kin.ranks)
        self._term_of_rank[kin.ranks] = np.arange(len(kin.ranks))

    def lists(self, groups: Sequence[Array]) -> Iterator[ScoredPosts]:
        """A list for each group of readers, in blocks. All have words, and are in one group."""
        if len(groups) >= _MANY_LISTS:
            expect_large_job()
        for span in spans(len(groups), _LISTS_AT_ONCE):
            with single_threaded_blas():
                block = self._block(groups[span])
            yield block

    def _block(self, groups: Sequence[Array]) -> ScoredPosts:
        library, readers = self._library, concatenated(groups, np.int64)
        if not len(self._posts):
            return _empty(len(groups))
        sizes = list(map(len, groups))
        interests = Interests.of(library, self._kin, readers, subjects=max(sizes) <= _FEW_READERS)
        shortlists = self._shortlists(interests, readers)
        if not len(shortlists.columns):
            return _empty(len(groups))
        offered = self._posts[shortlists.columns]
        posts, vectors = self._vectors(np.flatnonzero(np.bincount(offered)))
        places = np.zeros(len(library.corpus.refs), np.int32)
        places[posts] = np.arange(len(posts))
        shortlists = replace(shortlists, columns=places[offered])
        lists = np.zeros(library.corpus.writer_count, np.int64)
        lists[readers] = run_numbers(offsets(sizes))
        rows = np.argsort(lists[interests.readers], kind="stable")
        starts, parts = offsets(np.bincount(lists[interests.readers])), []
        for span in spans(len(groups), max(_PICKS_AT_ONCE // self._top, 1)):
            own = starts[span.start : span.stop + 1]
            queries = _Queries(interests, rows[own[0] : own[-1]], own - own[0])
            pools = _pools(shortlists[queries.rows], queries.starts)
            parts.append(self._picked(groups[span], queries, pools, posts, vectors))
        counts, rows, places, scores = map(np.concatenate, zip(*parts, strict=True))
        terms = self._shared_terms(
            interests.vectors.literal.rows, rows, vectors.literal.rows, places
        )
        return ScoredPosts(offsets(counts), interests.readers[rows], posts[places], scores, terms)

    def _vectors(self, posts: Array) -> tuple[Array, KinVectors]:
        """These posts or more, with a vector for each.

        Once a third of those on offer have been asked for, all are prepared, and kept.
        """
        if self._all_vectors is not None:
            return self._posts, self._all_vectors
        self._prepared += len(posts)
        if whole := len(self._posts) <= min(3 * self._prepared, _MOST_KEPT):
            posts = self._posts
        vectors = self._kin.fold_in(self._library, regrouped(self._library, posts))
        vectors = replace(vectors, dense=smoothed(self._kin, vectors.dense))
        self._all_vectors = vectors if whole else None
        return posts, vectors

    def _shortlists(self, interests: Interests, readers: Array) -> CSR:
        rows = interests.vectors.literal.rows
        queries = replace(
            rows,
            columns=self._term_of_rank[rows.columns],
            values=np.abs(rows.values),
            width=self._library.corpus.counts.width,
        )
        queries = queries.at(largest_cells(queries, _QUERY_TERMS))
        is_whole = np.arange(len(rows)) < len(readers)
        sizes = np.where(is_whole, _WHOLE_SHORTLIST, _SUBJECT_SHORTLIST)
        sizes *= -(-min(self._top, len(self._library.corpus.refs)) // 10)
        excluded = self._exclusions.excluded(interests.readers)
        return self._shortlister.shortlists(queries, excluded, sizes)

    def _picked(
        self,
        groups: Sequence[Array],
        queries: _Queries,
        pools: CSR,
        posts: Array,
        vectors: KinVectors,
    ) -> tuple[Array, Array, Array, Array]:
        """Each list's length, and each pick's interest, place in `posts` and score.

        `pools` has each list's candidates, as places in `posts` and `vectors`.
        """
        corpus, (interests, rows, starts) = self._library.corpus, queries
        authors = replace(pools, columns=corpus.post_writers[posts[pools.columns]])
        by_post = self._scores(queries, vectors, pools)
        by_author = self._by_author(queries, authors)
        scores = np.minimum(_POST_WEIGHT * by_post + _AUTHOR_WEIGHT * by_author, 1)
        scores *= (by_post > 0) & (strengths(scores.max(axis=1)) >= self._weakest)[:, None]
        places, rows = _padded(pools.starts, pools.columns), _padded(starts, rows)
        own, own_starts = corpus.posts_of(concatenated(groups, np.int64))
        own_starts, own = own_starts[offsets(list(map(len, groups)))], own.astype(np.int32)
        picks = varied_picks(
            corpus,
            self._idf,
            CSR(own_starts, own, own, len(corpus.refs)),
            posts[places],
            scores,
            interests.weights[rows],
            self._top,
        )
        lists, picks = np.nonzero(picks >= 0)[0], picks[picks >= 0]
        picks = picks[np.lexsort((picks, -scores[lists, :, picks].max(axis=1), lists))]
        chosen, counts = scores[lists, :, picks], np.bincount(lists, minlength=len(groups))
        return counts, rows[lists, chosen.argmax(axis=1)], places[lists, picks], chosen.max(axis=1)

    def _by_author(self, queries: _Queries, authors: CSR) -> Array:
        """`_scores` for each candidate's author. An author of several is scored once."""
        is_new = (np.diff(authors.columns, prepend=-1) != 0) | (places_in_runs(authors.starts) == 0)
        distinct = authors.where(is_new)
        places = is_new.cumsum() - 1 - np.repeat(distinct.starts[:-1], authors.sizes)
        scores = self._scores(queries, self._kin.members, distinct)
        return np.take_along_axis(scores, _padded(authors.starts, places)[:, None], axis=2)

    def _scores(self, queries: _Queries, theirs: KinVectors, pools: CSR) -> Array:
        """Lists × interests × candidates: `kin` scores. 0 is nothing in common, or padding."""
        (interests, rows, starts), lists = queries, run_numbers(queries.starts)
        dense = interests.vectors.dense[rows]
        cosines = concatenated(
            [
                (dense[start:stop] @ theirs.dense[pools.row(row)[0]].T).ravel()
                for row, (start, stop) in enumerate(pairwise(starts.tolist()))
            ],
            np.float32,
        )
        pairs = pools[lists].with_values(cosines)
        values = self._kin.pair_scores(interests.vectors, rows, pairs, theirs, starts)
        # Shared words count for less between different subjects, once the library can tell those.
        apart = np.clip(1 - cosines / _SAME_SUBJECT, 0, 1) * self._kin.parameters.fade
        return _padded(starts, _padded(pairs.starts, values * (1 - apart)))

    def _shared_terms(self, ours: CSR, rows: Array, theirs: CSR, places: Array) -> CSR:
        """Terms borrowed from the reader's neighbours are negative, and so are never a reason."""
        own, cells, starts = shared_cells(ours, rows, theirs, places)
        terms = self._term_of_rank[theirs.columns[cells]]
        parts = ours.values[own] * theirs.values[cells]
        best = ranked(CSR(starts, terms, parts, len(self._term_of_rank)), _REASON_TERMS)
        first = best.values[best.starts[run_numbers(best.starts)]]
        return best.where(best.values > _NOISE * np.maximum(first, 0))


def _empty(lists: int) -> ScoredPosts:
    none = np.empty(0, np.int64)
    return ScoredPosts(np.zeros(lists + 1, np.int64), none, none, none, CSR.empty(0, 0))


def _pools(shortlists: CSR, starts: Array) -> CSR:
    """The distinct columns of each run of rows, in ascending order."""
    runs = replace(shortlists, starts=shortlists.starts[starts])
    keys = np.sort(run_numbers(runs.starts).astype(np.int64) << 32 | runs.columns)
    return replace(runs, columns=keys.astype(np.int32)).where(np.diff(keys, prepend=-1) != 0)


def _padded(starts: Array, items: Array) -> Array:
    """Runs of items as the rows of one array, filled up with zeros."""
    sizes = np.diff(starts)
    padded = np.zeros((len(sizes), sizes.max(initial=1), *items.shape[1:]), items.dtype)
    padded[np.arange(padded.shape[1]) < sizes[:, None]] = items
    return padded
