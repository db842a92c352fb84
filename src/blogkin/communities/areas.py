"""Broader areas: the same average linkage as for circles, carried on to a lower threshold."""

import numpy as np

from blogkin.communities.groups import Groups
from blogkin.communities.labels import Words, group_words
from blogkin.communities.linkage import average_linkage, contracted
from blogkin.compute.sparse import CSR, Array
from blogkin.text.workspace import Workspace

AREA_DENSITY = 2.0  # circles join at this many times the mean tie between any two writers
_TIGHTER = 2  # the factor on the threshold, each time that an area is too broad to be named


def find_areas(
    workspace: Workspace, graph: CSR, circles: Groups, words: list[Words], resolution: float
) -> tuple[Array, list[Words]]:
    """Each circle's area, numbered from the largest, and each area's words.

    An area whose writers share no telling word is split, at worst into single circles.
    """
    if not len(circles):
        return np.empty(0, np.int64), []
    circle_of, leaders = circles.labels(len(graph)), circles.writers[circles.starts[:-1]]

    def grouped(labels: Array) -> Groups:
        """The writers, by a label or -1 for each circle."""
        return Groups.of(np.where(circle_of >= 0, labels[circle_of], -1), np.zeros(len(graph)))

    mean_tie = graph.sums()[circles.writers].sum() / len(circles.writers) ** 2
    between, threshold = contracted(graph, circle_of), AREA_DENSITY * resolution * mean_tie
    # An area goes by the number of its first circle.
    firsts, described = np.arange(len(circles)), dict(enumerate(words))
    pending = np.ones(len(circles), np.bool_)
    while pending.any():
        labels = average_linkage(between, circles.sizes, threshold)
        pending &= np.bincount(labels)[labels] > 1
        joint = grouped(np.where(pending, labels, -1))
        for area, shared in enumerate(group_words(workspace, joint, strict=True)):
            if shared:
                inside = np.unique(circle_of[joint.members(area)])
                firsts[inside], described[int(inside[0])] = inside[0], shared
                pending[inside] = False
        between = between.where(np.repeat(pending, between.sizes) & pending[between.columns])
        threshold *= _TIGHTER
    areas = grouped(firsts)
    names = firsts[circle_of[areas.writers[areas.starts[:-1]]]].tolist()
    return areas.labels(len(graph))[leaders], [described[first] for first in names]
