"""From a batch's posts to stored rows: one for each writer of a post."""

from collections.abc import Mapping

import polars as pl
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from blogkin.sources.batch import TEASER
from blogkin.store.schema import DAMAGE_ZEROS

# A row is one source's version of a post. Times count microseconds. `key` orders posts of one
# date. `source` is a `digest` of the source's name, and `signed` the writer's key in that source
# if a merge has changed it. Posts with the same co-authors share a `byline`.
ROW_SCHEMA = pl.Schema(
    {
        "ref": pl.Int64,
        "writer": pl.String,
        "key": pl.String,
        "source": pl.Int64,
        "signed": pl.String,
        "id": pl.String,
        "date": pl.Int64,
        "updated": pl.Int64,
        "byline": pl.Int64,
        "title": pl.String,
        "url": pl.String,
        "topics": pl.String,
        "comments": pl.String,
        "text": pl.String,
        "links": pl.String,
    }
)
COLUMNS = ROW_SCHEMA.names()
CONTENT = COLUMNS[5:]
# Rows as they are read also say whether they are a `teaser` that stands in for a full text.
NO_ROWS = pl.DataFrame(schema={**ROW_SCHEMA, "teaser": pl.Boolean})


def digest(text: str) -> int:
    """A positive 63-bit hash that is the same on every machine and in every version."""
    return xxh3_64_intdigest(text.encode(errors="surrogatepass")) >> 1


# The source of all frames and Post records, and of whatever else has no lasting name.
UNNAMED_SOURCE = digest("")


def whole_text() -> pl.Expr:
    return pl.concat_str("title", "text", "comments", separator="\n", ignore_nulls=True)


def post_rows(posts: pl.DataFrame) -> pl.DataFrame:
    """The rows of a batch's posts, with an empty `ref`. A column `fetched_from` replaces `source`.

    A post's key is its id, else its URL, else a hash of its text. A withdrawn post that names no
    writer gets one row, whose `writer` is null.
    """
    if posts.is_empty():
        return NO_ROWS.clone()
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
        bylines = bylines.scatter(joint, list(map(digest, names)))
    origins = posts.get_column("fetched_from", default=posts["source"]).fill_null("")
    sources = {name: digest(name) for name in origins.unique().to_list()}
    return _without_runs_of_zeros(
        posts.with_columns(
            pl.col("date", "updated").cast(pl.Int64),
            key=keys,
            byline=bylines,
            ref=pl.lit(None, pl.Int64),
            source=origins.replace_strict(sources, return_dtype=pl.Int64),
            signed=pl.lit(None, pl.String),
            teaser=pl.col("source").eq_missing(TEASER),
        )
        .explode("writers", empty_as_null=True)
        .rename({"writers": "writer"})
        .select(NO_ROWS.columns)
    )


def _without_runs_of_zeros(rows: pl.DataFrame) -> pl.DataFrame:
    """A long run of NUL characters is how zeroed parts of a damaged file are recognised."""
    texts = pl.col("title", "url", "topics", "comments", "text", "links")
    found = rows.select(texts.str.contains("\0" * DAMAGE_ZEROS, literal=True).any()).row(0)
    return rows.with_columns(texts.str.replace_all("\0+", "\0")) if any(found) else rows


def under_aliases(rows: pl.DataFrame, aliases: Mapping[str, str]) -> pl.DataFrame:
    """Rows given to the writers that theirs were merged into."""
    if not aliases:
        return rows
    writer = pl.col("writer")
    return rows.with_columns(
        signed=pl.coalesce("signed", pl.when(writer.is_in(list(aliases))).then(writer)),
        writer=writer.replace(aliases),
    )
