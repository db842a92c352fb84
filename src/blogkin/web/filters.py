"""The templates' filters.

Those that return `Markup` escape users' text themselves. They are the parts that a page repeats
many times, which as macros would take most of a large site's rendering.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import lru_cache
from html import escape
from math import ceil, sqrt

from markupsafe import Markup

from blogkin.library.exploring.records import Excerpt, Suggestion, Suggestions
from blogkin.records import Post, Strength
from blogkin.wording import counted

_DOT_SIZES = 6  # as many as the style sheet has
_OUTWARD = 'rel="nofollow ugc noreferrer"'
_METHOD_SUMMARIES = {
    "kin": "Compares the subjects that each writer keeps coming back to.",
    "semantic": "Adds a language model, which sees one subject in different words.",
    "cosine": "Compares how often each of them uses every word.",
    "lda": "Learns topics from these blogs, and compares each writer's mix of them.",
    "coarse-count": "Compares how many posts they have in each broad topic.",
    "coarse-sum": "Compares how strongly their posts lean to each broad topic.",
    "two-level": "Compares broad topics first, and then posts within the shared ones.",
}


def _post(post: Excerpt | Post, site: str | None = None) -> Markup:
    """An excerpt under its title and date. Without a link of its own, it leads to the `site`."""
    heading = []
    if post.url:
        title = escape(post.title or "Untitled")
        heading.append(f'<a href="{escape(post.url)}" {_OUTWARD} dir="auto">{title}</a>')
    elif post.title:
        heading.append(f"<bdi>{escape(post.title)}</bdi>")
    if post.date:
        heading.append(f'<time datetime="{post.date.date()}">{_day(post.date.date())}</time>')
    if site and not post.url:
        heading.append(f'<a class="count" href="{escape(site)}" {_OUTWARD}>on their site</a>')
    above = f'<p class="heading">{" ".join(heading)}</p>' if heading else ""
    text = _marked(post.text, post.marks if isinstance(post, Excerpt) else ())
    return Markup(f'<div class="post">{above}<p class="excerpt" dir="auto">{text}</p></div>')


def _marked(text: str, marks: Iterable[tuple[int, int]]) -> str:
    html, done = "", 0
    for start, stop in marks:
        html += f"{escape(text[done:start])}<mark>{escape(text[start:stop])}</mark>"
        done = stop
    return html + escape(text[done:])


def _words(words: Iterable[str]) -> Markup:
    listed = ", ".join([f"<bdi>{escape(word)}</bdi>" for word in words])
    return Markup(f'<span class="words">{listed}</span>')


def _strength(level: Strength) -> Markup:
    return Markup(f'<span class="strength {level}">{level} match</span>')


def _timeline(counts: Sequence[int], periods: Sequence[str], most: int) -> Markup:
    """A table cell for each period, with a dot whose area follows its count of posts."""

    def dot(count: int, period: str) -> str:
        size, posts = ceil(_DOT_SIZES * sqrt(count / max(most, 3))), counted(count, "post")
        return f'<i class="dot-{size}" role="img" title="{posts} from {period}"></i>'

    dots = (dot(count, each) if count else "" for count, each in zip(counts, periods, strict=True))
    return Markup("".join(f'<td class="when">{each}</td>' for each in dots))


def _close_friends(suggestions: Suggestions) -> list[Suggestion]:
    return [each for each in suggestions.friends if each.pinned or each.strength != "weak"]


def _paragraphs(text: str) -> list[str]:
    lines = "\n".join(map(str.strip, text.splitlines()))
    return list(filter(str.strip, lines.split("\n\n")))


@lru_cache(maxsize=20_000)
def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _months(since: datetime, until: datetime) -> str:
    return " to ".join(dict.fromkeys(f"{moment:%b %Y}" for moment in (since, until)))


@lru_cache(maxsize=2_000)
def _period(start: str, months: int) -> str:
    """A period by its first month, such as 2024-07, or only its year if it is that long."""
    year, _, month = start.rpartition("-")
    return year if months >= 12 else f"{date(2000, int(month), 1):%b} {year}"


FILTERS: dict[str, Callable[..., object]] = {
    "close_friends": _close_friends,
    "counted": counted,
    "day": _day,
    "method_summary": lambda name: _METHOD_SUMMARIES.get(name, ""),
    "months": _months,
    "paragraphs": _paragraphs,
    "percent": "{:.0%}".format,
    "period": _period,
    "post": _post,
    "strength": _strength,
    "timeline": _timeline,
    "words": _words,
}
