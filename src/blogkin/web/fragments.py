"""The pieces of HTML that pages repeat many times. Each escapes users' text itself.

As macros they would take most of a large site's rendering. Those that recur from page to page, such
as a post's excerpt, are made once.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from html import escape
from math import ceil, sqrt

from blogkin.library.exploring.excerpts import marks
from blogkin.library.exploring.explorer import Portrait
from blogkin.library.exploring.friends import FriendList
from blogkin.library.exploring.timelines import Interest, Phase
from blogkin.records import Post, Recommendation
from blogkin.web.links import Links, ServedLinks
from blogkin.web.listing import WriterCard
from blogkin.wording import counted

SiteOf = Callable[[str], str | None]  # from a writer's name to their site's address
_KEPT = 2**16
_DOT_SIZES, _HUES = 6, 12  # as many as the style sheet has
_OUTWARD = 'rel="nofollow ugc noreferrer"'
_PINNED = '<span class="tag">keeper’s choice</span>'
_LINKED = {
    "to": "linked from this blog",
    "from": "links to this blog",
    "both": "they link to each other",
}


@lru_cache(_KEPT)
def post(shown: Post, site: str | None, marked: tuple[str, ...]) -> str:
    """An excerpt under its title and date. Without a link of its own, it leads to the `site`."""
    heading = []
    if shown.url:
        title = escape(shown.title or "Untitled")
        heading.append(f'<a href="{escape(shown.url)}" {_OUTWARD} dir="auto">{title}</a>')
    elif shown.title:
        heading.append(_isolated(shown.title))
    if shown.date:
        heading.append(_time(shown.date.date()))
    if site and not shown.url:
        heading.append(f'<a class="count" href="{escape(site)}" {_OUTWARD}>on their site</a>')
    above = f'<p class="heading">{" ".join(heading)}</p>' if heading else ""
    html, done = "", 0
    for start, stop in marks(shown.text, marked):
        html += f"{escape(shown.text[done:start])}<mark>{escape(shown.text[start:stop])}</mark>"
        done = stop
    html += escape(shown.text[done:])
    return f'<div class="post">{above}<p class="excerpt" dir="auto">{html}</p></div>'


def day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


@lru_cache(_KEPT)
def _time(moment: date) -> str:
    return f'<time datetime="{moment}">{day(moment)}</time>'


def _isolated(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def words(listed: Iterable[str]) -> str:
    joined = escape("\n".join(listed)).replace("\n", "</bdi>, <bdi>")  # no word has a line break
    return f'<span class="words"><bdi>{joined}</bdi></span>' if joined else ""


def strength(level: str) -> str:
    return f'<span class="strength {level}">{level} match</span>'


def swatch(area: int | None) -> str:
    return f'<span class="swatch{f" hue-{(area - 1) % _HUES}" if area else ""}"></span>'


@lru_cache(_KEPT)
def topic(path: str) -> str:
    *above, last = map(escape, path.split("/"))
    return f'<span class="quiet">{" / ".join(above)} / </span>' * bool(above) + f"<bdi>{last}</bdi>"


def months(since: datetime, until: datetime) -> str:
    first, last = _month(since.year, since.month), _month(until.year, until.month)
    return first if first == last else f"{first} to {last}"


@lru_cache(_KEPT)
def _month(year: int, month: int) -> str:
    return f"{date(year, month, 1):%b %Y}"


def picks(portrait: Portrait) -> str:
    """The items of a list of "start here" posts."""
    items = []
    for pick in portrait.picks:
        note = f"Stands for {pick.share:.0%} of their posts{': ' * bool(pick.words)}"
        note = _PINNED if pick.rank <= portrait.pinned else note + words(pick.words)
        items.append(
            f'<li>{post(pick.post, portrait.writer.url, ())}\n<p class="note">{note}</p></li>\n'
        )
    return "".join(items)


def timeline(rows: Sequence[Interest], periods: Sequence[str], are_topics: bool) -> str:
    """A table row for each interest. In each period, a dot's area follows its count of posts."""
    most = [max(max(each.posts) for each in rows)] * len(periods) if periods else []
    return "".join(
        f'<tr><th scope="row">{topic(each.topic) if are_topics else _isolated(each.topic)}</th>'
        f'<td class="number">{each.share:.0%}</td>'
        f"{''.join(map(_dot, each.posts, periods, most))}</tr>\n"
        for each in rows
    )


