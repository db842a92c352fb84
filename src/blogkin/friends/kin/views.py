"""A writer's two views: a dense, latent vector, and a sparse, literal one."""

from dataclasses import replace

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.products import times_dense, times_sparse
from blogkin.compute.rowops import concat_per_row, group_blocks, largest_cells, one_each
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import CSR, Array, reciprocal, run_sums, spans, unit_rows
from blogkin.compute.svd import leading_axes
from blogkin.friends.kin import recipe as numbers
from blogkin.friends.kin.recipe import Recipe
from blogkin.friends.weights import Weights
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

_WRITERS_AT_ONCE = 20_000


def term_ranks(weights: Weights) -> Array:
    """Both views number terms from the most used down, which keeps the busy ones in cache."""
    ranks = np.empty(len(weights.users), np.int32)
    ranks[np.argsort(-weights.users, kind="stable")] = np.arange(len(ranks))
    return ranks


def terms_with(users: int, weights: Weights) -> int:
    """How many terms have at least so many users: the first rank that has fewer."""
    return int(np.count_nonzero(weights.users >= users))


def split_views(
    counts: CSR, post_starts: Array, weights: Weights, ranks: Array, executor: Executor
) -> tuple[CSR, CSR]:
    """Writers' vectors in the axes' terms, and their literal vectors."""
    shared, known = terms_with(2, weights), terms_with(1, weights)
    blocks = group_blocks(counts, post_starts)
    done = executor.map(_split_block, blocks, weights, ranks, shared, known, label="Weighing words")
    common, literal = zip(*done, strict=True)
    return CSR.stack(common, min(shared, numbers.AXIS_TERMS)), CSR.stack(literal, known)


def _split_block(
    block: tuple[CSR, Array], weights: Weights, ranks: Array, shared: int, known: int
) -> tuple[CSR, CSR]:
    counts, post_starts = block
    recipe = Recipe(weights.writers)
    vectors = weights.writer_vectors(weights.posts(counts), post_starts)
    vectors = replace(vectors, columns=ranks.take(vectors.columns, mode="clip"))
    common = vectors.where(vectors.columns < min(shared, numbers.AXIS_TERMS))
    # One writer's own words are mostly slips in a large library, but subjects in a small one.
    vectors.values[vectors.columns >= shared] *= np.float32(1 - recipe.fade)
    literal = vectors.at(largest_cells(vectors, recipe.terms)).unit()
    return common, literal.where((literal.columns < known) & (literal.values > 0))


def learn_axes(common: CSR, workspace: Workspace, recipe: Recipe) -> Array:
    """Terms by axes, with each axis already scaled by its weight."""
    corpus = workspace.corpus
    words = run_sums(corpus.counts.values, corpus.counts.starts[corpus.post_starts])
    sample = np.flatnonzero(words)
    if len(sample) > numbers.AXIS_WRITERS:
        shuffled = np.random.default_rng(workspace.seed).permutation(sample)
        sample = np.sort(shuffled[: numbers.AXIS_WRITERS])
        common = common[sample]
    else:  # the other rows are empty
        common = replace(common, starts=np.append(common.starts[sample], common.starts[-1]))
    say = np.sqrt(words[sample] / (words[sample] + numbers.THIN_WORDS))
    axes = leading_axes(common.scaled(say), recipe.axes, workspace.seed, workspace.executor)
    weights = 1 / np.hypot(1, numbers.TAPER * np.arange(axes.shape[1]) / recipe.axes)
    weights[:1] = numbers.FIRST_AXIS
    axes *= weights.astype(np.float32)
    return axes


def latent_vectors(
    common: CSR, axes: Array, corpus: Corpus, recipe: Recipe, executor: Executor
) -> Array:
    """Unit vectors along the axes, each drawn towards the writer's co-authors."""
    latent = times_dense(common, axes, executor)
    for span in spans(len(latent), _WRITERS_AT_ONCE):
        latent[span] = unit_rows(latent[span])
    if not (corpus.bylines >= 0).any():
        return latent
    pulled = np.empty_like(latent)
    for span in spans(len(latent), _WRITERS_AT_ONCE):
        writers = np.arange(span.start, span.stop)
        others = corpus.coauthors(writers)
        others = others.scaled(numbers.COAUTHOR_PULL * recipe.fade * reciprocal(others.sums()))
        pulled[span] = unit_rows(latent[span] + times_dense(others, latent, executor.local))
    return pulled


def blended(writers: slice, own: CSR, near: CSR, recipe: Recipe) -> CSR:
    """Literal vectors with their neighbours' words mixed in. A borrowed term's value is negated."""
    lenders = ranked(near[writers], recipe.neighbours)
    lenders = lenders.where(lenders.values > 0)
    share = np.full(len(lenders.values), recipe.fade / max(recipe.neighbours, 1), np.float32)
    itself = one_each(np.arange(writers.start, writers.stop), len(own))
    mixed = times_sparse(concat_per_row(itself, lenders.with_values(share)), own)
    cells = largest_cells(mixed, recipe.terms)
    unit = mixed.at(cells).unit()
    # Each row of the product starts with the writer's own terms.
    borrowed = cells >= np.repeat(mixed.starts[:-1] + own[writers].sizes, unit.sizes)
    return unit.with_values(np.where(borrowed, -unit.values, unit.values))
