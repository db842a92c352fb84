"""Builds the arrays of a `kin` model."""

from collections.abc import Mapping
from math import ceil
from typing import Protocol

import numpy as np

from blogkin.compute.memory import release_freed_memory
from blogkin.compute.neighbours import nearest
from blogkin.compute.products import times_dense
from blogkin.compute.rowops import group_blocks, interleaved, transposed
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import (
    CSR,
    Array,
    Arrays,
    offsets,
    ranges,
    run_numbers,
    run_sums,
    spans,
)
from blogkin.friends.kin import parameters as constants
from blogkin.friends.kin import views
from blogkin.friends.kin.parameters import Parameters, fade
from blogkin.friends.overlap import LanguageMeans
from blogkin.friends.strength import interpolated, length_factors
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace

_BLENDED_AT_ONCE = 200  # writers
_PAIRS_AT_ONCE = 20_000


class DenseView(Protocol):
    """A dense view from outside the library, such as sentence embeddings. It never fades."""

    @property
    def key(self) -> Mapping[str, object]:
        """What its vectors depend on, besides the corpus."""

    @property
    def weight(self) -> float:
        """Its weight in the score, where the latent view has at most 1."""

    def vectors(self, library: Workspace, writers: Workspace) -> Array:
        """A unit vector for each of `writers`, who are the library's members or outside writers."""


def build_model(workspace: Workspace, view: DenseView | None) -> Arrays:
    corpus, executor, weights = workspace.corpus, workspace.executor, TermWeights.of(workspace)
    parameters, ranks = Parameters(weights.writers), views.term_ranks(weights)
    axes, latent, own = _projected(workspace, weights, ranks)
    directions = views.mean_directions(latent, weights)
    views.centre_latent(latent, directions, weights.languages)
    for _ in range(constants.COAUTHOR_ROUNDS):
        views.pull_to_coauthors(latent, corpus.coauthors, parameters.fade, executor.local)
    dense = dense_vectors(latent, parameters, view, workspace, workspace)
    near = _neighbours(dense, parameters, workspace)
    fades = language_fades(weights, weights.languages)
    literal = _blended(own, near, fades, parameters, workspace)
    means = LanguageMeans.of(literal, weights)
    factors = _hub_discounts(near, parameters) * length_factors(corpus, outside=False)
    _fade_small_languages(dense, near, fades / np.float32(parameters.fade), axes.shape[1])
    rare = own.where(own.columns >= views.terms_with(constants.RARE_TERM_WRITERS + 1, weights))
    return {
        "ranks": ranks,
        "axes": axes,
        "directions": directions,
        "mean_rows": means.rows,
        "means": means.vectors,
        "dense": dense,
        "commonness": means.commonness(literal, weights.languages),
        "factors": factors * scale_factors(weights, weights.languages, view),
        **literal.pack("literal"),
        **near.pack("near"),
        **transposed(rare).pack("rare"),
    }


def _projected(
    workspace: Workspace, weights: TermWeights, ranks: Array
) -> tuple[Array, Array, CSR]:
    """The axes, each writer's projection on them, and each one's own literal vector.

    A large library goes through in random batches, to bound memory. The first gives the axes.
    """
    corpus, executor = workspace.corpus, workspace.executor
    words = run_sums(corpus.counts.values, corpus.counts.starts[corpus.post_starts], np.float32)
    blocks = group_blocks(corpus.counts, corpus.post_starts)
    firsts = offsets([len(post_starts) - 1 for _, post_starts in blocks])
    batches = min(ceil(weights.writers / constants.AXIS_WRITERS), len(blocks))
    order = np.random.default_rng(workspace.seed).permutation(len(blocks))
    literal: list[tuple[CSR, Array]] = []
    sizes = np.zeros(corpus.writer_count, np.int64)
    for batch in map(np.sort, np.array_split(order, batches)):
        writers = ranges(firsts[batch], firsts[batch + 1])
        common, own = views.split_views([blocks[n] for n in batch], weights, ranks, executor)
        release_freed_memory(len(common.columns))
        if not literal:
            with executor.progress("Learning subjects", None):
                axes = views.learn_axes(
                    common, words[writers], workspace, Parameters(weights.writers)
                )
            latent = np.empty((corpus.writer_count, axes.shape[1]), np.float32)
        latent[writers], sizes[writers] = times_dense(common, axes, executor), own.sizes
        literal.append((own, writers))
        del common
    return axes, latent, interleaved(literal, sizes, own.width)


