"""Chooses lists that serve several interests, and not only the one with the best scores."""

import numpy as np

from blogkin.compute.sparse import Array

_SATURATION = 0.5  # the share of an interest's weight that its best candidate uses up
_POWER = 2  # so that being close to one interest beats being vaguely near to many


def covering(
    scores: Array, weights: Array, count: int, kinds: Array | None = None, most_of_a_kind: int = 1
) -> Array:
    """For a lists × interests × candidates array, up to `count` picks for each list, and then -1.

    The choice is greedy. Each pick lowers the `weights` of the interests that it serves, so that
    the next may serve another. A candidate with only zeros is never picked. `kinds` may give each
    candidate of each list a kind, such as its author, of which a list holds only so many.
    """
    values = scores.astype(np.float64) ** _POWER
    best = values.max(axis=2, initial=0)
    rates = _SATURATION / np.where(best > 0, best, 1)
    remaining, available = weights.astype(np.float64), values.sum(axis=1) > 0
    lists, taken = np.arange(len(scores)), np.zeros(available.shape, np.int32)
    picks = np.full((len(scores), min(count, scores.shape[2])), -1)
    for step in range(picks.shape[1]):
        pick = np.where(available, (remaining[:, None] @ values)[:, 0], -1).argmax(axis=1)
        if not (found := available[lists, pick]).any():
            break
        picks[found, step] = pick[found]
        available[lists, pick] = False
        remaining *= 1 - rates * values[lists, :, pick]
        if kinds is not None:
            taken += kinds == kinds[lists, pick, None]
            available &= taken < most_of_a_kind
    return picks
