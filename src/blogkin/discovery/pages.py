"""What a blog's pages say to a crawler: robots directives, a blogroll, where the posts are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.links import Link
from blogkin.sources.live.autodiscovery import WebPage
from blogkin.sources.live.request import ROBOT_NAME, Response

MOST_IN_A_BLOGROLL = 500
_BLOGROLL = re.compile(
    r"blog[ _-]?(?:roll|list)|\bblogs\b.{0,20}\b(?:read|follow|like|love|enjoy)\b"
    r"|\b(?:other|favou?rite|recommended|friends'?|good) (?:blogs|sites|reads)\b"
    r"|\b(?:people|sites|who|feeds) i (?:read|follow|like)\b|^(?:friends|links)$|友情链接|友链"
)
_MARKED_SECTIONS = ",".join(
    f'[{attribute}*="{name}" i]'
    for attribute in ("id", "class")
    for name in ("blogroll", "blog-roll", "bloglist", "blog-list-container", "widget_links")
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt")
_BOLD = ("b", "strong")  # at the start of a line, the least of headings
_WRAPPERS, _MOST_WRAPPERS = ("p", "div", "span", "font", "center", "tr", "td"), 3
_LONGEST_HEADING = 60
# Reading an element's text takes time in its size, and a page can nest thousands of large ones.
_MOST_SECTIONS, _MOST_HEADINGS, _MOST_ANCHORS = 8, 300, 2_000
_NOT_AN_ENDORSEMENT = {"me", "sponsored", "ugc"}
_BLOG_FOLDER = re.compile(r"(?:(?:web|b)log|posts|articles|writings?|essays|notes|journal)/?")
_LINK_HEADER = re.compile(r"<([^<>]+)>[^,<]*\brel=\"?blogroll\b", re.IGNORECASE)
_DIRECTIVE_WITH_VALUE = re.compile(r"max-[\w-]+|unavailable_after")


class Blogroll(NamedTuple):
    """The `links` in a page's blogroll sections, and the `lists` elsewhere that it points to."""

    links: list[Link]
    lists: list[str]


def robots_directives(response: Response, page: WebPage | None = None) -> set[str]:
    """Such as "noindex", from X-Robots-Tag and `meta` elements, for every robot or for blogkin."""
    found = set()
    for header in response.headers.get_list("X-Robots-Tag"):
        applies = True
        for part in header.lower().split(","):
            agent, colon, directive = map(str.strip, part.partition(":"))
            if colon and not _DIRECTIVE_WITH_VALUE.fullmatch(agent):
                applies = agent in (ROBOT_NAME, "*")
            if applies:
                found.update((directive if colon else agent).split())
    for node in page.tree.css("meta[name][content]") if page else ():
        if (node.attributes["name"] or "").strip().lower() in ("robots", ROBOT_NAME):
            found.update(re.findall(r"[\w:-]+", (node.attributes["content"] or "").lower()))
    return found | ({"noindex", "nofollow"} if "none" in found else set())


def blogroll_of(page: WebPage, response: Response) -> Blogroll:
    """The blogroll that a page shows, and the OPML files or other pages that hold one."""
    anchors = page.tree.css("a[href]")[:_MOST_ANCHORS]
    named = [
        *_LINK_HEADER.findall(response.headers.get("Link", "")),
        *(node.attributes["href"] for node in page.tree.css('[rel~="blogroll" i][href]')),
        *(node.attributes["href"] for node in anchors if _names_a_blogroll(node)),
    ]
    lists = filter(None, (web_address(href, page.base) for href in named))
    listed = (anchor for section in _sections(page) for anchor in section.css("a[href]"))
    return Blogroll(_links(listed, page), list(dict.fromkeys(lists)))


def blog_folder(page: WebPage) -> str | None:
    """The address of a folder such as blog/, if a site's front page links to one."""
    folder = page.url.rstrip("/") + "/"
    anchors = page.tree.css("a[href]")[:_MOST_ANCHORS]
    urls = filter(None, (web_address(node.attributes["href"], page.base) for node in anchors))
    return next((url for url in urls if _BLOG_FOLDER.fullmatch(url.removeprefix(folder))), None)


def listed_links(page: WebPage) -> list[Link]:
    """The links in the main part of a page, such as a post or a page that is a blogroll."""
    body = page.tree.css_first("main") or page.tree.css_first("article") or page.tree.body
    return _links(iter(body.css("a[href]") if body else ()), page)


def _names_a_blogroll(anchor: LexborNode) -> bool:
    href = (anchor.attributes["href"] or "").lower()
    if href.startswith("#"):
        return False
    is_named = re.search(r"/(?:blog-?roll|links)(?:\.\w+|/)?$|\.opml$", f"/{href}")
    return bool(is_named and ("links" not in href or _is_heading(anchor))) or (
        anchor.text().strip().lower() == "blogroll"
    )


def _is_heading(node: LexborNode) -> bool:
    text = " ".join(node.text().lower().split()).strip(":")
    return len(text) <= _LONGEST_HEADING and bool(_BLOGROLL.search(text))


def _sections(page: WebPage) -> Iterator[LexborNode]:
    """Elements that are marked as a blogroll, and those that follow a blogroll's heading."""
    marked = (node for node in page.tree.css(_MARKED_SECTIONS) if node.tag not in ("html", "body"))
    yield from list(marked)[:_MOST_SECTIONS]
    headings = page.tree.css(",".join(_HEADINGS))[:_MOST_HEADINGS]
    headings += filter(_starts_a_line, page.tree.css(",".join(_BOLD))[:_MOST_HEADINGS])
    for heading in list(filter(_is_heading, headings))[:_MOST_SECTIONS]:
        node = _after(heading)
        while node is not None and not _ends_section(node, heading):
            if not (node.tag or "-").startswith(("-", "_")):  # not text, or a comment
                yield node
            node = node.next


def _after(heading: LexborNode) -> LexborNode | None:
    """The node after a heading and the elements that hold nothing else. A menu's link has none."""
    node, text = heading, heading.text().strip()
    for _ in range(_MOST_WRAPPERS):
        if node.parent is None or node.parent.text().strip() != text:
            break
        node = node.parent
        if node.tag == "a" and heading.tag in _BOLD:
            return None
    return node.next


def _ends_section(node: LexborNode, heading: LexborNode) -> bool:
    tag = node.tag or ""
    if tag in ("footer", "nav"):
        return True
    if heading.tag not in _BOLD:
        return tag in _HEADINGS and tag <= (heading.tag or "")
    label = node
    while label.tag in _WRAPPERS and label.first_child:
        label = label.first_child
    return label.tag in (*_HEADINGS, *_BOLD) and not label.css_first("a")


def _starts_a_line(node: LexborNode) -> bool:
    before = node.prev
    return before is None or before.tag != "-text" or not before.text().strip()


def _links(anchors: Iterator[LexborNode], page: WebPage) -> list[Link]:
    links: dict[str, Link] = {}
    for anchor in anchors:
        attributes = anchor.attributes
        url = web_address(attributes.get("href"), page.base)
        relations = (attributes.get("rel") or "").lower().split()
        if url and url not in links and _NOT_AN_ENDORSEMENT.isdisjoint(relations):
            item = anchor.parent if anchor.parent and anchor.parent.tag == "li" else anchor
            words = f"{item.text(separator=' ')[:200]} {attributes.get('title') or ''}"
            links[url] = Link(url, " ".join(words.split()))
        if len(links) == MOST_IN_A_BLOGROLL:
            break
    return list(links.values())
