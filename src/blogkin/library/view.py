"""One revision of a library: its corpus, and look-ups of writers and posts by number."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.compute.times import to_datetime
from blogkin.library.names import at_addresses, fold, resolve, tidy
from blogkin.records import Post
from blogkin.sources.links import links_in_cell
from blogkin.store.post_store import PostStore, StoredPost
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class View:
    """Writers and posts are numbered as in `corpus`."""

    workspace: Workspace

    @property
    def store(self) -> PostStore:
        assert self.workspace.store is not None
        return self.workspace.store

    @property
    def corpus(self) -> Corpus:
        return self.workspace.corpus

    def number(self, name: str) -> int:
        """A writer's number in the corpus."""
        if (number := self.corpus.names.find(tidy(name))) < 0:
            _, meant = resolve(name, self.store.writers(self.corpus.keys.to_list()))
            number = self.corpus.names.find(meant)
        return number

    def numbers_near(self, names: Collection[str]) -> list[int]:
        """The writers with these names, capitals and accents aside, or these sites or feeds."""
        if not names:
            return []
        folded, known = {fold(name) for name in names}, self.corpus.names.to_list()
        alike = [number for number, name in enumerate(known) if fold(name) in folded]
        return alike + self.numbers_at([name for name in names if "." in name])

    def numbers_at(self, addresses: Collection[str]) -> list[int]:
        keys = set(at_addresses(addresses, self.store.writers()))
        return [number for number, key in enumerate(self.corpus.keys.to_list()) if key in keys]

    def posts(self, numbers: Array | Sequence[int]) -> list[Post | None]:
        """The numbered posts; None for one that was removed since this revision."""
        corpus, numbers = self.corpus, np.asarray(numbers, np.int64)
        refs = corpus.refs[numbers].tolist()
        writers = (np.searchsorted(corpus.post_starts, numbers, "right") - 1).tolist()
        names = {writer: corpus.names[writer] for writer in set(writers)}
        found = self.store.posts(refs)
        return [
            as_post(names[writer], found[ref]) if ref in found else None
            for ref, writer in zip(refs, writers, strict=True)
        ]


def as_post(writer: str, stored: StoredPost, coauthors: tuple[str, ...] = ()) -> Post:
    return Post(
        writer=writer,
        id=stored.id,
        date=to_datetime(stored.date),
        title=stored.title,
        url=stored.url,
        text=stored.text,
        comments=stored.comments,
        links=tuple(link.url for link in links_in_cell(stored.links)),
        coauthors=coauthors,
        topics=tuple(topic.strip() for topic in stored.topics.split(";")) if stored.topics else (),
    )
