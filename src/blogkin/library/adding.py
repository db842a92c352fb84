"""Reads sources and fetches feeds, into a stored or a temporary library."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from blogkin.compute.executor import Executor
from blogkin.errors import InputError
from blogkin.library.collection_options import AddOptions
from blogkin.records import AddReport
from blogkin.sources.batch import Batch, Part
from blogkin.sources.identity import Subscription
from blogkin.sources.options import ReadOptions
from blogkin.store.database import Database
from blogkin.store.editor import Editor, editing
from blogkin.store.importing import Importer
from blogkin.store.moves import follow_feed, follow_files, replaced_exports
from blogkin.store.removal import forget_removals, removed_among
from blogkin.store.rows import digest
from blogkin.store.staging import Staging
from blogkin.store.subscriptions import feed_source, subscribe
from blogkin.store.tally import Tally
from blogkin.store.temporary import TemporaryStore
from blogkin.text.function_words import ENGLISH

_STAGED_BYTES = 400_000_000  # more than this waits in temporary files until all is read
_GROUP_POSTS, _GROUP_SECONDS = 5_000, 2.0


class _NothingToKeepError(Exception):
    """Abandons a first transaction, so that an add that fails leaves no empty library."""


def add(
    database: Database,
    executor: Executor,
    parts: Iterable[Part],
    options: AddOptions,
    scratch: Path | None = None,
) -> AddReport:
    """Store all local input in one transaction, then the fetched feeds, a few to each."""
    reading, tally, new = options.only(ReadOptions), Tally(ENGLISH), set()
    with suppress(_NothingToKeepError), editing(database, None) as editor:
        with closing(Staging(tally, scratch, editor.aliases(), _STAGED_BYTES)) as staging:
            staging.read(parts, executor.local, label="Reading")
            moved = follow_files(editor, staging)
            moved |= replaced_exports(editor, staging, moved, prune=options.prune)
            importer = Importer(
                editor, staging, moved, restore=options.restore, prune=options.prune
            )
            importer.run(executor.local)
        stored = database.subscriptions()
        wanted = _subscriptions(staging.subscriptions, stored, reading, restore=options.restore)
        wanted = _admitted(editor, wanted, tally, restore=options.restore)
        if not options.offline:  # a mistyped address must not fail in every later refresh
            new = {each.url for each in wanted if each.typed} - {each.url for each in stored}
        listed = (each for each in wanted if each.url not in new)
        tally.counts["subscribed"] = subscribe(editor.connection, listed)
        is_empty = database.revision() == "empty" and not (stored or tally.counts["subscribed"])
        if (new or tally.failed_files) and is_empty:
            raise _NothingToKeepError
    if not options.offline:
        _fetch_into(database, executor, wanted, reading, tally, new=new, restore=options.restore)
    return tally.report()


def refresh(database: Database, executor: Executor, options: ReadOptions) -> AddReport:
    tally, subscriptions = Tally(ENGLISH), database.subscriptions()
    if not subscriptions:
        tally.notes["No feeds are subscribed. `blogkin add` takes addresses and OPML files."] = None
    elif not options.offline:
        _fetch_into(database, executor, subscriptions, options, tally)
    return tally.report()


def fill_temporary(
    temporary: TemporaryStore, executor: Executor, parts: Iterable[Part], options: ReadOptions
) -> AddReport:
    """Read sources for one run. With no second run to catch up in, a bad file is an error."""
    tally = temporary.tally
    temporary.read(parts, executor, label="Reading")
    if failures := tally.failed_files:
        more = f" {len(failures) - 1} more files failed too." if len(failures) > 1 else ""
        raise InputError(failures[0].message + more)
    listed = temporary.staging.subscriptions
    if listed and options.offline:
        tally.notes[f"Feeds not fetched, because of `offline=True`: {len(listed):,}."] = None
    elif listed:
        for batch in _fetched(_subscriptions(listed, [], options), options, executor, tally):
            temporary.read_fetched(batch, feed_source(batch.subscriptions[0]))
    tally.writers.update(temporary.writer_keys())
    return tally.report()


def _admitted(
    editor: Editor, subscriptions: Sequence[Subscription], tally: Tally, *, restore: bool
) -> list[Subscription]:
    """The subscriptions that were not a removed writer's own."""
    removed = removed_among(editor.database, "feed", [each.url for each in subscriptions])
    if restore:
        forget_removals(editor.connection, removed.values())
        return list(subscriptions)
    tally.skipped["feed of a removed writer (`restore=True` adds it)"] += len(removed)
    return [each for each in subscriptions if each.url not in removed]


