"""Chooses a list that serves several interests, and not only the one with the best scores."""

from collections.abc import Callable

import numpy as np

from blogkin.compute.sparse import Array

_SATURATION = 0.5  # the share of an interest's weight that its best candidate uses up
_POWER = 2  # so that being close to one interest beats being vaguely near to many


def covering(
    scores: Array, weights: Array, count: int, accept: Callable[[int], bool] = lambda _: True
) -> list[int]:
    """Up to `count` columns of an interests × candidates matrix, by falling best score.

    The choice is greedy. Each pick lowers the `weights` of the interests that it serves, so that
    the next may serve another. A column of zeros is never picked, nor one that `accept` refuses.
    """
    values = scores.astype(np.float64) ** _POWER
    best = values.max(axis=1, initial=0)
    used_up = _SATURATION * values / np.where(best > 0, best, 1)[:, None]
    remaining, available = weights.astype(np.float64), values.sum(axis=0) > 0
    picks: list[int] = []
    while len(picks) < count and available.any():
        pick = int(np.where(available, remaining @ values, -1).argmax())
        available[pick] = False
        if accept(pick):
            picks.append(pick)
            remaining *= 1 - used_up[:, pick]
    return sorted(picks, key=lambda pick: (-scores[:, pick].max(), pick))
