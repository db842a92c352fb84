"""Builds the arrays of a `kin` model."""

from collections.abc import Iterator, Mapping
from typing import Protocol

import numpy as np

from blogkin.compute.neighbours import nearest
from blogkin.compute.rowops import interleaved, transposed
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, Arrays, joined, offsets, spans
from blogkin.friends.kin import recipe as numbers
from blogkin.friends.kin.recipe import Recipe
from blogkin.friends.kin.views import (
    blended,
    latent_vectors,
    learn_axes,
    split_views,
    term_ranks,
    terms_with,
)
from blogkin.friends.weights import Weights
from blogkin.text.workspace import Workspace

_WRITERS_AT_ONCE = 200


class Meaning(Protocol):
    """A dense view from outside the library. It needs no other writers, so it never fades."""

    @property
    def key(self) -> Mapping[str, object]:
        """What its vectors depend on, besides the corpus."""

    @property
    def weight(self) -> float:
        """Beside the latent view's 1."""

    def vectors(self, library: Workspace, writers: Workspace) -> Array:
        """A unit vector for each of `writers`, who are the library's own or outsiders."""


def dense_vectors(
    latent: Array, recipe: Recipe, meaning: Meaning | None, library: Workspace, writers: Workspace
) -> Array:
    """Vectors whose dot product is the weighted mean of the two views' cosines."""
    if meaning is None:
        return latent
    share = recipe.fade / (recipe.fade + meaning.weight)
    views = [latent * share**0.5, meaning.vectors(library, writers) * (1 - share) ** 0.5]
    return np.hstack(views, dtype=np.float32)


def build_model(workspace: Workspace, meaning: Meaning | None) -> Arrays:
    corpus, executor, weights = workspace.corpus, workspace.executor, Weights.of(workspace)
    recipe, ranks = Recipe(weights.writers), term_ranks(weights)
    common, own = split_views(corpus.counts, corpus.post_starts, weights, ranks, executor)
    with executor.progress("Learning subjects", None):
        axes = learn_axes(common, workspace, recipe)
        latent = latent_vectors(common, axes, corpus, recipe, executor)
    del common
    dense = dense_vectors(latent, recipe, meaning, workspace, workspace)
    near = _neighbours(dense, recipe, workspace)
    literal, totals = _blended(own, near, recipe, workspace)
    centre = (totals * np.sqrt(recipe.centring) / (np.linalg.norm(totals) or 1)).astype(np.float32)
    blocks = [literal[span] for span in spans(len(literal), 10 * _WRITERS_AT_ONCE)]
    rare = own.where(own.columns >= terms_with(numbers.RARE_TERM_USERS + 1, weights))
    return {
        "ranks": ranks,
        "axes": axes,
        "centre": centre,
        "dense": dense,
        "commonness": joined(list(executor.local.map(commonness, blocks, centre)), np.float32),
        "discounts": _discounts(near, recipe),
        **literal.pack("literal"),
        **near.pack("near"),
        **transposed(rare).pack("rare"),
    }


def commonness(literal: CSR, centre: Array) -> Array:
    """How far each vector lies along the library's mean: a hub lies far along it."""
    return literal.with_values(np.abs(literal.values)).dot(centre).astype(np.float32)


def _discounts(near: CSR, recipe: Recipe) -> Array:
    """A factor on each writer's scores: 1, or less for one who is near too many others."""
    fans = np.zeros(len(near))
    for span in spans(len(near), 100 * _WRITERS_AT_ONCE):
        best = ranked(near[span], 10)
        fans += np.bincount(best.columns[best.values > 0], minlength=len(near))
    crowding = np.maximum(fans / numbers.CROWDED, 1)
    discounts: Array = (crowding ** -(numbers.HUB_POWER * recipe.fade)).astype(np.float32)
    return discounts


def _neighbours(dense: Array, recipe: Recipe, workspace: Workspace) -> CSR:
    count = min(recipe.candidates, len(dense) - 1)
    sizes = np.zeros(len(dense), np.int64)
    found = list(nearest(dense, max(count, 1), workspace.seed, workspace.executor))
    for writers, rows in found:
        sizes[writers] = rows.sizes
    return interleaved(((rows, writers) for writers, rows in found), sizes, len(dense))


def _blended(own: CSR, near: CSR, recipe: Recipe, workspace: Workspace) -> tuple[CSR, Array]:
    """All literal vectors, which are too many to hold twice, and the sum of them."""
    room = len(own) * min(recipe.terms, own.width)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    sizes, totals, filled = [], np.zeros(own.width), 0
    writers = spans(len(own), _WRITERS_AT_ONCE)
    blocks: Iterator[CSR] = workspace.executor.map(
        blended, writers, own, near, recipe, label="Blending neighbours"
    )
    for block in blocks:
        cells = slice(filled, filled := filled + len(block.columns))
        columns[cells], values[cells] = block.columns, block.values
        np.add.at(totals, block.columns, np.abs(block.values, dtype=np.float64))
        sizes.append(block.sizes)
    starts = offsets(joined(sizes, np.int64))
    return CSR(starts, columns[:filled], values[:filled], own.width), totals
