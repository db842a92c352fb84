"""Scores shortlisted posts for readers, and picks each list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.rowops import largest_cells
from blogkin.compute.sparse import CSR, Array, concatenated, offsets, ranges, spans
from blogkin.friends.coverage import covering
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.kin.method import Kin, KinVectors
from blogkin.friends.recommending.interests import Interests
from blogkin.friends.recommending.shortlist import Shortlister
from blogkin.friends.recommending.smoothing import smoothed
from blogkin.friends.recommending.variety import Variety
from blogkin.friends.regrouping import regrouped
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
_LISTS_AT_ONCE = 2_500  # many, since their shortlists overlap and each post is prepared once
_MOST_KEPT = 300_000  # prepared posts, of about 2 kB each
_REASON_TERMS, _NOISE = 6, 0.1  # a term with less than this share of the best one's part is noise


@dataclass(frozen=True, slots=True)
class ScoredPost:
    """A post on a list, the reader whom it suits best, and the terms that both use, best first."""

    reader: int
    post: int
    score: float
    terms: list[int]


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
        self._table = np.zeros(len(kin.ranks), np.float32)
        self._term_of_rank = np.empty_like(kin.ranks)
        self._term_of_rank[kin.ranks] = np.arange(len(kin.ranks))

    def lists(self, groups: Sequence[Array]) -> Iterator[list[ScoredPost]]:
        """One list, best first, for each group of readers. All have words, and are in one group."""
        if not len(self._posts):
            yield from ([] for _ in groups)
            return
        for span in spans(len(groups), _LISTS_AT_ONCE):
            yield from self._block(groups[span])

    def _block(self, groups: Sequence[Array]) -> Iterator[list[ScoredPost]]:
        library, readers = self._library, concatenated(groups, np.int64)
        subjects = max(map(len, groups)) <= _FEW_READERS
        interests = Interests.of(library, self._kin, readers, subjects=subjects)
        shortlists = self._shortlists(interests, readers)
        posts = np.unique(concatenated(shortlists, np.int64))
        if not len(posts):
            yield from ([] for _ in groups)
            return
        posts, vectors = self._vectors(posts)
        order = np.argsort(interests.readers, kind="stable")
        sorted_readers = interests.readers[order]
        for group in groups:
            places = ranges(*sorted_readers.searchsorted([group, group + 1]))
            rows = np.sort(order[places])
            pool = np.unique(concatenated([shortlists[row] for row in rows], np.int64))
            yield self._picked(interests, rows, pool, vectors, np.searchsorted(posts, pool))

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

    def _shortlists(self, interests: Interests, readers: Array) -> list[Array]:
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
        return list(self._shortlister.shortlists(queries, excluded, sizes))

    def _picked(
        self, interests: Interests, rows: Array, pool: Array, vectors: KinVectors, places: Array
    ) -> list[ScoredPost]:
        """The list for some `rows` of the interests. `places` are the pool's rows in `vectors`."""
        if not len(pool):
            return []
        corpus, members = self._library.corpus, self._kin.members
        readers = np.unique(interests.readers[rows])
        authors, of_posts = np.unique(corpus.post_writers[pool], return_inverse=True)
        by_post = self._scores(interests.vectors, rows, vectors, places)
        by_author = self._scores(interests.vectors, rows, members, authors)[:, of_posts]
        scores = np.minimum(_POST_WEIGHT * by_post + _AUTHOR_WEIGHT * by_author, 1)
        scores[(by_post == 0) | (strengths(scores.max(axis=0)) < self._weakest)] = 0
        variety = Variety(corpus, self._idf, corpus.counts[corpus.posts_of(readers)[0]])
        picks = covering(
            scores, interests.weights[rows], self._top, lambda pick: variety.admit(pool[pick])
        )
        own, theirs = interests.vectors.literal.rows, vectors.literal.rows
        chosen = scores[:, picks]
        return [
            ScoredPost(
                reader=int(interests.readers[row]),
                post=int(pool[pick]),
                score=score,
                terms=self._shared_terms(own.row(row), theirs.row(places[pick])),
            )
            for pick, row, score in zip(
                picks, rows[chosen.argmax(axis=0)], chosen.max(axis=0).tolist(), strict=True
            )
        ]

    def _scores(self, ours: KinVectors, rows: Array, theirs: KinVectors, columns: Array) -> Array:
        """A dense rows × columns matrix of `kin` scores, with 0 for nothing in common."""
        cosines = ours.dense[rows] @ theirs.dense[columns].T
        pairs = CSR(
            offsets([len(columns)] * len(rows)),
            np.tile(columns.astype(np.int32), len(rows)),
            cosines.ravel(),
            len(theirs.dense),
        )
        scored = self._kin.score_pairs(ours, rows, pairs, theirs)
        places = np.searchsorted(columns, scored.columns)
        # Shared words count for less between different subjects, once the library can tell those.
        apart = np.clip(1 - cosines / _SAME_SUBJECT, 0, 1) * self._kin.parameters.fade
        scores: Array = replace(scored, columns=places, width=len(columns)).dense() * (1 - apart)
        return scores

    def _shared_terms(self, reader: tuple[Array, Array], post: tuple[Array, Array]) -> list[int]:
        """Terms borrowed from the reader's neighbours are negative, and so are never a reason."""
        self._table[reader[0]] = reader[1]
        ranks, parts = post[0], self._table[post[0]] * post[1]
        self._table[reader[0]] = 0
        best = (-parts).argsort(kind="stable")[:_REASON_TERMS]
        best = best[parts[best] > _NOISE * parts.max(initial=0)]
        terms: list[int] = self._term_of_rank[ranks[best]].tolist()
        return terms
