"""What a shelf holds, without analysing any text."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from blogkin.compute.times import to_datetime
from blogkin.library.view import as_post
from blogkin.records import Post
from blogkin.store.database import Database, Totals
from blogkin.store.post_store import PostStore, unique_names

WRITER_COLUMNS = {
    "writer": str,
    "posts": int,
    "first": datetime,
    "last": datetime,
    "url": str,
    "feed": str,
    "discoverable": bool,
}
_POSTS_AT_ONCE = 100_000


def writer_rows(store: PostStore) -> list[tuple[Any, ...]]:
    """A row of `WRITER_COLUMNS` for each writer, by name."""
    with store.snapshot():
        writers, totals = store.writers(), _totals(store)
    names, rows = unique_names(writers), []
    for each in writers:
        posts, first, last = totals[each.key]
        dates = to_datetime(first), to_datetime(last)
        rows.append((names[each.key], posts, *dates, each.url, each.feed, bool(each.discoverable)))
    return sorted(rows)


def iterate_posts(store: PostStore, keys: Collection[str] | None) -> Iterator[Post]:
    """Posts by writer's name, then oldest first."""
    from blogkin.compute.frames import frame_of

    with store.snapshot():
        names, index = unique_names(store.writers()), store.index(keys)
    order = (
        index.join(frame_of({"writer": str, "name": str}, names.items()), "writer")
        .sort("name", "date", "key", nulls_last=True)
        .select("name", "ref")
    )
    signers = cache(lambda: _signers(store, names))
    for batch in order.iter_slices(_POSTS_AT_ONCE):
        found = store.posts(batch["ref"].to_list())
        for name, ref in batch.iter_rows():
            if post := found.get(ref):
                signed = () if post.byline is None else signers().get(post.byline, ())
                yield as_post(name, post, tuple(each for each in signed if each != name))


def _signers(store: PostStore, names: Mapping[str, str]) -> dict[int, list[str]]:
    """The names under each byline, in order."""
    signers: dict[int, list[str]] = {}
    for name, byline in sorted((names[key], line) for line, key in store.bylines() if key in names):
        signers.setdefault(byline, []).append(name)
    return signers


def _totals(store: PostStore) -> dict[str, Totals]:
    if isinstance(store, Database):
        return store.totals()
    import polars as pl

    date = pl.col("date")
    totals = store.index().group_by("writer").agg(pl.len(), first=date.min(), last=date.max())
    return {row[0]: row[1:] for row in totals.iter_rows()}
