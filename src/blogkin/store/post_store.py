"""What the rest of blogkin needs from a place that holds posts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    import polars as pl

# A picklable call that gives all the posts of some writers, with the columns of `rows.ROW_SCHEMA`.
Block = Callable[[], "pl.DataFrame"]


class StoredWriter(NamedTuple):
    """`stamp` changes whenever the writer's posts do."""

    key: str
    name: str
    site: str | None
    url: str | None
    feed: str | None
    discoverable: bool
    stamp: int


class StoredPost(NamedTuple):
    """`date` counts microseconds since 1970 in UTC. `links` is read by `links_in_cell`."""

    id: str | None
    date: int | None
    title: str | None
    url: str | None
    text: str
    comments: str | None
    topics: str | None
    byline: int | None
    links: str | None = None


class PostStore(Protocol):
    """Posts by writer. A `ref` is a number that stays with one post."""

    def revision(self) -> str:
        """A token that changes whenever the posts or their writers do."""

    def snapshot(self) -> AbstractContextManager[object]:
        """Within it, this thread's reads all see one revision."""

    def writers(self, keys: Collection[str] | None = None) -> list[StoredWriter]: ...

    def blocks(self, keys: Collection[str]) -> Iterable[Block]:
        """Blocks of whole writers that together hold these writers' posts."""

    def index(self, keys: Collection[str] | None = None) -> pl.DataFrame:
        """`writer`, `ref`, `date` and `key` of these writers' posts, or of all."""

    def posts(self, refs: Sequence[int]) -> dict[int, StoredPost]:
        """The posts that are still there."""

    def bylines(self) -> list[tuple[int, str]]:
        """Each byline of several writers, with each key that has a post under it."""

    def rows_at(self, refs: Sequence[int]) -> pl.DataFrame:
        """`posts` in bulk: a frame with at least `ref` and a post's fields, in any order."""

    def links(self, keys: Collection[str] | None = None) -> list[tuple[str, int, str]]:
        """The writer's key, the ref and the cell of links of each post that has outgoing links."""

    def private_refs(self) -> set[int]:
        """The posts whose text came from a feed that needs a login or a token."""

    def close(self) -> None: ...


def full_name(writer: StoredWriter) -> str:
    return f"{writer.name} ({writer.site})" if writer.site else writer.name


def unique_names(writers: Sequence[StoredWriter]) -> Mapping[str, str]:
    """The name shown for each key: namesakes get their site, and then a number if need be."""
    uses = Counter(writer.name for writer in writers)
    names = {writer.key: writer.name for writer in writers if uses[writer.name] == 1}
    taken = set(names.values())
    # A table's writer, whose key is the name, goes first and keeps the name as given.
    for writer in sorted(
        (writer for writer in writers if uses[writer.name] > 1),
        key=lambda writer: (writer.key != writer.name, writer.key),
    ):
        base = full_name(writer)
        name, number = base, 1
        while name in taken:
            number += 1
            name = f"{base} #{number}"
        taken.add(name)
        names[writer.key] = name
    return names
