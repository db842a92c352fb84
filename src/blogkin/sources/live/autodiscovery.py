"""Feed autodiscovery: the addresses at which a web page's feed may be."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from blogkin.sources.feeds.addresses import web_address

_FEED_TYPE = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|(?:feed\+)?json)")
_NOT_THE_POSTS = re.compile(r"/comments/|comments-|comments feed|wp-json|rest_route|oembed")
_FEED_LINK = re.compile(r"(?:/(?:feed|rss|atom)(?:\.xml|\.json)?/?|\.rss|\.atom)$")
_USUAL_PLACES = ("feed", "rss", "feed.xml", "atom.xml", "index.xml", "rss.xml", "feed.json")
_MOST_NAMED = 3
_MOST_TAGS = 20_000  # parsing takes time in the square of a page's depth
_MOST_BYTES = 2_000_000


class WebPage(NamedTuple):
    """A parsed page, its address, and the `base` address of its relative links."""

    tree: LexborHTMLParser
    url: str
    base: str


def parse_page(html: bytes, url: str) -> WebPage:
    """A page, up to the point at which it is larger than any blog's."""
    start = b"<".join(html[:_MOST_BYTES].split(b"<", _MOST_TAGS)[:_MOST_TAGS])
    tree = LexborHTMLParser(start.decode(errors="replace"))
    base = tree.css_first("base[href]")
    return WebPage(tree, url, web_address(base.attributes["href"] if base else None, url) or url)


def feed_candidates(page: WebPage) -> list[str]:
    """Addresses to try, best first: those a page names as its feeds, else links, else guesses."""
    return named_feeds(page) or _unnamed_feeds(page)


def named_feeds(page: WebPage) -> list[str]:
    """The feeds of posts that a page names in its `link` elements."""
    named = [
        web_address(link.get("href"), page.base)
        for link in (node.attributes for node in page.tree.css("link[href][type]"))
        if {"alternate", "feed"} & set((link.get("rel") or "").lower().split())
        and _FEED_TYPE.match((link["type"] or "").strip().lower())
        and not _NOT_THE_POSTS.search(f"{link['href']} {link.get('title')}".lower())
    ]
    return _distinct(named)[:_MOST_NAMED]


def _unnamed_feeds(page: WebPage) -> list[str]:
    # Only below the page's own folder: above it, a shared host has other people's feeds.
    path = re.sub(r"/[^/]*\.(?:html?|php|xml|rss|atom|json)$", "", urlsplit(page.url).path)
    folder = web_address(f"/{path.strip('/')}/".replace("//", "/"), page.url) or page.url
    anchors = page.tree.css("a[href]")
    linked = [
        link
        for link in _distinct([web_address(node.attributes["href"], page.base) for node in anchors])
        if link.startswith(folder) and _FEED_LINK.search(link) and not _NOT_THE_POSTS.search(link)
    ]
    return _distinct([*linked[:_MOST_NAMED], *(folder + place for place in _USUAL_PLACES)])


def _distinct(addresses: list[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, addresses)))
