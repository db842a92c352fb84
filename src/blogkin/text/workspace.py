"""A corpus, with the executor and the caches for whatever is derived from it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from blogkin.compute.executor import Executor, single_threaded_blas
from blogkin.compute.sparse import Array, Arrays
from blogkin.store.cache import Cache, entry_name
from blogkin.store.post_store import PostStore
from blogkin.text.corpus import Corpus

T = TypeVar("T")
_MOST_REMEMBERED = 32


@dataclass(frozen=True)
class Workspace:
    """`scope` holds the settings that made this corpus, and is part of every cache key."""

    corpus: Corpus
    executor: Executor = field(default_factory=Executor)
    seed: int = 0
    store: PostStore | None = None  # the posts behind `corpus.refs`
    cache: Cache = field(default_factory=Cache)
    revision: str = ""
    scope: Mapping[str, object] = field(default_factory=dict)
    notify: Callable[[str], None] = lambda message: None
    _memory: OrderedDict[str, Any] = field(default_factory=OrderedDict)
    _building: threading.RLock = field(default_factory=threading.RLock)

    def remembered(self, kind: str, settings: Mapping[str, object], make: Callable[[], T]) -> T:
        """`make()`, memoised in this process by `kind` and `settings` (least recently used go)."""
        key = repr((kind, settings, self.scope))
        with suppress(KeyError):
            self._memory.move_to_end(key)
            return cast(T, self._memory[key])
        with self._building:
            made = self._memory[key] if key in self._memory else make()
            self._memory[key] = made
            if len(self._memory) > _MOST_REMEMBERED:
                self._memory.popitem(last=False)
            return cast(T, made)

    def built(
        self, kind: str, settings: Mapping[str, object], build: Callable[[], Arrays]
    ) -> Arrays:
        """`build()`, cached on disk by `kind` and `settings`, which must hold any seed it uses."""

        def read_or_build() -> Arrays:
            name = entry_name(kind, {**self.scope, "settings": settings})
            if (arrays := self.cache.read(self.revision, name)) is None:
                with single_threaded_blas():
                    arrays = build()
                self.cache.write(self.revision, name, arrays)
            return arrays

        return self.remembered(f"{kind} arrays", settings, read_or_build)

    def narrowed(self, reason: Mapping[str, object], posts: Callable[[], Array]) -> "Workspace":
        """A workspace in which only the posts marked by `posts()` have words.

        `reason` must determine that mask, since it becomes part of every cache key.
        """

        def narrow() -> Workspace:
            return replace(self, corpus=self.corpus.only(posts()), scope={**self.scope, **reason})

        return self.remembered("narrowed", reason, narrow)
