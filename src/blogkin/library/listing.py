"""What a library holds, without analysing any text."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, cast

from blogkin.compute.times import to_datetime
from blogkin.library.collection_options import WriterListOptions
from blogkin.library.view import as_post
from blogkin.records import Post, Writer
from blogkin.records.reports import FeedStatus
from blogkin.store.database import Database, Totals
from blogkin.store.post_store import PostStore, StoredPost, unique_names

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
_SORT_KEYS: dict[str, Callable[[Writer], Any]] = {
    "name": lambda writer: 0,
    "posts": lambda writer: -writer.posts,
    "first": lambda writer: (writer.first is None, writer.first),
    "last": lambda writer: (writer.last is None, writer.last and -writer.last.timestamp()),
}


def list_writers(store: PostStore, options: WriterListOptions) -> list[Writer]:
    """The writers who pass the filters, in the order asked for and then by name."""
    with store.snapshot():
        stored, totals = store.writers(), _totals(store)
    names, writers = unique_names(stored), []
    since, before = (
        cast(datetime | None, each) for each in (options.active_since, options.inactive_since)
    )
    for each in stored:
        posts, first, last = totals[each.key]
        latest = to_datetime(last)
        if posts < options.min_posts or (since and not (latest and latest >= since)):
            continue
        if before and not (latest and latest < before):
            continue
        writers.append(
            Writer(
                name=names[each.key],
                posts=posts,
                first=to_datetime(first),
                last=latest,
                url=each.url,
                feed=each.feed,
                discoverable=bool(each.discoverable),
            )
        )
    sort_key = _SORT_KEYS[options.sort]
    return sorted(writers, key=lambda writer: (sort_key(writer), writer.name))


def writer_row(each: Writer) -> tuple[Any, ...]:
    """A row of `WRITER_COLUMNS`."""
    return each.name, each.posts, each.first, each.last, each.url, each.feed, each.discoverable


def list_feeds(database: Database) -> list[FeedStatus]:
    """The state of each subscription, by address."""
    from blogkin.sources.feeds.tokens import shown

    brought: dict[str, dict[str, int | None]] = defaultdict(dict)
    with database.snapshot():
        query = "SELECT fetched.url, key, last FROM fetched JOIN writers ON writer = key"
        for url, key, last in database.select(query):
            brought[url][key] = last
        names = _names(database, {key for writers in brought.values() for key in writers})
        subscriptions = database.subscriptions()
    return [
        FeedStatus(
            feed=shown(each.url),
            writers=tuple(sorted(names[key] for key in brought[each.url])),
            fetched=datetime.fromtimestamp(int(each.fetched_at), UTC) if each.fetched_at else None,
            last=to_datetime(max(filter(None, brought[each.url].values()), default=None)),
            status=each.status or ("ok" if each.location else "not fetched yet"),
            private=each.private,
        )
        for each in subscriptions
    ]


def posts_of(store: PostStore, key: str, name: str) -> Iterator[Post]:
    """One writer's posts, oldest first. In a stored library, its size does not matter."""
    if not isinstance(store, Database):
        return iterate_posts(store, [key])
    with store.snapshot():
        posts = store.posts_of(key)
        bylines = store.signers({post.byline for post in posts if post.byline is not None})
        signers = _signers(bylines, _names(store, {signer for _, signer in bylines}))
    return (_with_coauthors(name, post, lambda: signers) for post in posts)


def iterate_posts(store: PostStore, keys: Collection[str] | None = None) -> Iterator[Post]:
    """Posts by writer's name, then oldest first."""
    from blogkin.compute.frames import frame_of

    with store.snapshot():
        names, index = unique_names(store.writers()), store.index(keys)
    order = (
        index.join(frame_of({"writer": str, "name": str}, names.items()), "writer")
        .sort("name", "date", "key", nulls_last=True)
        .select("name", "ref")
    )
    signers = cache(lambda: _signers(store.bylines(), names))
    for batch in order.iter_slices(_POSTS_AT_ONCE):
        found = store.posts(batch["ref"].to_list())
        for name, ref in batch.iter_rows():
            if post := found.get(ref):
                yield _with_coauthors(name, post, signers)


def _with_coauthors(
    name: str, post: StoredPost, signers: Callable[[], Mapping[int, list[str]]]
) -> Post:
    signed = () if post.byline is None else signers().get(post.byline, ())
    return as_post(name, post, tuple(each for each in signed if each != name))


def _signers(bylines: Iterable[tuple[int, str]], names: Mapping[str, str]) -> dict[int, list[str]]:
    """The names under each byline, in order."""
    signers: dict[int, list[str]] = {}
    for name, byline in sorted((names[key], line) for line, key in bylines if key in names):
        signers.setdefault(byline, []).append(name)
    return signers


def _names(database: Database, keys: Collection[str]) -> Mapping[str, str]:
    """The names shown for these writers and their namesakes."""
    return unique_names(database.writers_named({each.name for each in database.writers(keys)}))


def _totals(store: PostStore) -> dict[str, Totals]:
    if isinstance(store, Database):
        return store.totals()
    import polars as pl

    date = pl.col("date")
    totals = store.index().group_by("writer").agg(pl.len(), first=date.min(), last=date.max())
    return {row[0]: row[1:] for row in totals.iter_rows()}
