"""Polars frames from rows of Python values."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import polars as pl

UTC_TIME = pl.Datetime("us", "UTC")


def frame_of(columns: Mapping[str, Any], rows: Iterable[tuple[Any, ...]]) -> pl.DataFrame:
    """`columns` gives each one's Polars or Python type. Times are in UTC."""
    schema = {name: UTC_TIME if kind is datetime else kind for name, kind in columns.items()}
    return pl.DataFrame(list(zip(*rows, strict=True)) or None, schema, orient="col")
