"""What a description of a site generator has to say. Each subclass describes one."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from pathlib import PurePosixPath
from typing import ClassVar
from urllib.parse import urlsplit

from blogkin.sources.dates import DateOrder
from blogkin.sources.documents.fields import first_text
from blogkin.sources.json_values import Record
from blogkin.sources.markup import Templates
from blogkin.sources.sites.addresses import is_real_site, is_web_address, under
from blogkin.sources.sites.folder import SiteFolder


class Generator:
    """The rules of one site.

    Paths start at the site's folder. An instance holds only plain values, since it is pickled
    with each document. Any method may raise UnknownVisibilityError, which hides the page, except
    `recognises`, `holds` and `address`.
    """

    name: ClassVar[str] = ""
    templates: ClassVar[Templates] = "any"
    # The files and folders of which a site has at least one.
    markers: ClassVar[tuple[str, ...]] = ()
    suffixes: ClassVar[tuple[str, ...]] = (".md",)

    # How the generator reads a date such as 05/06/2024.
    date_order: ClassVar[DateOrder | None] = None

    content = PurePosixPath()
    base_url = ""
    timezone = ""

    @classmethod
    def recognises(cls, folder: SiteFolder) -> bool:
        """Whether a folder that has one of the markers is such a site."""
        return True

    def load(self, folder: SiteFolder) -> None:
        """Read the site's settings."""

    def holds(self, path: PurePosixPath) -> bool:
        """Whether a file lies where posts and drafts do. Other files are never opened."""
        return path.is_relative_to(self.content) and path.suffix.lower() in self.suffixes

    def is_page(self, path: PurePosixPath) -> bool:
        """Whether a file is the home page or a standing page, such as "About"."""
        steps = path.parts[len(self.content.parts) :]
        return is_among_pages(steps) or (len(steps) == 1 and path.stem == "index")

    def is_post(self, path: PurePosixPath) -> bool:
        """Whether its place makes a file a post, whichever layout it has."""
        return "_posts" in path.parts

    def why_excluded(self, folder: SiteFolder, path: PurePosixPath) -> str | None:
        """The reason for which a file's place, or the settings, keep it from being a post."""
        return None

    def inherited(self, folder: SiteFolder, path: PurePosixPath) -> Record:
        """The fields that a page has unless its own front matter says otherwise."""
        return {}

    def complete(self, path: PurePosixPath, fields: Record) -> Record:
        """A page's fields, with this generator's own conventions put in the common terms."""
        return fields

    def why_unpublished(self, path: PurePosixPath, fields: Record) -> str | None:
        """The reason for which fields hide a page here, beyond those that do so anywhere."""
        return None

    def page_path(self, path: PurePosixPath, fields: Record, date: datetime | None) -> str | None:
        """A page's address below the site's; None unless it is certain. `date` is local."""
        stated = first_text(fields, "url", "permalink", "path")
        return stated if stated and "{" not in stated else None

    def address(
        self, path: PurePosixPath, fields: Record, date: datetime | None, base_url: str | None
    ) -> str | None:
        """A page's web address. `base_url` replaces the one in the settings."""
        stated = (first_text(fields, key) for key in ("url", "canonicalurl", "permalink", "path"))
        if whole := next(filter(is_web_address, stated), None):
            return whole
        base = base_url or (self.base_url if is_real_site(self.base_url) else "")
        below = self.page_path(path, fields, date) if is_web_address(base) else None
        if below is None:
            return None
        prefix = urlsplit(base).path.rstrip("/")
        # Outside a site, a stated path may start at the host.
        is_from_host = not self.name and below.startswith(f"{prefix}/")
        return under(base, below.removeprefix(prefix) if is_from_host else below)

    def zone(self) -> tzinfo | None:
        """The zone of dates that state none, if it is known."""
        from dateutil import tz

        if re.fullmatch(r"[A-Za-z][\w+/-]{1,60}", self.timezone):
            return tz.gettz(self.timezone) or UTC
        return None


def is_among_pages(steps: tuple[str, ...]) -> bool:
    """Whether a path leads into a `pages` folder, and not on to a folder of posts."""
    folders = steps[: -2 if steps[-1].partition(".")[0] == "index" else -1]
    return "pages" in steps[:-1] and {"posts", "post", "blog", "articles"}.isdisjoint(folders)


@dataclass(frozen=True, kw_only=True)
class SitePage:
    """What is known of a document before it is opened.

    `hidden` is a reason to skip it. `doubt` is a note on why it may be hidden. `is_unread` says
    that a file on which it depends is damaged, and the first such page has a `settings_error`.
    """

    path: PurePosixPath = field(default_factory=PurePosixPath)
    generator: Generator = field(default_factory=Generator)
    inherited: Record = field(default_factory=dict)
    hidden: str | None = None
    doubt: str | None = None
    is_unread: bool = False
    settings_error: str | None = None
