"""The communities of the friend graph, and their map."""

from functools import cached_property

import numpy as np

from blogkin.communities import find_circles, named_circles
from blogkin.compute.sparse import Array, offsets, owners
from blogkin.friends.ranking import Lists
from blogkin.library.exploring.layout import Layout, lay_out
from blogkin.library.exploring.records import CommunityCard, Disc, WriterMap
from blogkin.text.workspace import Workspace

MOST_MAPPED = 20_000
_MOST_DISCS = 150


class CommunityMap:
    """`shown` marks the writers who may be seen. Writers may be unmarked at any time."""

    def __init__(self, workspace: Workspace, lists: Lists, shown: Array) -> None:
        self._workspace, self._lists, self._shown = workspace, lists, shown
        circles = find_circles(workspace, lists, 1.0)
        self._named = named_circles(workspace.corpus, circles)
        self._members = np.split(circles.writers, circles.starts[1:-1])
        self._numbers = np.zeros(len(shown), np.int64)
        self._numbers[circles.writers] = owners(circles.starts) + 1

    def number_of(self, writer: int) -> int | None:
        return int(self._numbers[writer]) or None

    def members(self, number: int) -> Array:
        """The most central first."""
        members: Array = self._members[number - 1]
        return members[np.flatnonzero(self._shown[members])]

    def card(self, number: int | None) -> CommunityCard | None:
        if not (number and 0 < number <= len(self._named) and (size := len(self.members(number)))):
            return None
        named = self._named[number - 1]
        return CommunityCard(number=number, label=named.label, words=named.words, size=size)

    def cards(self) -> list[CommunityCard]:
        return [card for each in self._named if (card := self.card(each.number))]

    def map(self) -> WriterMap:
        if not self._shown.any():
            return WriterMap(total=0, shown=0, discs=())
        (groups, layout), names, discs, start = self._laid_out, self._workspace.corpus.names, [], 0
        for place, (number, writers) in enumerate(groups.items()):
            kept = self._shown[writers]
            points = layout.points[start : start + len(writers)][kept].round(2)
            start += len(writers)
            if len(points):
                disc = Disc(
                    community=number or None,
                    label=self._named[number - 1].label if number else "others",
                    x=round(float(layout.centres[place].real), 2),
                    y=round(float(layout.centres[place].imag), 2),
                    radius=round(float(layout.radii[place]), 2),
                    names=tuple(names[writer] for writer in writers[kept].tolist()),
                    xs=tuple(points.real.tolist()),
                    ys=tuple(points.imag.tolist()),
                )
                discs.append(disc)
        shown = sum(len(disc.names) for disc in discs)
        return WriterMap(total=int(self._shown.sum()), shown=shown, discs=tuple(discs))

    @cached_property
    def _laid_out(self) -> tuple[dict[int, Array], Layout]:
        """The writers on each disc, by community or 0 for the others, and their places."""
        groups = {card.number: self.members(card.number) for card in self.cards()[:_MOST_DISCS]}
        groups[0] = np.flatnonzero(self._shown & ~np.isin(self._numbers, list(groups)))
        share = min(1, MOST_MAPPED / self._shown.sum())
        groups = {
            number: writers[: max(1, int(share * len(writers)))]
            for number, writers in groups.items()
            if len(writers)
        }
        mapped, friends = np.concatenate(list(groups.values())), self._lists.friends
        places = np.full(len(self._shown), -1)
        places[mapped] = np.arange(len(mapped))
        ends = places[np.stack([self._lists.queries[owners(friends.starts)], friends.columns])]
        sources, targets = ends[:, (ends >= 0).all(axis=0)]
        starts = offsets([len(writers) for writers in groups.values()])
        return groups, lay_out(starts, sources, targets, self._workspace.seed)
