"""A blind sheet on which people judge suggested friends, as in the first paper."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
import polars as pl

from blogkin.errors import UsageError
from blogkin.evaluation.friends import DEPTHS
from blogkin.evaluation.lists import first, in_order

_LONGEST_CELL = 16_000  # Excel holds 32,767 UTF-16 units, and an emoji takes two


def sample_writers(names: Iterable[str], count: int = 30, seed: int = 0) -> list[str]:
    """A sorted, seeded sample of the writers, or all of them if there are too few."""
    if count < 1:
        raise UsageError(f"A judging sheet needs at least 1 writer, not {count}.")
    pool = sorted(set(names))
    chosen = np.random.default_rng(seed).permutation(len(pool))[:count]
    return sorted(pool[number] for number in chosen)


def judging_sheet(
    lists: Mapping[str, pl.DataFrame],
    describe: Callable[[str], str],
    seed: int = 0,
    top: int = DEPTHS[-1],
) -> pl.DataFrame:
    """Every pair in any method's first `top`, once, with an empty verdict.

    The columns are `writer, friend, verdict, writer_posts, friend_posts`; `describe` gives the
    last two. A writer's rows are together, so that a judge reads that writer once. Writers and
    their friends are shuffled, and nothing shows a method, a rank or a score.
    """
    tops = [first(in_order(frame, method), top) for method, frame in lists.items()]
    if not any(map(len, tops)):
        raise UsageError("No method found a friend to judge. Add writers, or sample more of them.")
    pairs = pl.concat(tops).unique().sort("writer", "friend")
    random = np.random.default_rng(seed)
    writers = pairs["writer"].rle_id().to_numpy()
    order = np.lexsort((random.random(len(pairs)), random.random(writers[-1] + 1)[writers]))
    names = sorted({*pairs["writer"], *pairs["friend"]})
    posts = {name: _cut_to_cell(describe(name)) for name in names}
    return pairs[order].with_columns(
        verdict=pl.lit(None, pl.String),
        writer_posts=pl.col("writer").replace_strict(posts),
        friend_posts=pl.col("friend").replace_strict(posts),
    )


def _cut_to_cell(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"
