"""Numbers the distinct values of an array."""

import numpy as np

from blogkin.compute.sparse import Array

_GOLDEN_RATIO = 0x9E3779B97F4A7C15  # in 64 bits: multiplying by it spreads keys evenly


def factorize(keys: Array) -> tuple[Array, Array]:
    """A code from 0 for each 64-bit key, and for each code one index into `keys`, ascending.

    A hash table does this several times quicker than the sort in `np.unique`.
    """
    bits = len(keys).bit_length() + 1
    buckets = keys.view(np.uint64) * _GOLDEN_RATIO
    buckets >>= 64 - bits
    buckets = buckets.view(np.int64)
    table, places = np.empty(1 << bits, np.int32), np.arange(len(keys), dtype=np.int32)
    table[buckets] = places
    representatives = table.take(buckets)
    collided = np.flatnonzero(keys.take(representatives) != keys)
    while len(collided):  # each round settles one more key of each bucket
        table[buckets[collided]] = collided
        representatives[collided] = table[buckets[collided]]
        collided = collided[keys[representatives[collided]] != keys[collided]]
    chosen = np.flatnonzero(representatives == places)
    numbers = buckets  # no longer needed, and of the right size
    numbers[chosen] = np.arange(len(chosen))
    return numbers.take(representatives), chosen
