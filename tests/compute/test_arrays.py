"""The sparse building blocks equal dense NumPy."""

import numpy as np
import pytest
from corpora import csr_of

from blogkin.compute.executor import Executor
from blogkin.compute.factorize import factorize
from blogkin.compute.index import InvertedIndex
from blogkin.compute.products import times_dense
from blogkin.compute.rowops import group_sums, transposed
from blogkin.compute.selection import NOTHING, best_cells, ranked
from blogkin.compute.sparse import CSR
from blogkin.compute.svd import leading_axes


def sparse(seed, height, width):
    """The first columns are nearly full, and the last nearly empty."""
    random = np.random.default_rng(seed)
    filled = random.random((height, width)) < 1 / np.arange(1, width + 1)
    dense = (filled * random.integers(1, 5, filled.shape)).astype(np.float32)
    dense[1] = 0
    return csr_of(dense), dense


def test_transposing_and_summing_groups():
    rows, dense = sparse(0, 30, 12)
    assert np.array_equal(transposed(rows).dense(), dense.T)
    sums = group_sums(rows, np.array([0, 1, 2, 2, 30])).dense()
    assert np.array_equal(sums, [dense[0], dense[1], 0 * dense[0], dense[2:].sum(axis=0)])


def test_the_index_joins_its_dense_and_sparse_parts():
    (rows, dense), (queries, asked) = sparse(1, 2_000, 40), sparse(2, 9, 45)
    index = InvertedIndex.unpack(InvertedIndex.build(rows))
    assert 0 < len(index.dense) < 40
    assert np.array_equal(index.products(queries), asked[:, :40] @ dense.T)


@pytest.mark.parametrize(("width", "count"), [(3, 5), (40, 5), (1_003, 5), (1_003, 1), (50, 50)])
def test_the_best_cells_come_first_and_ties_go_left(width, count):
    random = np.random.default_rng(width)
    scores = random.integers(-width // 4, width // 4 + 1, (20, width)).astype(np.float32) / 3
    scores[random.random(scores.shape) < np.linspace(0, 1, 20)[:, None]] = NOTHING
    best = ranked(best_cells(scores, count), count)
    for number, row in enumerate(scores):
        order = sorted(np.flatnonzero(row > NOTHING), key=lambda column: (-row[column], column))
        assert best.row(number)[0].tolist() == order[:count]


@pytest.mark.parametrize("height", [60, 600])
def test_the_leading_axes_hold_as_much_as_an_exact_svd(height):
    rows, dense = sparse(3, height, 80)
    axes = leading_axes(rows, 8, 0, Executor(1))
    assert axes.T @ axes == pytest.approx(np.eye(8), abs=1e-4)
    most = np.square(np.linalg.svd(dense, compute_uv=False)[:8]).sum()
    assert np.square(dense @ axes).sum() == pytest.approx(most, rel=0.01)


@pytest.mark.parametrize("count", [9, 31_744])  # a small matrix is multiplied by NumPy instead
def test_a_product_reads_every_finite_float16(count):
    positive = np.arange(count, dtype=np.uint16).view(np.float16)
    matrix = np.stack([positive, -positive], axis=1)
    identity = CSR(
        np.arange(count + 1), np.arange(count, dtype=np.int32), np.ones(count, np.float32), count
    )
    assert np.array_equal(times_dense(identity, matrix, Executor(1)), matrix)


def test_stacking_lazily_leaves_out_the_spare_room():
    rows, dense = sparse(4, 30, 12)
    blocks = (rows[span] for span in (slice(0, 1), slice(1, 2), slice(2, 30)))
    stacked = CSR.stack_lazily(blocks, dense.size, 12)
    assert np.array_equal(stacked.dense(), dense) and len(stacked.values) == len(rows.values)


@pytest.mark.parametrize("count", [0, 1, 5_000])
def test_factorizing_gives_equal_keys_one_code(count):
    random = np.random.default_rng(count)
    keys = random.choice(random.integers(-(2**63), 2**63, count), count)
    codes, chosen = factorize(keys)
    assert np.array_equal(keys[chosen][codes], keys)
    assert len(chosen) == len(set(keys.tolist())) and (np.diff(chosen) > 0).all()


def test_blocks_come_back_in_order_and_errors_surface():
    assert list(Executor(3).map(pow, range(50), 2)) == [number**2 for number in range(50)]
    with pytest.raises(ZeroDivisionError):
        list(Executor(3).map(pow, range(-20, 20), -1))
