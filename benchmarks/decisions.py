"""How good `recommend` and `pair` are on Usenet, where each poster's main newsgroup is known.

Run: python benchmarks/decisions.py DATA [SEED...]
"""

import random
import sys
from datetime import date
from pathlib import Path

import polars as pl

import blogkin

LATER = date(1993, 7, 1)  # than any post
ROUNDS = 5


def reading(posts: pl.DataFrame, groups: dict[str, str], seed: int) -> str:
    """Each poster has one new post, and half of those are signed by someone else.

    A recommendation is right if its real author's newsgroup is the reader's.
    """
    chance = random.Random(seed)
    posts = posts.with_columns(id=pl.int_range(pl.len()).cast(pl.String))
    owned = posts.group_by("author").agg("id").sort("author")
    real = {chance.choice(ids): author for author, ids in owned.rows()}
    swapped = chance.sample(list(real), len(real) // 2)
    signed = real | dict(zip(swapped, map(real.get, swapped[::-1]), strict=True))
    is_new = pl.col("id").is_in(list(real))
    posts = posts.with_columns(
        pl.col("id").replace_strict(signed, default=pl.col("author")).alias("author"),
        pl.when(is_new).then(LATER).otherwise("date").alias("date"),
    )
    with blogkin.read(posts) as library:
        lists = library.all_recommendations(since=LATER, top=11)
    author = pl.col("id").replace_strict(real)
    judged = (
        lists.filter(author != pl.col("writer"))
        .group_by("writer")
        .head(10)
        .with_columns(
            right=author.replace_strict(groups) == pl.col("writer").replace_strict(groups)
        )
    )
    shares = judged.group_by("strength").agg(pl.col("right").mean(), pl.len()).sort("right")
    by_strength = ", ".join(
        f"{name} {share:.2f} of {count:,}" for name, share, count in shares.rows()
    )
    return f"P@10 {judged['right'].sum() / (10 * len(groups)):.3f} ({by_strength})"


def main(data: Path, seeds: list[int]) -> None:
    posts = pl.read_parquet(data / "usenet.parquet")
    groups = dict(
        pl.read_csv(data / "truth" / "usenet-labels.csv").select("author", "label").rows()
    )
    for seed in seeds:
        print(f"recommend, seed {seed}: {reading(posts, groups, seed)}")
    earlier: list[blogkin.Pair] = []
    with blogkin.read(posts, notify=lambda _: None) as library:
        for number in range(1, ROUNDS + 1):
            earlier += (pairs := library.pair(exclude=earlier))
            covered = {name for pair in pairs for name in (pair.a, pair.b)}
            same = sum(groups[pair.a] == groups[pair.b] for pair in pairs) / len(pairs)
            repeats = len(earlier) - len({(pair.a, pair.b) for pair in earlier})
            print(
                f"pair, round {number}: {len(covered):,} met, {same:.1%} alike, {repeats} repeats"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.argv[2:])) or [11, 12, 13])
