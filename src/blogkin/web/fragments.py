"""The pieces of HTML that pages repeat many times. Each escapes users' text itself.

As macros they would take most of a large site's rendering. Those that recur from page to page, such
as a post's excerpt, are made once.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from html import escape
from math import ceil, sqrt

from blogkin.library.exploring.excerpts import marks
from blogkin.library.exploring.friends import FriendList
from blogkin.records import Post, Recommendation
from blogkin.web.links import Links, ServedLinks
from blogkin.wording import counted

SiteOf = Callable[[str], str | None]  # from a writer's name to their site's address
_KEPT, _DOT_SIZES = 2**16, 6  # as many sizes as the style sheet has
_OUTWARD = 'rel="nofollow ugc noreferrer"'
_PINNED = '<span class="tag">keeper’s choice</span>'
_LINKED = {
    "to": "linked from this blog",
    "from": "links to this blog",
    "both": "they link to each other",
}
_escaped = lru_cache(_KEPT)(escape)


@lru_cache(_KEPT)
def post(shown: Post, site: str | None = None, marked: Collection[str] = ()) -> str:
    """An excerpt under its title and date. Without a link of its own, it leads to the `site`."""
    heading = []
    if shown.url:
        title = escape(shown.title or "Untitled")
        heading.append(f'<a href="{escape(shown.url)}" {_OUTWARD} dir="auto">{title}</a>')
    elif shown.title:
        heading.append(f"<bdi>{escape(shown.title)}</bdi>")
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


def words(listed: Iterable[str]) -> str:
    joined = "</bdi>, <bdi>".join(map(_escaped, listed))
    return f'<span class="words"><bdi>{joined}</bdi></span>' if joined else ""


def strength(level: str) -> str:
    return f'<span class="strength {level}">{level} match</span>'


def timeline(counts: Sequence[int], periods: Sequence[str], most: int) -> str:
    """A table cell for each period, with a dot whose area follows its count of posts."""
    return "".join(map(_dot, counts, periods, [most] * len(counts)))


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
    items = []
    for each in found.friends:
        name, site, pinned = each.friend, site_of(each.friend), each.rank <= found.pinned
        blog = f' data-blog="{_escaped(site or "")}"' if pinned or each.strength != "weak" else ""
        tags = _PINNED if pinned else strength(each.strength)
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
        f'<li>{post(each.post, site_of(each.post.writer))}\n<p class="note">'
        f"By {writer_link(each.post.writer, links)} · {strength(each.strength)}"
        f"{' · ' if each.words else ''}{words(each.words)}</p></li>\n"
        for each in found
    )


@lru_cache(_KEPT)
def writer_link(name: str, links: Links, **chosen: object) -> str:
    return f'<a href="{escape(links.writer(name, **chosen))}" dir="auto">{escape(name)}</a>'
