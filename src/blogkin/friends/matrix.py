"""Scores of chosen writers, whether or not they would be on each other's lists."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from blogkin.compute.neighbours import block_height
from blogkin.compute.sparse import CSR, Array, offsets, run_numbers, spans
from blogkin.friends.method import Candidates, Method
from blogkin.friends.ranking import FriendLists
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.signatures import Signatures
from blogkin.friends.strength import strengths

MOST_SCORES = 250_000_000  # in one matrix: 1 GB


def score_matrix(scorer: Scorer, queries: QueryWriters, rows: Array, columns: Array) -> Array:
    """A dense float32 matrix of query writers × distinct members, with NaN for nothing shared."""
    matrix = np.full((len(rows), len(columns)), np.nan, np.float32)
    places = np.full(len(scorer.members.has_words), -1)
    places[columns] = np.arange(len(columns))
    places[~scorer.members.has_words] = -1
    if not (places >= 0).any():
        return matrix
    worded = np.flatnonzero(queries.has_words[rows])
    blocks = [worded[span] for span in spans(len(worded), block_height(4 * len(places)))]
    shared = scorer.method, queries.vectors, places, len(columns)
    numbers = [rows[block].astype(np.int64) for block in blocks]
    scored = scorer.dated.executor.map(_score_block, numbers, *shared, label="Scoring")
    for block, scores in zip(blocks, scored, strict=True):
        matrix[block] = scores
    return matrix


def _score_block(
    queries: Array, method: Method[Any], vectors: Any, places: Array, width: int
) -> Array:
    nobody = CSR.empty(len(queries), len(places))
    scores = method.score(vectors, queries, Candidates(places >= 0, nobody, width, width))
    scores = scores.where(np.isfinite(scores.values) & (places[scores.columns] >= 0))
    block = np.full((len(queries), width), np.nan, np.float32)
    block[run_numbers(scores.starts), places[scores.columns]] = scores.values
    return block


def as_lists(
    scorer: Scorer, queries: QueryWriters, rows: Array, members: Array, scores: Array
) -> FriendLists:
    """Pairs of a query writer and a member who have something in common, each as a list of one."""
    library = scorer.members.workspace
    pairs = CSR(
        offsets([1] * len(rows)), members.astype(np.int32), scores, library.corpus.writer_count
    )
    if len(rows) and not getattr(scorer.method, "calibrated", False):
        signatures = Signatures.of(library, queries.workspace)
        scores = signatures.similarities(rows, pairs, Signatures.of(library))
    return FriendLists(rows, pairs, strengths(scores))


def incidence(rows: Sequence[Iterable[int]], width: int) -> CSR:
    """A matrix with a 1 in each row's listed columns."""
    listed = [sorted(row) for row in rows]
    columns = np.array([column for row in listed for column in row], np.int32)
    return CSR(offsets(list(map(len, listed))), columns, np.ones(len(columns), np.float32), width)
