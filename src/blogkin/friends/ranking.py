"""Filters, blocking and order, the same for every method."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from blogkin.compute.neighbours import block_height
from blogkin.compute.rowops import beside, one_each
from blogkin.compute.selection import places_in_rows, ranked
from blogkin.compute.sparse import Array, Rows, joined, owners, spans
from blogkin.compute.times import UNDATED, to_ticks
from blogkin.friends.evidence import Evidence
from blogkin.friends.method import Method, Pool
from blogkin.friends.scoring import Askers, Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings

_SEARCH_DEPTH = 5  # --min-strength looks this many times as far down as --top


@dataclass(frozen=True, slots=True)
class Limits:
    """Writers who may be listed, and for each asker those whom they know already."""

    allowed: Array | None = None
    known: Rows | None = None


@dataclass(frozen=True, slots=True)
class Lists:
    """A row of friends and scores for each of `askers`, the best first, and each one's strength."""

    askers: Array
    friends: Rows
    strengths: Array

    def where(self, keep: Array) -> "Lists":
        return Lists(self.askers, self.friends.where(keep), self.strengths[keep])


def rank(
    scorer: Scorer, askers: Askers, numbers: Array, settings: ListSettings, limits: Limits
) -> Lists:
    """The lists of the numbered askers, less those who have no words."""
    eligible = _eligible(scorer, settings, limits)
    lists = _lists(scorer, askers, numbers, eligible, settings, limits.known)
    if not settings.mutual:
        return lists
    if len(numbers) == 1:  # one who asks alone is a possible friend, whatever the filters say
        eligible[numbers] = True
    back = lists
    if len(numbers) < len(eligible):
        back = _lists(
            scorer, askers, np.unique(lists.friends.columns), eligible, settings, limits.known
        )
    width = len(eligible)
    forth = lists.askers[owners(lists.friends.starts)] * width + lists.friends.columns
    returned = (
        back.friends.columns.astype(np.int64) * width + back.askers[owners(back.friends.starts)]
    )
    return lists.where(np.isin(forth, returned))


def score_pair(scorer: Scorer, askers: Askers, asker: int, writer: int) -> tuple[float | None, int]:
    """One pair's score, whatever the filters, or None for nothing in common; and its strength."""
    eligible = np.zeros(len(scorer.members.able), np.bool_)
    eligible[writer] = scorer.members.able[writer]
    if not (askers.able[asker] and eligible.any()):
        return None, 0
    block = np.array([asker]), Rows.empty(1, len(eligible))
    lists = _rank_block(block, *_shared(scorer, askers), eligible, ListSettings(top=1))
    if not len(lists.strengths):
        return None, 0
    return float(lists.friends.values[0]), int(lists.strengths[0])


def _eligible(scorer: Scorer, settings: ListSettings, limits: Limits) -> Array:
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
    askers: Askers,
    numbers: Array,
    eligible: Array,
    settings: ListSettings,
    known: Rows | None,
) -> Lists:
    corpus, width = scorer.dated.corpus, len(eligible)
    numbers = numbers[askers.able[numbers]].astype(np.int64)

    def barred(some: Array) -> Rows:
        rows = Rows.empty(len(some), width) if known is None else known[some]
        if askers is not scorer.members:
            return rows
        rows = beside(rows, one_each(some, width))
        return rows if settings.include_coauthors else beside(rows, corpus.coauthors(some))

    blocks = [
        (numbers[span], barred(numbers[span])) for span in spans(len(numbers), block_height(width))
    ]
    shared = (*_shared(scorer, askers), eligible, settings)
    done = list(scorer.dated.executor.map(_rank_block, blocks, *shared, label="Ranking friends"))
    friends = Rows.stack([lists.friends for lists in done], width)
    return Lists(numbers, friends, joined([lists.strengths for lists in done], np.uint8))


def _shared(scorer: Scorer, askers: Askers) -> tuple[Method[Any], Any, Evidence, Evidence]:
    return scorer.method, askers.side, askers.evidence, scorer.members.evidence


def _rank_block(
    block: tuple[Array, Rows],
    method: Method[Any],
    side: Any,
    evidence: Evidence,
    members: Evidence,
    eligible: Array,
    settings: ListSettings,
) -> Lists:
    askers, barred = block
    weakest = STRENGTHS.index(settings.min_strength)
    top = min(settings.top, len(eligible))
    depth = min(top * (_SEARCH_DEPTH if weakest else 1), len(eligible))
    friends = ranked(method.score(side, askers, Pool(eligible, barred, top, depth)), depth)
    lists = Lists(askers, friends, evidence.strengths(askers, friends, members))
    lists = lists.where(lists.strengths >= weakest)
    return lists.where(places_in_rows(lists.friends) < top)