def _subscriptions(
    listed: Iterable[Subscription],
    stored: Iterable[Subscription],
    options: ReadOptions,
    *,
    restore: bool = False,
) -> list[Subscription]:
    """Each listed feed once, with what is known of it and the options given now."""
    known = {subscription.url: subscription for subscription in stored}
    moved_to = {each.location: each.url for each in known.values()}
    wanted = {}
    for new in listed:
        old = known.get(new.url) or known.get(moved_to.get(new.url, ""), new)
        merged = replace(
            old,
            typed=old.typed or new.typed,
            writer=options.writer or old.writer,
            by=options.by or old.by,
            full_text=options.full_text or old.full_text,
        )
        if merged != old or restore:  # "not modified" would hide the change
            merged = replace(merged, etag=None, last_modified=None)
        known[old.url] = wanted[old.url] = merged
    return list(wanted.values())


def _fetched(
    subscriptions: Sequence[Subscription], options: ReadOptions, executor: Executor, tally: Tally
) -> Iterator[Batch]:
    if not subscriptions:
        return
    from blogkin.sources.live.fetch import fetch_feeds

    with executor.progress("Fetching feeds", len(subscriptions)) as advance:
        for batch in fetch_feeds(subscriptions, options):
            advance()
            tally.record(batch, fetched=True)
            yield batch


def _fetch_into(
    database: Database,
    executor: Executor,
    subscriptions: Sequence[Subscription],
    options: ReadOptions,
    tally: Tally,
    *,
    new: Collection[str] = (),
    restore: bool = False,
) -> None:
    """The `new` addresses are subscribed once they answer."""
    sources = {each.url: feed_source(each) for each in subscriptions}
    fetched = _fetched(subscriptions, options, executor, tally)
    for group in _groups(batch for batch in fetched if _is_wanted(database, batch, new)):
        with editing(database, None) as editor:
            wanted = [batch for batch in group if _is_wanted(database, batch, new)]
            _store_feeds(editor, wanted, sources, tally, restore=restore)


def _groups(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    """Fetched feeds, stamped with their results, in groups that share the fixed cost of storing."""
    group: list[Batch] = []
    posts, deadline = 0, time.monotonic() + _GROUP_SECONDS
    for batch in batches:
        status = batch.failures[0].reason if batch.failures else "ok"
        batch.subscriptions = [
            replace(batch.subscriptions[0], fetched_at=time.time(), status=status)
        ]
        if batch.count("withdrawn"):  # alone, since it speaks only for its own writers
            yield [batch]
            continue
        group.append(batch)
        posts += batch.count("posts")
        if posts > _GROUP_POSTS or time.monotonic() > deadline:
            yield group
            group, posts, deadline = [], 0, time.monotonic() + _GROUP_SECONDS
    if group:
        yield group


def _is_wanted(database: Database, batch: Batch, new: Collection[str]) -> bool:
    """A new address must have answered, and an old one not have been removed meanwhile."""
    (feed,) = batch.subscriptions
    if feed.url in new:
        return not batch.failures or feed.retry_at is not None
    return bool(database.select("SELECT 1 FROM subscriptions WHERE url = ?", feed.url))


def _store_feeds(
    editor: Editor, batches: list[Batch], former: Mapping[str, str], tally: Tally, *, restore: bool
) -> None:
    """`former` has each subscription's source before this fetch, which may have found it moved."""
    changed, feeds, moved = [], [], {}
    for batch in batches:
        (feed,) = batch.subscriptions
        old, source = digest(former[feed.url]), digest(feed_source(feed))
        if old != source:
            moved[old] = source
        if old != source or batch.count("posts") or batch.count("withdrawn"):
            follow_feed(editor, feed.url, batch.writers, {old, source})
            changed.append((batch, feed_source(feed)))
            feeds.append((source, feed.url))
    if changed:
        with closing(Staging(tally, None, editor.aliases(), _STAGED_BYTES)) as staging:
            staging.read_fetched(changed)
            Importer(editor, staging, moved, feeds, restore=restore).run(Executor(1))
    subscriptions = (batch.subscriptions[0] for batch in batches)
    tally.counts["subscribed"] += subscribe(editor.connection, subscriptions)
