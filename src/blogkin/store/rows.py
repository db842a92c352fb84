"""From a batch to shelved rows: one for each writer of a post, keyed, with one version kept."""

from collections.abc import Iterable

import polars as pl
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from blogkin.sources.identity import WriterInfo

# Times count microseconds. Posts with the same co-authors share a `byline`.
ROW_SCHEMA = pl.Schema(
    {
        "ref": pl.Int64,
        "writer": pl.String,
        "key": pl.String,
        "id": pl.String,
        "date": pl.Int64,
        "updated": pl.Int64,
        "byline": pl.Int64,
        "title": pl.String,
        "url": pl.String,
        "topics": pl.String,
        "comments": pl.String,
        "text": pl.String,
    }
)
CONTENT = ROW_SCHEMA.names()[3:]
_IDENTITY = ("writer", "key")


def whole_text() -> pl.Expr:
    return pl.concat_str("title", "text", "comments", separator="\n", ignore_nulls=True)


def post_rows(posts: pl.DataFrame) -> pl.DataFrame:
    """Key each post by its id, else its URL, else its text. `ref` is left empty."""
    keys = posts.select(pl.coalesce("i:" + pl.col("id"), "u:" + pl.col("url"))).to_series()
    if len(unkeyed := keys.is_null().arg_true()):
        texts = posts[unkeyed].select(
            pl.concat_str("title", "text", separator="\n", ignore_nulls=True)
        )
        hashes = [f"t:{xxh3_128_hexdigest(text.encode())}" for text in texts.to_series().to_list()]
        keys = keys.scatter(unkeyed, hashes)
    bylines = pl.repeat(None, len(posts), dtype=pl.Int64, eager=True)
    if len(joint := (posts["writers"].list.len() > 1).arg_true()):
        names = posts["writers"][joint].list.unique().list.sort().list.join("\0").to_list()
        bylines = bylines.scatter(joint, [xxh3_64_intdigest(each.encode()) >> 1 for each in names])
    return (
        posts.with_columns(
            pl.col("date", "updated").cast(pl.Int64),
            key=keys,
            byline=bylines,
            ref=pl.lit(None, pl.Int64),
        )
        .explode("writers")
        .rename({"writers": "writer"})
        .select(ROW_SCHEMA.names())
    )


def best_versions(rows: pl.DataFrame) -> pl.DataFrame:
    """Of a post's versions keep the later updated, else the fuller, whichever came first."""
    repeated = rows.select(pl.len().over(_IDENTITY) > 1).to_series()
    if not repeated.any():
        return rows
    current = (pl.col("updated") == pl.col("updated").max().over(_IDENTITY)).fill_null(True)
    best = (
        rows.filter(repeated)
        .sort(
            current,
            whole_text().str.len_chars(),
            -pl.col("date"),
            *(pl.col(name).alias(f"by {name}") for name in CONTENT),
            "ref",
            descending=True,
            nulls_last=True,
        )
        .unique(_IDENTITY, keep="first", maintain_order=True)
    )
    return pl.concat([rows.filter(~repeated), best])


def fuller_info(versions: Iterable[WriterInfo]) -> WriterInfo:
    """One description from several, whichever came first. Any wish to stay hidden holds."""
    infos = list(versions)

    def least(values: Iterable[str | None]) -> str | None:
        return min(filter(None, values), default=None)

    return WriterInfo(
        name=min(info.name for info in infos),
        site=least(info.site for info in infos),
        url=least(info.url for info in infos),
        feed=least(info.feed for info in infos),
        discoverable=all(info.discoverable for info in infos),
    )
