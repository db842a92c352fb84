"""Friend lists as frames of `writer, rank, friend`."""

import polars as pl

from blogkin.errors import UsageError


def in_order(lists: pl.DataFrame, method: str) -> pl.DataFrame:
    """`writer, friend`, each writer's best first, without the writer and without repeats."""
    if missing := [name for name in ("writer", "rank", "friend") if name not in lists.columns]:
        raise UsageError(
            f"The lists of {method!r} have no column {missing[0]!r}. Give writer, rank and friend."
        )
    return (
        lists.lazy()
        .select(pl.col("writer", "friend").cast(pl.String), pl.col("rank").cast(pl.Float64))
        .filter(pl.col("writer") != pl.col("friend"))
        .sort("rank", "friend")
        .unique(["writer", "friend"], keep="first", maintain_order=True)
        .select("writer", "friend")
        .collect()
    )


def placed(ordered: pl.DataFrame) -> pl.DataFrame:
    """The same rows with each one's `place` in its writer's list, from 0."""
    return ordered.with_columns(place=pl.int_range(pl.len()).over("writer"))


def first(ordered: pl.DataFrame, count: int) -> pl.DataFrame:
    """Each writer's first `count` rows."""
    return placed(ordered).filter(pl.col("place") < count).drop("place")
