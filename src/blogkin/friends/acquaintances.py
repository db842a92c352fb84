"""Who knows whom: the writers whose public posts link to each other's blogs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import CSR, Array, Arrays, spans
from blogkin.records.friends import Linked
from blogkin.store.post_store import PostStore
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

_DIRECTIONS: tuple[Linked | None, ...] = (None, "to", "from", "both")
_TO, _FROM = 1, 2
_POSTS_AT_ONCE = 50_000


@dataclass(frozen=True, slots=True)
class Acquaintances:
    """`pairs` is a writers × writers matrix with a cell wherever either one links to the other.

    A cell is 1 if the row's writer links to the column's, 2 for the reverse, and 3 for both.
    """

    pairs: CSR

    @staticmethod
    def of(workspace: Workspace) -> "Acquaintances":
        """Those of a library's own workspace. They are found once for each revision."""
        arrays = workspace.built("acquaintances", {}, lambda: _build(workspace))
        return Acquaintances(CSR.unpack(arrays, "pairs"))

    def linked(self, writer: int, other: int) -> Linked | None:
        """Which way links run between two numbered writers, or None for strangers."""
        row = slice(self.pairs.starts[writer], self.pairs.starts[writer + 1])
        return _DIRECTIONS[int(self.pairs.values[row][self.pairs.columns[row] == other].sum())]


def _build(workspace: Workspace) -> Arrays:
    count = workspace.corpus.writer_count
    links = set(_links(workspace.store, workspace.corpus)) if workspace.store else set()
    sources, targets = np.array(list(links), np.int64).reshape(-1, 2).T
    cells, places = np.unique(
        np.concatenate([sources * count + targets, targets * count + sources]), return_inverse=True
    )
    values = np.bincount(places, np.repeat([_TO, _FROM], len(sources)), len(cells))
    starts = np.searchsorted(cells, np.arange(count + 1) * count)
    columns = (cells % count).astype(np.int32)
    return CSR(starts, columns, values.astype(np.float32), count).pack("pairs")


def _links(store: PostStore, corpus: Corpus) -> Iterator[tuple[int, int]]:
    """The numbers of the linking and the linked writer, for each link from one to another."""
    if not (cells := store.links()):
        return
    from blogkin.sources.blog_addresses import BlogIndex
    from blogkin.sources.feeds.addresses import same_address
    from blogkin.sources.links import links_in_cell

    numbers = {key: number for number, key in enumerate(corpus.keys.to_list())}
    writers = [writer for writer in store.writers() if writer.key in numbers]
    blogs = BlogIndex[int]()
    for writer in writers:
        blogs.add(numbers[writer.key], writer.url, writer.feed)
    # Those who share a blog, or have none, are known by the addresses of their posts.
    homeless = [
        numbers[writer.key]
        for writer in writers
        if blogs.owners(writer.url or writer.feed or "") != {numbers[writer.key]}
    ]
    authors = _authors_by_address(store, corpus, np.array(homeless, np.int64))
    private = store.private_refs()
    for key, ref, cell in cells:
        if ref in private or (source := numbers.get(key)) is None:
            continue
        for url, _ in links_in_cell(cell):
            owners = blogs.owners(url)
            targets = authors.get(same_address(url)) if authors else None
            targets = targets or (owners if len(owners) == 1 else set())
            if source not in targets:
                yield from ((source, target) for target in targets)


def _authors_by_address(store: PostStore, corpus: Corpus, writers: Array) -> dict[str, set[int]]:
    from blogkin.sources.feeds.addresses import same_address

    # One post each is enough to pass over the many tables that have no addresses at all.
    latest = corpus.refs[corpus.post_starts[writers + 1] - 1].tolist()
    addressed = [ref for ref, post in store.posts(latest).items() if post.url] if latest else []
    posts, _ = corpus.posts_of(writers[np.isin(latest, addressed)])
    authors: dict[str, set[int]] = {}
    for span in spans(len(posts), _POSTS_AT_ONCE):
        refs = corpus.refs[posts[span]].tolist()
        stored = store.posts(refs)
        for ref, writer in zip(refs, corpus.post_writers[posts[span]].tolist(), strict=True):
            if ref in stored and (url := stored[ref].url):
                authors.setdefault(same_address(url), set()).add(writer)
    return authors
