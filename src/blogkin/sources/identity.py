"""Who wrote a batch's posts, and where more can be fetched."""

from dataclasses import dataclass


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Subscription:
    """A feed to fetch, with what the last fetch learned and the options it was added with.

    `url` is the address as first given and never changes; `location` is where it led.
    `typed` marks an address that the user gave directly, not one from a list.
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
