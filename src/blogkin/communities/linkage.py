"""Average-linkage clustering of a sparse graph, in which a missing edge counts as 0."""

import numpy as np

from blogkin.compute.rowops import merged
from blogkin.compute.sparse import CSR, Array, offsets, run_numbers


def average_linkage(graph: CSR, sizes: Array, threshold: float) -> Array:
    """A cluster number for each node of a symmetric graph, where node i stands for `sizes[i]`.

    Two clusters merge while the weight between them, over the product of their sizes, reaches
    `threshold`. Each round merges all pairs that are each other's best, which gives the same
    result as merging the best pair first, in a few dozen passes over the edges.
    """
    clusters, sizes = np.arange(len(graph)), sizes.astype(np.float32)
    while True:
        best, nodes = _best_neighbours(graph, sizes, threshold), np.arange(len(graph))
        paired = (best >= 0) & (best[best] == nodes)
        if not paired.any():
            numbers: Array = np.unique(clusters, return_inverse=True)[1]
            return numbers
        # A merge never raises an average, so a node with no partner now will never have one.
        active, leaders = best >= 0, np.where(paired, np.minimum(nodes, best), nodes)
        numbers = np.cumsum(active & (leaders == nodes)) - 1
        groups = np.where(active, numbers[leaders], -1)
        # Finished clusters get negative numbers, below all those of earlier rounds.
        finished = min(clusters.min(), 0) - 1 - nodes
        unfinished = clusters >= 0
        clusters[unfinished] = np.where(active, groups, finished)[clusters[unfinished]]
        graph = contracted(graph, groups)
        sizes = np.bincount(groups[active], sizes[active]).astype(np.float32)


def contracted(graph: CSR, groups: Array) -> CSR:
    """The graph between groups of nodes, with summed weights. Nodes in group -1 are dropped."""
    kept = np.flatnonzero(groups >= 0)
    rows = graph[kept[np.argsort(groups[kept], kind="stable")]]
    starts = offsets(np.bincount(groups[kept]))
    columns = groups.astype(np.int32)[rows.columns]
    sums = merged(CSR(rows.starts[starts], columns, rows.values, len(starts) - 1))
    return sums.where(sums.columns != run_numbers(sums.starts))


def _best_neighbours(graph: CSR, sizes: Array, threshold: float) -> Array:
    """Each node's neighbour of the highest average (the first of equals), or -1 if too low."""
    best, filled = np.full(len(graph), -1), np.flatnonzero(graph.sizes)
    averages = graph.values / (np.repeat(sizes, graph.sizes) * sizes[graph.columns])
    highest = np.maximum.reduceat(averages, graph.starts[filled])
    is_best = averages == np.repeat(highest, graph.sizes[filled])
    first = np.minimum.reduceat(np.where(is_best, graph.columns, len(graph)), graph.starts[filled])
    best[filled] = np.where(highest >= threshold, first, -1)
    return best
