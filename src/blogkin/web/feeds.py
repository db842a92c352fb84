"""A writer's lists as files for a feed reader."""

from functools import lru_cache

from blogkin.library.exploring.writers import WriterDirectory
from blogkin.output.atom import atom_lines
from blogkin.output.xml import opml_lines
from blogkin.records import Recommendation, Writer
from blogkin.web.shapes import Suggestions


def atom(writers: WriterDirectory, reader: int, found: list[Recommendation]) -> str:
    title = f"Reading for {writers.names[reader]}"
    return "\n".join(atom_lines(title, writers.keys[reader], found)) + "\n"


@lru_cache(2**15)  # a writer is in many lists
def _listed(name: str, url: str | None, feed: str | None) -> Writer:
    return Writer(name=name, posts=0, first=None, last=None, url=url, feed=feed)


def opml(name: str, suggestions: Suggestions) -> str:
    writers = [_listed(each.name, each.url, each.feed) for each in suggestions.friends]
    with_feed, title = sum(bool(each.feed) for each in writers), f"Blogs similar to {name}"
    if with_feed < len(writers):
        title += f" ({with_feed} of {len(writers)}; no feed is known for the others)"
    return "\n".join(opml_lines(title, writers)) + "\n"
