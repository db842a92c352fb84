"""Labelled texts as training sees them."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.compute.strings import Strings


@dataclass(frozen=True)
class Examples:
    """Texts as term `counts`, the topics that they were `given`, and those with their parents."""

    names: tuple[str, ...]
    terms: Strings
    words: Strings
    counts: CSR
    given: CSR
    positives: CSR

    def only(self, texts: Array) -> "Examples":
        return replace(
            self,
            counts=self.counts[texts],
            given=self.given[texts],
            positives=self.positives[texts],
        )

    @property
    def parents(self) -> Array:
        """The number of each topic's parent, or -1."""
        numbers = {name.casefold(): number for number, name in enumerate(self.names)}
        return np.array([numbers.get(name.rpartition("/")[0], -1) for name in numbers])

    @property
    def finest(self) -> Array:
        """Which topics have none below them."""
        return ~np.isin(np.arange(len(self.names)), self.parents)
