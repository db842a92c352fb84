"""A writer's two views: a dense, latent vector, and a sparse, literal one."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.products import times_dense, times_sparse, to_bfloat16
from blogkin.compute.rowops import concat_per_row, largest_cells, one_each
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, reciprocal, spans, unit_rows
from blogkin.compute.svd import leading_axes
from blogkin.friends.kin import parameters as constants
from blogkin.friends.kin.parameters import Parameters
from blogkin.friends.weights import TermWeights
from blogkin.text.groups import Groups
from blogkin.text.workspace import Workspace

WRITERS_AT_ONCE = 20_000
_VECTORS_AT_ONCE = 128  # few, so that they stay in the processor's cache


def term_ranks(weights: TermWeights) -> Array:
    """Both views number terms by falling document frequency, which keeps the busy ones in cache."""
    ranks = np.empty(len(weights.document_frequency), np.int32)
    ranks[np.argsort(-weights.document_frequency, kind="stable")] = np.arange(len(ranks))
    return ranks


def terms_with(writers: int, weights: TermWeights) -> int:
    """How many terms at least so many writers use: the first rank that has fewer."""
    return int(np.count_nonzero(weights.document_frequency >= writers))


def split_views(
    blocks: list[tuple[CSR, Array]], weights: TermWeights, ranks: Array, executor: Executor
) -> tuple[CSR, CSR]:
    """Vectors in the axes' terms, and literal vectors, for the writers of some `group_blocks`."""
    shared, known = terms_with(2, weights), terms_with(1, weights)
    done = executor.map(_split_block, blocks, weights, ranks, shared, known, label="Weighing words")
    literal = []

    def common_blocks() -> Iterator[CSR]:
        for common, own in done:
            literal.append(own)
            yield common

    cells = sum(len(counts.columns) for counts, _ in blocks)
    common = CSR.stack_lazily(common_blocks(), cells, min(shared, constants.AXIS_TERMS))
    return common, CSR.stack(literal, known)


def common_view(block: tuple[CSR, Array], weights: TermWeights, ranks: Array) -> CSR:
    """The first of `split_views` alone, for one block."""
    return _term_vectors(block, weights, ranks, terms_with(2, weights))[1]


def _term_vectors(
    block: tuple[CSR, Array], weights: TermWeights, ranks: Array, shared: int
) -> tuple[CSR, CSR]:
    """The writers' vectors over ranked terms: whole, and in the axes' terms."""
    vectors, _ = weights.writer_vectors(*block)
    vectors = replace(vectors, columns=ranks.take(vectors.columns, mode="clip"))
    width = min(shared, constants.AXIS_TERMS)
    return vectors, replace(vectors.where(vectors.columns < width), width=width)


def _split_block(
    block: tuple[CSR, Array], weights: TermWeights, ranks: Array, shared: int, known: int
) -> tuple[CSR, CSR]:
    parameters = Parameters(weights.writers)
    vectors, common = _term_vectors(block, weights, ranks, shared)
    # A term of one writer is mostly a slip in a large library, but a subject in a small one.
    vectors.values[vectors.columns >= shared] *= np.float32(1 - parameters.fade)
    literal = vectors.at(largest_cells(vectors, parameters.terms)).unit()
    return common, literal.where((literal.columns < known) & (literal.values > 0))


def learn_axes(common: CSR, words: Array, workspace: Workspace, parameters: Parameters) -> Array:
    """A terms × axes matrix in bfloat16, with each axis already scaled by its weight.

    `words` is the number of words behind each row of `common`.
    """
    sample = np.flatnonzero(words)  # the other rows are empty
    common = replace(common, starts=np.append(common.starts[sample], common.starts[-1]))
    weighted = common.scaled(np.sqrt(words[sample] / (words[sample] + constants.THIN_WORDS)))
    axes = leading_axes(weighted, parameters.axes, workspace.seed, workspace.executor)
    taper = constants.TAPER * np.arange(axes.shape[1]) / parameters.axes
    axes /= np.hypot(1, taper).astype(np.float32)
    return to_bfloat16(axes)


def mean_directions(projected: Array, weights: TermWeights) -> Array:
    """Languages × axes: the direction of each language's mean, which all its writers share."""
    sums = np.zeros((len(weights.language_sizes), projected.shape[1]), np.float32)
    for language in np.flatnonzero(weights.language_sizes).tolist():
        sums[language] = projected.sum(axis=0, where=(weights.languages == language)[:, None])
    return unit_rows(sums)


def centre_latent(projected: Array, directions: Array, languages: Array) -> None:
    """Damp each vector along its language's mean, and scale it to unit length, in place."""
    for span in spans(len(projected), _VECTORS_AT_ONCE):
        means = directions[languages[span]]
        along = constants.LANGUAGE_MEAN * np.einsum("ij,ij->i", projected[span], means)
        projected[span] = unit_rows(projected[span] - along[:, None] * means)


def pull_to_coauthors(latent: Array, coauthors: Groups, fade: float, executor: Executor) -> None:
    """Draw each unit vector towards the mean of the writer's co-authors, in place.

    The sums go through one vector for each byline, so that no pair of co-authors is ever listed.
    """
    if not len(coauthors.members):
        return
    byline_sums = times_dense(coauthors.members, latent, executor)
    others = (coauthors.members.sizes - 1).astype(np.float32)
    for span in spans(len(latent), WRITERS_AT_ONCE):
        posts = coauthors.memberships[span]
        pull = constants.COAUTHOR_PULL * fade * reciprocal(posts.dot(others))
        sums = times_dense(posts.scaled(pull), byline_sums, executor)
        own = (1 - pull * posts.sums()).astype(np.float32)  # the sums hold the writer too
        latent[span] = unit_rows(own[:, None] * latent[span] + sums)


def blended(writers: slice, own: CSR, near: CSR, fades: Array, parameters: Parameters) -> CSR:
    """Literal vectors with their neighbours' words mixed in. A borrowed term's value is negated."""
    neighbours = ranked(near[writers], parameters.neighbours)
    neighbours = neighbours.where(neighbours.values > 0)
    shares = np.repeat(fades[writers] / max(parameters.neighbours, 1), neighbours.sizes)
    itself = one_each(np.arange(writers.start, writers.stop), len(own))
    mixed = times_sparse(concat_per_row(itself, neighbours.with_values(shares)), own)
    cells = largest_cells(mixed, parameters.terms)
    unit = mixed.at(cells).unit()
    # Each row of the product starts with the writer's own terms.
    borrowed = cells >= np.repeat(mixed.starts[:-1] + own[writers].sizes, unit.sizes)
    return unit.with_values(np.where(borrowed, -unit.values, unit.values))
