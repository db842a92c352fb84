"""A shelf that goes round SQLite, for sources that are read once and not kept.

Posts are dealt into buckets by writer, so that a block holds whole writers. Small batches stay
in memory; large ones wait in a private temporary folder, which cluster workers must see too.
"""

import io
import tempfile
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.compute.sparse import balanced_spans, offsets
from blogkin.sources.batch import Batch, Part
from blogkin.sources.identity import WriterInfo
from blogkin.store.post_store import Block, StoredPost, StoredWriter
from blogkin.store.rows import ROW_SCHEMA, best_versions, fuller_info, post_rows
from blogkin.store.scratch import Scratch
from blogkin.store.tally import Tally

BUCKETS = 64
SPILL_BYTES = 8_000_000
BLOCK_BYTES = 12_000_000
_BUCKET_SHIFT, _PART_SHIFT = 56, 28  # a ref is bucket, part and row


@dataclass(frozen=True, slots=True)
class _Piece:
    """One bucket's rows of one batch, as Arrow bytes in a file."""

    bucket: int
    path: Path
    start: int
    size: int

    def read(self) -> pl.DataFrame:
        with self.path.open("rb") as file:
            file.seek(self.start)
            return pl.read_ipc_stream(io.BytesIO(file.read(self.size)))


class TemporaryStore:
    """A read-only `PostStore`, filled by `read`."""

    def __init__(self, executor: Executor, scratch: Path | None = None) -> None:
        self._executor = executor
        self._scratch = Scratch(scratch)
        self.folder = self._scratch.path
        self._parts = 0
        self._pieces: list[_Piece] = []
        self._held = pl.DataFrame(schema=ROW_SCHEMA)
        self._infos: dict[str, WriterInfo] = {}
        self.tally = Tally()
        self.private_writers: set[str] = set()

    def read(self, parts: Iterable[Part], executor: Executor, label: str = "") -> list[Batch]:
        """Shelve the parts' posts, and return the batches that name feeds to fetch."""
        lists, held, held_bytes = [], [self._held], _bytes(self._held)
        numbered = enumerate(parts, self._parts)
        for batch, keys, rows, pieces in executor.map(_deal, numbered, self.folder, label=label):
            self._parts += 1
            self.tally.writers.update(keys.to_list())
            self.tally.hear(batch)
            for key, info in batch.writers.items():
                self._infos[key] = fuller_info([info, self._infos.get(key, info)])
            lists += [batch] if batch.subscriptions else []
            self._pieces += pieces
            held.append(rows)
            held_bytes += _bytes(rows)
            if held_bytes > 4 * SPILL_BYTES:
                self._pieces += _spill(pl.concat(held), self.folder / f"held-{self._parts}")
                held, held_bytes = [rows.clear()], 0
        self._held = pl.concat(held, rechunk=True)
        return lists

    def revision(self) -> str:
        return str(self._parts)

    def snapshot(self) -> AbstractContextManager[object]:
        return nullcontext()

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]:
        return [
            StoredWriter._make((key, *astuple(info), 0))
            if (info := self._infos.get(key))
            else StoredWriter(key, key, None, None, None, True, 0)
            for key in (self.tally.writers if keys is None else keys)
        ]

    def blocks(self, keys: Collection[str]) -> list[Block]:
        return self._blocks(range(BUCKETS))

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        wanted = pl.lit(True) if keys is None else pl.col("writer").is_in(list(keys))
        return self._select(range(BUCKETS), wanted, ["writer", "ref", "date", "key"])

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        return {row[0]: StoredPost._make(row[1:]) for row in self.rows_at(refs).iter_rows()}

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        buckets = sorted({ref >> _BUCKET_SHIFT for ref in refs})
        wanted = pl.col("ref").is_in(pl.Series(refs, dtype=pl.Int64).implode())
        return self._select(buckets, wanted, ["ref", *StoredPost._fields])

    def bylines(self) -> list[tuple[int, str]]:
        joint = pl.col("byline").is_not_null()
        return self._select(range(BUCKETS), joint, ["byline", "writer"]).unique().rows()

    def private_refs(self) -> set[int]:
        return set(self.index(self.private_writers)["ref"]) if self.private_writers else set()

    def close(self) -> None:
        self._scratch.close()

    def _blocks(self, buckets: Sequence[int]) -> list[Block]:
        pieces: list[list[_Piece]] = [[] for _ in range(BUCKETS)]
        for piece in self._pieces:
            pieces[piece.bucket].append(piece)
        held_each = _bytes(self._held) // BUCKETS
        sizes = [held_each + sum(piece.size for piece in pieces[bucket]) for bucket in buckets]
        contents = [
            (
                [piece for bucket in buckets[span] for piece in pieces[bucket]],
                self._held.filter(_bucket().is_in(list(buckets[span]))),
            )
            for span in balanced_spans(offsets(sizes), BLOCK_BYTES)
        ]
        return [partial(_load, spilled, held) for spilled, held in contents if spilled or len(held)]

    def _select(self, buckets: Sequence[int], wanted: pl.Expr, columns: list[str]) -> pl.DataFrame:
        found = self._executor.local.map(_pick, self._blocks(buckets), wanted, columns)
        return pl.concat([self._held.clear().select(columns), *found])


def _deal(
    numbered: tuple[int, Part], folder: Path
) -> tuple[Batch, pl.Series, pl.DataFrame, list[_Piece]]:
    number, part = numbered
    batch = part()
    bucket = (pl.col("writer").hash() % BUCKETS).cast(pl.Int64)
    rows = post_rows(batch.posts).with_columns(
        ref=bucket * 2**_BUCKET_SHIFT + (number << _PART_SHIFT) + pl.int_range(pl.len())
    )
    batch, keys = replace(batch, posts=batch.posts.clear()), rows["writer"].unique()
    if _bytes(rows) < SPILL_BYTES:
        return batch, keys, rows, []
    return batch, keys, rows.clear(), _spill(rows, folder / f"part-{number}")


def _spill(rows: pl.DataFrame, path: Path) -> list[_Piece]:
    pieces = []
    # A retried task writes a file of its own.
    with tempfile.NamedTemporaryFile(prefix=path.name, dir=path.parent, delete=False) as file:
        for part in rows.with_columns(bucket=_bucket()).partition_by("bucket"):
            buffer, start = io.BytesIO(), file.tell()
            part.drop("bucket").write_ipc_stream(buffer, compat_level=pl.CompatLevel.oldest())
            size = file.write(buffer.getbuffer())
            pieces.append(_Piece(part["bucket"][0], Path(file.name), start, size))
    return pieces


def _load(pieces: list[_Piece], held: pl.DataFrame) -> pl.DataFrame:
    return best_versions(pl.concat([held, *(piece.read() for piece in pieces)], rechunk=True))


def _pick(block: Block, wanted: pl.Expr, columns: list[str]) -> pl.DataFrame:
    # Without the copy, a few picked strings would keep the whole block's text alive.
    picked = block().filter(wanted).select(columns)
    return picked.with_columns(pl.col(pl.String) + "")


def _bucket() -> pl.Expr:
    return pl.col("ref") // (1 << _BUCKET_SHIFT)


def _bytes(rows: pl.DataFrame) -> int:
    return int(rows.estimated_size())
