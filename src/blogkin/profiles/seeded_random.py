"""Random numbers that depend on the seed and a writer's name, and on nobody else."""

import numpy as np

from blogkin.compute.sparse import Array, offsets, ranges
from blogkin.compute.strings import Strings


def writer_seeds(names: Strings, writers: Array, seed: int) -> Array:
    """A 64-bit hash of each of these writers' names and the seed."""
    first, last = names.starts[writers], names.starts[writers + 1]
    places = ranges(np.zeros_like(first), last - first)
    letters = (places << 8 | names.data[ranges(first, last)]).astype(np.uint64)
    salt = _splitmix64(np.array([int(seed) % 2**64], np.uint64))
    running = np.zeros(len(letters) + 1, np.uint64)
    np.cumsum(_splitmix64(letters ^ salt), out=running[1:])
    return np.diff(running[offsets(last - first)])


def draws(seeds: Array, places: Array) -> Array:
    """For each seed, the number in [0, 1) at that place in its stream."""
    uniform: Array = (_splitmix64(seeds + _splitmix64(places.astype(np.uint64))) >> 11) / 2**53
    return uniform


def _splitmix64(bits: Array) -> Array:
    """One step of SplitMix64."""
    bits = bits + 0x9E3779B97F4A7C15
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
    mixed: Array = bits ^ (bits >> 31)
    return mixed
