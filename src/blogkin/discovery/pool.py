"""The writers of one search, held in memory and scored together by the `kin` method."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.sparse import Array
from blogkin.discovery.visit import Blog
from blogkin.friends.ranking import ResolvedFilters, rank
from blogkin.friends.scoring import Scorer
from blogkin.friends.settings import ListSettings, MethodSettings
from blogkin.friends.signatures import Signatures
from blogkin.store.cache import MemoryCache
from blogkin.store.post_store import Block, StoredPost, StoredWriter
from blogkin.store.rows import ROW_SCHEMA, post_rows
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace

_LONGEST_TEXT = 50_000  # characters of one post
_BEST_FINDS = 5


class Pool:
    """A growing set of writers. Each one's words are counted once; the model is fitted anew."""

    def __init__(self, settings: TextSettings, executor: Executor, seed: int) -> None:
        self._settings, self._seed = settings, seed
        self._executor = Executor(executor.local.workers)  # without its progress bars
        self._cache = MemoryCache()
        self._workspace: Workspace | None = None
        self.store = _MemoryStore()

    def add(self, writer: StoredWriter, posts: Iterable[StoredPost]) -> None:
        """Add a writer, unless they are here already."""
        cut = [post._replace(text=post.text[:_LONGEST_TEXT]) for post in posts]
        if cut and writer.key not in self.store:
            self.store.add(writer._replace(discoverable=True), cut)

    def add_blog(self, blog: Blog) -> None:
        info, rows = blog.info, post_rows(blog.batch.posts).unique("key", maintain_order=True)
        writer = StoredWriter(blog.key, info.name, info.site, info.url, info.feed, True, 0)
        self.add(writer, map(StoredPost._make, rows.select(StoredPost._fields).iter_rows()))

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None or self._workspace.revision != self.store.revision():
            revision, arrays = index_store(self.store, self._cache, self._settings, self._executor)
            self._workspace = Workspace(
                Corpus.unpack(arrays), self._executor, self._seed, self.store, revision=revision
            )
        return self._workspace

    def numbers(self, keys: Collection[str]) -> Array:
        """These writers' numbers in the corpus of `workspace`, in order."""
        wanted = set(keys)
        return np.flatnonzero([key in wanted for key in self.workspace.corpus.keys.to_list()])

    def closeness(self, starts: Collection[str]) -> dict[str, float]:
        """By key, from 0 to 1, how good a guide each writer is to the blogs like the `starts`.

        One score in a small pool is noisy, so the scores with the best finds count too. A way
        through such a find is worth its weaker step, or the search would drift off the subject.
        """
        corpus, numbers = self.workspace.corpus, self.numbers(starts)
        scorer = Scorer.of(self.workspace, MethodSettings())
        everyone = ListSettings(top=corpus.writer_count)

        def scores_with(queries: Array) -> Array:
            """Each writer's score with the closest of the queries."""
            friends = rank(scorer, scorer.members, queries, everyone, ResolvedFilters()).friends
            scores = np.zeros(corpus.writer_count)
            np.maximum.at(scores, friends.columns, friends.values)
            scores[queries] = 1
            return scores

        direct = scores_with(numbers)
        direct[numbers] = 0
        best = np.argsort(-direct, kind="stable")[:_BEST_FINDS]
        through = [np.minimum(scores_with(np.array([each])), direct[each]) for each in best]
        total = direct + np.mean(through, axis=0)
        # One who scores like the best finds is as good a guide as a start.
        closeness = np.minimum(total / (total[best].mean() or 1.0), 1.0)
        closeness[numbers] = 1
        return dict(zip(corpus.keys.to_list(), closeness.tolist(), strict=True))

    def telling_words(self, starts: Collection[str]) -> dict[str, float]:
        """Each written form of the terms in these writers' signatures, with its largest weight."""
        rows = Signatures.of(self.workspace).vectors[self.numbers(starts)]
        order, forms = np.argsort(rows.values), self.workspace.corpus.forms
        cells = zip(rows.columns[order].tolist(), rows.values[order].tolist(), strict=True)
        return {form: weight for term, weight in cells for form in forms[term].split()}


class _MemoryStore:
    """A `PostStore` to which whole writers are added. A post's ref is its place in a list."""

    def __init__(self) -> None:
        self._posts: list[StoredPost] = []
        self._writers: dict[str, tuple[StoredWriter, range]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._writers

    def add(self, writer: StoredWriter, posts: Sequence[StoredPost]) -> None:
        first = len(self._posts)
        self._posts += posts
        self._writers[writer.key] = writer, range(first, len(self._posts))

    def revision(self) -> str:
        return str(len(self._writers))

    def snapshot(self) -> AbstractContextManager[object]:
        return nullcontext()

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]:
        return [self._writers[key][0] for key in (self._writers if keys is None else keys)]

    def blocks(self, keys: Collection[str]) -> list[Block]:
        return [partial(self.index, sorted(keys))]

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        rows = [
            {"ref": ref, "writer": key, "key": f"{ref:09}", **self._posts[ref]._asdict()}
            for key in (self._writers if keys is None else keys)
            for ref in self._writers[key][1]
        ]
        return pl.DataFrame(rows, schema=ROW_SCHEMA)

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        return {ref: self._posts[ref] for ref in refs}

    def bylines(self) -> list[tuple[int, str]]:
        return self.index().select("byline", "writer").drop_nulls().unique().rows()

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        return self.index().filter(pl.col("ref").is_in(list(refs)))

    def links(self, keys: Collection[str] | None = None) -> list[tuple[str, int, str]]:
        """None, since a search does not list who links to whom. The frontier has the links."""
        return []

    def private_refs(self) -> set[int]:
        return set()

    def close(self) -> None:
        """There is nothing to release."""
