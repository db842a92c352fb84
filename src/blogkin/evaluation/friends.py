"""The first paper's experiment: how many of each writer's first friends are true ones."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl

from blogkin.compute.sparse import Array, spans
from blogkin.errors import UsageError
from blogkin.evaluation.judges import Judge, Truth
from blogkin.evaluation.lists import first, in_order, placed

DEPTHS = (10, 20, 30)
PRECISIONS = tuple(f"P@{depth}" for depth in DEPTHS)

_TOP = 10
_RESAMPLES = 2000
_RESAMPLES_AT_ONCE = 100
_SCHEMA = pl.Schema(
    {
        "method": pl.String,
        "measure": pl.String,
        "value": pl.Float64,
        "low": pl.Float64,
        "high": pl.Float64,
        "deviation": pl.Float64,
        "writers": pl.Int64,
    }
)


def evaluate_friends(
    lists: Mapping[str, pl.DataFrame], truth: Truth, seed: int = 0
) -> pl.DataFrame:
    """One row for each method and measure, from each method's `writer, rank, friend`.

    Known pairs and friends that a judge cannot judge are dropped, and the rest move up. A short
    or missing list counts as misses. The measures:

    - `P@10`, `P@20`, `P@30`: the share of true friends among so many.
    - `hit rate`: the share of writers with a true friend among the first ten.
    - `judged`: the share of the first ten places that held a friend who could be judged.
    - `hub share`: the share of all top-ten lists, as given, that hold the commonest friend.
    - `coverage`: the share of the library's writers who are in any of those lists.

    `value` is the mean over judges of each one's mean over writers, and `deviation` the sample
    standard deviation over judges, if there are several. `low` and `high` bound a 95% percentile
    bootstrap interval over the `writers` that were scored.
    """
    if not lists:
        raise UsageError("There is no method to evaluate. Name at least one.")
    writers = pl.DataFrame({"writer": truth.writers})
    rows: list[dict[str, object]] = []
    for method, frame in lists.items():
        ordered = in_order(frame, method)
        scored = truth.without_known(ordered.join(writers, "writer", "semi", maintain_order="left"))
        scores = [_scores(judge, scored, writers) for judge in truth.judges]
        for measure in scores[0].columns:
            by_judge = np.column_stack([table[measure].to_numpy() for table in scores])
            rows.append({"method": method, "measure": measure, **_summary(by_judge, seed)})
        rows += [
            {"method": method, **row}
            for row in _hub_share_and_coverage(ordered, truth.library_size)
        ]
    return pl.DataFrame(rows, _SCHEMA)


def friends_table(results: pl.DataFrame) -> pl.DataFrame:
    """The results for people: a row a method, and a column of text a measure.

    Several judges give cells as in the paper, mean (deviation); else it is mean (low–high).
    """

    def cell(row: Mapping[str, Any]) -> str:
        if row["deviation"] is not None:
            return f"{row['value']:.3f} ({row['deviation']:.3f})"
        if row["low"] is not None and row["measure"] != "judged":
            return f"{row['value']:.3f} ({row['low']:.3f}–{row['high']:.3f})"
        return f"{row['value']:.3f}"

    cells = pl.Series([cell(row) for row in results.iter_rows(named=True)])
    return results.with_columns(cell=cells).pivot("measure", index="method", values="cell")


def _scores(judge: Judge, pairs: pl.DataFrame, writers: pl.DataFrame) -> pl.DataFrame:
    """Each of `writers`' measures, or nulls for one that this judge does not score."""

    def hits(depth: int) -> pl.Expr:
        return pl.col("verdict").head(depth).sum()

    judged = judge.judge(placed(pairs))
    measures = judged.group_by("writer").agg(
        *(
            (hits(depth) / depth).alias(name)
            for depth, name in zip(DEPTHS, PRECISIONS, strict=True)
        ),
        (hits(_TOP) > 0).cast(pl.Float64).alias("hit rate"),
        ((pl.col("place") < _TOP).sum() / _TOP).alias("judged"),
    )
    own = judge.writers.to_frame().join(measures, "writer", "left").fill_null(0)
    return writers.join(own, "writer", "left", maintain_order="left").drop("writer")


def _summary(scores: Array, seed: int) -> dict[str, float | None]:
    """`scores` is writers × judges, with NaN where a judge did not score a writer."""
    by_judge = np.nanmean(scores, axis=0)
    low, high = np.quantile(_resampled_means(scores, seed), [0.025, 0.975])
    return {
        "value": by_judge.mean(),
        "low": low,
        "high": high,
        "deviation": by_judge.std(ddof=1) if len(by_judge) > 1 else None,
        "writers": len(scores),
    }


def _resampled_means(scores: Array, seed: int) -> Array:
    # Scores take few values, so drawing how often each recurs is a far quicker bootstrap.
    distinct, frequency = np.unique(np.nan_to_num(scores, nan=-1), axis=0, return_counts=True)
    random, means = np.random.default_rng(seed), []
    for span in spans(_RESAMPLES, _RESAMPLES_AT_ONCE):
        drawn = random.multinomial(len(scores), frequency / len(scores), span.stop - span.start)
        sums, sizes = np.einsum("rk,kj->rj", drawn, distinct.clip(0)), drawn @ (distinct >= 0)
        means.append((sums / sizes.clip(1)).sum(axis=1) / np.count_nonzero(sizes, axis=1))
    return np.concatenate(means)


def _hub_share_and_coverage(
    ordered: pl.DataFrame, library_size: int
) -> Iterator[dict[str, object]]:
    top = first(ordered, _TOP)
    mentions = top.group_by("friend").len()["len"].to_numpy()
    filled = top["writer"].n_unique()
    hub_share = mentions.max() / filled if filled else 0.0
    yield {"measure": "hub share", "value": hub_share, "writers": filled}
    yield {"measure": "coverage", "value": len(mentions) / library_size, "writers": filled}
