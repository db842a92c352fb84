"""From the explorer's records to HTML, OPML and the data of scripts."""

import json
from collections.abc import Iterator
from datetime import datetime
from math import ceil, sqrt
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.records import Excerpt, Suggestions
from blogkin.output.plain import harmless
from blogkin.output.xml import opml_lines
from blogkin.records import Writer
from blogkin.web.links import Links
from blogkin.wording import counted

STATIC = Path(__file__).with_name("static")
DEFAULT_TITLE = "blogkin"
_DOT_SIZES = 6  # as many as the style sheet has


class Pages:
    """The templates, for pages that share their links and the site's title."""

    def __init__(self, links: Links, title: str | None = None) -> None:
        self._templates = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"links": links, "site_title": title or DEFAULT_TITLE}
        self._templates.filters |= {
            "counted": counted,
            "day": _day,
            "months": _months,
            "period": _period,
            "dot_size": _dot_size,
            "runs": _runs,
        }

    def render(self, template: str, **values: object) -> str:
        return harmless(self._templates.get_template(f"{template}.html").render(values))

    def home(self, explorer: Explorer) -> str:
        return self.render(
            "home", writers=explorer.writers, communities=explorer.communities.cards()
        )


def opml(name: str, suggestions: Suggestions) -> str:
    writers = (
        Writer(name=each.name, posts=0, first=None, last=None, url=each.url, feed=each.feed)
        for each in suggestions.friends
    )
    return "\n".join(opml_lines(f"Friends of {name}", writers)) + "\n"


def map_script(explorer: Explorer, links: Links) -> str:
    drawn = explorer.communities.map()
    discs = [
        {
            **{key: getattr(disc, key) for key in disc.__slots__},
            "links": list(map(links.writer, disc.names)),
        }
        for disc in drawn.discs
    ]
    return data_script("blogkinMap", {"total": drawn.total, "shown": drawn.shown, "discs": discs})


def data_script(variable: str, data: object) -> str:
    """Data as a script, which a page on disk can load where it cannot fetch JSON."""
    return f"window.{variable} = {json.dumps(data, separators=(',', ':'))};\n"


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def _months(since: datetime, until: datetime) -> str:
    return " to ".join(dict.fromkeys(f"{moment:%b %Y}" for moment in (since, until)))


def _period(start: str, months: int) -> str:
    """A period by its first month, such as 2024-07, or only its year if it is that long."""
    year, _, month = start.rpartition("-")
    return year if months >= 12 else f"{datetime(2000, int(month), 1):%b} {year}"


def _dot_size(count: int, most: int) -> int:
    return ceil(_DOT_SIZES * sqrt(count / max(most, 3)))


def _runs(excerpt: Excerpt) -> Iterator[tuple[str, str]]:
    """An excerpt as pairs of plain text and the marked word after it."""
    done = 0
    for start, stop in excerpt.marks:
        yield excerpt.text[done:start], excerpt.text[start:stop]
        done = stop
    yield excerpt.text[done:], ""
