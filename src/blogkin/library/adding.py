"""Reads sources and fetches feeds, into a database or a spool."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.errors import InputError
from blogkin.records import AddReport
from blogkin.sources.batch import Batch, Part
from blogkin.sources.identity import Subscription, WriterInfo
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import Source, parts
from blogkin.store.cache import Cache
from blogkin.store.database import Database
from blogkin.store.editor import Editor, editing
from blogkin.store.rows import fuller_info, post_rows
from blogkin.store.tally import Tally
from blogkin.store.temporary import TemporaryStore
from blogkin.text.function_words import ENGLISH

_GATHERED_ROWS = 2_000  # many small files are stored together, since each store has a fixed cost


class _NothingToKeepError(Exception):
    """Abandons a first transaction, so that an add that fails leaves no empty library."""


def add(
    database: Database,
    cache: Cache,
    executor: Executor,
    sources: Sequence[Source],
    options: ReadOptions,
    *,
    restore: bool,
) -> AddReport:
    """Store all local input in one transaction, then each fetched feed in its own."""
    sources = unlisted(sources)
    _check_paths(sources, options)
    tally, new = Tally(ENGLISH), set()
    with suppress(_NothingToKeepError), editing(database, cache) as editor:
        read = executor.local.map(_read_rows, _all_parts(sources, options), label="Reading")
        listed = _store(read, editor, tally, restore=restore)
        stored = database.subscriptions()
        wanted = _subscriptions(listed, stored, options, restore=restore)
        wanted = editor.admitted(wanted, tally, restore=restore)
        if not options.offline:  # a mistyped address must not fail in every later refresh
            new = {each.url for each in wanted if each.typed} - {each.url for each in stored}
        tally.counts["subscribed"] = editor.subscribe(s for s in wanted if s.url not in new)
        if (new or tally.failed_files) and editor.holds_nothing():
            raise _NothingToKeepError
    if not options.offline:
        _fetch_into(database, cache, executor, wanted, options, tally, new=new, restore=restore)
    return tally.report()


def refresh(
    database: Database, cache: Cache, executor: Executor, options: ReadOptions
) -> AddReport:
    tally, subscriptions = Tally(ENGLISH), database.subscriptions()
    if not subscriptions:
        tally.notes["No feeds are subscribed. `blogkin add` takes addresses and OPML files."] = None
    elif not options.offline:
        _fetch_into(database, cache, executor, subscriptions, options, tally)
    return tally.report()


def fill_temporary(
    temporary: TemporaryStore, executor: Executor, sources: Sequence[Source], options: ReadOptions
) -> AddReport:
    """Read sources for one run. With no second run to catch up in, a bad file is an error."""
    sources = unlisted(sources)
    _check_paths(sources, options)
    if executor is not executor.local:
        executor.require_shared(_parquet_files(sources), temporary.folder)
    lists = temporary.read(_all_parts(sources, options), executor, label="Reading")
    if failures := temporary.tally.failed_files:
        more = f" {len(failures) - 1} more files failed too." if len(failures) > 1 else ""
        raise InputError(failures[0].message + more)
    listed = [subscription for batch in lists for subscription in batch.subscriptions]
    if listed and options.offline:
        temporary.tally.notes[f"Feeds not fetched, because of --offline: {len(listed):,}."] = None
    elif listed:
        fetched = _fetched(_subscriptions(listed, [], options), options, executor)
        temporary.read((partial(_heard, batch, temporary.tally) for batch in fetched), Executor(1))
    return temporary.tally.report()


def unlisted(sources: Iterable[Source]) -> list[Source]:
    """A list of paths is several sources, but a list of posts is one."""
    found: list[Source] = []
    for source in sources:
        if isinstance(source, list | tuple) and all(map(_is_path, source)):
            found += source
        else:
            found.append(source)
    return found


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def _paths(sources: Sequence[Source]) -> Iterator[tuple[Source, str]]:
    return (
        (source, os.path.expanduser(source))  # noqa: PTH111 (Path's own raises on "~nobody")
        for source in sources
        if isinstance(source, str | os.PathLike)
    )


def _check_paths(sources: Sequence[Source], options: ReadOptions) -> None:
    """Refuse a mistyped path or address before the sources ahead of it are read."""
    for source, path in _paths(sources):
        if not os.path.exists(path):  # noqa: PTH110 (Path's own raises on a long address)
            next(parts(source, options))()


def _parquet_files(sources: Sequence[Source]) -> list[Path]:
    """The files that workers open for themselves."""
    places = [Path(path).resolve() for _, path in _paths(sources) if os.path.lexists(path)]
    found = (file for place in places for file in (place, *place.glob("**/*.parquet")))
    return [file for file in found if file.suffix == ".parquet"]


def _store(
    read: Iterable[tuple[Batch, pl.DataFrame]], editor: Editor, tally: Tally, *, restore: bool
) -> list[Subscription]:
    """Store what is read, and return the feeds that it lists."""
    listed = []
    for batches, rows in _gathered(read):
        infos: dict[str, WriterInfo] = {}
        for batch in batches:
            tally.hear(batch)
            listed += batch.subscriptions
            for key, info in batch.writers.items():
                infos[key] = fuller_info([info, infos.get(key, info)])
        editor.put(rows, infos, tally, restore=restore)
    return listed


def _all_parts(sources: Sequence[Source], options: ReadOptions) -> Iterator[Part]:
    for source in sources:
        yield from parts(source, options)


def _read_rows(part: Part) -> tuple[Batch, pl.DataFrame]:
    batch = part()
    return replace(batch, posts=batch.posts.clear()), post_rows(batch.posts)


def _gathered(
    read: Iterable[tuple[Batch, pl.DataFrame]],
) -> Iterator[tuple[list[Batch], pl.DataFrame]]:
    batches, frames, size = [], [], 0
    for batch, rows in read:
        batches.append(batch)
        frames.append(rows)
        if (size := size + len(rows)) >= _GATHERED_ROWS:
            yield batches, pl.concat(frames)
            batches, frames, size = [], [], 0
    if batches:
        yield batches, pl.concat(frames)


def _subscriptions(
    listed: Iterable[Subscription],
    stored: Iterable[Subscription],
    options: ReadOptions,
    *,
    restore: bool = False,
) -> list[Subscription]:
    """Each listed feed once, with what is known of it and the options given now."""
    known = {subscription.url: subscription for subscription in stored}
    wanted = {}
    for new in listed:
        old = known.get(new.url, new)
        merged = replace(
            old,
            typed=old.typed or new.typed,
            writer=options.writer or old.writer,
            by=options.by or old.by,
            full_text=options.full_text or old.full_text,
        )
        if merged != old or restore:  # "not modified" would hide the change
            merged = replace(merged, etag=None, last_modified=None)
        known[new.url] = wanted[new.url] = merged
    return list(wanted.values())


def _fetched(
    subscriptions: Sequence[Subscription], options: ReadOptions, executor: Executor
) -> Iterator[Batch]:
    if not subscriptions:
        return
    from blogkin.sources.live.fetch import fetch_feeds

    with executor.progress("Fetching feeds", len(subscriptions)) as advance:
        for batch in fetch_feeds(subscriptions, options):
            advance()
            yield batch


def _fetch_into(
    database: Database,
    cache: Cache,
    executor: Executor,
    subscriptions: Sequence[Subscription],
    options: ReadOptions,
    tally: Tally,
    *,
    new: Collection[str] = (),
    restore: bool = False,
) -> None:
    """The `new` addresses are subscribed once they answer."""
    for batch in _fetched(subscriptions, options, executor):
        tally.hear(batch, fetched=True)
        (subscription,) = batch.subscriptions
        url = subscription.url
        if url in new and batch.failures and subscription.retry_at is None:
            continue
        with editing(database, cache) as editor:
            if url in new or editor.is_subscribed(url):  # else it was removed meanwhile
                rows = post_rows(batch.posts)
                editor.put(rows, batch.writers, tally, subscription=url, restore=restore)
                tally.counts["subscribed"] += editor.subscribe([subscription])


def _heard(batch: Batch, tally: Tally) -> Batch:
    tally.hear(batch, fetched=True)
    return Batch(posts=batch.posts, writers=batch.writers)
