"""From friend lists to circles and areas: average linkage, cut at two heights."""

from dataclasses import dataclass

import numpy as np

from blogkin.communities.groups import Groups
from blogkin.communities.identifiers import circle_ids, has_id
from blogkin.communities.labels import Words, group_words, label_of
from blogkin.communities.linkage import average_linkage, contracted
from blogkin.compute.rowops import concat_per_row, merged, transposed, without
from blogkin.compute.sparse import CSR, Array, offsets, owners
from blogkin.friends.ranking import Lists
from blogkin.records.communities import Area, Communities, Community
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

# A tie is a score in units of the lowest fair one, so these mean the same in any library.
CIRCLE_TIE = 0.85  # the mean tie at which two groups join into one circle
MAX_TIE = 3.0  # so that a copied post cannot outweigh a circle
AREA_DENSITY = 1.5  # circles join into an area at this many times the mean tie of all pairs


@dataclass(frozen=True, slots=True)
class Circles:
    """Circles and areas, each numbered from 0 with the largest first.

    `area_of` gives each circle's area. `unplaced` are the writers who could be in a circle, but
    fit none; those who are hidden or filtered out appear nowhere.
    """

    groups: Groups
    words: list[Words]
    ids: list[str]
    area_of: Array
    area_words: list[Words]
    unplaced: Array


def find_circles(workspace: Workspace, lists: Lists, resolution: float) -> Circles:
    """Cluster the writers who have lists. A higher `resolution` gives smaller circles and areas."""
    corpus, count = workspace.corpus, workspace.corpus.writer_count
    eligible = np.zeros(count, np.bool_)
    eligible[lists.queries] = corpus.discoverable[lists.queries]
    lists = lists.where(eligible[_sources(lists)] & eligible[lists.friends.columns])
    graph = _tie_graph(lists, count)
    labels = average_linkage(graph, np.ones(count), CIRCLE_TIE * resolution)
    centrality = graph.where(labels[graph.columns] == labels[owners(graph.starts)]).sums()
    groups = Groups.of(np.where(_has_fair_match(labels, lists), labels, -1), centrality)
    # Writers with no telling word in common have no subject to be a circle about.
    words = group_words(workspace, groups)
    groups = groups.take(np.flatnonzero(list(map(len, words))))
    words = list(filter(None, words))
    area_of, area_words = _areas(workspace, graph, groups, words, resolution)
    unplaced = np.flatnonzero(eligible & (groups.labels(count) < 0))
    return Circles(groups, words, circle_ids(corpus, groups, words), area_of, area_words, unplaced)


def named_circles(corpus: Corpus, circles: Circles) -> Communities:
    """The circles as records, with names for writers, and numbers that start at 1."""
    names, area_labels = corpus.names.to_list(), list(map(label_of, circles.area_words))
    named = [
        Community(
            number=circle + 1,
            label=label_of(circles.words[circle]),
            words=circles.words[circle],
            writers=tuple(names[writer] for writer in circles.groups.members(circle).tolist()),
            id=circles.ids[circle],
            area=area + 1,
            area_label=area_labels[area],
        )
        for circle, area in enumerate(circles.area_of.tolist())
    ]
    by_area: list[list[Community]] = [[] for _ in area_labels]
    for each in named:
        by_area[each.area - 1].append(each)
    areas = [
        Area(
            number=area + 1,
            label=area_labels[area],
            words=circles.area_words[area],
            circles=tuple(each.number for each in inside),
            writers=tuple(writer for each in inside for writer in each.writers),
        )
        for area, inside in enumerate(by_area)
    ]
    return Communities(named, areas, (names[writer] for writer in circles.unplaced.tolist()))


def find_by_id(corpus: Corpus, circles: Circles, identifier: str) -> int | None:
    """The circle that a present or earlier identifier stands for, or None if it is gone."""
    if identifier in circles.ids:
        return circles.ids.index(identifier)
    for circle, words in enumerate(circles.words):
        if has_id(corpus, circles.groups.members(circle), words, identifier):
            return circle
    return None


def _sources(lists: Lists) -> Array:
    """For each listed friend, the writer whose list it is."""
    sources: Array = lists.queries[owners(lists.friends.starts)]
    return sources


def _tie_graph(lists: Lists, count: int) -> CSR:
    """A symmetric writers × writers graph, with a tie wherever either writer lists the other."""
    if not lists.strengths.any():
        return CSR.empty(count, count)
    scores = lists.friends.values
    if scores.min() < 0:  # a method that scores by divergence
        scores = np.exp(scores)
    weak = np.count_nonzero(lists.strengths == 0)
    lowest_fair = max(np.partition(scores, weak)[weak], np.finfo(np.float32).tiny)
    ties = np.minimum(scores, MAX_TIE * lowest_fair) / lowest_fair
    sizes = np.zeros(count, np.int64)
    sizes[lists.queries] = lists.friends.sizes
    rows = lists.friends.with_values(ties)[np.argsort(lists.queries)]
    listed = CSR(offsets(sizes), rows.columns, rows.values, count)
    # A pair that is in both lists counts once, with the mean of its two ties.
    listing = transposed(listed)
    one_way = concat_per_row(without(listed, listing), without(listing, listed))
    doubled = merged(concat_per_row(concat_per_row(listed, listing), one_way))
    return doubled.with_values(doubled.values / 2)


def _has_fair_match(labels: Array, lists: Lists) -> Array:
    """Which writers are in a cluster that holds at least one fair or strong match."""
    clusters = labels[lists.friends.columns]
    inside = (lists.strengths > 0) & (labels[_sources(lists)] == clusters)
    return np.isin(labels, clusters[inside])


def _areas(
    workspace: Workspace, graph: CSR, circles: Groups, words: list[Words], resolution: float
) -> tuple[Array, list[Words]]:
    """Each circle's area, and each area's words."""
    if not len(circles):
        return np.empty(0, np.int64), []
    count, placed = len(graph), len(circles.writers)
    circle_of, leaders = circles.labels(count), circles.writers[circles.starts[:-1]]
    mean_tie = graph.sums()[circles.writers].sum() / placed**2
    threshold = AREA_DENSITY * resolution * mean_tie
    labels = average_linkage(contracted(graph, circle_of), circles.sizes, threshold)

    def grouped(labels: Array) -> Groups:
        return Groups.of(np.where(circle_of >= 0, labels[circle_of], -1), np.zeros(count))

    joint = grouped(np.where(np.bincount(labels)[labels] > 1, labels, -1))
    joint_words = [*group_words(workspace, joint), ()]  # the last is for -1
    shared = [joint_words[area] for area in joint.labels(count)[leaders].tolist()]
    # Circles that no word covers stay apart, each as an area of its own.
    apart = len(circles) + np.arange(len(circles))
    areas = grouped(np.where(list(map(bool, shared)), labels, apart))
    named_by = circle_of[areas.writers[areas.starts[:-1]]].tolist()
    return areas.labels(count)[leaders], [shared[each] or words[each] for each in named_by]
