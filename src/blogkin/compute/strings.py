"""Many strings in two arrays, so that they can be memory-mapped."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from blogkin.compute.sparse import Array, Arrays, offsets, ranges

if TYPE_CHECKING:
    import polars as pl

_FEW = 200


@dataclass(frozen=True, slots=True)
class Strings:
    """UTF-8 bytes, and where each string starts. `find` needs them sorted."""

    data: Array
    starts: Array

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.data[self.starts[number] : self.starts[number + 1]].tobytes().decode()

    def to_list(self) -> list[str]:
        if len(self) > _FEW and (separated := self._separated()):
            return separated.decode().split("\0")
        data = self.data.tobytes()
        return [data[start:stop].decode() for start, stop in pairwise(self.starts.tolist())]

    def take(self, numbers: Array) -> Strings:
        """A copy of the numbered strings."""
        first, stop = self.starts[numbers], self.starts[numbers + 1]
        return Strings(self.data[ranges(first, stop)], offsets(stop - first))

    def find(self, text: str) -> int:
        """The number of a string, or -1."""
        place = bisect_left(range(len(self)), text, key=self.__getitem__)
        return place if place < len(self) and self[place] == text else -1

    def find_all(self, texts: Sequence[str]) -> Array:
        """`find` for each text."""
        if len(texts) * 50 < len(self):
            return np.array([self.find(text) for text in texts], np.int32)
        numbers = {text: number for number, text in enumerate(self.to_list())}
        return np.array([numbers.get(text, -1) for text in texts], np.int32)

    @staticmethod
    def of(texts: Iterable[str]) -> Strings:
        encoded = [text.encode() for text in texts]
        sizes = [len(text) for text in encoded]
        return Strings(np.frombuffer(b"".join(encoded), np.uint8), offsets(sizes))

    @staticmethod
    def from_series(texts: pl.Series) -> Strings:
        """The same as `of`, in bulk. The series holds no nulls."""
        import polars as pl

        data = texts.cast(pl.Binary).cast(pl.List(pl.UInt8)).explode(empty_as_null=False)
        return Strings(data.to_numpy(), offsets(texts.str.len_bytes().to_numpy()))

    def to_series(self, name: str = "") -> pl.Series:
        import polars as pl

        if separated := self._separated():
            return pl.Series(name, [separated]).cast(pl.String).str.split("\0").explode()
        return pl.Series(name, self.to_list(), pl.String)

    def _separated(self) -> bytes:
        """With NUL between the strings, which splits quickly; nothing if a string holds one."""
        return np.insert(self.data, self.starts[1:-1], 0).tobytes() if self.data.all() else b""

    def pack(self, name: str) -> Arrays:
        return {f"{name}.data": self.data, f"{name}.starts": self.starts}

    @staticmethod
    def unpack(arrays: Mapping[str, Array], name: str) -> Strings:
        return Strings(arrays[f"{name}.data"], arrays[f"{name}.starts"])
