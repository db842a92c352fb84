"""Numbered groups of writers."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array, offsets, places_in_runs, ranges, run_numbers


@dataclass(frozen=True, slots=True)
class Groups:
    """Group i holds `writers[starts[i]:starts[i + 1]]`. No writer is in two."""

    starts: Array
    writers: Array

    @staticmethod
    def of(labels: Array, centrality: Array) -> "Groups":
        """From each writer's label, or -1: the largest group first, its most central first."""
        members = np.flatnonzero(labels >= 0)
        _, first, group, sizes = np.unique(
            labels[members], return_index=True, return_inverse=True, return_counts=True
        )
        order = np.lexsort((-centrality[members], first[group], -sizes[group]))
        return Groups(offsets(np.sort(sizes)[::-1]), members[order])

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    def members(self, group: int) -> Array:
        return self.writers[self.starts[group] : self.starts[group + 1]]

    def labels(self, writer_count: int) -> Array:
        """Each writer's group, or -1."""
        labels = np.full(writer_count, -1)
        labels[self.writers] = run_numbers(self.starts)
        return labels

    def take(self, groups: Array) -> "Groups":
        members = ranges(self.starts[groups], self.starts[groups + 1])
        return Groups(offsets(self.sizes[groups]), self.writers[members])

    def sample(self, most: int) -> "Groups":
        """Up to `most` evenly spaced members of each group."""
        sizes = np.minimum(self.sizes, most)
        starts = offsets(sizes)
        group = run_numbers(starts)
        places = places_in_runs(starts) * self.sizes[group] // sizes[group]
        return Groups(starts, self.writers[self.starts[group] + places])
