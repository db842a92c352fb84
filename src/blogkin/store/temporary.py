"""A store without SQLite, for sources that are read once and not kept."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.sources.batch import Batch, Part
from blogkin.store.post_store import Block, StoredPost, StoredWriter
from blogkin.store.rows import NO_ROWS
from blogkin.store.staging import BUCKET_SHIFT, BUCKETS, Staging
from blogkin.store.tally import Tally
from blogkin.store.versions import choose, grouped
from blogkin.store.withdrawal import NO_MARKS, marks_of, without_marked


class TemporaryStore:
    """A read-only `PostStore`, filled by `read`."""

    def __init__(self, executor: Executor, scratch: Path | None = None) -> None:
        self._executor = executor
        self.tally = Tally()
        self.staging = Staging(self.tally, scratch)
        self._marks = NO_MARKS
        self._keys: list[str] | None = None

    def read(self, parts: Iterable[Part], executor: Executor, label: str = "") -> None:
        self.staging.read(parts, executor, label)
        self._take_marks(trusted=True)

    def read_fetched(self, batch: Batch, source: str) -> None:
        self.staging.read_fetched([(batch, source)])
        self._take_marks(trusted=False)

    def writer_keys(self) -> list[str]:
        if self._keys is None:
            # Only a withdrawal can leave a writer who was read without any post.
            withdrawals = len(self._marks)
            self._keys = (
                self.index()["writer"].unique().to_list()
                if withdrawals
                else self.staging.writer_keys()
            )
        return self._keys

    def revision(self) -> str:
        return str(self.staging.parts)

    def snapshot(self) -> AbstractContextManager[object]:
        return nullcontext()

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]:
        return [
            StoredWriter._make((key, *astuple(info), 0))
            if (info := self.staging.infos.get(key))
            else StoredWriter(key, key, None, None, None, True, 0)
            for key in (self.writer_keys() if keys is None else keys)
        ]

    def blocks(self, keys: Collection[str]) -> list[Block]:
        return self._blocks(range(BUCKETS))

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        return self._select(_by(keys), ["writer", "ref", "date", "key"])

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        return {row[0]: StoredPost._make(row[1:]) for row in self.rows_at(refs).iter_rows()}

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        buckets = sorted({ref >> BUCKET_SHIFT for ref in refs})
        wanted = pl.col("ref").is_in(pl.Series(refs, dtype=pl.Int64).implode())
        return self._select(wanted, ["ref", *StoredPost._fields], buckets)

    def bylines(self) -> list[tuple[int, str]]:
        return self._select(pl.col("byline").is_not_null(), ["byline", "writer"]).unique().rows()

    def links(self, keys: Collection[str] | None = None) -> list[tuple[str, int, str]]:
        if not self.staging.has_links:
            return []
        linking = _by(keys) & pl.col("links").is_not_null()
        return self._select(linking, ["writer", "ref", "links"]).rows()

    def private_refs(self) -> set[int]:
        if not (private := list(self.staging.private)):
            return set()
        return set(self._select(pl.col("source").is_in(private), ["ref"])["ref"].to_list())

    def close(self) -> None:
        self.staging.close()

    def _take_marks(self, *, trusted: bool) -> None:
        withdrawn, self.staging.withdrawn = self.staging.withdrawn, NO_ROWS
        self._marks = pl.concat([self._marks, marks_of(withdrawn, trusted=trusted)])
        self._keys = None

    def _blocks(self, buckets: Sequence[int]) -> list[Block]:
        return [partial(_shown, block, self._marks) for block in self.staging.blocks(buckets)]

    def _select(
        self, wanted: pl.Expr, columns: list[str], buckets: Sequence[int] = range(BUCKETS)
    ) -> pl.DataFrame:
        found = self._executor.local.map(_pick, self._blocks(buckets), wanted, columns)
        return pl.concat([NO_ROWS.select(columns), *found])


def _by(keys: Collection[str] | None) -> pl.Expr:
    return pl.lit(True) if keys is None else pl.col("writer").is_in(list(keys))


def _shown(block: Block, marks: pl.DataFrame) -> pl.DataFrame:
    return choose(without_marked(grouped(block()), marks))[0]


def _pick(block: Block, wanted: pl.Expr, columns: list[str]) -> pl.DataFrame:
    # Without the copy, a few picked strings would keep the whole block's text alive.
    picked = block().filter(wanted).select(columns)
    return picked.with_columns(pl.col(pl.String) + "")
