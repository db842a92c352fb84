"""All that one `add` or `--from` has read, sorted into blocks of whole writers.

Rows are hashed into buckets by writer. They stay in memory up to a limit, and past it go to a
private temporary folder, which cluster workers must see too.
"""

import io
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby
from pathlib import Path

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.sources.batch import Batch, Part, merge_batches
from blogkin.sources.identity import Subscription, WriterInfo, describe
from blogkin.store.post_store import Block
from blogkin.store.rows import NO_ROWS, digest, post_rows, under_aliases
from blogkin.store.scratch import Scratch
from blogkin.store.tally import Tally
from blogkin.store.versions import without_repeats

BUCKETS = 64
SPILL_BYTES = 8_000_000
BLOCK_BYTES = 24_000_000
BUCKET_SHIFT, _PART_SHIFT = 56, 28  # a staged row's ref is its bucket, part and place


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


@dataclass(frozen=True, slots=True)
class _Read:
    """What a worker makes of a part. `batch` has lost its posts to `rows` or `pieces`."""

    batch: Batch
    sources: list[str]
    keys: pl.DataFrame
    rows: pl.DataFrame
    pieces: list[_Piece]
    has_links: bool = False


class Staging:
    """Sets of sources hold digests. `paths` names those that are files or folders."""

    def __init__(
        self,
        tally: Tally,
        scratch: Path | None = None,
        aliases: Mapping[str, str] | None = None,
        memory_bytes: int | None = None,
    ) -> None:
        """With `memory_bytes`, that much is held in memory, and parts must be read locally."""
        self.tally = tally
        self.infos: dict[str, WriterInfo] = {}
        self.subscriptions: list[Subscription] = []
        self.paths: dict[int, str] = {}
        self.sources: set[int] = set()
        self.complete: set[int] = set()
        self.private: set[int] = set()
        self.withdrawn = NO_ROWS
        self.parts = 0
        self.has_links = False
        self.aliases = dict(aliases or {})
        self._failed: set[int] = set()
        self._keys = [NO_ROWS.select("writer", "source")]
        self._memory_bytes = memory_bytes
        self._scratch_parent = scratch
        self._scratch: Scratch | None = None
        self._pieces: list[_Piece] = []
        self._held = NO_ROWS

    @property
    def folder(self) -> Path:
        self._scratch = self._scratch or Scratch(self._scratch_parent)
        return self._scratch.path

    def read(self, parts: Iterable[Part], executor: Executor, label: str = "") -> None:
        folder = None if self._memory_bytes else self.folder
        numbered = enumerate(parts, self.parts)
        self._take(executor.map(_read_part, numbered, folder, self.aliases, label=label))

    def read_fetched(self, fetched: Sequence[tuple[Batch, str]]) -> None:
        """Take in fetched feeds' posts, but not their notes. Each batch has its source's name."""
        for batch, source in fetched:
            if batch.private_sources or any(each.private for each in batch.subscriptions):
                self.private.add(digest(source))
            self.sources.add(digest(source))
        merged = merge_batches(batch for batch, _ in fetched)
        posts, withdrawn = (
            rows.with_columns(
                fetched_from=pl.Series(
                    [source for batch, source in fetched for _ in range(batch.count(name))],
                    dtype=pl.String,
                )
            )
            for name, rows in (("posts", merged.posts), ("withdrawn", merged.withdrawn))
        )
        stamped = Batch(posts=posts, withdrawn=withdrawn, writers=merged.writers)
        self._take(
            [replace(_read_part((self.parts, lambda: stamped), None, self.aliases), sources=[])]
        )

    def add_aliases(self, aliases: Mapping[str, str]) -> None:
        """Give rows that have been read already to other writers."""
        self.aliases |= aliases
        self.withdrawn = under_aliases(self.withdrawn, aliases)
        blocks = self.blocks()
        self._held, self._pieces, self._keys = NO_ROWS, [], [NO_ROWS.select("writer", "source")]
        moved = (_in_buckets(under_aliases(block(), aliases), self.parts) for block in blocks)
        self._take(
            _Read(Batch(), [], rows.select("writer", "source").unique(), rows, []) for rows in moved
        )

    def writer_keys(self) -> list[str]:
        return _kept(pl.concat(self._keys), list(self._failed))["writer"].unique().to_list()

    def blocks(self, buckets: Sequence[int] = range(BUCKETS)) -> list[Block]:
        """Calls that each give all the rows of some writers, with no post twice from a source."""
        pieces: list[list[_Piece]] = [[] for _ in range(BUCKETS)]
        for piece in self._pieces:
            pieces[piece.bucket].append(piece)
        held_each = _bytes(self._held) // BUCKETS
        sizes = [held_each + sum(piece.size for piece in pieces[bucket]) for bucket in buckets]
        starts = dict(zip(buckets, accumulate(sizes, initial=0), strict=False))
        groups = (list(some) for _, some in groupby(buckets, lambda at: starts[at] // BLOCK_BYTES))
        contents = [
            (
                [piece for bucket in group for piece in pieces[bucket]],
                self._held.filter(_bucket().is_in(group)),
            )
            for group in groups
        ]
        return [
            partial(_load, spilled, held, list(self._failed))
            for spilled, held in contents
            if spilled or len(held)
        ]

    def close(self) -> None:
        if self._scratch:
            self._scratch.close()

    def _take(self, reads: Iterable[_Read]) -> None:
        held, held_bytes, withdrawn = [self._held], _bytes(self._held), [self.withdrawn]
        for read in reads:
            self.parts += 1
            self.has_links |= read.has_links
            self._describe(read)
            self._keys.append(read.keys)
            self._pieces += read.pieces
            if len(read.batch.withdrawn):
                withdrawn.append(post_rows(read.batch.withdrawn))
            held.append(read.rows)
            held_bytes += _bytes(read.rows)
            if held_bytes > (self._memory_bytes or 4 * SPILL_BYTES):
                self._pieces += _spill(pl.concat(held), self.folder / f"held-{self.parts}")
                held, held_bytes = [NO_ROWS], 0
        self._held = pl.concat(held, rechunk=True)
        if len(withdrawn) > 1:
            self.withdrawn = under_aliases(pl.concat(withdrawn), self.aliases)
        if self._failed:
            self.withdrawn = _kept(self.withdrawn, list(self._failed))
            self.sources -= self._failed
            self.complete -= self._failed

    def _describe(self, read: _Read) -> None:
        batch = read.batch
        self.tally.record(batch)
        self.subscriptions += batch.subscriptions
        describe(self.infos, batch.writers)
        named = {digest(name): name for name in (*read.sources, *batch.complete_sources)}
        self.sources.update(named)
        self.paths.update((source, name) for source, name in named.items() if name)
        self.complete.update(map(digest, batch.complete_sources))
        self.private.update(map(digest, batch.private_sources))
        self._failed.update(map(digest, batch.failed_sources))


def _read_part(
    numbered: tuple[int, Part],
    folder: Path | None,
    aliases: Mapping[str, str],
) -> _Read:
    number, part = numbered
    batch = part()
    rows = _in_buckets(under_aliases(post_rows(batch.posts), aliases), number)
    names = {
        name or "" for each in (batch.posts, batch.withdrawn) for name in each["source"].unique()
    }
    keys = rows.select("writer", "source").unique()
    batch, sources = replace(batch, posts=batch.posts.clear()), list(names)
    has_links = rows["links"].count() > 0
    if folder is None or _bytes(rows) < SPILL_BYTES:
        return _Read(batch, sources, keys, rows, [], has_links)
    return _Read(batch, sources, keys, NO_ROWS, _spill(rows, folder / f"part-{number}"), has_links)


def _in_buckets(rows: pl.DataFrame, part: int) -> pl.DataFrame:
    bucket = (pl.col("writer").hash() % BUCKETS).cast(pl.Int64)
    return rows.with_columns(
        ref=bucket * 2**BUCKET_SHIFT + (part << _PART_SHIFT) + pl.int_range(pl.len())
    )


def _spill(rows: pl.DataFrame, path: Path) -> list[_Piece]:
    pieces = []
    # A retried task writes a file of its own.
    handle, name = tempfile.mkstemp(prefix=path.name, dir=path.parent)
    with os.fdopen(handle, "wb", buffering=0) as file:
        for part in rows.with_columns(bucket=_bucket()).partition_by("bucket"):
            start = file.tell()
            # The newer layout, of string views, also writes out text that other rows own.
            part.drop("bucket").write_ipc_stream(file, compat_level=pl.CompatLevel.oldest())
            pieces.append(_Piece(part["bucket"][0], Path(name), start, file.tell() - start))
    return pieces


def _load(pieces: list[_Piece], held: pl.DataFrame, failed: list[int]) -> pl.DataFrame:
    rows = pl.concat([held, *(piece.read() for piece in pieces)], rechunk=True)
    return without_repeats(_kept(rows, failed))


def _kept(rows: pl.DataFrame, failed: list[int]) -> pl.DataFrame:
    return rows.filter(~pl.col("source").is_in(failed)) if failed else rows


def _bucket() -> pl.Expr:
    return pl.col("ref") // (1 << BUCKET_SHIFT)


def _bytes(rows: pl.DataFrame) -> int:
    return int(rows.estimated_size())
