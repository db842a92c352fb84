"""Linear one-against-rest SVMs with the squared hinge loss, by dual coordinate descent.

All topics see the same texts in the same order, so one visit to a text updates many SVMs at
once, in SIMD lanes. Lanes never mix, and the result is the same on any number of threads.
"""

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.rowops import csr_arrays
from blogkin.compute.sparse import CSR, Array, run_numbers, spans

_LANES = 64
_LANE_MULTIPLE = 32  # LLVM leaves a shorter remainder to its scalar loop
_MOST_PASSES = 1000


@kernel
def _coordinate_descent_pass(
    starts: Array,
    columns: Array,
    values: Array,
    order: Array,
    signs: Array,
    ridge: np.float32,
    duals: Array,
    weights: Array,
) -> Array:
    """One pass over the texts. Return each lane's largest projected gradient.

    The last row of `weights` is the bias: the weight of a term that is 1 in every text.
    """
    lanes, zero, one = weights.shape[1], np.float32(0), np.float32(1)
    work, worst = np.zeros(lanes, np.float32), np.zeros(lanes, np.float32)
    biases = weights[-1]
    for text in order:
        curvature = one + ridge
        for lane in range(lanes):
            work[lane] = biases[lane]
        for cell in range(starts[text], starts[text + 1]):
            value, row = values[cell], weights[columns[cell]]
            curvature += value * value
            for lane in range(lanes):
                work[lane] += value * row[lane]
        dual, sign, reach = duals[text], signs[text], one / curvature
        for lane in range(lanes):
            side = np.float32(sign[lane])
            gradient = side * work[lane] - one + ridge * dual[lane]
            moved = max(dual[lane] - gradient * reach, zero)
            work[lane] = (moved - dual[lane]) * side
            dual[lane] = moved
        for lane in range(lanes):
            biases[lane] += work[lane]
            worst[lane] = max(worst[lane], abs(work[lane]) * curvature)
        for cell in range(starts[text], starts[text + 1]):
            value, row = values[cell], weights[columns[cell]]
            for lane in range(lanes):
                row[lane] += value * work[lane]
    return worst


def fit_svms(
    vectors: CSR, labels: CSR, *, cost: float, tolerance: float, seed: int, executor: Executor
) -> tuple[Array, Array]:
    """Weights (terms × topics) and biases that minimise ½‖w, b‖² + cost × Σ hinge²."""
    blocks = spans(labels.width, _LANES)
    fitted = executor.local.map(_fit_block, blocks, vectors, labels, cost, tolerance, seed)
    weights = np.concatenate(list(fitted), axis=1)
    return weights[:-1], weights[-1]


def _fit_block(
    topics: slice, vectors: CSR, labels: CSR, cost: float, tolerance: float, seed: int
) -> Array:
    count = topics.stop - topics.start
    lanes = count + -count % _LANE_MULTIPLE
    own = labels.where((labels.columns >= topics.start) & (labels.columns < topics.stop))
    signs = np.full((len(vectors), lanes), -1, np.int8)
    signs[run_numbers(own.starts), own.columns - topics.start] = 1
    duals = np.zeros(signs.shape, np.float32)
    weights = np.zeros((vectors.width + 1, lanes), np.float32)
    random, ridge = np.random.default_rng(seed), np.float32(0.5 / cost)
    for _ in range(_MOST_PASSES):
        order = random.permutation(len(vectors))
        if (
            _coordinate_descent_pass(*csr_arrays(vectors), order, signs, ridge, duals, weights)[
                :count
            ].max()
            < tolerance
        ):
            break
    return weights[:, :count]
