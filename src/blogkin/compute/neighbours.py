"""Each vector's nearest others by dot product: exactly, or through an inverted file."""

from __future__ import annotations  # or naming np.random in one would import it

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.products import times_dense
from blogkin.compute.rowops import one_each, transposed
from blogkin.compute.selection import NOTHING, best_cells
from blogkin.compute.sparse import CSR, Array, offsets, spans, unit_rows

EXACT_UP_TO = 30_000
TARGET_RECALL = 0.97
_BLOCK_SCORES = 4_000_000
_SAMPLE = 1_000
_TRAINING_POINTS_PER_LIST = 64
_KMEANS_ROUNDS = 8
_QUERIES_AT_ONCE = 16_384


def block_height(width: int) -> int:
    """How many rows of scores to hold at once: few for memory's sake, enough for BLAS."""
    return int(np.clip(_BLOCK_SCORES // max(width, 1), 64, 512))


def nearest(
    vectors: Array, count: int, seed: int, executor: Executor
) -> Iterator[tuple[Array, CSR]]:
    """Blocks of row numbers, each with those rows' `count` nearest others."""
    if len(vectors) <= EXACT_UP_TO:
        blocks = _blocks_of(np.arange(len(vectors)), block_height(len(vectors)))
        found = executor.map(exact_block, blocks, vectors, count, label="Finding neighbours")
    else:
        lists = InvertedFile.build(vectors, count, seed, executor)
        blocks = _blocks_of(lists.members, _QUERIES_AT_ONCE)  # list by list: they probe alike
        found = executor.map(
            _probe_block, blocks, vectors, count, lists, label="Finding neighbours"
        )
    return zip(blocks, found, strict=True)


def exact_block(numbers: Array, vectors: Array, count: int) -> CSR:
    scores = vectors[numbers] @ vectors.T
    scores[np.arange(len(numbers)), numbers] = NOTHING
    return best_cells(scores, count)


@dataclass(frozen=True, slots=True)
class InvertedFile:
    """Vectors grouped by their nearest centre. A search reads the `probes` nearest groups."""

    centres: Array
    starts: Array
    members: Array
    probes: int

    @staticmethod
    def build(vectors: Array, count: int, seed: int, executor: Executor) -> InvertedFile:
        random = np.random.default_rng(seed)
        centres = _centres(vectors, int(2 * np.sqrt(len(vectors))), random, executor)
        assignments = _assignments(vectors, centres, executor)

        # Probe as deep as it takes to find nearly all of a sample's true neighbours.
        live = np.flatnonzero(vectors.any(axis=1))
        sample = np.sort(random.permutation(live)[:_SAMPLE])
        exact = executor.local.map(exact_block, _blocks_of(sample, 64), vectors, count)
        true = CSR.stack(list(exact), len(vectors))
        depth_of_list = np.argsort(np.argsort(-(vectors[sample] @ centres.T), axis=1), axis=1)
        depths = depth_of_list[
            np.repeat(np.arange(len(sample)), true.sizes), assignments[true.columns]
        ]
        probes = int(np.quantile(depths, TARGET_RECALL)) + 1 if len(depths) else 1
        starts = offsets(np.bincount(assignments, minlength=len(centres)))
        return InvertedFile(centres, starts, np.argsort(assignments, kind="stable"), probes)


def _centres(vectors: Array, count: int, random: np.random.Generator, executor: Executor) -> Array:
    """Spherical k-means on a sample."""
    sample = vectors[random.permutation(len(vectors))[: count * _TRAINING_POINTS_PER_LIST]]
    centres = sample[:count]
    for _ in range(_KMEANS_ROUNDS):
        members = transposed(one_each(_assignments(sample, centres, executor), count))
        centres = unit_rows(times_dense(members, sample, executor.local))
    return centres


def _assignments(vectors: Array, centres: Array, executor: Executor) -> Array:
    blocks = [vectors[span] for span in spans(len(vectors), block_height(len(centres)))]
    return np.concatenate(list(executor.local.map(_nearest_centre, blocks, centres)))


def _nearest_centre(vectors: Array, centres: Array) -> Array:
    assignments: Array = (vectors @ centres.T).argmax(axis=1)
    return assignments


def _probe_block(numbers: Array, vectors: Array, count: int, lists: InvertedFile) -> CSR:
    """One matrix product for each list, with all the queries that probe it."""
    queries = vectors[numbers]
    centre_scores = queries @ lists.centres.T
    floors = np.partition(centre_scores, -lists.probes, axis=1)[:, -lists.probes]
    floors[~queries.any(axis=1)] = np.inf  # a writer without words probes nothing
    probing = np.ascontiguousarray(floors <= centre_scores.T)
    scores = np.full((len(numbers), count), NOTHING)
    found = np.zeros(scores.shape, np.int32)
    # The most probed lists go first: they raise the bar early, and spare the heaps.
    for which in np.argsort(-probing.sum(axis=1), kind="stable").tolist():
        members = lists.members[lists.starts[which] : lists.starts[which + 1]]
        probers = np.flatnonzero(probing[which])
        if len(probers) and len(members):
            listed = vectors[members].T
            for some in _blocks_of(probers, block_height(len(members))):
                _push_scores(queries[some] @ listed, some, numbers, members, scores, found)
    heaps = CSR(offsets([count] * len(numbers)), found.ravel(), scores.ravel(), len(vectors))
    return heaps.where(heaps.values > NOTHING)


@kernel
def _push_scores(
    products: Array, queries: Array, numbers: Array, members: Array, scores: Array, found: Array
) -> None:
    """Put better scores into each query's heap, whose worst is at the front."""
    size = scores.shape[1]
    for row in range(len(queries)):
        heap, ids, offered = scores[queries[row]], found[queries[row]], products[row]
        worst = heap[0]
        for column in range(len(members)):
            score = offered[column]
            if score <= worst or members[column] == numbers[queries[row]]:
                continue
            place, child = 0, 1
            while child < size:
                if child + 1 < size and heap[child + 1] < heap[child]:
                    child += 1
                if heap[child] >= score:
                    break
                heap[place], ids[place] = heap[child], ids[child]
                place, child = child, 2 * child + 1
            heap[place], ids[place] = score, members[column]
            worst = heap[0]


def _blocks_of(numbers: Array, size: int) -> list[Array]:
    return [numbers[span] for span in spans(len(numbers), size)]
