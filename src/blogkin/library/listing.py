"""What a shelf holds, without analysing any text."""

from collections.abc import Collection, Iterator

import polars as pl

from blogkin.compute.frames import UTC_TIME, frame_of
from blogkin.library.view import as_post
from blogkin.records import Post
from blogkin.store.shelf import Shelf, ShelvedWriter, unique_names

_POSTS_AT_ONCE = 100_000


def writers_frame(shelf: Shelf) -> pl.DataFrame:
    with shelf.snapshot():
        writers, index = shelf.writers(), shelf.index()
    date = pl.col("date").cast(UTC_TIME)
    totals = index.group_by(key="writer").agg(
        posts=pl.len().cast(pl.Int64), first=date.min(), last=date.max()
    )
    columns = ("writer", "posts", "first", "last", "url", "feed", "discoverable")
    return _roster(writers).join(totals, "key").select(columns).sort("writer")


def iterate_posts(shelf: Shelf, keys: Collection[str] | None) -> Iterator[Post]:
    """Posts by writer's name, then oldest first."""
    with shelf.snapshot():
        roster, index = _roster(shelf.writers()), shelf.index(keys)
    order = (
        index.join(roster.select(name="writer", writer="key"), "writer")
        .sort("name", "date", "key", nulls_last=True)
        .select("name", "ref")
    )
    for batch in order.iter_slices(_POSTS_AT_ONCE):
        found = shelf.posts(batch["ref"].to_list())
        yield from (as_post(name, found[ref]) for name, ref in batch.iter_rows() if ref in found)


def _roster(writers: list[ShelvedWriter]) -> pl.DataFrame:
    names = unique_names(writers)
    return frame_of(
        {"key": str, "writer": str, "url": str, "feed": str, "discoverable": bool},
        (
            (each.key, names[each.key], each.url, each.feed, bool(each.discoverable))
            for each in writers
        ),
    )
