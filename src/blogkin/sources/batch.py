"""What every reader yields. Nothing downstream knows about formats.

Readers that go post by post need no Polars: their rows become a frame when one is asked for.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from blogkin.records import Failure
from blogkin.sources.identity import Subscription, WriterInfo, describe

if TYPE_CHECKING:
    import polars as pl

# A fetched post's `source` if its full text was wanted and not had. It replaces no stored text.
TEASER = "teaser"

# A post in the order of `post_schema`: writers as JSON, times in microseconds, strings in UTF-8.
Row: TypeAlias = tuple[object, ...]
_Posts: TypeAlias = "list[Row] | pl.DataFrame"
_TIMES = ("date", "updated")
_TEXTS = ("title", "url", "text", "comments", "topics", "links", "source")


@cache
def post_schema() -> pl.Schema:
    """The columns of a batch's posts.

    `writers` holds one key for each co-author, and is never empty. `text` is never null;
    other missing values are null, never "". Code blocks stay in the text, between ``` lines.
    `links` is a cell of `links.links_cell`. `source` is the file, folder or feed that was read.
    """
    import polars as pl

    times = dict.fromkeys(_TIMES, pl.Datetime("us", "UTC"))
    start = {"writers": pl.List(pl.String), "id": pl.String(), **times}
    return pl.Schema(start | dict.fromkeys(_TEXTS, pl.String()))


@cache
def _no_posts() -> pl.DataFrame:
    return post_schema().to_frame()


def _frame(posts: _Posts) -> pl.DataFrame:
    if not isinstance(posts, list):
        return posts
    if not posts:
        return _no_posts().clone()
    import polars as pl

    columns = zip(post_schema().items(), zip(*posts, strict=True), strict=True)
    return pl.DataFrame([_column(name, kind, values) for (name, kind), values in columns])


def _column(name: str, kind: pl.DataType, values: tuple[object, ...]) -> pl.Series:
    import polars as pl

    if kind == pl.List:
        # Polars would make a series of each Python list.
        return pl.Series(name, values, pl.String).str.json_decode(kind)
    return pl.Series(name, values, pl.Binary if kind == pl.String else pl.Int64).cast(kind)


class _PostsField:
    """A field that takes rows or a frame, and gives a frame."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, batch: Batch | None, _: type) -> pl.DataFrame:
        if batch is None:
            return None  # type: ignore[return-value]  # the default, for `dataclass`
        frame = vars(batch)[self._name] = _frame(vars(batch)[self._name])
        return frame

    def __set__(self, batch: Batch, posts: _Posts | None) -> None:
        vars(batch)[self._name] = [] if posts is None else posts


@dataclass(kw_only=True)
class Batch:
    """Some public posts, and what the user should hear about reading them.

    `withdrawn` has what is known of the posts that their source marks as not public. It serves
    only to find stored copies, and its `writers` may be empty. `complete_sources` are those that
    list all their posts, as a folder does and a feed does not.
    Nothing is kept of `failed_sources`, even from earlier batches. `private_sources` hold posts
    that only a login or a token gives access to.
    `unsigned` has the writers named after a file or folder, each with the folder that it lies in.
    """

    posts: _PostsField = _PostsField()
    withdrawn: _PostsField = _PostsField()
    complete_sources: set[str] = field(default_factory=set)
    failed_sources: set[str] = field(default_factory=set)
    private_sources: set[str] = field(default_factory=set)
    writers: dict[str, WriterInfo] = field(default_factory=dict)
    unsigned: set[tuple[str, str]] = field(default_factory=set)
    subscriptions: list[Subscription] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def count(self, name: str) -> int:
        """The number of "posts" or "withdrawn", without making a frame of them."""
        return len(vars(self)[name])

    def only_post(self) -> dict[str, Any]:
        """The cells of a collector's one post, without making a frame. Times are microseconds."""
        ((writers, *cells),) = vars(self)["posts"]
        values = (cell.decode() if isinstance(cell, bytes) else cell for cell in cells)
        return dict(zip(("id", *_TIMES, *_TEXTS), values, strict=True), writers=json.loads(writers))

    def set_source(self, source: str | None) -> None:
        """Say where all the posts were read."""
        for name in ("posts", "withdrawn"):
            setattr(self, name, _with_source(vars(self)[name], source))


def _with_source(posts: _Posts, source: str | None) -> _Posts:
    if isinstance(posts, list):
        cell = source if source is None else source.encode()
        return [(*row[:-1], cell) for row in posts]
    import polars as pl

    return posts.with_columns(source=pl.lit(source, pl.String))


def _joined(pieces: list[_Posts]) -> _Posts:
    if all(isinstance(piece, list) for piece in pieces):
        return [row for piece in pieces if isinstance(piece, list) for row in piece]
    import polars as pl

    return pl.concat(map(_frame, pieces), rechunk=True)


def merge_batches(batches: Iterable[Batch]) -> Batch:
    merged, posts, withdrawn = Batch(), [], []
    for batch in batches:
        posts.append(vars(batch)["posts"])
        withdrawn.append(vars(batch)["withdrawn"])
        merged.complete_sources |= batch.complete_sources
        merged.failed_sources |= batch.failed_sources
        merged.private_sources |= batch.private_sources
        describe(merged.writers, batch.writers)
        merged.unsigned |= batch.unsigned
        merged.subscriptions += batch.subscriptions
        merged.skipped += batch.skipped
        merged.notes += batch.notes
        merged.failures += batch.failures
    merged.posts, merged.withdrawn = _joined(posts), _joined(withdrawn)
    merged.notes = list(dict.fromkeys(merged.notes))
    return merged


# A picklable call that reads one batch, so that a thread or a cluster's worker can do the work.
Part = Callable[[], Batch]
