"""The view that `semantic` adds to `kin`: sentence embeddings of each writer's posts."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from blogkin.compute.neighbours import nearest
from blogkin.compute.products import times_dense
from blogkin.compute.sparse import Array, Arrays, unit_rows
from blogkin.friends.kin.fitting import DenseView
from blogkin.friends.kin.parameters import Parameters
from blogkin.friends.semantic.model import Model, find_model
from blogkin.friends.semantic.writers import writer_vectors
from blogkin.text.workspace import Workspace

WEIGHT = 0.5
BLENDS = 2  # rounds; the second finds neighbours from vectors that the first has steadied
_TINY = np.float32(1e-3)
_HALF_CENTRED = 10  # writers: the mean of a very few is their subject, not a background


def embeddings(model: str) -> DenseView:
    return Embeddings(find_model(model))


@dataclass(frozen=True, slots=True)
class Embeddings:
    model: Model
    weight: float = WEIGHT

    @property
    def key(self) -> Mapping[str, object]:
        return {**self.model.identity, "weight": self.weight, "blends": BLENDS}

    def vectors(self, library: Workspace, writers: Workspace) -> Array:
        """Members are centred and blended; an outside text is neither, so it stands alone.

        How close a text is to the library as a whole must count: among researchers of one field,
        a paper from another suits nobody. So a last column adds `text · centre` back to each of
        a text's scores, and adds next to nothing to those between members.
        """
        members = cache(lambda: writer_vectors(library, self.model))
        count = int(np.count_nonzero(library.corpus.usable_posts))

        def build() -> Arrays:
            centre = members().sum(axis=0, dtype=np.float64) / (count + _HALF_CENTRED)
            return {"centre": centre.astype(np.float32)}

        # What all the library's writers have in common would make hubs.
        centre = library.built("meaning", self.model.identity, build)["centre"]
        own = members() if writers is library else writer_vectors(writers, self.model)
        if writers is not library:
            return np.column_stack([own, own @ centre / _TINY])
        has_words = own.any(axis=1, keepdims=True)
        blended = unit_rows(own - centre) * has_words
        for _ in range(BLENDS):
            blended = _blended(blended, Parameters(count), library)
        return np.hstack([blended, has_words * _TINY])


def _blended(vectors: Array, parameters: Parameters, workspace: Workspace) -> Array:
    """A few posts are a noisy sample of a writer's interests; their neighbours steady it."""
    blended, executor = vectors.copy(), workspace.executor
    count = max(parameters.neighbours, 1)
    for writers, near in nearest(vectors, count, workspace.seed, executor):
        near = near.where(near.values > 0)
        shares = near.with_values(np.full(len(near.values), parameters.fade / count))
        blended[writers] += times_dense(shares, vectors, executor.local)
    return unit_rows(blended)
