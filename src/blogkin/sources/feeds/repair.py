"""Parses a feed's XML, mending what is merely ill-formed and refusing what has lost a piece."""

import re
from contextlib import suppress
from html import escape
from html.entities import html5
from xml.etree.ElementTree import Element

from blogkin.errors import InputError
from blogkin.sources.files import damaged
from blogkin.sources.xml import XmlError, parse_document, without_forbidden

_ROOT = re.compile(r"<((?:[\w.-]+:)?(?:rss|feed|RDF))(?=[\s>])", re.IGNORECASE)
_NAME = r"[A-Za-z_][\w.-]*+(?::[\w.-]++)?+"
_ATTRIBUTE = rf"""({_NAME})\s*+=\s*+("[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_REFERENCE = (
    r"&(?!(?:lt|gt|amp|quot|apos|#\d{1,10}|#x[\da-fA-F]{1,8});)(?:[A-Za-z][A-Za-z0-9]{0,31};)?"
)
# An unclosed section runs to the end, so that no text is searched twice.
_OPAQUE = r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<\?[^<>]*+>"
_PIECE = re.compile(
    rf"(?P<opaque>{_OPAQUE})|(?P<end></{_NAME}\s*>)"
    rf"|<(?P<name>{_NAME})(?P<attributes>(?:\s*+{_ATTRIBUTE})*+)\s*+(?P<empty>/?)>"
    rf"|<|\]\]>|{_REFERENCE}",
    re.DOTALL,
)
_TEXT_FIELD = re.compile(r"(?:\w+:)?(?:title|description|encoded|summary|subtitle)|content")
_STRUCTURE = re.compile(r"</?(?:\w+:)?(?:item|entry|channel|guid|pubDate|published|updated)[\s>]")


class NotAFeedError(InputError):
    """The input is something else, such as a web page, and not a damaged feed."""


def parse_xml(text: str, origin: str) -> Element:
    """The root element of a feed."""
    with suppress(XmlError):
        return parse_document(text.lstrip(), origin)
    try:
        return parse_document(_mend(text, origin), origin)
    except XmlError as error:
        raise damaged(f"{origin}, line {error.line}", error) from None


def not_a_feed(origin: str) -> NotAFeedError:
    return NotAFeedError(
        f"{origin}: not an RSS, Atom or JSON feed. Give the feed itself, or its site's address."
    )


def _mend(text: str, origin: str) -> str:
    root = _ROOT.search(text)
    # A web page may quote a feed, but it is not one.
    if root is None or re.search(r"<(?:html|body)[\s>]", text[: root.start()], re.IGNORECASE):
        raise not_a_feed(origin)
    endings = list(re.finditer(rf"</{re.escape(root[1])}\s*>", text))
    if not endings or _STRUCTURE.search(text, endings[-1].end()):
        raise damaged(origin, f"it does not end with </{root[1]}>")
    if "\0" * 4 in text[: endings[-1].end()]:
        raise damaged(origin, "a stretch of it is zero bytes")
    body = without_forbidden(text[root.start() : endings[-1].end()].replace("\0", ""))
    # Warnings from the server may come first. Blank lines in their place keep line numbers true.
    return "\n" * text.count("\n", 0, root.start()) + _mend_markup(body)


def _mend_markup(body: str) -> str:
    """Rewrite tags and references as XML has them."""
    pieces: list[str] = []
    place = 0
    while found := _PIECE.search(body, place):
        pieces.append(body[place : found.start()])
        place = found.end()
        if name := found["name"]:
            attributes = dict(re.findall(_ATTRIBUTE, found["attributes"]))
            loose = None if found["empty"] else _loose_html(body, name, place)
            if loose is not None:
                attributes["type"] = "html"
            pieces.append(f"<{name}{_attributes(attributes)}{found['empty']}>")
            if loose is not None:
                pieces.append(escape(loose))
                place += len(loose)
        elif found[0].startswith(("<!--", "<?")):
            pieces.append("\n" * found[0].count("\n"))
        else:
            pieces.append(found["opaque"] or found["end"] or _mend_reference(found))
    return "".join(pieces) + body[place:]


def _loose_html(body: str, name: str, start: int) -> str | None:
    """The content of a text field into which HTML was pasted without escaping."""
    if not _TEXT_FIELD.fullmatch(name):
        return None
    end = re.compile(rf"</?(?:\w+:)?{name.rpartition(':')[2]}[\s>]").search(body, start)
    content = body[start : end.start()] if end and end[0].startswith("</") else ""
    is_loose = "<" in content and "<![CDATA[" not in content and not _STRUCTURE.search(content)
    return content if is_loose else None


def _attributes(attributes: dict[str, str]) -> str:
    mended = ""
    for name, value in attributes.items():
        bare = value[1:-1] if value[0] in "\"'" else value
        quoted = re.sub(rf'{_REFERENCE}|"|>', _mend_reference, bare)
        mended += f' {name}="{quoted}"'
    return mended


def _mend_reference(found: re.Match[str]) -> str:
    """A stray character escaped, or a reference in a form that XML knows."""
    text = found[0]
    known = html5.get(text[1:]) if text.startswith("&") else None
    return escape(known or text)
