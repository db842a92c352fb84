"""A partner for everyone, by rustworkx's maximum-weight matching (Edmonds' blossom algorithm)."""

from dataclasses import dataclass

import numpy as np
import rustworkx

from blogkin.compute.sparse import Array, run_numbers, spans
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.matrix import as_lists, score_matrix
from blogkin.friends.ranking import ResolvedFilters, rank
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import STRENGTHS, ListSettings, WriterFilters

ALL_PAIRS_UP_TO = 400  # members; among more, each is tried with their nearest only
NEAREST = 10
BLOSSOM_UP_TO = 2_500  # members, since its time grows faster than the square of their number
_WEIGHT_STEPS = 1_000_000  # the algorithm takes whole numbers

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Pairing:
    """Pairs members, who are numbered as in the library. A pair with nothing shared scores NaN."""

    scorer: Scorer
    filters: WriterFilters
    limits: ResolvedFilters

    def pairs(self, members: Array) -> dict[Pair, float]:
        """As many pairs as can be, with the highest total; an odd member then meets two."""
        pairs: dict[Pair, float] = {}
        if len(members) > ALL_PAIRS_UP_TO:
            pairs = matched(self._nearest_edges(members))
        # Those left over are matched in full, along with the weakest pairs, which give them room.
        left = np.setdiff1d(members, list(pairs))
        for span in spans(len(left), ALL_PAIRS_UP_TO):
            room = (ALL_PAIRS_UP_TO - len(left[span])) // 2
            weakest = sorted(pairs, key=lambda pair: np.nan_to_num(pairs[pair], nan=-np.inf))[:room]
            for pair in weakest:
                del pairs[pair]
            group = np.union1d(left[span], np.array(weakest, np.int64))
            pairs |= matched(self._edges(group, group))
        met_twice: list[int] = []
        for odd in np.setdiff1d(members, list(pairs)).tolist():
            paired = np.setdiff1d(list(pairs), met_twice).astype(np.int64)
            if edges := self._edges(np.array([odd]), paired):
                best = max(edges, key=lambda pair: np.nan_to_num(edges[pair], nan=-np.inf))
                pairs[best] = edges[best]
                met_twice += best
        return pairs

    def _nearest_edges(self, members: Array) -> dict[Pair, float]:
        settings = self.filters.only(ListSettings, top=NEAREST)
        lists = rank(self.scorer, self.scorer.members, members, settings, self.limits)
        friends = lists.friends
        return _by_pair(lists.queries[run_numbers(friends.starts)], friends.columns, friends.values)

    def _edges(self, ones: Array, others: Array) -> dict[Pair, float]:
        """Every allowed pair of one of these members and one of those."""
        scorer, filters = self.scorer, self.filters
        scores = score_matrix(scorer, scorer.members, ones, others)
        exclusions = Exclusions.of(
            scorer,
            scorer.members,
            self.limits.known,
            include_coauthors=filters.include_coauthors,
            strangers=filters.strangers,
        )
        allowed = np.array(
            [~np.isin(others, exclusions.excluded(one).columns) for one in ones[:, None]]
        )
        if weakest := STRENGTHS.index(filters.min_strength):
            allowed &= ~np.isnan(scores)
            rows, columns = np.nonzero(allowed)
            lists = as_lists(scorer, scorer.members, ones[rows], others[columns], scores[allowed])
            allowed[rows, columns] = lists.strengths >= weakest
        rows, columns = np.nonzero(allowed)
        return _by_pair(ones[rows], others[columns], scores[allowed])


def _by_pair(ones: Array, others: Array, scores: Array) -> dict[Pair, float]:
    pairs = zip(np.minimum(ones, others).tolist(), np.maximum(ones, others).tolist(), strict=True)
    return dict(zip(pairs, scores.tolist(), strict=True))


def matched(edges: dict[Pair, float]) -> dict[Pair, float]:
    """The heaviest of the largest sets of edges that share no end. An edge is (lower, higher)."""
    if not edges:
        return {}
    scores = np.array(list(edges.values()))
    scores = np.nan_to_num(scores - np.nanmin(scores, initial=0))  # some methods score below 0
    weights = np.rint(scores * (_WEIGHT_STEPS / (scores.max() or 1))).astype(np.int64) + 1
    nodes, ends = np.unique(list(edges), return_inverse=True)
    ends, pairs = ends.reshape(-1, 2), []
    if len(nodes) > BLOSSOM_UP_TO:
        settled = _settled(ends, weights, len(nodes))
        pairs, still_open = nodes[settled].tolist(), ~np.isin(ends, settled).any(axis=1)
        ends, weights = ends[still_open], weights[still_open]
    used, ends = np.unique(ends, return_inverse=True)
    nodes = nodes[used]
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * len(nodes))
    rows = np.column_stack([ends.reshape(-1, 2), weights])
    graph.extend_from_weighted_edge_list(list(map(tuple, rows.tolist())))
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    pairs += [nodes[sorted(each)].tolist() for each in found]
    return {(a, b): edges[a, b] for a, b in sorted(pairs)}


def _settled(ends: Array, weights: Array, count: int) -> Array:
    """The heaviest pairs who choose each other when everyone is assigned a distinct partner.

    That assignment is the matching's linear relaxation, and is quick. At least `BLOSSOM_UP_TO`
    members are left open, among them those whom it puts in longer cycles.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    everyone, (ones, others) = np.arange(count), ends.T
    # Anyone may stay alone, at a cost, so that there always is an assignment.
    costs = np.concatenate([-weights, -weights, np.full(count, _WEIGHT_STEPS)]).astype(np.float64)
    cells = np.concatenate([[ones, others], [others, ones], [everyone, everyone]], axis=1)
    matrix = coo_array((costs, tuple(cells.astype(np.int32))), shape=(count, count)).tocsr()
    partners = min_weight_full_bipartite_matching(matrix)[1]
    mutual = np.flatnonzero((partners[ones] == others) & (partners[others] == ones))
    heaviest = mutual[np.argsort(-weights[mutual], kind="stable")]
    settled: Array = ends[heaviest[: (count - BLOSSOM_UP_TO) // 2]]
    return settled
