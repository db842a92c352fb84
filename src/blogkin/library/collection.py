"""The part of the facade that holds posts: opening, adding, listing, removing."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Self

from blogkin.compute.executor import Executor, no_progress
from blogkin.compute.times import to_datetime
from blogkin.errors import LibraryError, UsageError
from blogkin.library.collection_options import AddOptions, WriterListOptions
from blogkin.library.hints import Source, pl, views
from blogkin.library.keywords import keyword_options
from blogkin.library.names import checked_new_name, find_writer, resolve
from blogkin.library.options import LibraryOptions, RunOptions, TemporaryLibraryOptions
from blogkin.records import AddReport, Post, Writer
from blogkin.records.reports import FeedStatus
from blogkin.sources.options import FetchOptions, ReadOptions
from blogkin.store.cache import Cache, FolderCache, MemoryCache, entry_name
from blogkin.store.database import Database
from blogkin.store.post_store import PostStore
from blogkin.text.settings import TextSettings

if TYPE_CHECKING:
    from blogkin.store.temporary import TemporaryStore


class PostCollection:
    """Holds a library's posts, and the word counts and models of their current revision."""

    @keyword_options(LibraryOptions)
    def __init__(self, options: LibraryOptions) -> None:
        """The same as `blogkin.open`."""
        self.seed = options.seed
        self.path = None if options.path is None else Path(options.path).expanduser()
        self.text_settings = options.only(TextSettings)
        self.report = AddReport()  # of the sources given to `blogkin.read`
        self._notify = options.notify or _log
        self._scratch = Path(options.scratch).expanduser() if options.scratch else None
        self._executor = Executor(options.threads, options.progress or no_progress)
        if address := options.cluster:
            from blogkin.compute.cluster import ClusterExecutor

            self._executor = ClusterExecutor(address, self._executor)
        self._store: PostStore = Database(self.path, self._notify)
        self._cache: Cache = FolderCache(self.path / "cache") if self.path else MemoryCache()
        self._latest: views.View | None = None
        self._pinned = False

    @classmethod
    def _of_sources(cls, sources: Sequence[Source], options: TemporaryLibraryOptions) -> Self:
        """What `blogkin.read` returns."""
        library = cls(**options.only(RunOptions).changed())
        try:
            library._store, library.report = library._read_temporarily(
                sources, options.only(ReadOptions), library._executor
            )
        except BaseException:
            library.close()
            raise
        library._cache = Cache()
        return library

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Release files, temporary ones included, and any cluster. A pinned copy owns none."""
        if self._pinned:
            return
        self._latest = None
        try:
            self._executor.close()  # first, since workers may still be writing temporary files
        finally:
            self._store.close()

    @keyword_options(AddOptions).after_sources
    def add(self, *sources: Source, options: AddOptions) -> AddReport:
        """Store the posts of files, folders, archives, addresses, frames or `Post` records.

        A source that was added before replaces its earlier text, and erases the posts that it now
        marks as not public. If a source named here cannot be read, nothing is stored.
        """
        from blogkin.library.source_parts import parts_of

        database = self._database()
        self._unmap_cache()
        with parts_of(sources, options.only(ReadOptions), self._executor.local) as parts:
            from blogkin.library.adding import add  # Polars loads while the files are read

            report = add(database, self._executor, parts, options, self._scratch)
        self._scrub(database)
        return report

    @keyword_options(FetchOptions)
    def refresh(self, options: FetchOptions) -> AddReport:
        """Fetch the subscribed feeds again. Posts that have merely left a feed stay."""
        from blogkin.library.adding import refresh

        database = self._existing()
        self._unmap_cache()
        report = refresh(database, self._executor, options.only(ReadOptions))
        self._scrub(database)
        return report

    def remove(self, writer: str) -> int:
        """Erase a writer from the library's files for good, and return how many posts went."""
        from blogkin.library.removing import remove_writer

        database, self._latest = self._existing(), None
        return remove_writer(database, self._cache, writer, self._notify)

    def remove_post(self, post: str, writer: str | None = None) -> int:
        """Erase one post for good, by its link, id or title, and return how many copies went.

        `writer` says whose it is, where several posts would fit. Co-authors' copies go too.
        """
        from blogkin.library.removing import remove_post

        database, self._latest = self._existing(), None
        return remove_post(database, self._cache, post, writer)

    def unsubscribe(self, address: str) -> None:
        """Stop fetching a feed. Its posts stay."""
        from blogkin.library.removing import remove_feed

        remove_feed(self._existing(), self._cache, address)

    def merge(self, kept: str, joined: str) -> None:
        """Make `joined` another name of `kept`, for the posts here and those added later."""
        from blogkin.store.editor import editing

        database = self._existing()
        self._unmap_cache()
        with editing(database, self._cache) as editor:
            writers = database.writers()
            keys = [resolve(name, writers, exactly=True)[0] for name in (kept, joined)]
            if keys[0] == keys[1]:
                raise UsageError(f"{kept!r} and {joined!r} are one writer already.")
            editor.merge(*keys)

    def rename(self, writer: str, name: str) -> None:
        """Show a writer by another name from now on, whatever their sources call them."""
        from blogkin.store.editor import editing

        database = self._existing()
        with editing(database, self._cache) as editor:
            writers = database.writers()
            key = resolve(writer, writers)[0]
            editor.rename(key, checked_new_name(name, key, writers))

    def subscriptions(self) -> list[str]:
        """The subscribed feeds' addresses, without any password or token."""
        return [each.feed for each in self.feeds()]

    def feeds(self) -> list[FeedStatus]:
        """Each subscribed feed with its writers, its last result and its last post, by address."""
        from blogkin.library.listing import list_feeds

        return list_feeds(self._existing())

    @keyword_options(WriterListOptions)
    def writers(self, options: WriterListOptions) -> list[Writer]:
        """Everyone in the library, or those who pass the filters."""
        from blogkin.library.listing import list_writers

        return list_writers(self._store_noting_if_empty(), options)

    @keyword_options(WriterListOptions)
    def all_writers(self, options: WriterListOptions) -> pl.DataFrame:
        """`writers` as a frame."""
        from blogkin.compute.frames import frame_of
        from blogkin.library.listing import WRITER_COLUMNS, writer_row

        return frame_of(WRITER_COLUMNS, map(writer_row, self.writers(**options.changed())))

    def writer(self, name: str) -> Writer:
        """One writer, by name or by the address of their site or feed."""
        view = self.view()
        corpus, number = view.corpus, view.number(name)
        dates = corpus.dates[corpus.post_starts[number] : corpus.post_starts[number + 1]]
        stored = next(iter(self._store.writers([corpus.keys[number]])), None)
        return Writer(
            name=corpus.names[number],
            posts=len(dates),
            first=to_datetime(int(dates[0])),
            last=to_datetime(int(dates.max())),
            url=stored.url if stored else None,
            feed=stored.feed if stored else None,
            discoverable=bool(corpus.discoverable[number]),
        )

    def posts(self, writer: str | None = None) -> Iterator[Post]:
        """One writer's posts or everyone's, oldest first, read in batches."""
        from blogkin.library.listing import iterate_posts, posts_of

        store = self._store_noting_if_empty()
        return (
            iterate_posts(store) if writer is None else posts_of(store, *find_writer(store, writer))
        )

    @property
    def revision(self) -> str:
        """A token that changes whenever the posts do."""
        return (
            self._latest.workspace.revision
            if self._pinned and self._latest
            else self._store.revision()
        )

    def pinned(self) -> Self:
        """This library as it is now: the copy keeps answering, without rebuilding, during adds."""
        self.view()
        pinned = copy.copy(self)
        pinned._pinned = True
        return pinned

    def view(self) -> views.View:
        """The current revision's corpus and models, built if need be. For blogkin's own use."""
        revision = self.revision
        if self._latest and self._latest.workspace.revision == revision:
            return self._latest
        from blogkin.text.corpus import Corpus
        from blogkin.text.workspace import Workspace

        self._latest, scope = None, asdict(self.text_settings)
        arrays = self._cache.read(revision, entry_name("corpus", scope))
        if arrays is None:
            if message := self._why_empty():
                raise LibraryError(message)
            from blogkin.text.indexing import index_store

            revision, arrays = index_store(
                self._store, self._cache, self.text_settings, self._executor
            )
        workspace = Workspace(
            Corpus.unpack(arrays),
            self._executor,
            self.seed,
            self._store,
            self._cache,
            revision,
            scope,
            self._notify,
        )
        self._latest = view = views.View(workspace)
        return view

    def _read_temporarily(
        self, sources: Sequence[Source], options: ReadOptions, executor: Executor
    ) -> tuple[TemporaryStore, AddReport]:
        from blogkin.library.source_parts import parquet_files, parts_of

        with parts_of(sources, options, executor) as parts:
            from blogkin.library.adding import fill_temporary
            from blogkin.store.temporary import TemporaryStore

            temporary = TemporaryStore(executor, self._scratch)
            try:
                if executor is not executor.local:
                    executor.require_shared(parquet_files(sources), temporary.staging.folder)
                return temporary, fill_temporary(temporary, executor, parts, options)
            except BaseException:
                temporary.close()
                raise

    def _scrub(self, database: Database) -> None:
        """Erase what edits and withdrawals left behind, and keep the other writers' word counts."""
        from blogkin.store.scrubbing import needs_scrub, scrub

        if needs_scrub(database):
            from blogkin.text.indexing import keeping_counts

            with keeping_counts(database, self._cache, self.text_settings):
                scrub(database, self._cache)

    def _unmap_cache(self) -> None:
        """Let go of the cache's files, since Windows cannot delete a file that is mapped."""
        if self.path and not self._pinned:
            self._latest = None

    def _database(self) -> Database:
        if not isinstance(self._store, Database):
            raise UsageError(
                "This library was read for one run and cannot change. Use blogkin.open."
            )
        return self._store

    def _existing(self) -> Database:
        database = self._database()
        if self.path and not database.connections.exists:
            raise LibraryError(
                f"There is no library in {self.path}. Make one by adding a source (`blogkin add`), "
                "or name another folder."
            )
        return database

    def _store_noting_if_empty(self) -> PostStore:
        if message := self._why_empty():
            self._notify(message)
        return self._store

    def _why_empty(self) -> str | None:
        """What to say of a library without posts."""
        if not isinstance(self._store, Database):
            return None if self.report.writers else "The sources hold no public posts."
        if self._existing().select("SELECT 1 FROM writers LIMIT 1"):
            return None
        unfetched = self._store.subscriptions()
        fix = (
            "Fetch its feeds with `blogkin refresh`."
            if unfetched
            else "Add some with `blogkin add`."
        )
        return f"The library holds no posts. {fix}"


def _log(message: str) -> None:
    import logging

    logging.getLogger("blogkin").warning(message)
