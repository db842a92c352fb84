"""Filters, blocking and order, the same for every method."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from blogkin.compute.neighbours import block_height
from blogkin.compute.rowops import concat_per_row, one_each
from blogkin.compute.selection import NOTHING, places_in_rows, ranked
from blogkin.compute.sparse import CSR, Array, joined, owners, spans
from blogkin.compute.times import UNDATED, to_ticks
from blogkin.friends.evidence import Evidence
from blogkin.friends.method import Candidates, Method
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings

_SEARCH_DEPTH = 5  # --min-strength looks this many times as far down as --top


@dataclass(frozen=True, slots=True)
class Limits:
    """Writers who may be listed, and for each asker those whom they know already."""

    allowed: Array | None = None
    known: CSR | None = None


@dataclass(frozen=True, slots=True)
class Lists:
    """A row of friends and scores for each of `queries`, best first, and each one's strength."""

    queries: Array
    friends: CSR
    strengths: Array

    def where(self, keep: Array) -> "Lists":
        return Lists(self.queries, self.friends.where(keep), self.strengths[keep])


def rank(
    scorer: Scorer, queries: QueryWriters, numbers: Array, settings: ListSettings, limits: Limits
) -> Lists:
    """The lists of the numbered askers, less those who have no words."""
    eligible = eligible_writers(scorer, settings, limits)
    lists = _lists(scorer, queries, numbers, eligible, settings, limits.known)
    if not settings.mutual:
        return lists
    back = lists
    if len(numbers) < len(eligible):
        listed = np.unique(lists.friends.columns)
        back = _lists(scorer, queries, listed, eligible, settings, limits.known)
    return lists.where(_returned(lists, back, eligible, settings.top))


def _returned(lists: Lists, back: Lists, eligible: Array, top: int) -> Array:
    """Which friends list the asker in turn, or would, if the filters let the asker be listed."""
    queries, friends = lists.queries[owners(lists.friends.starts)], lists.friends.columns
    returners = back.queries[owners(back.friends.starts)]
    width = len(eligible)
    returned = np.isin(
        queries * width + friends, back.friends.columns.astype(np.int64) * width + returners
    )
    # Scores are symmetric, so the last place of a full list is the bar to clear.
    last = places_in_rows(back.friends) == top - 1
    bars, holders = np.full(width, NOTHING), np.zeros(width, np.int64)
    bars[returners[last]] = back.friends.values[last]
    holders[returners[last]] = back.friends.columns[last]
    ties = np.isclose(lists.friends.values, bars[friends], rtol=1e-6, atol=0)
    clears = np.where(ties, queries < holders[friends], lists.friends.values > bars[friends])
    return np.where(eligible[queries], returned, clears)


def score_pair(
    scorer: Scorer, queries: QueryWriters, query: int, writer: int
) -> tuple[float | None, int]:
    """One pair's score, whatever the filters, or None for nothing in common; and its strength."""
    eligible = np.zeros(len(scorer.members.able), np.bool_)
    eligible[writer] = scorer.members.able[writer]
    if not (queries.able[query] and eligible.any()):
        return None, 0
    block = np.array([query]), CSR.empty(1, len(eligible))
    lists = _rank_block(block, *_shared(scorer, queries), eligible, ListSettings(top=1))
    if not len(lists.strengths):
        return None, 0
    return float(lists.friends.values[0]), int(lists.strengths[0])


def eligible_writers(scorer: Scorer, settings: ListSettings, limits: Limits) -> Array:
    corpus = scorer.dated.corpus
    eligible: Array = scorer.members.able & corpus.discoverable
    if settings.min_posts > 1:
        eligible &= corpus.usable_posts >= settings.min_posts
    if settings.active_since:
        eligible &= corpus.last_dates >= max(to_ticks(settings.active_since), UNDATED + 1)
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
) -> Lists:
    width, numbers = len(eligible), numbers[queries.able[numbers]].astype(np.int64)
    blocks = [
        (numbers[span], _barred(scorer, queries, numbers[span], settings, known))
        for span in spans(len(numbers), block_height(width))
    ]
    shared = (*_shared(scorer, queries), eligible, settings)
    done = list(scorer.dated.executor.map(_rank_block, blocks, *shared, label="Ranking friends"))
    friends = CSR.stack([lists.friends for lists in done], width)
    return Lists(numbers, friends, joined([lists.strengths for lists in done], np.uint8))


def _barred(
    scorer: Scorer, queries: QueryWriters, some: Array, settings: ListSettings, known: CSR | None
) -> CSR:
    """For each of some askers: themselves, their co-authors, and those whom they know."""
    library = scorer.dated.corpus

    def as_members(rows: CSR) -> CSR:
        rows = replace(rows, columns=queries.selves[rows.columns], width=library.writer_count)
        return rows.where(rows.columns >= 0)

    barred = selves = as_members(one_each(some, len(queries.selves)))
    if not settings.include_coauthors:
        partners = library.coauthors(selves.columns)
        barred = concat_per_row(barred, replace(partners, starts=partners.starts[selves.starts]))
        if queries is not scorer.members:
            barred = concat_per_row(barred, as_members(queries.workspace.corpus.coauthors(some)))
    return barred if known is None else concat_per_row(barred, known[some])


def _shared(scorer: Scorer, queries: QueryWriters) -> tuple[Method[Any], Any, Evidence, Evidence]:
    return scorer.method, queries.vectors, queries.evidence, scorer.members.evidence


def _rank_block(
    block: tuple[Array, CSR],
    method: Method[Any],
    vectors: Any,
    evidence: Evidence,
    members: Evidence,
    eligible: Array,
    settings: ListSettings,
) -> Lists:
    queries, barred = block
    weakest = STRENGTHS.index(settings.min_strength)
    top = min(settings.top, len(eligible))
    depth = min(top * (_SEARCH_DEPTH if weakest else 1), len(eligible))
    friends = ranked(
        method.score(vectors, queries, Candidates(eligible, barred, top, depth)), depth
    )
    lists = Lists(queries, friends, evidence.strengths(queries, friends, members))
    lists = lists.where(lists.strengths >= weakest)
    return lists.where(places_in_rows(lists.friends) < top)
