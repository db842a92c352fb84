"""How readers that go post by post build a batch."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from blogkin.compute.times import to_ticks
from blogkin.sources.batch import Batch, Row
from blogkin.sources.dates import known_date
from blogkin.sources.identity import WriterInfo, clean_name, scoped_key
from blogkin.sources.links import Link, links_cell
from blogkin.sources.options import ReadOptions

# A post's topics share one cell.
TOPIC_SEPARATOR = ";"

NOT_POSTS = "file that is not posts"


@dataclass(frozen=True, slots=True, kw_only=True)
class Blog:
    """Where posts come from. `site` is its lasting identity and `name` what people call it."""

    site: str
    name: str
    url: str | None = None
    feed: str | None = None


class Collector:
    """Gathers posts, writers, skips and notes, and makes one batch of them."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._rows: list[Row] = []
        self._withdrawn: list[Row] = []
        self._batch = Batch()

    def writer(self, key: str, info: WriterInfo | None = None) -> str:
        """Describe a writer and return their key. `--writer` overrides both."""
        if self._options.writer:
            key = clean_name(self._options.writer)
            # A wish not to be suggested outlasts a change of name.
            hidden = info is not None and not info.discoverable
            info = WriterInfo(name=key, discoverable=False) if hidden else None
        if info is not None:
            self._batch.writers.setdefault(key, info)
        return key

    def blog_writer(self, blog: Blog) -> str:
        """The key of a whole blog as one writer."""
        info = WriterInfo(name=clean_name(blog.name), site=blog.site, url=blog.url, feed=blog.feed)
        return self.writer(scoped_key(blog.site), info)

    def author_writers(self, blog: Blog, authors: Iterable[str | None]) -> list[str]:
        """The keys of a post's authors on a blog; the blog's if it has none, or `--by blog`."""
        names = [name for name in map(clean_name, authors) if name]
        if not names or self._options.by == "blog":
            return [self.blog_writer(blog)]
        return [
            self.writer(
                scoped_key(blog.site, name),
                WriterInfo(name=name, site=blog.site, url=blog.url, feed=blog.feed),
            )
            for name in names
        ]

    def add(
        self,
        writers: Iterable[str],
        text: str,
        *,
        id: str | None = None,
        date: datetime | None = None,
        updated: datetime | None = None,
        title: str | None = None,
        url: str | None = None,
        comments: str | None = None,
        topics: Iterable[str] = (),
        links: Iterable[Link] = (),
        source: str | None = None,
    ) -> None:
        """Keep one public post. `text`, `title` and `comments` are plain text already."""
        labels = TOPIC_SEPARATOR.encode().join(dict.fromkeys(filter(None, map(_cell, topics))))
        details = _cell(comments), labels or None, _cell(links_cell(links, url and url.strip()))
        self._rows.append(
            (*_identity(writers, text, id, date, updated, title, url), *details, _cell(source))
        )

    def withdraw(
        self,
        reason: str,
        writers: Iterable[str] = (),
        text: str = "",
        *,
        id: str | None = None,
        date: datetime | None = None,
        updated: datetime | None = None,
        title: str | None = None,
        url: str | None = None,
    ) -> None:
        """Skip a post that is marked as not public, and have any stored copy of it erased."""
        self.skip(reason)
        identity = _identity(writers, text, id, date, updated, title, url)
        self._withdrawn.append((*identity, None, None, None, None))

    def skip(self, reason: str, count: int = 1) -> None:
        """Count what is left out. A reason is a short phrase, such as "draft"."""
        if count:
            self._batch.skipped[reason] += count

    def note(self, message: str) -> None:
        if message not in self._batch.notes:
            self._batch.notes.append(message)

    def batch(self) -> Batch:
        self._batch.posts, self._batch.withdrawn = self._rows, self._withdrawn
        return self._batch


def _identity(
    writers: Iterable[str],
    text: str,
    id: str | None,
    date: datetime | None,
    updated: datetime | None,
    title: str | None,
    url: str | None,
) -> Row:
    """The first columns of `post_schema`, by which a post is recognised."""
    return (
        _writers_cell(*writers),
        _cell(id),
        _time_cell(date),
        _time_cell(updated),
        _cell(" ".join((title or "").split())),
        _cell(url),
        _cell(text) or b"",
    )


@lru_cache(maxsize=256)
def _writers_cell(*keys: str) -> str:
    distinct = dict.fromkeys(key.encode(errors="replace").decode() for key in keys)
    return json.dumps(list(distinct), ensure_ascii=False)


def _cell(text: str | None) -> bytes | None:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot hold."""
    return (text.strip().encode(errors="replace") or None) if text else None


def _time_cell(moment: datetime | None) -> int | None:
    known = known_date(moment)
    return None if known is None else to_ticks(known)


def note_batch(message: str) -> Batch:
    return Batch(notes=[message])


def skip_batch(reason: str, count: int = 1) -> Batch:
    return Batch(skipped=Counter({reason: count}))
