"""The part of a library that pages may show.

Private posts, and those that the keeper hides, are left out before words are counted. So the pages
are those of a library that never held them: no excerpt, word, topic, date or count comes from one.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from blogkin.compute.sparse import Array, Arrays
from blogkin.errors import LibraryError
from blogkin.friends.ranking import ResolvedFilters
from blogkin.friends.settings import ListSettings
from blogkin.library.exploring.curation import Curation, Edits, hidden_refs
from blogkin.library.facade import Library
from blogkin.library.filters import resolve_filters
from blogkin.library.view import View
from blogkin.records import Post
from blogkin.store.cache import Cache, content_key
from blogkin.store.post_store import Block, PostStore, StoredPost, StoredWriter
from blogkin.text.corpus import Corpus
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace
from blogkin.wording import counted

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Publication:
    """`whole` is the library at `revision`, and `shown` its public part; None means no posts.

    The keeper may name what is hidden, so names are looked up in `whole` and then renumbered.
    """

    revision: str
    whole: View | None
    shown: View | None
    _edits: Mapping[int, Edits]

    @staticmethod
    def of(library: Library, curation: Curation, *, include_private: bool) -> Publication:
        revision = library.revision
        try:
            whole = library.view()
        except LibraryError:
            if library.writers():  # which raises too if the library is missing or damaged
                raise
            return Publication(revision, None, None, {})
        edits = curation.edits(whole)
        store = _PublicStore(whole.store, hidden_refs(whole, edits), include_private)
        shown = _public_view(whole, store, library.text_settings)
        return Publication(whole.workspace.revision, whole, shown, edits)

    @cached_property
    def view(self) -> View:
        """`shown`, or for an empty site a stand-in whose one writer `filters` leaves out."""
        if self.shown:
            return self.shown
        stand_in = Library()  # since a corpus cannot be empty
        stand_in.add([Post(writer="-", text="-")])
        return stand_in.view()

    def filters(self, options: ListSettings) -> ResolvedFilters:
        """`among` and `exclude`, in the numbers of `view`."""
        if not (self.whole and self.shown):
            return ResolvedFilters(np.zeros(self.view.corpus.writer_count, np.bool_))
        whole = resolve_filters(self.whole, self.whole.corpus, options.among, options.exclude)
        origins = _positions(self.shown.corpus.keys.to_list(), self.whole.corpus.keys.to_list())
        allowed = (origins >= 0) & (True if whole.allowed is None else whole.allowed[origins])
        if whole.known is None:
            return ResolvedFilters(allowed)
        known = whole.known[origins.clip(0)]
        known = replace(known, columns=self._writer_numbers[known.columns], width=len(origins))
        return ResolvedFilters(allowed, known.where(known.columns >= 0))

    def edits(self) -> dict[int, Edits]:
        """The curation, in the numbers of `view`, which holds no hidden post."""
        return {
            number: Edits(
                pin_friends=self._writers(own.pin_friends),
                hide_friends=self._writers(own.hide_friends),
                pin_posts=self._posts(own.pin_posts),
            )
            for writer, own in self._edits.items()
            if self.shown
            for number in self._writers([writer])
        }

    def _writers(self, numbers: Sequence[int]) -> tuple[int, ...]:
        """Writers of `whole` as writers of `view`, less the hidden."""
        return tuple(each for each in self._writer_numbers[list(numbers)].tolist() if each >= 0)

    def _posts(self, numbers: Sequence[int]) -> tuple[int, ...]:
        """Posts of `whole` as posts of `view`, less the hidden."""
        assert self.whole
        refs, shown = self.whole.corpus.refs[list(numbers)], self.view.corpus.refs
        return tuple(number for ref in refs for number in np.flatnonzero(shown == ref).tolist())

    @cached_property
    def _writer_numbers(self) -> Array:
        assert self.whole
        return _positions(self.whole.corpus.keys.to_list(), self.view.corpus.keys.to_list())


def _positions(keys: list[str], among: list[str]) -> Array:
    """Each key's position in `among`, or -1."""
    numbers = {key: number for number, key in enumerate(among)}
    return np.array([numbers.get(key, -1) for key in keys], np.int32)