def phases(listed: Iterable[Phase]) -> str:
    return "".join(
        f"<dt>{months(each.since, each.until)}</dt><dd>{words(each.words)}</dd>\n"
        for each in listed
        if each.since and each.until
    )


@lru_cache(_KEPT)
def _dot(count: int, period: str, most: int) -> str:
    size, posts = ceil(_DOT_SIZES * sqrt(count / max(most, 3))), counted(count, "post")
    dot = f'<i class="dot-{size}" role="img" title="{posts} from {period}"></i>'
    return f'<td class="when">{dot if count else ""}</td>'


def friends(
    found: FriendList,
    links: Links,
    site_of: SiteOf,
    writer: str | None,
    chosen: Mapping[str, object],
) -> str:
    """The items of a list of friends, or without a `writer` those of a text's readers."""
    items, close = [], {each.rank for each in found.close}
    for each in found.friends:
        name, site = each.friend, site_of(each.friend)
        blog = f' data-blog="{escape(site or "")}"' * (each.rank in close)  # for static/snippet.js
        tags = _PINNED if each.rank <= found.pinned else strength(each.strength)
        if each.linked:
            tags += f'\n<span class="tag">{_LINKED[each.linked]}</span>'
        why = ""
        if writer and isinstance(links, ServedLinks):
            address, label = escape(links.why(writer, name, **chosen)), f"Why {escape(name)}?"
            why = f'<a class="why" href="{address}" aria-label="{label}">Why?</a>'
        shared = f'<p class="shared">{words(each.words)}</p>' if each.words else ""
        sample = each.closest_post and post(each.closest_post, site, () if writer else each.words)
        items.append(
            f'<li{blog}><div class="line"><div><h3>{writer_link(name, links, **chosen)}</h3>\n'
            f"{tags}</div>{why}</div>\n{shared}{sample or ''}</li>\n"
        )
    return "".join(items)


def reading(found: Iterable[Recommendation], links: Links, site_of: SiteOf) -> str:
    """The items of a reading list."""
    return "".join(
        f'<li>{post(each.post, site_of(each.post.writer), ())}\n<p class="note">'
        f"By {writer_link(each.post.writer, links)} · {strength(each.strength)}"
        f"{' · ' if each.words else ''}{words(each.words)}</p></li>\n"
        for each in found
    )


def embedded(found: FriendList, links: Links, site_of: SiteOf) -> str:
    """The items of the list that a member shows on their own blog."""
    return "".join(
        f'<li><a href="{escape(site_of(each.friend) or links.writer(each.friend))}" target="_blank"'
        f' {_OUTWARD} dir="auto">{escape(each.friend)}</a>{words(each.words[:3])}</li>\n'
        for each in found.close[:5]
    )


def cards(writers: Iterable[WriterCard], links: Links) -> str:
    """The items of a list of writers. static/search.js makes the same."""
    return "".join(
        f"<li><p>{swatch(each.area)}{writer_link(each.name, links)} "
        f'<span class="count">{counted(each.posts, "post")}</span></p>\n{words(each.words)}'
        + f'<p class="matches">{escape(" · ".join(each.matches))}</p>' * bool(each.matches)
        + "</li>\n"
        for each in writers
    )


@lru_cache(_KEPT)
def writer_link(name: str, links: Links, **chosen: object) -> str:
    return f'<a href="{escape(links.writer(name, **chosen))}" dir="auto">{escape(name)}</a>'


FRAGMENTS: tuple[Callable[..., str], ...] = (
    *(cards, embedded, friends, phases, picks, post, reading),
    *(strength, swatch, timeline, topic, words),
)
