"""Numbers with their writers' names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Matrix:
    """`values[i, j]` is for the writer `rows[i]` and `columns[j]`. NumPy takes it as an array."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: NDArray[np.float32]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        return f"<Matrix of {len(self.rows):,} writers × {len(self.columns):,} columns>"

    def to_frame(self) -> pl.DataFrame:
        """A first column of names, `writer` unless a writer is called that, and then the rest."""
        import polars as pl

        heading = "writer"
        while heading in self.columns:
            heading += "_"
        values = dict(zip(self.columns, self.values.T, strict=True))
        return pl.DataFrame({heading: pl.Series(self.rows, dtype=pl.String), **values})
