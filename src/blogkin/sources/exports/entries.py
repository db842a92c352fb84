"""An export's posts while they are still HTML, and the Parts that turn them into text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urljoin

from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part
from blogkin.sources.bylines import split_bylines
from blogkin.sources.collect import Blog, Collector
from blogkin.sources.dates import parse_date
from blogkin.sources.identity import site_of
from blogkin.sources.markup import html_to_prose, title_text
from blogkin.sources.options import ReadOptions

# HTML becomes text in Python, so these Parts are smaller than a table's.
_PARTS_PER_TABLE_PART = 8
_MAX_NAMES_IN_NOTE = 10


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One post. `html` is what an anonymous visitor sees, and `left_out` names what was cut.

    `not_public` is the reason, such as "draft", if the whole post is to be withdrawn.
    """

    id: str
    html: str
    authors: list[str] = field(default_factory=list)
    title: str = ""
    url: str = ""
    date: str = ""
    updated: str = ""
    comments: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    not_public: str | None = None


def blog_at(url: str, name: str, fallback: str) -> Blog:
    """A blog known by its address, else by its name, else by `fallback`."""
    site, name = site_of(url), title_text(name)
    public = f"{url.strip().partition(':')[0].lower()}://{site}" if site else ""
    return Blog(
        site=site or name or fallback,
        name=name or site or fallback,
        url=public if public.startswith(("http://", "https://")) else None,
    )


def entry_parts(blog: Blog, entries: Iterable[Entry | str], options: ReadOptions) -> Iterator[Part]:
    """Parts for a stream of posts. A string is the reason why an item is no post at all."""
    group: list[Entry | str] = []
    size = 0
    for entry in entries:
        group.append(entry)
        if isinstance(entry, Entry):
            size += len(entry.html) + sum(map(len, entry.comments))
        if size * _PARTS_PER_TABLE_PART > limits.PART_BYTES:
            yield partial(entries_batch, blog, group, options)
            group, size = [], 0
    yield partial(entries_batch, blog, group, options)


def entries_batch(blog: Blog, entries: Iterable[Entry | str], options: ReadOptions) -> Batch:
    collector = Collector(options)
    # Only gives keys, so that someone with nothing but drafts is never described as a writer.
    unpublished = Collector(options)
    left_out: set[str] = set()
    for entry in entries:
        if isinstance(entry, str):
            collector.skip(entry)
            continue
        prose = html_to_prose(entry.html)
        authors = split_bylines(map(title_text, entry.authors))
        identity: dict[str, Any] = {
            "id": entry.id,
            "date": parse_date(entry.date),
            "updated": parse_date(entry.updated),
            "title": title_text(entry.title),
            "url": absolute_url(entry.url, options.base_url or blog.url),
        }
        if entry.not_public:
            writers = unpublished.author_writers(blog, authors)
            collector.withdraw(entry.not_public, writers, prose.text, **identity)
            continue
        left_out.update(entry.left_out)
        collector.add(
            collector.author_writers(blog, authors),
            prose.text,
            comments="\n".join(html_to_prose(comment).text for comment in entry.comments),
            topics=map(title_text, entry.topics),
            links=prose.links,
            **identity,
        )
    if left_out:
        names = ", ".join(name[:40] for name in sorted(left_out)[:_MAX_NAMES_IN_NOTE])
        collector.note(
            f"{blog.name}: parts of posts that anonymous visitors may not see were left out: "
            f"{names}{', ...' if len(left_out) > _MAX_NAMES_IN_NOTE else ''}."
        )
    return collector.batch()


def absolute_url(url: str, base: str | None) -> str | None:
    """A post's web address, if it has one."""
    try:
        joined = urljoin(f"{base.rstrip('/')}/" if base else "", url.strip())
    except ValueError:
        return None
    return joined if url.strip() and joined.lower().startswith(("http://", "https://")) else None
