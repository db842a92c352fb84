"""Making and changing Polars data without copying more than is needed."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import polars as pl

UTC_TIME = pl.Datetime("us", "UTC")


def frame_of(columns: Mapping[str, Any], rows: Iterable[tuple[Any, ...]]) -> pl.DataFrame:
    """`columns` gives each one's Polars or Python type. Times are in UTC."""
    schema = {name: UTC_TIME if kind is datetime else kind for name, kind in columns.items()}
    return pl.DataFrame(list(zip(*rows, strict=True)) or None, schema, orient="col")


def patched(values: pl.Series, places: Any, new: Any) -> pl.Series:
    """A series with new values at some places. Other strings are shared, not copied."""
    return values.clone().scatter(places, new) if len(places) else values
