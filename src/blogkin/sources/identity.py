"""Who wrote a batch's posts, and where more can be fetched."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from blogkin.sources.bylines import name_key


@dataclass(frozen=True, slots=True, kw_only=True)
class WriterInfo:
    """A writer's description. Writers whose key is simply their name need none.

    `site` tells namesakes apart, as in "admin (example.org)". `url` and `feed` may be
    published, so they never hold a password or a token.
    """

    name: str
    site: str | None = None
    url: str | None = None
    feed: str | None = None
    discoverable: bool = True


def fuller_info(versions: Iterable[WriterInfo]) -> WriterInfo:
    """One description from several, whichever came first. Any wish to stay hidden holds."""
    infos = list(versions)

    def least(values: Iterable[str | None]) -> str | None:
        return min(filter(None, values), default=None)

    return WriterInfo(
        name=min(info.name for info in infos),
        site=least(info.site for info in infos),
        url=least(info.url for info in infos),
        feed=least(info.feed for info in infos),
        discoverable=all(info.discoverable for info in infos),
    )


def describe(writers: dict[str, WriterInfo], more: Mapping[str, WriterInfo]) -> None:
    """Add descriptions by key, and combine them with those that are there."""
    for key, info in more.items():
        writers[key] = fuller_info([info, writers[key]]) if key in writers else info


@dataclass(frozen=True, slots=True, kw_only=True)
class Subscription:
    """A feed to fetch, with what the last fetch learned and the options it was added with.

    `url` is the address as first given and never changes; `location` is where it led.
    `typed` marks an address that the user gave directly, not one from a list.
    `moved_from` has earlier locations, `older_page` the next page of the archive to fetch, and
    `blogroll` the addresses of the blogrolls that the feed or its site names.
    `newest_post_at` is the date of the newest post seen.
    `private` marks a feed that needs a login or a token. `status` is the result of the last
    fetch, at `fetched_at`. Times are seconds since 1970.
    """

    url: str
    title: str | None = None
    location: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    retry_at: float | None = None
    typed: bool = False
    writer: str | None = None
    by: str | None = None
    full_text: bool = False
    moved_from: tuple[str, ...] = ()
    older_page: str | None = None
    newest_post_at: float | None = None
    blogroll: tuple[str, ...] = ()
    private: bool = False
    fetched_at: float | None = None
    status: str | None = None


def clean_name(name: str | None) -> str:
    """A name trimmed and in composed form, so that two ways of typing it agree."""
    return unicodedata.normalize("NFC", name or "").strip()


def site_of(url: str | None) -> str | None:
    """A blog's address without its scheme, login, query or "www.", as in example.org/ada."""
    try:
        address = urlsplit((url or "").strip())
        host = address.hostname
    except ValueError:
        return None
    return host.removeprefix("www.") + address.path.rstrip("/") if host else None


def scoped_key(site: str, name: str = "") -> str:
    """The key of an author on one site, or with no name, of the site as one writer."""
    return f"{site}\x1f{name_key(name)}"


def scope_of(key: str) -> str | None:
    """The site or feed of a scoped key, or None for a key that is simply a name."""
    scope, separator, _ = key.partition("\x1f")
    return scope if separator else None


def member_of(key: str) -> str:
    """The name in a scoped key."""
    return key.partition("\x1f")[2]


def folded_key(key: str) -> str:
    """A key as `scoped_key` makes it, from one that has its name as it was written."""
    scope = scope_of(key)
    return key if scope is None else scoped_key(scope, member_of(key))
