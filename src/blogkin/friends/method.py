"""The small protocol behind every friend method."""

from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

import numpy as np

from blogkin.compute.rowops import without
from blogkin.compute.selection import NOTHING
from blogkin.compute.sparse import CSR, Array, owners
from blogkin.text.workspace import Workspace

QueryVectors = TypeVar("QueryVectors")


@dataclass(frozen=True, slots=True)
class Candidates:
    """Who may be a friend: `eligible` writers, less those `barred` for each asker of a block.

    `top` is the length of the lists, and `depth` how many writers a method must offer for them.
    """

    eligible: Array
    barred: CSR
    top: int
    depth: int

    def mask_excluded(self, scores: Array) -> Array:
        """Set the score of everyone else to NOTHING, in place."""
        if not self.eligible.all():
            np.copyto(scores, NOTHING, where=~self.eligible)
        scores[owners(self.barred.starts), self.barred.columns] = NOTHING
        return scores

    def among(self, rows: CSR) -> CSR:
        """The cells of those who may be friends."""
        allowed = rows if self.eligible.all() else rows.where(self.eligible[rows.columns])
        return without(allowed, self.barred)

    def of(self, queries: Array) -> "Candidates":
        """The pool of some of the block's askers."""
        return replace(self, barred=self.barred[queries])


class Method(Protocol[QueryVectors]):
    """A fitted method. It holds arrays alone, so that it can be sent to a cluster's workers.

    A `QueryVectors` is whatever it needs to know of those who ask.
    """

    @property
    def members(self) -> QueryVectors:
        """The library's own writers as askers."""

    def fold_in(self, workspace: Workspace, outsiders: Workspace) -> QueryVectors:
        """Other writers as askers, with nothing refitted."""

    def score(self, vectors: QueryVectors, queries: Array, candidates: Candidates) -> CSR:
        """Askers by writers: at least the pool's best. No cell means nothing in common."""
