"""Feed autodiscovery: the addresses at which a web page's feed may be."""

import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from blogkin.sources.feeds.addresses import web_address

_FEED_TYPE = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|(?:feed\+)?json)")
_NOT_THE_POSTS = re.compile(r"/comments/|comments-|comments feed|wp-json|rest_route|oembed")
_FEED_LINK = re.compile(r"(?:/(?:feed|rss|atom)(?:\.xml|\.json)?/?|\.rss|\.atom)$")
_USUAL_PLACES = ("feed", "rss", "feed.xml", "atom.xml", "index.xml", "rss.xml", "feed.json")
_MOST_NAMED = 3


def feed_candidates(html: bytes, page_url: str) -> list[str]:
    """Addresses to try, best first: those a page names as its feeds, else links, else guesses."""
    page = LexborHTMLParser(html.decode(errors="replace"))
    base_tag = page.css_first("base[href]")
    base = web_address(base_tag.attributes["href"] if base_tag else None, page_url) or page_url
    named = [
        web_address(link.get("href"), base)
        for link in (node.attributes for node in page.css("link[href][type]"))
        if {"alternate", "feed"} & set((link.get("rel") or "").lower().split())
        and _FEED_TYPE.match((link["type"] or "").strip().lower())
        and not _NOT_THE_POSTS.search(f"{link['href']} {link.get('title')}".lower())
    ]
    if any(named):
        return _distinct(named)[:_MOST_NAMED]
    # Only below the page's own folder: above it, a shared host has other people's feeds.
    path = re.sub(r"/[^/]*\.(?:html?|php|xml|rss|atom|json)$", "", urlsplit(page_url).path)
    folder = web_address(f"/{path.strip('/')}/".replace("//", "/"), page_url) or page_url
    links = _distinct([web_address(node.attributes["href"], base) for node in page.css("a[href]")])
    linked = [
        link
        for link in links
        if link.startswith(folder) and _FEED_LINK.search(link) and not _NOT_THE_POSTS.search(link)
    ]
    return _distinct([*linked[:_MOST_NAMED], *(folder + place for place in _USUAL_PLACES)])


def _distinct(addresses: list[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, addresses)))
