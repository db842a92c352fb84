"""A feed as it describes itself, whatever its format."""

from dataclasses import dataclass, field
from datetime import datetime

from blogkin.sources.links import Link


@dataclass(slots=True, kw_only=True)
class Entry:
    """One entry, in plain text and with absolute links."""

    id: str = ""
    title: str = ""
    text: str = ""
    links: list[Link] = field(default_factory=list)
    url: str | None = None
    # A link blog's `url` is the page that it comments on; its own page is among these.
    other_urls: list[str] = field(default_factory=list)
    date: datetime | None = None
    updated: datetime | None = None
    unread_date: str = ""
    authors: list[str] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    # The blog that an aggregator copied the entry from.
    source_title: str = ""
    source_feed: str | None = None
    # Whether the feed has a field for the entry's whole text, and not just for a summary.
    has_content: bool = False
    # Whether the article behind this teaser was wanted, and could not be fetched.
    lacks_article: bool = False
    # Why the entry is not public: "draft" or "deleted".
    withdrawn: str | None = None


@dataclass(slots=True, kw_only=True)
class Feed:
    """`own_address` is only the feed's claim. `authors` stand for entries that name nobody.

    `blogrolls` are the addresses of OPML lists of the blogs that the writer recommends.
    """

    title: str = ""
    home: str | None = None
    own_address: str | None = None
    older_page: str | None = None
    generator: str = ""
    authors: list[str] = field(default_factory=list)
    blogrolls: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def public_entries(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.withdrawn]
