"""Reviewers for texts, best in total: a transportation problem, solved by SciPy's HiGHS.

The linear program is solved on a few promising pairs. Its dual values then show whether any other
pair could improve the total; those that could are added, and it is solved again. The result is
therefore the optimum over all pairs. Its constraints are totally unimodular, so it is whole.
"""

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_flow

from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import Array, concatenated, run_numbers, spans

_SPARE_PAIRS = 5  # for each text, beyond those that it needs
_TOLERANCE = 1e-6  # of a score, which has no more digits than that
_PRICE_PAIRS, _PRICE_STEPS, _PRICE_ROUNDS = 40, 60, 3
_CELLS_AT_ONCE = 4_000_000


def any_assignment(scores: Array, per_text: int, max_load: int) -> Array | None:
    """The flat places of some valid assignment's pairs, or None if there is none.

    `scores` is texts × reviewers, with NOTHING for a forbidden pair.
    """
    texts, reviewers = scores.shape
    if texts * per_text > reviewers * max_load:
        return None
    # Dealing reviewers round in turn nearly always works, and needs few pairs.
    turns = np.arange(texts)[:, None] * per_text + np.arange(min(4 * per_text + 8, reviewers))
    dealt = (np.arange(texts)[:, None] * reviewers + turns % reviewers).ravel()
    found = _flow(dealt[scores.ravel()[dealt] > NOTHING], scores.shape, per_text, max_load)
    if found is None:
        found = _flow(np.flatnonzero(scores > NOTHING), scores.shape, per_text, max_load)
    return found


def least_load(scores: Array, per_text: int) -> int:
    """The lowest `max_load` that can be met. Each text must have `per_text` allowed reviewers."""
    texts, reviewers = scores.shape
    low = high = -(-texts * per_text // reviewers)
    while high < texts and any_assignment(scores, per_text, high) is None:
        low, high = high + 1, min(2 * high, texts)
    while low < high:
        middle = (low + high) // 2
        fits = any_assignment(scores, per_text, middle) is not None
        low, high = (low, middle) if fits else (middle + 1, high)
    return int(low)


def best_assignment(scores: Array, per_text: int, max_load: int) -> Array | None:
    """Texts × `per_text` reviewers with the highest total score, or None if the limits forbid."""
    if (valid := any_assignment(scores, per_text, max_load)) is None:
        return None
    max_load = min(max_load, len(scores))
    prices = _estimated_prices(scores, per_text, max_load)
    pairs = np.union1d(valid, _best_pairs(scores, prices, per_text + _SPARE_PAIRS))
    while True:
        chosen, prices = _solve(scores, pairs, per_text, max_load)
        reviewers = (chosen % scores.shape[1]).reshape(-1, per_text)
        # At these prices, no text may prefer a reviewer whom it lacks to one whom it has.
        least = (np.take_along_axis(scores, reviewers, 1) - prices[reviewers]).min(axis=1)
        better = _best_pairs(scores, prices, per_text + _SPARE_PAIRS)
        rows, columns = np.divmod(better, scores.shape[1])
        improves = scores[rows, columns] - prices[columns] > least[rows] + _TOLERANCE
        if np.isin(better[improves], pairs).all():
            return np.asarray(reviewers)
        pairs = np.union1d(pairs, better)


def _flow(pairs: Array, shape: tuple[int, ...], per_text: int, max_load: int) -> Array | None:
    texts, reviewers = shape
    rows, columns = np.divmod(pairs, reviewers)
    source, sink = texts + reviewers, texts + reviewers + 1
    tails = concatenated([rows, np.full(texts, source), texts + np.arange(reviewers)], np.int32)
    heads = concatenated([texts + columns, np.arange(texts), np.full(reviewers, sink)], np.int32)
    limits = np.array([1, per_text, min(max_load, texts)], np.int32)
    capacities = np.repeat(limits, [len(pairs), texts, reviewers])
    network = csr_array((capacities, (tails, heads)), shape=(sink + 1, sink + 1))
    result = maximum_flow(network, source, sink)
    if result.flow_value < texts * per_text:
        return None
    rows, columns = (result.flow[:texts, texts:source] > 0).nonzero()
    return np.asarray(rows.astype(np.int64) * reviewers + columns)


def _best_pairs(scores: Array, prices: Array, count: int) -> Array:
    """The flat places of each text's `count` best allowed pairs, by score less price."""
    texts, reviewers = scores.shape
    found = []
    for span in spans(texts, max(_CELLS_AT_ONCE // reviewers, 1)):
        best = best_cells(scores[span] - prices.astype(np.float32), count)
        found.append(
            (span.start + run_numbers(best.starts).astype(np.int64)) * reviewers + best.columns
        )
    return concatenated(found, np.int64)


def _estimated_prices(scores: Array, per_text: int, max_load: int) -> Array:
    """Rough dual values, by raising the price of each overloaded reviewer. They only save time."""
    reviewers = scores.shape[1]
    prices, count = np.zeros(reviewers, np.float32), per_text + _PRICE_PAIRS
    if reviewers <= count:
        return prices
    step = None
    for _ in range(_PRICE_ROUNDS):
        columns = np.array([np.argpartition(prices - row, count)[:count] for row in scores])
        values = np.take_along_axis(scores, columns, 1)
        step = step or float(values[values > NOTHING].std()) / 4
        for _ in range(_PRICE_STEPS):
            wanted = np.argpartition(prices[columns] - values, per_text, axis=1)[:, :per_text]
            loads = np.bincount(np.take_along_axis(columns, wanted, 1).ravel(), minlength=reviewers)
            excess = np.clip(loads / max_load - 1, -1, 2)
            prices = np.maximum(prices + step * excess, 0).astype(np.float32)
            step *= 0.98
    return prices


def _solve(scores: Array, pairs: Array, per_text: int, max_load: int) -> tuple[Array, Array]:
    """The best assignment among some sorted flat `pairs`, and each reviewer's dual value."""
    texts, reviewers = scores.shape
    rows, columns = np.divmod(pairs, reviewers)
    ones, variables = np.ones(len(pairs)), np.arange(len(pairs))
    result = linprog(
        -scores[rows, columns].astype(np.float64),
        A_ub=csr_array((ones, (columns, variables)), shape=(reviewers, len(pairs))),
        b_ub=np.full(reviewers, max_load),
        A_eq=csr_array((ones, (rows, variables)), shape=(texts, len(pairs))),
        b_eq=np.full(texts, per_text),
        bounds=(0, 1),
        method="highs-ds",  # the simplex method ends on a vertex, which is whole
    )
    assert result.success, "the pairs hold a valid assignment"
    return pairs[result.x > 0.5], -result.ineqlin.marginals
