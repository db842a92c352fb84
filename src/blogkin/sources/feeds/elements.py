"""A feed's XML elements by their usual names, and the values that they hold."""

import re
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

from blogkin.errors import InputError
from blogkin.sources.decoding import decode
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.fields import Body, people, plain_to_prose
from blogkin.sources.markup import html_to_prose, title_text, value_to_prose
from blogkin.sources.xml import local_name

# Namespaces are known by their usual prefix, whichever one a feed gives them.
_USUAL_PREFIXES = {
    "w3.org/2005/atom": "",
    "purl.org/atom/ns": "",
    "purl.org/rss/1.0": "",
    "purl.org/dc/elements/1.0": "dc",
    "purl.org/dc/elements/1.1": "dc",
    "purl.org/dc/terms": "dc",
    "purl.org/rss/1.0/modules/content": "content",
    "search.yahoo.com/mrss": "media",
    "itunes.com/dtds/podcast-1.0.dtd": "itunes",
    "w3.org/2007/app": "app",
    "purl.org/atom/app": "app",
    "purl.org/atompub/tombstones/1.0": "at",
    "source.scripting.com": "source",
}
_OTHER_PREFIXES = {"atom": "", "atom10": "", "a10": "", "rss": "", "dcterms": "dc"}
_IANA_RELATIONS = "http://www.iana.org/assignments/relation/"
_DOWNLOAD = re.compile(r"\.(?:pdf|epub|ps|docx?|zip|mp[34]|m4a|ogg)(?:$|[?#])", re.IGNORECASE)
_NOT_TEXT = re.compile(r"(?:image|audio|video)/|application/(?!octet-stream|.*xml)")
_VOID_TAGS = {"br", "hr", "img", "source", "wbr"}


class Fields:
    """An element's children by their usual lower-case names, such as "title" or "dc:creator".

    `base` is the address from which the element's relative links lead.
    """

    def __init__(self, element: Element, parent: "Fields | None", base: str | None = None) -> None:
        self.element = element
        self.base: str | None = _base(element, parent.base if parent else base)
        self._namespaces: dict[str, str] = _declared(element, parent._namespaces if parent else {})
        self._children: dict[str, list[Element]] = {}
        own_prefix = element.tag.rpartition(":")[0]
        children, namespaces = self._children, self._namespaces
        for child in element:
            attribute = _declaring_attribute(tag := child.tag)
            namespace = child.get(attribute) or namespaces.get(attribute, "")
            children.setdefault(_usual_name(tag, namespace, own_prefix), []).append(child)

    def all(self, *names: str) -> list[Element]:
        found: list[Element] = []
        for name in names:
            if name in self._children:
                found += self._children[name]
        return found

    def within(self, *names: str) -> list["Fields"]:
        """The fields of each child that has one of these names."""
        return [Fields(child, self) for child in self.all(*names)]

    def text(self, *names: str) -> str:
        """The first text under any of these names, or ""."""
        for name in names:
            for child in self._children.get(name, ()):
                if text := text_of(child):
                    return text
        return ""

    def title(self) -> str:
        for element in self.all("title", "dc:title", "media:title", "itunes:title"):
            raw, to_prose = body_of(element)
            is_html = to_prose is html_to_prose and "&lt;" in raw
            if title := " ".join(to_prose(raw).text.split()) if is_html else title_text(raw):
                return title
        return ""

    def links(self, *relations: str) -> list[str]:
        """The links of these relations, the first relation's first, and pages before downloads."""
        found: list[tuple[int, bool, int, str]] = []
        for link in self.all("link"):
            relation = link.get("rel", "").strip().lower().removeprefix(_IANA_RELATIONS)
            if (relation := relation or "alternate") in relations and (
                url := web_address(link.get("href") or link.text, _base(link, self.base))
            ):
                kind = link.get("type", "").lower()
                is_download = "html" not in kind if kind else bool(_DOWNLOAD.search(url))
                found.append((relations.index(relation), is_download, len(found), url))
        return [url for *_, url in sorted(found)]

    def link(self, *relations: str) -> str | None:
        return next(iter(self.links(*relations)), None)

    def authors(self) -> list[str]:
        for name in ("dc:creator", "dc:author", "author", "itunes:author"):
            if name in self._children and (names := people(map(self._person, self.all(name)))):
                return names
        return []

    def _person(self, element: Element) -> str:
        if len(element):
            return Fields(element, self).text("name", "email", "rdf:description", "foaf:person")
        return element.text or ""


def text_of(element: Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def body_of(element: Element) -> Body:
    """An element's content, and the function that suits its stated type."""
    kind = element.get("type", "").lower()
    if _NOT_TEXT.match(kind):
        return "", value_to_prose
    if len(element):
        return _inner_html(element), html_to_prose
    raw = element.text or ""
    if "base64" in (element.get("mode"), element.get("encoding")) or "octet-stream" in kind:
        raw = _from_base64(raw)
    if kind in ("text", "plain", "text/plain", "xhtml"):
        return raw, plain_to_prose
    is_html = "html" in kind or element.tag.endswith(":encoded")
    return raw, html_to_prose if is_html else value_to_prose


def _from_base64(encoded: str) -> str:
    """The text that is encoded, or "" for binary data."""
    with suppress(ValueError, InputError):
        text = decode(b64decode(f"{encoded}=="), "base64 content", None)
        return "" if re.search(r"[\x00-\x08]", text) else text
    return ""


def _inner_html(element: Element) -> str:
    pieces = [escape(element.text or "", quote=False)]
    # A stack, since elements may nest deeper than Python can recurse.
    pending: list[Element | str] = [*reversed(element)]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        tag = local_name(node.tag)
        attributes = "".join([f' {name}="{escape(value)}"' for name, value in node.items()])
        pieces.append(f"<{tag}{attributes}>{escape(node.text or '', quote=False)}")
        end = "" if tag in _VOID_TAGS else f"</{tag}>"
        pending += [end + escape(node.tail or "", quote=False), *reversed(node)]
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _declaring_attribute(tag: str) -> str:
    prefix = tag.rpartition(":")[0]
    return f"xmlns:{prefix}" if prefix else "xmlns"


@lru_cache(maxsize=4096)
def _usual_name(tag: str, namespace: str, parent_prefix: str) -> str:
    prefix, _, name = tag.lower().rpartition(":")
    known = re.sub(r"^https?://(?:www\.)?|[/#]+$", "", "".join(namespace.lower().split()))
    if known in _USUAL_PREFIXES:
        prefix = _USUAL_PREFIXES[known]
    else:
        prefix = "" if prefix == parent_prefix.lower() else _OTHER_PREFIXES.get(prefix, prefix)
    return f"{prefix}:{name}" if prefix else name


def _declared(element: Element, inherited: dict[str, str]) -> dict[str, str]:
    if not (attributes := element.items()):
        return inherited
    own = {name: value for name, value in attributes if name.startswith("xmlns")}
    return inherited | own if own else inherited


def _base(element: Element, inherited: str | None) -> str | None:
    stated = element.get("xml:base")
    return (stated and web_address(stated, inherited)) or inherited
