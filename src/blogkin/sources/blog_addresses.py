"""Which blog an address belongs to, on hosts with one blog and on hosts with many."""

import re
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit

from blogkin.sources.feeds.addresses import feed_stem, host_of, web_address

T = TypeVar("T")

# Hosts that give each blog a path, with the number of segments that name it.
_PATH_HOSTS = {
    **dict.fromkeys(("medium.com", "dev.to", "write.as", "tumblr.com", "world.hey.com"), 1),
    **dict.fromkeys(("note.com", "zenn.dev", "qiita.com", "ameblo.jp", "velog.io"), 1),
    **dict.fromkeys(("buttondown.com", "buttondown.email", "paragraph.xyz", "listed.to"), 1),
    **dict.fromkeys(("blog.naver.com", "blog.csdn.net", "cnblogs.com", "blogs.gnome.org"), 1),
    **dict.fromkeys(("feeds.feedburner.com", "feeds2.feedburner.com", "substack.com"), 1),
    # Not blogs, but a feed may name its writer's profile there as its home.
    **dict.fromkeys(("github.com", "twitter.com", "x.com", "instagram.com", "facebook.com"), 1),
    **dict.fromkeys(("youtube.com", "sites.google.com", "patheos.com", "bsky.app"), 2),
}
# Other addresses of a blog on such a host, and the blog's home for each.
_ALIASES = (
    (re.compile(r"open\.substack\.com/pub/([\w-]+)"), r"https://\1.substack.com/"),
    (re.compile(r"medium\.com/feed/([^/]+)"), r"https://medium.com/\1/"),
    (re.compile(r"dev\.to/feed/([^/]+)"), r"https://dev.to/\1/"),
    (re.compile(r"tumblr\.com/(?:blog/view/)?([\w-]+)"), r"https://\1.tumblr.com/"),
    (re.compile(r"(?!miro\.|cdn-)([\w-]+)\.medium\.com(?:/|$)"), r"https://medium.com/@\1/"),
    (re.compile(r"([\w-]+)\.blogspot\.[a-z.]+(?:/|$)"), r"https://\1.blogspot.com/"),
)
_PERSONAL_PATH = re.compile(r"(?:/[^/]+)?/[~@][^/]+|/(?:people|users?|u|homes?|staff)/[^/.]+(?=/)")
# A folder that holds a site's own posts, and does not tell one writer from another.
_SECTION = re.compile(
    r"(?:web|b)?logs?|posts?|articles?|news|notes?|writings?|essays|journal|archives?|en"
    r"|wp|wordpress|\d{4}|(?:index|home|default)\.\w+"
)


class Place(NamedTuple):
    """An address's host, without "www.", and the lower-case segments of its path."""

    host: str
    segments: tuple[str, ...]

    def __str__(self) -> str:
        return "/".join((self.host, *self.segments))

    def holds(self, other: "Place") -> bool:
        """Whether `other` is this place or lies below it."""
        return self.host == other.host and other.segments[: len(self.segments)] == self.segments


def blog_home(url: str, depth: int = 0) -> str:
    """The home page of the blog that a valid web address is on, as far as the address tells.

    `depth` is the number of path segments that name a blog, if the host is known to have many.
    """
    if alias := _alias(url):
        return alias
    parts = urlsplit(url)
    depth = max(depth, _blog_depth(host_of(url), unquote(parts.path)))
    segments = [segment for segment in parts.path.split("/") if segment][:depth]
    return "/".join([f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}", *segments, ""])


def place_of(url: str) -> Place:
    """Where a valid web address points, so that all addresses of one blog share a beginning."""
    url = _alias(url) or url
    path = unquote(urlsplit(url).path).lower()
    return Place(host_of(url), tuple(segment for segment in path.split("/") if segment))


def without_sections(place: Place) -> Place:
    """example.org/blog and example.org/en/posts give example.org; example.org/ada stays."""
    host, segments = place
    least = _blog_depth(host, "/".join(("", *segments, "")))
    while len(segments) > least and _SECTION.fullmatch(segments[-1]):
        segments = segments[:-1]
    return Place(host, segments)


def feed_place(feed: str) -> Place:
    """The place that a feed stands for: example.org/ada for example.org/ada/atom.xml."""
    return place_of(_alias(feed) or f"https://{feed_stem(feed)}")


def is_shared_host(place: Place) -> bool:
    """Whether this is the front of a host with many blogs, and so not a blog itself."""
    return len(place.segments) < _PATH_HOSTS.get(place.host, 0)


class BlogIndex(Generic[T]):
    """Finds the blogs that an address belongs to, by the longest home that it lies below."""

    def __init__(self) -> None:
        self._exact: dict[Place, set[T]] = {}
        self._wider: dict[Place, set[T]] = {}
        self._by_query: dict[str, set[T]] = {}
        self._hosts: set[str] = set()

    def add(self, owner: T, home: str | None, feed: str | None = None) -> None:
        """Enter a blog by its home page and its feed. Addresses that are not valid are ignored."""
        home, feed = web_address(home), web_address(feed)
        places = [place_of(home)] if home and home != feed else []
        if feed and "?" in feed_stem(feed):  # its query may be all that tells it from other blogs
            self._by_query.setdefault(feed_stem(feed), set()).add(owner)
        elif feed and not any(map(feed_place(feed).holds, places)):  # or the home says more
            places.append(feed_place(feed))
        for place in places:
            if not is_shared_host(place):
                self._exact.setdefault(place, set()).add(owner)
                self._wider.setdefault(without_sections(place), set()).add(owner)
                self._hosts.add(place.host)

    def owners(self, url: str) -> set[T]:
        """Those whose blog holds the address. Several writers may share a blog."""
        if (address := web_address(url)) is None:
            return set()
        if self._by_query and "?" in address and (found := self._by_query.get(feed_stem(address))):
            return found
        if (place := place_of(address)).host not in self._hosts:
            return set()
        for above in _places_above(place, len(place_of(blog_home(address)).segments)):
            if found := self._exact.get(above) or self._wider.get(above):
                return found
        return set()


def _places_above(place: Place, least: int) -> Iterator[Place]:
    for size in range(len(place.segments), least - 1, -1):
        yield Place(place.host, place.segments[:size])


def _alias(url: str) -> str | None:
    host = host_of(url)
    if not any(name in host for name in ("substack", "medium", "dev.to", "tumblr", "blogspot")):
        return None
    address = f"{host}{urlsplit(url).path}"
    return next(
        (found.expand(home) for pattern, home in _ALIASES if (found := pattern.match(address))),
        None,
    )


def _blog_depth(host: str, path: str) -> int:
    personal = _PERSONAL_PATH.match(path)
    return _PATH_HOSTS.get(host) or (personal[0].count("/") if personal else 0)