def _public_view(whole: View, store: _PublicStore, settings: TextSettings) -> View | None:
    """The library without its hidden posts, or None if it has no others."""
    public_store, workspace = cast(PostStore, store), whole.workspace
    with whole.store.snapshot():  # the posts and their privacy are of one revision
        revision, hidden = whole.store.revision(), store.hidden_refs()
        if not hidden and revision == workspace.revision:
            return View(_with_store(workspace, public_store))
        if private := hidden - store.curated:
            workspace.notify(
                f"Left out: {counted(len(private), 'post')} from feeds that need a login or a "
                "token. `include_private=True` publishes them."
            )
        scope = {**workspace.scope, "hidden": content_key(np.array(sorted(hidden), np.int64))}
        workspace = replace(_with_store(workspace, public_store), revision=revision, scope=scope)
        if not store.writers():
            return None
        from blogkin.text.indexing import index_store  # on use, since it loads Polars

        counts = _WordCountsOf(workspace.cache)
        arrays = workspace.built(
            "corpus", {}, lambda: index_store(public_store, counts, settings, workspace.executor)[1]
        )
    return View(replace(workspace, corpus=Corpus.unpack(arrays)))


def _with_store(workspace: Workspace, store: PostStore) -> Workspace:
    """What a workspace holds in memory refers to its store, so the copy starts with nothing."""
    return replace(workspace, store=store, _memory=OrderedDict())


class _PublicStore:
    """A `PostStore` without its hidden posts. What is not defined here is the store's own."""

    def __init__(self, store: PostStore, curated: frozenset[int], include_private: bool) -> None:
        self._store, self.curated, self._include_private = store, curated, include_private
        self._latest: tuple[str, frozenset[int]] = ("", frozenset())

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # or unpickling would recurse
            raise AttributeError(name)
        return getattr(self._store, name)

    def hidden_refs(self) -> frozenset[int]:
        """As of now: a post that was public when a page's model was built may be so no longer."""
        with self._store.snapshot():
            latest, revision = self._latest, self._store.revision()
            if latest[0] != revision:
                private = () if self._include_private else self._store.private_refs()
                self._latest = latest = revision, self.curated.union(private)
        return latest[1]

    def private_refs(self) -> set[int]:
        """So that whatever passes over private posts passes over the keeper's hidden ones too."""
        return self._store.private_refs() | self.curated

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        with self._store.snapshot():
            hidden = self.hidden_refs()
            return self._store.posts([ref for ref in refs if ref not in hidden])

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]:
        """Those with a public post. One with a hidden post has a new stamp, to be recounted."""
        with self._store.snapshot():
            writers, hidden = self._store.writers(keys), self.hidden_refs()
            if not hidden:
                return writers
            owners = self._store.index(keys)
            owners = owners.select("writer", hidden=owners["ref"].is_in(list(hidden)))
        with_hidden, with_public = (set(owners.filter(hidden=on)["writer"]) for on in (True, False))
        return [
            writer._replace(stamp=~writer.stamp) if writer.key in with_hidden else writer
            for writer in writers
            if writer.key in with_public
        ]

    def blocks(self, keys: Collection[str]) -> Iterator[Block]:
        hidden = list(self.hidden_refs())
        return (partial(_without, block, hidden) for block in self._store.blocks(keys))


def _without(block: Block, refs: list[int]) -> pl.DataFrame:
    rows = block()
    return rows.filter(~rows["ref"].is_in(refs))


class _WordCountsOf(Cache):
    """Lends a cache's word counts, so that only changed writers are read. It keeps nothing."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def read_any(self, name: str) -> Arrays | None:
        return self._cache.read_any(name)
