"""Whose posts a feed holds: one blog's, its authors', or those of a planet's many blogs."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import PurePath

from blogkin.sources.collect import Collector
from blogkin.sources.feeds.addresses import (
    feed_stem,
    host_of,
    is_on_site,
    same_address,
    web_address,
)
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.tokens import Secrets, digest
from blogkin.sources.identity import WriterInfo, clean_name, scoped_key, site_of

_LONGEST_NAME = 60
_FEED_WORDS = re.compile(
    r"(?:\s+[-–—|:»·]\s+(?:(?:rss|atom|json) )?(?:feed|rss|atom)|\s+(?:rss|atom|json) feed)$",
    re.IGNORECASE,
)
_TEMPLATES = re.compile(r"Stories by (.+) on Medium|(?:Posts|Blogs?|Home|Articles) on (.+)")
_GENERIC_TITLE = re.compile(
    r"(?:(?:my|all|the|latest|recent|blog|posts?|articles|home|index|rss|atom|feed|untitled"
    r"|top|stories|news|journal)\b ?)*",
    re.IGNORECASE,
)
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_TAGLINE = re.compile(r"\s+[-–—|»·]\s+|: ")
_AGGREGATOR = re.compile(r"\b(?:planet|venus|pluto|aggregator)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FeedAddresses:
    """A fetched feed's address as given, after permanent redirects, and after all redirects."""

    given: str
    permanent: str
    final: str


class FeedWriters:
    """Gives each entry its writers. Every key lies under the feed's, so no feed has another's."""

    def __init__(
        self, feed: Feed, origin: str, fetched: FeedAddresses | None, secrets: Secrets
    ) -> None:
        self._feed = feed
        self._secrets = secrets
        address = _key_address(feed, fetched)
        home = secrets.public_link(feed.home)
        site = site_of(home) or host_of(address or _first_link(feed)) or None
        file_name = PurePath(origin).name
        if address is None:
            # A saved feed that does not name itself: its site and title are all there is to go by.
            place = site or (file_name if feed.title else origin)
            self._key = secrets.hide(f"{place}#{feed.title}")
        elif secrets.public_feed(address):
            self._key = same_address(address)
        else:
            self._key = f"{host_of(address)}#{digest(same_address(address))}"
        public_feed = secrets.public_feed(fetched.permanent if fetched else address)
        name = _display_name(feed.title) or _sole_author(feed) or site or PurePath(file_name).stem
        self.blog = WriterInfo(
            name=clean_name(secrets.hide(name)), site=site, url=home, feed=public_feed
        )
        self.site = feed.home or (fetched.final if fetched else feed.own_address)
        self.is_planet = is_planet(feed, self.site)

    def keys_for(self, entry: Entry, by: str | None, collector: Collector) -> list[str]:
        """The keys of the entry's writers, each of them described to `collector`."""
        if self.is_planet and by != "blog":
            members = self._planet_members(entry, by)
        elif by == "author":
            names = map(clean_name, entry.authors or self._feed.authors)
            members = {name: replace(self.blog, name=name) for name in names}
        else:
            members = {}
        return [
            collector.writer(scoped_key(self._key, member), info)
            for member, info in (members or {"": self.blog}).items()
        ]

    def _planet_members(self, entry: Entry, by: str | None) -> dict[str, WriterInfo]:
        link = self._secrets.public_link(entry.url or entry.source_feed)
        if link is None:
            return {}
        host = host_of(link)
        feed = self._secrets.public_feed(entry.source_feed)
        names = (
            entry.authors if by == "author" and entry.authors else [_credited_name(entry) or host]
        )
        # The feed's address says more than the host, which many blogs may share.
        home = web_address("/", link)
        if feed and same_address(link).startswith(f"{feed_stem(feed)}/"):
            home = f"{link.partition(':')[0]}://{feed_stem(feed)}"
        return {
            f"{host} {name}": WriterInfo(name=name, site=host, url=home, feed=feed)
            for name in map(clean_name, names)
        }


def own_page(entry: Entry, site: str | None) -> str | None:
    """The entry's page on `site`. A link blog's main link leads elsewhere."""
    return next((url for url in (entry.url, *entry.other_urls) if is_on_site(url, site)), None)


def _key_address(feed: Feed, fetched: FeedAddresses | None) -> str | None:
    """The address that keys the feed.

    A fetched feed's word is taken only for another name of the place that it came from. Its host
    is not enough, since one host may serve many people.
    """
    claim = feed.own_address
    if fetched:
        places = feed_stem(fetched.permanent), feed_stem(fetched.final)
        return claim if claim and feed_stem(claim) in places else fetched.permanent
    if claim is None or host_of(claim).partition(":")[0] == "localhost":
        return None
    return None if "/" not in same_address(claim) and "?" not in claim else claim


def is_planet(feed: Feed, site: str | None) -> bool:
    """Whether the entries live on many sites, each with its own author. A link blog has one."""
    away = [entry for entry in feed.public_entries if entry.url and not own_page(entry, site)]
    if 2 * len(away) <= len(feed.public_entries):
        return False
    hosts = Counter(host_of(entry.url) for entry in away)
    if _AGGREGATOR.search(f"{feed.title} {feed.generator}"):
        return len(hosts) > 1 or any(entry.source_title for entry in away)
    if site and any(entry.id.startswith(f"tag:{host_of(site)},") for entry in away):
        return False
    names = [name for name in map(_credited_name, away) if name]
    pairs = {(_credited_name(entry), host_of(entry.url)) for entry in away}
    return (
        len(hosts) > 1
        and len(set(names)) > 1
        and len(names) >= 0.8 * len(away)
        and max(hosts.values()) <= 0.8 * len(away)
        and len(pairs) <= 1.5 * len(set(names))
    )


def _credited_name(entry: Entry) -> str:
    """Who a planet says wrote the entry. In RSS, it often puts "Name: " before the title."""
    name, colon, _ = entry.title.partition(": ")
    prefix = name if colon and len(name) <= _LONGEST_NAME else ""
    return " and ".join(entry.authors) or _display_name(entry.source_title) or prefix


def _display_name(title: str) -> str:
    """A feed's title as a writer's name, or "" if it is as generic as "Latest posts"."""
    title = _FEED_WORDS.sub("", _TERMINAL_CODES.sub("", title)).rstrip(" -–—|")
    if template := _TEMPLATES.fullmatch(title):
        title = template[1] or template[2]
    if len(title) > _LONGEST_NAME:
        title = _TAGLINE.split(title)[0]
    if len(title) > _LONGEST_NAME:
        title = title[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"
    return "" if _GENERIC_TITLE.fullmatch(title) else title


def _sole_author(feed: Feed) -> str:
    names = {name for entry in feed.public_entries for name in entry.authors} or set(feed.authors)
    return names.pop() if len(names) == 1 else ""


def _first_link(feed: Feed) -> str | None:
    return next((entry.url for entry in feed.public_entries if entry.url), None)
