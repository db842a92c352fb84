"""From the explorer's records to HTML."""

from collections.abc import MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.reading import ReadingPages
from blogkin.library.exploring.subjects import are_own_topics
from blogkin.output.plain import harmless_bytes
from blogkin.records import Community, Recommendation
from blogkin.web import listing
from blogkin.web.filters import FILTERS
from blogkin.web.links import Links

DEFAULT_TITLE = "blogkin"


@dataclass(frozen=True)
class SiteSettings:
    """What every template may use."""

    site_title: str
    has_reading: bool
    has_own_topics: bool

    @staticmethod
    def of(explorer: Explorer, title: str | None) -> "SiteSettings":
        title = title or explorer.title or DEFAULT_TITLE
        options = explorer.options
        return SiteSettings(title, options.reading > 0, are_own_topics(options.topics))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy, since Jinja's chained one is slow to copy again for every page."""
        return {**self.globals, **(d or {})}


class Pages:
    """The templates, for pages that share their links and the site's settings."""

    def __init__(self, links: Links, settings: SiteSettings) -> None:
        self._templates = _Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"links": links, **vars(settings)}
        self._templates.filters |= FILTERS | {"asset": links.asset}  # worked out when compiled

    def render(self, template: str, **values: object) -> bytes:
        return harmless_bytes(self._templates.get_template(f"{template}.html").render(values))

    def home(self, explorer: Explorer, map_data: str) -> bytes:
        return self.render(
            "home",
            intro=explorer.intro,
            writers=explorer.writers,
            communities=explorer.communities.all(),
            map_data=map_data,
        )

    def community(
        self, explorer: Explorer, community: Community, page: int, *, by_number: bool = False
    ) -> bytes:
        found = listing.named(explorer, community.writers, page)
        return self.render("community", community=community, found=found, by_number=by_number)

    def moved(self, community: Community, *, is_same: bool) -> bytes:
        """For an earlier address. It redirects only to the same community, never to a guess."""
        return self.render("moved", community=community, is_same=is_same)

    def unplaced(self, explorer: Explorer, page: int) -> bytes:
        found = listing.named(explorer, explorer.communities.all().unplaced, page)
        return self.render("unplaced", found=found)

    def reading(self, reading: ReadingPages, reader: int, found: list[Recommendation]) -> bytes:
        writers, period = reading.writers, reading.query.period
        name = writers.names[reader]
        return self.render("reading", name=name, found=found, period=period, site_of=writers.site)
