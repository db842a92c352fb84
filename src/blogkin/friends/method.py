"""The small protocol behind every friend method."""

from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

import numpy as np

from blogkin.compute.rowops import without
from blogkin.compute.selection import NOTHING
from blogkin.compute.sparse import CSR, Array, run_numbers
from blogkin.text.workspace import Workspace

QueryVectors = TypeVar("QueryVectors")


@dataclass(frozen=True, slots=True)
class Candidates:
    """Who may be a friend, for one block of queries.

    `eligible` is a mask over all writers, and `excluded` a queries × writers matrix of pairs to
    leave out. `top` is the length of the lists, and `depth` how many writers a method must offer
    for them.
    """

    eligible: Array
    excluded: CSR
    top: int
    depth: int

    def mask_excluded(self, scores: Array) -> Array:
        """Set the score of everyone else to NOTHING, in place."""
        if not self.eligible.all():
            np.copyto(scores, NOTHING, where=~self.eligible)
        scores[run_numbers(self.excluded.starts), self.excluded.columns] = NOTHING
        return scores

    def among(self, rows: CSR) -> CSR:
        """A queries × writers matrix of scores, with only those who may be friends."""
        allowed = rows if self.eligible.all() else rows.where(self.eligible[rows.columns])
        return without(allowed, self.excluded)

    def of(self, queries: Array) -> "Candidates":
        """The candidates of some of the block's queries."""
        return replace(self, excluded=self.excluded[queries])


class Method(Protocol[QueryVectors]):
    """A fitted method. It holds arrays alone, so that it can be sent to a cluster's workers.

    A `QueryVectors` is whatever it needs to know of the query writers.
    A method whose scores are on the scale of `friends.strength` sets `calibrated = True`, and its
    strengths then follow from its scores. Those of any other come from the writers' signatures.
    One that is faster on blocks of similar queries has a `query_order(vectors, queries)`, which
    returns the permutation to score them in.
    """

    @property
    def members(self) -> QueryVectors:
        """The library's own writers as queries."""

    def fold_in(self, workspace: Workspace, external: Workspace) -> QueryVectors:
        """Writers from outside the library as queries, with nothing refitted."""

    def score(self, vectors: QueryVectors, queries: Array, candidates: Candidates) -> CSR:
        """A queries × writers matrix that holds at least each query's `candidates.depth` best.

        A missing cell means nothing in common.
        """