def dense_vectors(
    latent: Array,
    parameters: Parameters,
    view: DenseView | None,
    library: Workspace,
    writers: Workspace,
) -> Array:
    """Vectors whose dot product is the weighted mean of the latent and the other view's cosines."""
    if view is None:
        return latent
    share = parameters.fade / (parameters.fade + view.weight)
    both = [latent * share**0.5, view.vectors(library, writers) * (1 - share) ** 0.5]
    return np.hstack(both, dtype=np.float32)


def language_fades(weights: TermWeights, languages: Array) -> Array:
    """The fade of each writer, from the number of the library's writers in their language.

    To the axes, a few writers in another language are one subject. They are a small library.
    """
    return fade(weights.language_sizes[languages].astype(np.float64)).astype(np.float32)


def scale_factors(weights: TermWeights, languages: Array, view: DenseView | None) -> Array:
    """1 / √divisor for each writer, so that a pair's two factors put its score on one scale."""
    divisors = interpolated(constants.DIVISORS, weights.language_sizes[languages])
    divisors += constants.DENSE_VIEW_DIVISOR * view.weight if view else 0
    factors: Array = (1 / np.sqrt(divisors)).astype(np.float32)
    return factors


def _fade_small_languages(dense: Array, near: CSR, shares: Array, axes: int) -> None:
    """Shorten latent vectors to the root of their `shares`, and update `near`, both in place.

    It follows the neighbour search, in which a short vector would be nobody's neighbour.
    """
    small = shares < 0.99
    if not small.any():
        return
    dense[small, :axes] *= np.sqrt(shares[small, None])
    rows = run_numbers(near.starts)
    stale = np.flatnonzero(small[rows] | small[near.columns])
    for span in spans(len(stale), _PAIRS_AT_ONCE):
        cells = stale[span]
        near.values[cells] = np.einsum("ij,ij->i", dense[rows[cells]], dense[near.columns[cells]])


def _hub_discounts(near: CSR, parameters: Parameters) -> Array:
    """A factor on each writer's scores: 1, or less for one who is near too many others."""
    in_degree = np.zeros(len(near))
    for span in spans(len(near), views.WRITERS_AT_ONCE):
        best = ranked(near[span], 10)
        in_degree += np.bincount(best.columns[best.values > 0], minlength=len(near))
    excess = np.maximum(in_degree / constants.HUB_LISTS, 1)
    discounts: Array = (excess ** -(constants.HUB_POWER * parameters.fade)).astype(np.float32)
    return discounts


def _neighbours(dense: Array, parameters: Parameters, workspace: Workspace) -> CSR:
    count = min(parameters.candidates, len(dense) - 1)
    sizes = np.zeros(len(dense), np.int64)
    found = list(nearest(dense, max(count, 1), workspace.seed, workspace.executor))
    for writers, rows in found:
        sizes[writers] = rows.sizes
    return interleaved(((rows, writers) for writers, rows in found), sizes, len(dense))


def _blended(
    own: CSR, near: CSR, fades: Array, parameters: Parameters, workspace: Workspace
) -> CSR:
    writers = spans(len(own), _BLENDED_AT_ONCE)
    blocks = workspace.executor.map(
        views.blended, writers, own, near, fades, parameters, label="Blending neighbours"
    )
    return CSR.stack_lazily(blocks, len(own) * min(parameters.terms, own.width), own.width)
