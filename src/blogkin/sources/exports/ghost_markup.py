"""A Ghost post's body as the HTML that an anonymous visitor gets."""

import re
from collections.abc import Iterator
from html import escape

from selectolax.lexbor import LexborHTMLParser

from blogkin.sources.json_values import Record, listed, load_json, record, records, text_of
from blogkin.sources.markup import markdown_to_html

_GATE_TAG = re.compile(r"<!--\s*kg-gated-block:(begin|end)\b([^<]*?)-->")
_PAYWALL = re.compile(r"<!--\s*members-only\s*-->")
_OPEN_TO_VISITORS = re.compile(r"""(?:^|\s)nonMember:["']?true\b""")
_LEXICAL_INLINES = ("text", "extended-text", "link", "autolink")
_CARD_HTML_FIELDS = ("html", "calloutText", "heading", "content", "textValue")
_MEMBERS, _EMAIL = "cards for members", "cards for e-mail"


def visible_html(post: Record, origin: str) -> tuple[str, list[str]]:
    """The body from the first field that has one, and the kinds of part that were left out."""
    left_out: list[str] = []
    html = text_of(post.get("html"))
    for field, render in (("lexical", _lexical), ("mobiledoc", _mobiledoc)):
        if not (html or left_out) and (value := post.get(field)):
            document = load_json(value, origin) if isinstance(value, str) else value
            html = "".join(render(record(document), left_out))
    # The plain text holds every card, so it is no fallback once one has been left out.
    if not (html or left_out):
        markdown = text_of(post.get("markdown"))
        html = markdown_to_html(markdown) if markdown else escape(text_of(post.get("plaintext")))
    return _without_gated(html, left_out), left_out


def _without_gated(html: str, left_out: list[str]) -> str:
    if paywall := _PAYWALL.search(html):
        html = html[: paywall.start()]
        left_out.append("text below a paywall")
    kept, position = [], 0
    hidden_depth = 0
    for tag in _GATE_TAG.finditer(html):
        if hidden_depth:
            hidden_depth += 1 if tag[1] == "begin" else -1
            position = tag.end()
        elif tag[1] == "begin" and not _OPEN_TO_VISITORS.search(tag[2]):
            kept.append(html[position : tag.start()])
            left_out.append(_MEMBERS)
            hidden_depth = 1
    html = "".join(kept if hidden_depth else [*kept, html[position:]])
    if "data-gh-segment" in html:
        tree = LexborHTMLParser(html)
        for segment in reversed(tree.css("[data-gh-segment]")):
            segment.decompose()
            left_out.append(_EMAIL)
        html = tree.html or ""
    return html


def _lexical(document: Record, left_out: list[str]) -> Iterator[str]:
    """Nodes wait on a stack, and so do the closing tags of links."""
    waiting: list[Record | str] = [record(document.get("root"))]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
        elif reason := _why_hidden(node):
            left_out.append(reason)
        else:
            if node.get("type") not in _LEXICAL_INLINES:
                yield "<br>"
            if node.get("type") in ("link", "autolink"):
                yield _link_tag(node.get("url"))
                waiting.append("</a>")
            yield _card(node) or escape(text_of(node.get("text")))
            waiting += reversed(records(node.get("children")))


def _mobiledoc(document: Record, left_out: list[str]) -> Iterator[str]:
    """Sections are [1, tag, markers], [3, tag, lists of markers] or [10, a card's number]."""
    named = ([*listed(card), None, None] for card in listed(document.get("cards")))
    cards = {place: record(card[1]) | {"type": card[0]} for place, card in enumerate(named)}
    links = {}
    for place, markup in enumerate(map(listed, listed(document.get("markups")))):
        attributes = listed(markup[1]) if markup[1:] else []
        if "href" in attributes[:-1]:
            links[place] = attributes[attributes.index("href") + 1]
    for section in map(listed, listed(document.get("sections"))):
        kind, label, content = [*section, None, None, None][:3]
        if kind == 10 and isinstance(label, int):
            if reason := _why_hidden(cards.get(label, {})):
                left_out.append(reason)
            else:
                yield _card(cards.get(label, {}))
        for markers in [content] if kind == 1 else listed(content) if kind == 3 else []:
            yield f"<p>{''.join(_marker(listed(each), links) for each in listed(markers))}</p>"


def _marker(marker: list[object], links: dict[int, object]) -> str:
    """A run of text is [0, the numbers of the markups that it opens, how many end, text]."""
    if len(marker) < 2 or marker[0] != 0:
        return ""
    text = escape(text_of(marker[-1]))
    opened = [links[place] for place in listed(marker[1]) if type(place) is int and place in links]
    return f"{_link_tag(opened[0])}{text}</a>" if opened else text


def _why_hidden(card: Record) -> str | None:
    if card.get("type") in ("email", "email-cta"):
        return _EMAIL
    visibility = card.get("visibility")
    if visibility is None:
        return None
    if not isinstance(visibility, dict):
        return _MEMBERS
    # Earlier versions have these two flags in place of "web".
    if visibility.get("emailOnly") or not visibility.get("showOnWeb", True):
        return _EMAIL
    is_open = "web" not in visibility or record(visibility["web"]).get("nonMember") is True
    return None if is_open else _MEMBERS


def _card(card: Record) -> str:
    if card.get("type") == "paywall":
        return "<!--members-only-->"
    if card.get("type") in ("bookmark", "embed"):
        title = escape(text_of(record(card.get("metadata")).get("title")))
        return f"{_link_tag(card.get('url'))}{title}</a>"
    if code := text_of(card.get("code")):
        return f"<pre>{escape(code)}</pre>"
    if markdown := text_of(card.get("markdown")):
        return markdown_to_html(markdown)
    return "<br>".join(filter(None, (text_of(card.get(field)) for field in _CARD_HTML_FIELDS)))


def _link_tag(url: object) -> str:
    return f'<a href="{escape(text_of(url))}">'
