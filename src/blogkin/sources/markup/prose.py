"""What every parser returns, and the links that plain text holds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from blogkin.sources.links import Link

AROUND = 40  # characters of context on each side of a link
_AFTER_SCHEME = re.compile(r"://[!#-&(-;=?-\[\]_a-z~]+")


class Prose(NamedTuple):
    """What a reader sees, one line a block, and the links that they could follow."""

    text: str
    links: tuple[Link, ...] = ()


def link_in_context(url: str, before: str, label: str, after: str) -> Link:
    """A link with the whole words next to it. `before` and `after` end with its block."""
    if len(before) > AROUND:
        before = before[-AROUND:].split(" ", 1)[-1]
    if len(after) > AROUND:
        after = after[:AROUND].rsplit(" ", 1)[0]
    return Link(url, f"{before}{label}{after}")


def link_at(url: str, text: str, start: int, stop: int, label: str = "") -> Link:
    """The link that takes up `text[start:stop]`."""
    before = text[max(0, start - AROUND - 1) : start].rpartition("\n")[2]
    return link_in_context(url, before, label, text[stop : stop + AROUND + 1].partition("\n")[0])


def bare_links(text: str) -> Iterator[Link]:
    """The web addresses that are written out in a text."""
    for rest in _AFTER_SCHEME.finditer(text):
        scheme = text[max(0, rest.start() - 5) : rest.start()].lower()
        if scheme.endswith(("http", "https")):
            start = rest.start() - (5 if scheme == "https" else 4)
            url = text[start : rest.end()].rstrip(".,;:!?*]")
            if url.count(")") > url.count("("):
                url = url[: url.rindex(")")].rstrip(".,;:!?")
            yield link_at(url, text, start, start + len(url))
