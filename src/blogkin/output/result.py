"""A command's result, before it has a format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

Row = tuple[Any, ...]
_ROWS_AT_ONCE = 100_000


@dataclass(frozen=True, kw_only=True)
class Result:
    """Rows under typed `columns`: tuples, which need no Polars, or a frame for bulk.

    `about` records the version, method, settings and seed. The functions, where a result has
    them, give its text for people, its OPML, its GraphML and its Atom.
    """

    columns: Mapping[str, type]
    data: Iterable[Row] | pl.DataFrame
    about: Mapping[str, object] = field(default_factory=dict)
    text: Callable[[], Iterable[str]] | None = None
    opml: Callable[[], Iterable[str]] | None = None
    graphml: Callable[[], Iterable[str]] | None = None
    atom: Callable[[], Iterable[str]] | None = None

    @staticmethod
    def of_frame(frame: pl.DataFrame, **more: Any) -> Result:
        return Result(columns=frame.schema.to_python(), data=frame, **more)

    @property
    def is_frame(self) -> bool:
        return hasattr(self.data, "iter_slices")

    def rows(self) -> Iterator[Row]:
        data: Any = self.data
        rows: Iterable[Row] = data.iter_rows() if self.is_frame else data
        return iter(rows)

    def frames(self, size: int = _ROWS_AT_ONCE) -> Iterator[pl.DataFrame]:
        """At least one frame, so that an empty result keeps its columns."""
        import polars as pl

        from blogkin.compute.frames import frame_of

        if isinstance(self.data, pl.DataFrame):
            yield from self.data.iter_slices(size) if len(self.data) else [self.data]
            return
        rows = self.rows()
        batch: Sequence[Row] = list(islice(rows, size))
        while True:
            yield frame_of(self.columns, batch)
            if not (batch := list(islice(rows, size))):
                return
