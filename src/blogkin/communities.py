"""Circles of writers: Leiden on the friend graph, with each circle named by its words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from blogkin.compute.rowops import all_group_sums, group_blocks, group_sums
from blogkin.compute.selection import ranked
from blogkin.compute.sparse import Array, Rows, offsets, owners
from blogkin.friends.ranking import Lists
from blogkin.friends.weights import Weights
from blogkin.records import Community
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

WORDS, _LABEL_WORDS = 8, 4
# How much a weak, a fair and a strong match tie two writers together, beside its rank.
_TIES = np.array([0.25, 1.0, 2.0])


@dataclass(frozen=True, slots=True)
class Circles:
    """Circle i holds `writers[starts[i]:starts[i + 1]]`, the most central first; largest first."""

    starts: Array
    writers: Array
    terms: Rows


def find_circles(workspace: Workspace, lists: Lists, resolution: float) -> Circles:
    """Writers whom nothing ties to another are in no circle."""
    count = workspace.corpus.writer_count
    sources, targets, ties = _edges(lists, count)
    labels = _leiden(sources, targets, ties, count, resolution, workspace.seed)
    inside = labels[sources] == labels[targets]
    ends = np.concatenate([sources[inside], targets[inside]])
    centrality = np.bincount(ends, np.tile(ties[inside], 2), count)
    members = np.flatnonzero(centrality)
    _, first, circle, sizes = np.unique(
        labels[members], return_index=True, return_inverse=True, return_counts=True
    )
    writers = members[np.lexsort((-centrality[members], first[circle], -sizes[circle]))]
    starts = offsets(np.sort(sizes)[::-1])
    return Circles(starts, writers, _telling_terms(workspace, writers, starts))


def named_circles(corpus: Corpus, circles: Circles) -> list[Community]:
    names, communities = corpus.names.to_list(), []
    for number, (start, stop) in enumerate(pairwise(circles.starts.tolist())):
        words = tuple(map(corpus.word, circles.terms.row(number)[0]))
        writers = tuple(names[writer] for writer in circles.writers[start:stop].tolist())
        label = ", ".join(words[:_LABEL_WORDS])
        communities.append(Community(number=number + 1, label=label, words=words, writers=writers))
    return communities


def _edges(lists: Lists, count: int) -> tuple[Array, Array, Array]:
    """Each pair once. Ranks stand in for scores, which mean something else in each method."""
    askers, friends = lists.askers[owners(lists.friends.starts)], lists.friends.columns
    ranks = np.arange(len(friends)) - lists.friends.starts[owners(lists.friends.starts)] + 1
    pairs = np.minimum(askers, friends) * count + np.maximum(askers, friends)
    distinct, which = np.unique(pairs, return_inverse=True)
    ties = np.bincount(which, _TIES[lists.strengths] / np.sqrt(ranks), len(distinct))
    return distinct // count, distinct % count, ties


def _leiden(
    sources: Array, targets: Array, ties: Array, count: int, resolution: float, seed: int
) -> Array:
    labels = np.full(count, -1)
    if len(ties):
        from graspologic_native import leiden

        edges = list(
            zip(map(str, sources.tolist()), map(str, targets.tolist()), ties.tolist(), strict=True)
        )
        _, found = leiden(edges, resolution=resolution, iterations=2, seed=seed + 1)
        labels[list(map(int, found))] = list(found.values())
    return labels


def _telling_terms(workspace: Workspace, writers: Array, starts: Array) -> Rows:
    """The terms that weigh much more with a circle's writers than with others, and not with one."""
    corpus, weights = workspace.corpus, Weights.of(workspace)
    blocks = group_blocks(corpus.counts, corpus.post_starts)
    vectors = Rows.stack(
        list(workspace.executor.local.map(_vectors, blocks, weights)), corpus.counts.width
    )
    everyone = group_sums(vectors, np.array([0, len(vectors)])).dense()[0]
    vectors = vectors[writers]
    sums = all_group_sums(vectors, starts, workspace.executor)
    users = all_group_sums(
        vectors.with_values(np.ones_like(vectors.values)), starts, workspace.executor
    )
    merit = sums.values**1.5 / np.sqrt(everyone[sums.columns]) * (1 - 0.99 / users.values)
    return Rows.stack(
        [ranked(sums.with_values(merit)[slice(row, row + 1)], WORDS) for row in range(len(sums))],
        sums.width,
    )


def _vectors(block: tuple[Rows, Array], weights: Weights) -> Rows:
    counts, post_starts = block
    return weights.writer_vectors(weights.posts(counts), post_starts)
