"""The map of writers, within the discs of their communities and the rings of their areas."""

from dataclasses import asdict, dataclass
from itertools import pairwise

import numpy as np

from blogkin.compute.sparse import Array, offsets, run_numbers
from blogkin.library.exploring.explorer import Explorer
from blogkin.store.cache import content_key
from blogkin.web.layout import Layout, lay_out

MOST_MAPPED = 20_000


@dataclass(slots=True)
class Disc:
    """A community's place on the map, and its writers'. Neighbours are about 2 apart.

    The disc without a number holds those in no community.
    """

    community: int | None
    id: str | None
    area: int | None
    label: str
    x: float
    y: float
    radius: float
    names: list[str]
    xs: list[float]
    ys: list[float]


@dataclass(slots=True)
class AreaDisc:
    """The disc around an area's communities."""

    area: int
    label: str
    x: float
    y: float
    radius: float


@dataclass(slots=True)
class WriterMap:
    """`shown` of the `total` writers: in a very large library, each community's most central."""

    total: int
    shown: int
    discs: list[Disc]
    areas: list[AreaDisc]


class MapLayout:
    """Everyone's place. It is worked out once, so a writer who is removed leaves a gap."""

    def __init__(self, explorer: Explorer) -> None:
        self._writers, self._communities = explorer.writers, explorer.communities.all()
        share = min(1, MOST_MAPPED / max(len(self._writers), 1))
        groups = [each.writers for each in self._communities] + [self._communities.unplaced]
        groups = [names[: max(1, int(share * len(names)))] for names in groups if names]
        numbers = [self._writers.numbers[name] for names in groups for name in names]
        self._mapped, self._starts = np.array(numbers), offsets(list(map(len, groups)))
        if groups:
            # Those in no community are an area of their own, the last.
            areas = [each.area for each in self._communities] + [len(self._communities.areas) + 1]
            self._areas, of_discs = np.unique(areas[: len(groups)], return_inverse=True)
            inputs, seed = (self._starts, of_discs, *self._ties(explorer)), explorer.workspace.seed
            key = {"inputs": content_key(*inputs), "seed": seed}
            arrays = explorer.workspace.built("map", key, lambda: asdict(lay_out(*inputs, seed)))
            self._layout = Layout(**arrays)

    def _ties(self, explorer: Explorer) -> tuple[Array, Array]:
        """Both ends of each friendship, as places among the mapped writers."""
        lists, places = explorer.graph, np.full(len(self._writers.shown), -1)
        places[self._mapped] = np.arange(len(self._mapped))
        owners = lists.queries[run_numbers(lists.friends.starts)]
        ends = places[np.stack([owners, lists.friends.columns])]
        sources, targets = ends[:, (ends >= 0).all(axis=0)]
        return sources, targets

    def drawn(self) -> WriterMap:
        if not (total := len(self._writers)):
            return WriterMap(0, 0, [], [])
        layout, shown, discs = self._layout, self._writers.shown[self._mapped], []
        for place, (start, stop) in enumerate(pairwise(self._starts.tolist())):
            if len(kept := start + np.flatnonzero(shown[start:stop])):
                circle = self._communities[place] if place < len(self._communities) else None
                points = layout.points[kept].round(2)
                disc = Disc(
                    circle.number if circle else None,
                    circle.id if circle else None,
                    circle.area if circle else None,
                    circle.label if circle else "others",
                    *_rounded(layout.centres[place], layout.radii[place]),
                    [self._writers.names[writer] for writer in self._mapped[kept].tolist()],
                    points.real.tolist(),
                    points.imag.tolist(),
                )
                discs.append(disc)
        in_use = {disc.area for disc in discs}
        rings = zip(self._areas.tolist(), layout.area_centres, layout.area_radii, strict=True)
        areas = [
            AreaDisc(area, self._communities.areas[area - 1].label, *_rounded(centre, radius))
            for area, centre, radius in rings
            if area in in_use
        ]
        return WriterMap(total, int(shown.sum()), discs, areas)


def _rounded(centre: complex, radius: float) -> tuple[float, float, float]:
    return round(float(centre.real), 2), round(float(centre.imag), 2), round(float(radius), 2)
