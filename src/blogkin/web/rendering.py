"""From the explorer's records to HTML."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from html import escape
from math import ceil, sqrt
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.records import Excerpt, Suggestion, Suggestions
from blogkin.output.plain import harmless
from blogkin.records import Post, Recommendation
from blogkin.web.links import Links
from blogkin.wording import counted

DEFAULT_TITLE = "blogkin"
_DOT_SIZES = 6  # as many as the style sheet has
_METHOD_SUMMARIES = {
    "kin": "Compares the subjects that each writer keeps coming back to.",
    "semantic": "Adds a language model, which sees one subject in different words.",
    "cosine": "Compares all of their words, and counts rare ones more.",
    "lda": "Learns topics from these blogs, and compares each writer's mix of them.",
    "coarse-count": "Compares how many posts they have in each broad topic.",
    "coarse-sum": "Compares how strongly their posts lean to each broad topic.",
    "two-level": "Compares broad topics first, and then posts within the shared ones.",
}


class Pages:
    """The templates, for pages that share their links and the site's settings."""

    def __init__(self, links: Links, explorer: Explorer, title: str | None = None) -> None:
        self._templates = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {
            "links": links,
            "site_title": title or explorer.title or DEFAULT_TITLE,
            "has_reading": explorer.options.reading > 0,
            "has_own_topics": explorer.subjects.has_own_topics,
        }
        self._templates.filters |= {
            "counted": counted,
            "day": _day,
            "months": _months,
            "period": _period,
            "dot_size": _dot_size,
            "runs": _runs,
            "words": _words,
            "paragraphs": _paragraphs,
            "percent": "{:.0%}".format,
            "close_friends": _close_friends,
            "method_summary": lambda name: _METHOD_SUMMARIES.get(name, ""),
        }

    def render(self, template: str, **values: object) -> str:
        return harmless(self._templates.get_template(f"{template}.html").render(values))

    def home(self, explorer: Explorer, map_data: str) -> str:
        return self.render(
            "home",
            intro=explorer.intro,
            writers=explorer.writers,
            areas=explorer.communities.areas(),
            unplaced=len(explorer.communities.members(0)),
            map_data=map_data,
        )

    def reading(self, explorer: Explorer, reader: int, found: list[Recommendation]) -> str:
        name = explorer.writers.names[reader]
        return self.render("reading", name=name, found=found, period=explorer.reading.period)


def _words(words: Iterable[str]) -> Markup:
    listed = ", ".join([f"<bdi>{escape(word)}</bdi>" for word in words])
    return Markup(f'<span class="words">{listed}</span>')


def _close_friends(suggestions: Suggestions) -> list[Suggestion]:
    return [each for each in suggestions.friends if each.pinned or each.strength != "weak"]


def _paragraphs(text: str) -> list[str]:
    lines = "\n".join(map(str.strip, text.splitlines()))
    return list(filter(str.strip, lines.split("\n\n")))


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def _months(since: datetime, until: datetime) -> str:
    return " to ".join(dict.fromkeys(f"{moment:%b %Y}" for moment in (since, until)))


@cache
def _period(start: str, months: int) -> str:
    """A period by its first month, such as 2024-07, or only its year if it is that long."""
    year, _, month = start.rpartition("-")
    return year if months >= 12 else f"{datetime(2000, int(month), 1):%b} {year}"


def _dot_size(count: int, most: int) -> int:
    return ceil(_DOT_SIZES * sqrt(count / max(most, 3)))


def _runs(excerpt: Excerpt | Post) -> Iterator[tuple[str, str]]:
    """An excerpt as pairs of plain text and the marked word after it."""
    done = 0
    for start, stop in excerpt.marks if isinstance(excerpt, Excerpt) else ():
        yield excerpt.text[done:start], excerpt.text[start:stop]
        done = stop
    yield excerpt.text[done:], ""
