"""The map's geometry: a disc for each community, filled evenly, with friends near each other.

A force layout would heap thousands of writers on one spot. Here each has a place of their own.
"""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array, owners, reciprocal

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SMOOTHINGS = 80
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
_ASPECT = 1.7  # the whole is packed to be about so much wider than high


@dataclass(frozen=True, slots=True)
class Layout:
    """Each writer's point and each disc's centre, as complex numbers, and the discs' radii."""

    points: Array
    centres: Array
    radii: Array


def lay_out(starts: Array, sources: Array, targets: Array, seed: int) -> Layout:
    """Group i holds the points `starts[i]:starts[i + 1]`; `sources` and `targets` are friends."""
    groups, sizes = owners(starts), np.diff(starts)
    sources, targets = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    inside = groups[sources] == groups[targets]
    places = np.arange(len(groups)) - starts[groups]
    spots = np.sqrt(places + 0.5) * np.exp(1j * _GOLDEN_ANGLE * places)  # as seeds in a sunflower
    embedded = _spectral(groups, sizes, sources[inside], targets[inside], seed)
    points = np.empty(len(groups), complex)
    points[_halving_order(embedded, starts)] = spots[_halving_order(spots, starts)]
    ties = np.zeros((len(sizes), len(sizes)))
    np.add.at(ties, (groups[sources], groups[targets]), 1)
    radii = np.sqrt(sizes) + 0.6
    centres = _packed(radii, ties)
    return Layout(points + centres[groups], centres, radii)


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
        order = order[np.lexsort((axes[0][order], owners(starts)))]
        starts, axes = np.union1d(starts, (starts[:-1] + starts[1:]) // 2), axes[::-1]
    return order


def _packed(radii: Array, ties: Array) -> Array:
    """Each disc in turn touches an earlier one, near the middle and near those it is tied to."""
    reach = radii + 0.7 + 0.012 * np.sqrt(np.sum(radii**2))
    centres = np.zeros(len(radii), complex)
    for disc in range(1, len(radii)):
        placed, apart = centres[:disc], reach[:disc] + reach[disc]
        options = (placed[:, None] + apart[:, None] * _DIRECTIONS).ravel()
        gaps = np.abs(options[:, None] - placed) - apart
        offset = options - np.average(placed, weights=reach[:disc] ** 2)
        pull = ties[disc, :disc] / max(ties[disc, :disc].sum(), 1)
        cost = np.hypot(offset.real / _ASPECT, offset.imag) + 0.25 * (gaps * pull).sum(axis=1)
        centres[disc] = options[np.where((gaps > -1e-6).all(axis=1), cost, np.inf).argmin()]
    return centres
