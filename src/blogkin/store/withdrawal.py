"""Posts that their source marks as not public, or that the user removed.

Nothing of such a post is kept but digests, by which other sources' copies are left out too,
whether they were added earlier or come later.
"""

import time

import polars as pl

from blogkin.store.matching import (
    Version,
    is_worldwide,
    of_different_frames,
    plain_address,
    with_identifiers,
)
from blogkin.store.rows import UNNAMED_SOURCE, digest
from blogkin.store.schema import UNKNOWN_SOURCE

# `writer` is a digest of the key that a mark is limited to, or ANY_WRITER. `date` and `updated`
# are the withdrawn post's, or 0, and `seen` is when the mark was first read. The marks of one
# post have the same `post`.
MARK_SCHEMA = pl.Schema(
    dict.fromkeys(("digest", "source", "writer", "date", "updated", "seen", "post"), pl.Int64)
)
NO_MARKS = pl.DataFrame(schema=MARK_SCHEMA)
ANY_WRITER = 0
BY_USER = -1  # in place of a mark's source
_DISTINCTIVE_LENGTH = 80  # characters; two writers may well post the same shorter text
_DAY = 86_400_000_000


def post_digests(rows: pl.DataFrame, *, dated_ids: bool = True) -> pl.DataFrame:
    """For each row's `place`, a `digest` of each value by which any source's copy is known.

    A `distinctive` digest also identifies the post under another writer's name. `dated_ids` adds
    one of any id with its date, which is sound only where the writer is known.
    """
    text, link = pl.col("text"), plain_address("url")
    long = text.str.len_chars() >= _DISTINCTIVE_LENGTH
    short = pl.concat_str("date", "title", "text", separator="\n", ignore_nulls=True)
    on_web = link.str.starts_with("//")
    # Within one source, an id outlasts any edit. Frames are not one source in that sense.
    key = pl.concat_str(pl.lit("key:"), "source", "key", pl.col("date").fill_null(0))
    own_key = (pl.col("source") != UNNAMED_SOURCE) | (text == "")
    values = (
        (pl.when(is_worldwide()).then("id:" + plain_address("id")), pl.lit(True)),
        ("link:" + link + "\n" + pl.col("title").fill_null(""), on_web),
        (pl.when(long).then("text:" + text), pl.lit(True)),
        (pl.when(~long & (text != "")).then("short:" + short), pl.lit(False)),
        (
            pl.when(dated_ids).then(pl.concat_str(pl.lit("dated:"), "date", "id", separator=" ")),
            pl.lit(False),
        ),
        (pl.when(own_key).then(key), pl.lit(False)),
    )
    found = pl.concat(
        rows.with_row_index("place").select("place", value=value, distinctive=distinctive)
        for value, distinctive in values
    ).drop_nulls()
    return found.select("place", "distinctive", digest=digests_of(found["value"]))


def digests_of(texts: pl.Series) -> pl.Series:
    return pl.Series([digest(text) for text in texts.to_list()], dtype=pl.Int64)


def marks_of(rows: pl.DataFrame, *, trusted: bool) -> pl.DataFrame:
    """The marks of withdrawn rows. Only a `trusted` source speaks for other writers' copies."""
    if rows.is_empty():
        return NO_MARKS
    found = post_digests(rows)
    named = rows[found["place"]].with_columns(found)
    writers = digests_of(named["writer"].fill_null(""))
    return named.select(
        "digest",
        "source",
        writer=pl.when(pl.col("distinctive") & trusted).then(ANY_WRITER).otherwise(writers),
        date=pl.col("date").fill_null(0),
        updated=pl.col("updated").fill_null(0),
        seen=int(time.time() * 1e6),
        post=digests_of(named["writer"].fill_null("") + "\n" + named["key"]),
    ).cast(MARK_SCHEMA)


def find_withdrawn(
    absent: pl.DataFrame, withdrawn: pl.DataFrame, complete: list[int]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Split stored rows that a reading lacks into those that it withdraws, and the rest.

    The withdrawn get the source and the `updated` of the row that withdraws them.
    """
    if absent.is_empty() or withdrawn.is_empty():
        return absent.clear(), absent
    old, marked = with_identifiers(absent), with_identifiers(withdrawn)

    def same(name: str) -> pl.Expr:
        return (pl.col(name) == pl.col(f"{name}_right")).fill_null(False)

    def differ(name: str) -> pl.Expr:
        return (pl.col(name) != pl.col(f"{name}_right")).fill_null(False)

    own = (
        same("source") & ~differ("writer") & (pl.col("writer_right").is_null() | ~differ("signed"))
    )
    migrated = (pl.col("source") == UNKNOWN_SOURCE) & same("writer") & ~differ("date")
    another_post = differ("date") & ~same("link") & ~same("text") & ~same("title")
    id_allows = ~differ("plain_id") | pl.col("source_right").is_in(complete)
    rules = {
        "plain_id": (own & ~(another_post & (differ("link") | pl.col("id_reused"))))
        | (migrated & (same("date") | same("title") | same("text"))),
        "link": (own | migrated) & id_allows & (~pl.col("link_reused") | same("date")),
        "text": own & id_allows & ~differ("date") & (pl.col("text") != ""),
        "title": own & same("date") & ~differ("plain_id") & ~differ("link"),
    }
    hits = pl.concat(
        old.join(marked.filter(pl.col(name) != ""), name, coalesce=False)
        .filter(rule)
        .select("row", "row_right", "source_right", "updated_right")
        for name, rule in rules.items()
    )
    pairs = zip(_versions(old[hits["row"]]), _versions(marked[hits["row_right"]]), strict=True)
    hits = hits.filter(~pl.Series([of_different_frames(*pair) for pair in pairs], dtype=pl.Boolean))
    hits = hits.sort(pl.all(), nulls_last=True).unique("row", keep="first")
    gone = absent[hits["row"]].with_columns(
        source=hits["source_right"], updated=hits["updated_right"]
    )
    return gone, old.join(hits, "row", "anti").select(absent.columns)


def _versions(rows: pl.DataFrame) -> list[Version]:
    return list(map(Version._make, rows.select(Version._fields).iter_rows()))


def without_marked(versions: pl.DataFrame, marks: pl.DataFrame) -> pl.DataFrame:
    """`grouped` versions without the posts that a mark applies to.

    A mark lapses where its own source publishes the post again, or another does so later.
    """
    hits = marked_rows(versions, marks)
    if hits.is_empty():
        return versions
    date, updated, seen = pl.col("date_right"), pl.col("updated_right"), pl.col("seen")
    undated = pl.when(date > 0).then(pl.min_horizontal(date + _DAY, seen)).otherwise(seen)
    later = (
        pl.when(updated > 0)
        .then(pl.max_horizontal("date", "updated") > updated)
        .otherwise((pl.col("date") > undated) | (pl.col("updated") > seen))
    )
    hits = hits.filter(~later.fill_null(False) | (pl.col("source_right") == BY_USER))
    hits = hits.join(
        versions.select("post", source_right="source"), ["post", "source_right"], "anti"
    )
    return versions.filter(~pl.col("post").is_in(hits["post"].implode()))


def marked_rows(rows: pl.DataFrame, marks: pl.DataFrame) -> pl.DataFrame:
    """Each row that has a mark's digest, joined to that mark."""
    if marks.is_empty() or rows.is_empty():
        return rows.clear()
    found = post_digests(rows).join(marks, "digest")
    found = rows.with_row_index("place").join(found, "place")
    limit = pl.col("writer_right")
    return found.filter((limit == ANY_WRITER) | (limit == digests_of(found["writer"])))
