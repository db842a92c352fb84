"""Nearest neighbours, exactly and through the inverted file."""

import numpy as np
import pytest

from blogkin.compute import neighbours
from blogkin.compute.executor import Executor

COUNT = 10


@pytest.fixture(scope="module")
def vectors():
    """Loose clusters of unit vectors, and one writer without words."""
    random = np.random.default_rng(0)
    points = random.normal(size=(40, 16))[random.integers(40, size=3_000)]
    points += 0.8 * random.normal(size=points.shape)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    points[7] = 0
    return points.astype(np.float32)


def search(vectors, threads=1):
    found = {}
    for numbers, rows in neighbours.nearest(vectors, COUNT, 0, Executor(threads)):
        for place, number in enumerate(numbers.tolist()):
            found[number] = dict(zip(*(part.tolist() for part in rows.row(place)), strict=True))
    return found


def recall(found, vectors):
    products = vectors.astype(np.float64) @ vectors.T
    np.fill_diagonal(products, -np.inf)
    live = np.flatnonzero(vectors.any(axis=1))
    for number in live[::20]:
        assert list(found[number].values()) == pytest.approx(
            products[number, list(found[number])], abs=1e-5
        )
    best = np.argpartition(-products, COUNT, axis=1)[:, :COUNT].tolist()
    assert all(len(found[number]) == COUNT and number not in found[number] for number in live)
    return np.mean([len(found[number].keys() & best[number]) for number in live]) / COUNT


def test_exact_search_finds_the_nearest(vectors):
    assert recall(search(vectors), vectors) > 0.9999


def test_the_inverted_file_misses_little_on_any_number_of_threads(vectors, monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 100)
    monkeypatch.setattr(neighbours, "_QUERIES_AT_ONCE", 700)
    found = search(vectors)
    assert 0.95 < recall(found, vectors) < 1
    assert search(vectors, threads=3) == found
