"""The topic shares of new texts, under topics that stay as they are.

Each token keeps its whole distribution over topics instead of one draw from it (the zero-order
collapsed variational update). That approximates what Gibbs sampling would average to, in a few
passes and without its noise, which would swamp a short post.
"""

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import vector_kernel
from blogkin.compute.sparse import CSR, Array, balanced_spans, run_numbers

_BLOCK_CELLS = 200_000
_MOST_PASSES = 100
_SETTLED = 5e-4  # no topic's share moved by more in the last pass
_VECTOR = 16  # rows padded to this need no scalar tail


def fold_in(counts: CSR, phi: Array, alpha: float, executor: Executor) -> Array:
    """Each row's topic shares, or zeros if it is empty. `phi[term, topic]` is P(term | topic)."""
    topics = phi.shape[1]
    padded = np.pad(phi.astype(np.float32, copy=False), ((0, 0), (0, -topics % _VECTOR)))
    shares = np.zeros((len(counts), topics), np.float32)

    def fill(span: slice) -> None:
        rows = counts[span]
        # The passes run in the order of the terms, however the row happens to be stored.
        order = np.argsort(run_numbers(rows.starts) * np.int64(rows.width) + rows.columns)
        expected = np.zeros((len(rows), padded.shape[1]), np.float32)
        _variational_updates(
            rows.starts,
            rows.columns[order],
            rows.values[order],
            padded,
            np.float32(alpha),
            expected,
        )
        smoothed = expected[:, :topics] + np.float32(alpha)
        shares[span] = smoothed / smoothed.sum(axis=1, keepdims=True) * (rows.sizes > 0)[:, None]

    spans = balanced_spans(counts.starts, _BLOCK_CELLS)
    list(executor.local.map(fill, spans, label="Finding topics"))
    return shares


@vector_kernel
def _variational_updates(
    starts: Array, terms: Array, counts: Array, phi: Array, alpha: np.float32, expected: Array
) -> None:
    width, zero = phi.shape[1], np.float32(0)
    odds, before = np.empty(width, np.float32), np.empty(width, np.float32)
    for row in range(len(starts) - 1):
        first, size = starts[row], starts[row + 1] - starts[row]
        beliefs, sums = np.zeros((size, width), np.float32), np.zeros(width, np.float32)
        tokens = zero
        for cell in range(size):
            tokens += counts[first + cell]
        for _ in range(_MOST_PASSES):
            for topic in range(width):
                before[topic] = sums[topic]
            for cell in range(size):
                term, count, total = terms[first + cell], counts[first + cell], zero
                for topic in range(width):
                    others = max(sums[topic] - beliefs[cell, topic], zero)
                    odds[topic] = (others + alpha) * phi[term, topic]
                    total += odds[topic]
                scale = np.float32(1) / total
                for topic in range(width):
                    belief = odds[topic] * scale
                    sums[topic] += count * (belief - beliefs[cell, topic])
                    beliefs[cell, topic] = belief
            moved = zero
            for topic in range(width):
                moved = max(moved, abs(sums[topic] - before[topic]))
            if moved <= _SETTLED * (tokens + alpha * width):
                break
        for topic in range(width):
            expected[row, topic] = max(sums[topic], zero)
