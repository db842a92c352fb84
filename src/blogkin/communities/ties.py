"""The graph that circles are found in, with weights that mean the same in any library."""

import numpy as np

from blogkin.compute.rowops import concat_per_row, merged, transposed, without
from blogkin.compute.sparse import CSR, Array, offsets, run_numbers
from blogkin.friends.ranking import FriendLists

_MAX_TIE = 6.0  # higher scores come from copied posts, which must not outweigh a subject
_SHARE_OF_BEST = 0.5


def list_owners(lists: FriendLists) -> Array:
    """For each listed friend, the writer whose list it is."""
    writers: Array = lists.queries[run_numbers(lists.friends.starts)]
    return writers


def tie_graph(lists: FriendLists, count: int) -> CSR:
    """A symmetric writers × writers graph, with a tie wherever either writer lists the other.

    A tie of 1 is the lowest fair score. Between writers who have far better matches it is half
    of their best scores, so that a side interest does not join two close circles.
    """
    if not lists.strengths.any():
        return CSR.empty(count, count)
    scores = lists.friends.values
    if scores.min() < 0:  # a method that scores by divergence
        scores = np.exp(scores)
    weak = np.count_nonzero(lists.strengths == 0)
    lowest_fair = max(np.partition(scores, weak)[weak], np.finfo(np.float32).tiny)
    ties = np.minimum(scores, _MAX_TIE * lowest_fair) / lowest_fair
    best, writers, friends = np.zeros(count, np.float32), list_owners(lists), lists.friends.columns
    np.maximum.at(best, writers, ties)
    np.maximum.at(best, friends, ties)
    ties /= np.maximum(1, _SHARE_OF_BEST * np.sqrt(best[writers] * best[friends]))
    rows = lists.friends.with_values(ties)[np.argsort(lists.queries)]
    starts = offsets(np.bincount(writers, minlength=count))
    return _symmetric(CSR(starts, rows.columns, rows.values, count))


def _symmetric(graph: CSR) -> CSR:
    """Each edge in both directions. One that is there both ways gets the mean of its weights."""
    reverse = transposed(graph)
    one_way = concat_per_row(without(graph, reverse), without(reverse, graph))
    doubled = merged(concat_per_row(concat_per_row(graph, reverse), one_way))
    return doubled.with_values(doubled.values / 2)
