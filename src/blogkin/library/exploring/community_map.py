"""The circles and areas of the friend graph, and their map."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from blogkin.communities import find_by_id, find_circles, named_circles
from blogkin.compute.sparse import Array, offsets, run_numbers
from blogkin.friends.ranking import FriendLists
from blogkin.library.exploring.layout import Layout, lay_out
from blogkin.library.exploring.records import AreaDisc, CommunityCard, Disc, WriterMap
from blogkin.text.workspace import Workspace

MOST_MAPPED = 20_000


class CommunityMap:
    """Communities by their numbers, from 1; number 0 stands for the writers who are in none.

    `shown` marks the writers who may be seen. Writers may be unmarked at any time.
    """

    def __init__(self, workspace: Workspace, lists: FriendLists, shown: Array) -> None:
        self._workspace, self._lists, self._shown = workspace, lists, shown
        self._circles = find_circles(workspace, lists, 1.0)
        self._named = named_circles(workspace.corpus, self._circles)
        self._numbers = self._circles.labels(len(shown)) + 1

    def number_of(self, writer: int) -> int | None:
        return int(self._numbers[writer]) or None

    def area_of(self, number: int | None) -> int | None:
        return self._named[number - 1].area if number else None

    def members(self, number: int) -> Array:
        """The most central first."""
        members = self._circles.members(number - 1) if number else np.where(self._numbers == 0)[0]
        return members[np.flatnonzero(self._shown[members])]

    def card(self, number: int | None) -> CommunityCard | None:
        if not (number and 0 < number <= len(self._named) and (size := len(self.members(number)))):
            return None
        named = self._named[number - 1]
        shared = ("number", "label", "words", "id", "area", "area_label")
        return CommunityCard(size=size, **{name: getattr(named, name) for name in shared})

    def find(self, identifier: str) -> CommunityCard | None:
        """The community that a present or earlier `id` stands for."""
        circle = find_by_id(self._workspace.corpus, self._circles, identifier)
        return None if circle is None else self.card(circle + 1)

    def cards(self) -> list[CommunityCard]:
        return [card for each in self._named if (card := self.card(each.number))]

    def areas(self) -> dict[int, list[CommunityCard]]:
        """The cards by area, the largest first."""
        areas = defaultdict(list)
        for card in self.cards():
            areas[card.area].append(card)
        return dict(sorted(areas.items()))

    def map(self) -> WriterMap:
        if not self._shown.any():
            return WriterMap(total=0, shown=0, discs=(), areas=())
        (groups, areas, layout), names = self._laid_out, self._workspace.corpus.names.to_list()
        starts, discs = offsets([len(writers) for writers in groups.values()]), []
        for place, (number, writers) in enumerate(groups.items()):
            kept, card = self._shown[writers], self.card(number)
            points = layout.points[starts[place] : starts[place + 1]][kept].round(2)
            x, y, radius = _rounded(layout.centres[place], layout.radii[place])
            disc = Disc(
                community=number or None,
                id=card.id if card else None,
                area=self.area_of(number),
                label=card.label if card else "others",
                x=x,
                y=y,
                radius=radius,
                names=tuple(names[writer] for writer in writers[kept].tolist()),
                xs=tuple(points.real.tolist()),
                ys=tuple(points.imag.tolist()),
            )
            discs += [disc] if disc.names else []
        outlines, in_use = [], {disc.area for disc in discs}
        for area, centre, reach in zip(areas, layout.area_centres, layout.area_radii, strict=True):
            if area in in_use:
                (x, y, radius), label = _rounded(centre, reach), self._named.areas[area - 1].label
                outlines.append(AreaDisc(area=area, label=label, x=x, y=y, radius=radius))
        return WriterMap(
            total=int(self._shown.sum()),
            shown=sum(len(disc.names) for disc in discs),
            discs=tuple(discs),
            areas=tuple(outlines),
        )

    @cached_property
    def _laid_out(self) -> tuple[dict[int, Array], list[int], Layout]:
        """The writers on each disc by its community, the areas' numbers, and everyone's places."""
        share = min(1, MOST_MAPPED / self._shown.sum())
        groups = {
            number: writers[: max(1, int(share * len(writers)))]
            for number in [*range(1, len(self._named) + 1), 0]
            if len(writers := self.members(number))
        }
        no_area = len(self._named.areas) + 1
        areas, of_discs = np.unique(
            [self.area_of(number) or no_area for number in groups], return_inverse=True
        )
        mapped, friends = np.concatenate(list(groups.values())), self._lists.friends
        places = np.full(len(self._shown), -1)
        places[mapped] = np.arange(len(mapped))
        ends = places[np.stack([self._lists.queries[run_numbers(friends.starts)], friends.columns])]
        sources, targets = ends[:, (ends >= 0).all(axis=0)]
        starts = offsets([len(writers) for writers in groups.values()])
        layout = lay_out(starts, of_discs, sources, targets, self._workspace.seed)
        return groups, areas.tolist(), layout


def _rounded(centre: complex, radius: float) -> tuple[float, float, float]:
    return round(float(centre.real), 2), round(float(centre.imag), 2), round(float(radius), 2)
