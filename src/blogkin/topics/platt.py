"""Platt scaling: a sigmoid for each topic that turns its SVM's scores into probabilities."""

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.sparse import Array

_MOST_STEPS = 100
_MOST_HALVINGS = 30
_RIDGE = 1e-9  # keeps Newton's step finite when all scores are equal
_SETTLED = 1e-7
_FEWEST_EXAMPLES = 10
_MOST_POOLED = 500_000


def sigmoid(scores: Array, slopes: Array | float, intercepts: Array | float) -> Array:
    """1 / (1 + exp(−(slope × score + intercept)))."""
    values: Array = scores * -slopes
    values -= intercepts
    np.exp(np.minimum(values, 80, out=values), out=values)
    values += 1
    np.reciprocal(values, out=values)
    return values


def fit_sigmoids(scores: Array, positive: Array, executor: Executor) -> tuple[Array, Array]:
    """Each topic's slope and intercept. Those with too few examples take one fitted to all."""
    columns = list(zip(scores.T, positive.T, strict=True))
    lines = np.array(list(executor.local.map(lambda pair: fit_sigmoid(*pair), columns)), np.float32)
    fewer = np.minimum(positive.sum(axis=0), (~positive).sum(axis=0))
    if (unsure := (fewer < _FEWEST_EXAMPLES) | (lines[:, 0] <= 0)).any():
        texts = slice(_MOST_POOLED // scores.shape[1])
        lines[unsure] = fit_sigmoid(scores[texts].ravel(), positive[texts].ravel())
    return lines[:, 0].copy(), lines[:, 1].copy()


def fit_sigmoid(scores: Array, positive: Array) -> tuple[float, float]:
    """The likeliest slope and intercept under Platt's softened targets, by Newton's method."""
    positives, negatives = int(positive.sum()), int((~positive).sum())
    targets = np.where(positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    design = np.stack([scores.astype(np.float64), np.ones(len(scores))])

    def loss(line: Array) -> float:
        logits = line @ design
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        return float(softplus.sum() - targets @ logits)

    line = np.array([0, np.log((positives + 1) / (negatives + 1))])
    least = loss(line)
    for _ in range(_MOST_STEPS):
        fitted = sigmoid(design[0], *line)
        gradient = design @ (fitted - targets)
        curvature = (design * (fitted * (1 - fitted))) @ design.T + _RIDGE * np.eye(2)
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < _SETTLED:
            line -= step
            break
        for _ in range(_MOST_HALVINGS):
            if (lower := loss(line - step)) < least:
                break
            step /= 2
        line, least = line - step, lower
    return float(line[0]), float(line[1])
