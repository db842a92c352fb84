"""An export's public posts while they are still HTML, and the Parts that turn them into text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urljoin

from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part
from blogkin.sources.collect import Blog, Collector
from blogkin.sources.dates import parse_date
from blogkin.sources.identity import site_of
from blogkin.sources.markup import html_to_text, maybe_html_to_text
from blogkin.sources.options import ReadOptions

# HTML becomes text in Python, so these Parts are smaller than a table's.
_PARTS_PER_TABLE_PART = 8


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    html: str
    authors: list[str] = field(default_factory=list)
    title: str = ""
    url: str = ""
    date: str = ""
    updated: str = ""
    comments: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)


def blog_at(url: str, name: str, fallback: str) -> Blog:
    """A blog known by its address, else by its name, else by `fallback`."""
    site, name = site_of(url), maybe_html_to_text(name).strip()
    public = f"{url.strip().partition(':')[0].lower()}://{site}" if site else ""
    return Blog(
        site=site or name or fallback,
        name=name or site or fallback,
        url=public if public.startswith(("http://", "https://")) else None,
    )


def entry_parts(blog: Blog, entries: Iterable[Entry | str], options: ReadOptions) -> Iterator[Part]:
    """Parts for a stream of posts. A string stands for a post left out, and gives the reason."""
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

    for entry in entries:
        if isinstance(entry, str):
            collector.skip(entry)
            continue
        collector.add(
            collector.author_writers(blog, entry.authors),
            html_to_text(entry.html),
            id=entry.id,
            date=parse_date(entry.date),
            updated=parse_date(entry.updated),
            title=maybe_html_to_text(entry.title),
            url=absolute_url(entry.url, options.base_url or blog.url),
            comments="\n".join(map(html_to_text, entry.comments)),
            topics=map(maybe_html_to_text, entry.topics),
        )
    return collector.batch()


def absolute_url(url: str, base: str | None) -> str | None:
    """A post's web address, if it has one."""
    try:
        joined = urljoin(f"{base.rstrip('/')}/" if base else "", url.strip())
    except ValueError:
        return None
    return joined if url.strip() and joined.lower().startswith(("http://", "https://")) else None
