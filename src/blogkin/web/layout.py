"""The map's geometry: evenly filled discs for circles, packed into a disc for each area.

A force layout would heap thousands of writers on one spot. Here each has a place of their own.
"""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array, reciprocal, run_numbers

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SMOOTHINGS = 80
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
_ASPECT = 1.7  # the whole is packed to be about so much wider than high
_MOST_FITTED = 160  # fitting discs one by one takes cubic time, so more go in rings
_CIRCLE_GAP, _AREA_GAP, _RIM = 0.5, 1.5, 0.5


@dataclass(frozen=True, slots=True)
class Layout:
    """Places as complex numbers: each writer's point, and each circle's and area's disc."""

    points: Array
    centres: Array
    radii: Array
    area_centres: Array
    area_radii: Array


def lay_out(starts: Array, areas: Array, sources: Array, targets: Array, seed: int) -> Layout:
    """Circle i holds the points `starts[i]:starts[i + 1]`, and lies in area `areas[i]`.

    Areas are numbered from 0 without gaps. `sources` and `targets` are the points of friends.
    """
    circles, sizes = run_numbers(starts), np.diff(starts)
    sources, targets = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    ties = np.stack([circles[sources], circles[targets]])
    inside = ties[0] == ties[1]
    places = np.arange(len(circles)) - starts[circles]
    spots = np.sqrt(places + 0.5) * np.exp(1j * _GOLDEN_ANGLE * places)  # as seeds in a sunflower
    embedded = _spectral(circles, sizes, sources[inside], targets[inside], seed)
    points = np.empty(len(circles), complex)
    points[_halving_order(embedded, starts)] = spots[_halving_order(spots, starts)]

    radii, centres = np.sqrt(sizes) + 0.6, np.zeros(len(sizes), complex)
    area_radii = np.zeros(areas.max() + 1)
    area_of_tie = np.where(areas[ties[0]] == areas[ties[1]], areas[ties[0]], -1)
    for area in range(len(area_radii)):
        own = np.flatnonzero(areas == area)
        own_ties = np.searchsorted(own, ties[:, area_of_tie == area])
        centres[own] = _centred(_packed(radii[own] + _CIRCLE_GAP, own_ties, 1), radii[own])
        area_radii[area] = (np.abs(centres[own]) + radii[own]).max() + _RIM
    gap = _AREA_GAP + 0.012 * np.sqrt(np.sum(area_radii**2))  # room for labels
    area_centres = _packed(area_radii + gap, areas[ties], _ASPECT)
    centres += area_centres[areas]
    return Layout(points + centres[circles], centres, radii, area_centres, area_radii)


def _spectral(groups: Array, sizes: Array, sources: Array, targets: Array, seed: int) -> Array:
    """A 2-D spectral embedding of each group, by power iteration on the friend graph."""
    count = len(groups)
    shares = reciprocal(np.bincount(sources, minlength=count))

    def mean(values: Array) -> Array:
        means: Array = (np.bincount(groups, values, len(sizes)) / sizes)[groups]
        return means

    def smoothed(values: Array, across: Array) -> Array:
        values = values + np.bincount(sources, values[targets], count) * shares
        values -= mean(values) + across * mean(values * across)
        unit: Array = values * reciprocal(np.sqrt(mean(values**2)))
        return unit

    x, y = np.random.default_rng(seed).normal(size=(2, count))
    for _ in range(_SMOOTHINGS):
        x = smoothed(x, np.zeros(count))
        y = smoothed(y, x)
    places: Array = x + 1j * y
    return places


def _halving_order(points: Array, starts: Array) -> Array:
    """Each group's points, split at the median across, then down, and so on to single points.

    Two sets of places in this order pair off so that what is near in one is near in the other.
    """
    order, axes = np.arange(len(points)), (points.real, points.imag)
    while len(starts) <= len(points):
        order = order[np.lexsort((axes[0][order], run_numbers(starts)))]
        starts, axes = np.union1d(starts, (starts[:-1] + starts[1:]) // 2), axes[::-1]
    return order


def _packed(radii: Array, ties: Array, aspect: float) -> Array:
    """Centres for discs that must not overlap. `ties` has a column for each tie between two."""
    if len(radii) > _MOST_FITTED:
        return _in_rings(radii)
    pulls = np.zeros((len(radii), len(radii)))
    np.add.at(pulls, tuple(ties), 1)
    centres = np.zeros(len(radii), complex)
    # Each disc in turn touches an earlier one, near the middle and near those it is tied to.
    for disc in range(1, len(radii)):
        placed, apart = centres[:disc], radii[:disc] + radii[disc]
        options = (placed[:, None] + apart[:, None] * _DIRECTIONS).ravel()
        across, down = options.real[:, None] - placed.real, options.imag[:, None] - placed.imag
        gaps = np.sqrt(across * across + down * down) - apart  # far quicker than `abs`
        offset = options - np.average(placed, weights=radii[:disc] ** 2)
        pull = pulls[disc, :disc] / max(pulls[disc, :disc].sum(), 1)
        cost = np.hypot(offset.real / aspect, offset.imag) + 0.25 * np.einsum("ij,j->i", gaps, pull)
        centres[disc] = options[np.where((gaps > -1e-6).all(axis=1), cost, np.inf).argmin()]
    return centres


def _in_rings(radii: Array) -> Array:
    """The largest disc in the middle, and the others in rings around it."""
    order = np.argsort(-radii, kind="stable")
    centres, filled, waiting = np.zeros(len(radii), complex), radii[order[0]], order[1:]
    while len(waiting):
        distance = filled + radii[waiting[0]]
        widths = 2 * np.arcsin(radii[waiting] / distance)
        count = np.searchsorted(widths.cumsum(), 2 * np.pi, "right")
        ring, widths = waiting[:count], widths[:count] * 2 * np.pi / widths[:count].sum()
        centres[ring] = distance * np.exp(1j * (widths.cumsum() - widths / 2))
        filled, waiting = distance + radii[ring[0]], waiting[count:]
    return centres


def _centred(centres: Array, radii: Array) -> Array:
    """The discs, moved so that a small circle around 0 holds them all."""
    for step in range(2, 100):
        farthest = (np.abs(centres) + radii).argmax()
        edge = centres[farthest] + radii[farthest] * np.exp(1j * np.angle(centres[farthest]))
        centres = centres - edge / step
    return centres
