"""From friend lists to circles and areas: average linkage, cut at two heights."""

from dataclasses import dataclass

import numpy as np

from blogkin.communities.areas import find_areas
from blogkin.communities.groups import Groups
from blogkin.communities.identifiers import circle_ids, has_id
from blogkin.communities.labels import Words, group_words, label_of
from blogkin.communities.linkage import average_linkage
from blogkin.communities.ties import list_owners, tie_graph
from blogkin.compute.sparse import Array, Arrays, run_numbers
from blogkin.compute.strings import Strings
from blogkin.friends.ranking import FriendLists
from blogkin.records import Area, Communities, Community
from blogkin.store.cache import content_key
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

CIRCLE_TIE = 0.8  # the mean tie at which two groups join; 1 is a match that is just fair


@dataclass(frozen=True, slots=True)
class Circles(Groups):
    """Circles and areas, each numbered from 0 with the largest first.

    `area_of` gives each circle's area. `unplaced` are the writers who could be in a circle, but
    fit none; those who are hidden or filtered out appear nowhere.
    """

    words: list[Words]
    ids: list[str]
    area_of: Array
    area_words: list[Words]
    unplaced: Array


def find_circles(workspace: Workspace, lists: FriendLists, resolution: float) -> Circles:
    """Cluster the writers who have lists. A higher `resolution` gives smaller circles and areas."""
    corpus, count = workspace.corpus, workspace.corpus.writer_count
    eligible = np.zeros(count, np.bool_)
    eligible[lists.queries] = corpus.discoverable[lists.queries]
    lists = lists.where(eligible[list_owners(lists)] & eligible[lists.friends.columns])
    friends = lists.friends
    inputs = lists.queries, friends.starts, friends.columns, friends.values, lists.strengths
    # Cached, because labelling reads posts.
    key = {"lists": content_key(*inputs), "resolution": resolution}
    arrays = workspace.built("circles", key, lambda: _build(workspace, lists, resolution))
    groups = Groups(arrays["starts"], arrays["writers"])
    words, area_words = (_unpacked(arrays, name) for name in ("words", "area_words"))
    return Circles(
        starts=groups.starts,
        writers=groups.writers,
        words=words,
        ids=circle_ids(corpus, groups, words),
        area_of=arrays["area_of"],
        area_words=area_words,
        unplaced=np.flatnonzero(eligible & (groups.labels(count) < 0)),
    )


def _build(workspace: Workspace, lists: FriendLists, resolution: float) -> Arrays:
    count = workspace.corpus.writer_count
    graph = tie_graph(lists, count)
    labels = average_linkage(graph, np.ones(count), CIRCLE_TIE * resolution)
    centrality = graph.where(labels[graph.columns] == labels[run_numbers(graph.starts)]).sums()
    groups = Groups.of(np.where(_has_fair_match(labels, lists), labels, -1), centrality)
    # Writers with no telling word in common have no subject to be a circle about.
    words = group_words(workspace, groups)
    groups = groups.take(np.flatnonzero(list(map(len, words))))
    words = list(filter(None, words))
    area_of, area_words = find_areas(workspace, graph, groups, words, resolution)
    return {
        "starts": groups.starts,
        "writers": groups.writers,
        "area_of": area_of,
        **Strings.of(map("\n".join, words)).pack("words"),
        **Strings.of(map("\n".join, area_words)).pack("area_words"),
    }


def _unpacked(arrays: Arrays, name: str) -> list[Words]:
    return [tuple(lines.split("\n")) for lines in Strings.unpack(arrays, name).to_list()]


def named_circles(corpus: Corpus, circles: Circles) -> Communities:
    """The circles as records, with names for writers, and numbers that start at 1."""
    names, area_labels = corpus.names.to_list(), list(map(label_of, circles.area_words))
    named = [
        Community(
            number=circle + 1,
            label=label_of(circles.words[circle]),
            words=circles.words[circle],
            writers=tuple(names[writer] for writer in circles.members(circle).tolist()),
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
        if has_id(corpus, circles.members(circle), words, identifier):
            return circle
    return None


def _has_fair_match(labels: Array, lists: FriendLists) -> Array:
    """Which writers are in a cluster that holds at least one fair or strong match."""
    clusters = labels[lists.friends.columns]
    inside = (lists.strengths > 0) & (labels[list_owners(lists)] == clusters)
    return np.isin(labels, clusters[inside])
