"""Turns any method's scores into filtered, ordered friend lists, a block of queries at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from blogkin.compute.kernel import expect_large_job
from blogkin.compute.neighbours import block_height
from blogkin.compute.selection import NOTHING, places_in_rows, ranked
from blogkin.compute.sparse import CSR, Array, concatenated, ranges, run_numbers, spans
from blogkin.compute.times import UNDATED, to_ticks
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.method import Candidates, Method
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings
from blogkin.friends.signatures import Signatures
from blogkin.friends.strength import strengths

_MANY_BLOCKS = 4
# Where strength does not follow the score, `min_strength` looks this many times as far as `top`.
_SEARCH_DEPTH = 5


@dataclass(frozen=True, slots=True)
class ResolvedFilters:
    """What `among` and `exclude` resolve to. None means no restriction.

    `allowed` is a mask of the writers who may be listed. `known` is a queries × writers matrix of
    the pairs who know each other already, and so are left out.
    """

    allowed: Array | None = None
    known: CSR | None = None


@dataclass(frozen=True, slots=True)
class FriendLists:
    """Ranked friend lists, as arrays.

    `friends` has a row for each writer number in `queries`: its columns are the friends, best
    first, and its values their scores. `strengths` has an index into STRENGTHS for each cell.
    """

    queries: Array
    friends: CSR
    strengths: Array

    def where(self, keep: Array) -> "FriendLists":
        return FriendLists(self.queries, self.friends.where(keep), self.strengths[keep])


def rank(
    scorer: Scorer,
    queries: QueryWriters,
    numbers: Array,
    settings: ListSettings,
    limits: ResolvedFilters,
) -> FriendLists:
    """The friend lists of the query writers with these `numbers`. One with no words gets no row."""
    eligible = eligible_writers(scorer, settings, limits)
    lists = _lists(scorer, queries, numbers, eligible, settings, limits.known)
    if not settings.mutual:
        return lists
    back = lists
    if len(numbers) < len(eligible):
        listed = np.unique(lists.friends.columns)
        back = _lists(scorer, queries, listed, eligible, settings, limits.known)
    return lists.where(_is_mutual(lists, back, eligible, settings.top))


def _is_mutual(lists: FriendLists, back: FriendLists, eligible: Array, top: int) -> Array:
    """Which friends list the query writer in turn, or would if the filters allowed it."""
    queries, friends = lists.queries[run_numbers(lists.friends.starts)], lists.friends.columns
    owners_back = back.queries[run_numbers(back.friends.starts)]
    width = len(eligible)
    returned = np.isin(
        queries * width + friends, back.friends.columns.astype(np.int64) * width + owners_back
    )
    # Scores are symmetric, so the last place of a full list is the score to beat.
    last = places_in_rows(back.friends) == top - 1
    cutoffs, last_friends = np.full(width, NOTHING), np.zeros(width, np.int64)
    cutoffs[owners_back[last]] = back.friends.values[last]
    last_friends[owners_back[last]] = back.friends.columns[last]
    ties = np.isclose(lists.friends.values, cutoffs[friends], rtol=1e-6, atol=0)
    clears = np.where(
        ties, queries < last_friends[friends], lists.friends.values > cutoffs[friends]
    )
    return np.where(eligible[queries], returned, clears)


def score_pair(
    scorer: Scorer, queries: QueryWriters, query: int, writer: int
) -> tuple[float | None, int]:
    """One pair's score, whatever the filters, or None for nothing in common; and its strength."""
    eligible = np.zeros(len(scorer.members.has_words), np.bool_)
    eligible[writer] = scorer.members.has_words[writer]
    if not (queries.has_words[query] and eligible.any()):
        return None, 0
    shared = (*_scoring_arguments(scorer, queries), None, eligible, ListSettings(top=1))
    lists = _rank_block(np.array([query]), *shared)
    if not len(lists.strengths):
        return None, 0
    return float(lists.friends.values[0]), int(lists.strengths[0])


def eligible_writers(scorer: Scorer, settings: ListSettings, limits: ResolvedFilters) -> Array:
    """A mask of the writers who may be on anyone's list."""
    corpus = scorer.dated.corpus
    eligible: Array = scorer.members.has_words & corpus.discoverable
    if settings.min_posts > 1:
        eligible &= corpus.usable_posts >= settings.min_posts
    if settings.active_from:
        eligible &= corpus.last_dates >= max(to_ticks(settings.active_from), UNDATED + 1)
    if limits.allowed is not None:
        eligible &= limits.allowed
    return eligible


def _lists(
    scorer: Scorer,
    queries: QueryWriters,
    numbers: Array,
    eligible: Array,
    settings: ListSettings,
    known: CSR | None,
) -> FriendLists:
    width, numbers = len(eligible), numbers[queries.has_words[numbers]].astype(np.int64)
    cuts, order = spans(len(numbers), block_height(width)), None
    if len(cuts) >= _MANY_BLOCKS:
        expect_large_job()
    if len(cuts) > 1 and hasattr(scorer.method, "query_order"):
        order = scorer.method.query_order(queries.vectors, numbers)
    blocks = [numbers[span if order is None else order[span]] for span in cuts]
    exclusions = Exclusions.of(
        scorer,
        queries,
        known,
        include_coauthors=settings.include_coauthors,
        strangers=settings.strangers,
    )
    shared = (*_scoring_arguments(scorer, queries), exclusions, eligible, settings)
    done = list(scorer.dated.executor.map(_rank_block, blocks, *shared, label="Ranking friends"))
    friends = CSR.stack([lists.friends for lists in done], width)
    grades = concatenated([lists.strengths for lists in done], np.uint8)
    if order is not None:
        rows = np.argsort(order)
        cells = ranges(friends.starts[rows], friends.starts[rows + 1])
        friends, grades = friends[rows], grades[cells]
    return FriendLists(numbers, friends, grades)


def _scoring_arguments(
    scorer: Scorer, queries: QueryWriters
) -> tuple[Method[Any], Any, Signatures | None, Signatures | None]:
    """The first arguments of `_rank_block`, which are the same for every block.

    The signatures, of the queries and of the members, give the strengths of a method that is not
    calibrated.
    """
    if getattr(scorer.method, "calibrated", False):
        return scorer.method, queries.vectors, None, None
    library = scorer.members.workspace
    signatures = Signatures.of(library, queries.workspace), Signatures.of(library)
    return scorer.method, queries.vectors, *signatures


def _rank_block(
    queries: Array,
    method: Method[Any],
    vectors: Any,
    signatures: Signatures | None,
    member_signatures: Signatures | None,
    exclusions: Exclusions | None,
    eligible: Array,
    settings: ListSettings,
) -> FriendLists:
    weakest, width = STRENGTHS.index(settings.min_strength), len(eligible)
    top = min(settings.top, width)
    depth = min(top * (_SEARCH_DEPTH if weakest and signatures else 1), width)
    excluded = exclusions.excluded(queries) if exclusions else CSR.empty(len(queries), width)
    friends = ranked(
        method.score(vectors, queries, Candidates(eligible, excluded, top, depth)), depth
    )
    scores = friends.values
    if signatures and member_signatures:
        scores = signatures.similarities(queries, friends, member_signatures)
    lists = FriendLists(queries, friends, strengths(scores))
    lists = lists.where(lists.strengths >= weakest)
    return lists.where(places_in_rows(lists.friends) < top)
