"""RSS 0.9 to 2.0 and Atom. Real feeds mix their elements, so one reader takes them all."""

import re
from collections import defaultdict
from copy import deepcopy
from html import escape

from lxml import etree

from blogkin.errors import InputError
from blogkin.sources.dates import DateOrder
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.fields import (
    Body,
    longest_text,
    one_line,
    people,
    set_dates,
    stated_text,
)
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import not_a_feed
from blogkin.sources.markup import html_to_text, maybe_html_to_text

Element = etree._Element

# Namespaces are known by their usual prefix, whichever one a feed gives them.
_PREFIXES = {
    "http://www.w3.org/2005/Atom": "",
    "http://purl.org/atom/ns#": "",
    "http://purl.org/rss/1.0/": "",
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://purl.org/dc/terms/": "dc",
    "http://purl.org/rss/1.0/modules/content/": "content",
    "http://search.yahoo.com/mrss/": "media",
    "http://www.itunes.com/dtds/podcast-1.0.dtd": "itunes",
    "http://www.w3.org/2007/app": "app",
    "http://purl.org/atom/app#": "app",
    "urn:undeclared:atom": "",
    "urn:undeclared:rss": "",
}
_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_RDF_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
# Blogger's "self" is on blogger.com; this link has the address under which people subscribe.
_BLOGGER_FEED = "http://schemas.google.com/g/2005#feed"
_EXPORT = re.compile(r"blog-\d+\.archive|schemas\.google\.com/blogger/2018")
_CONTENTS = ("content:encoded", "content", "body", "xhtml:body", "fullitem")
_SUMMARIES = ("description", "summary", "dc:description", "itunes:summary", "media:description")
_PUBLISHED = ("published", "pubdate", "issued", "dc:issued", "dc:date", "created", "dc:created")
_UPDATED = ("updated", "modified", "dc:modified")


class _Fields:
    """An element's children by lower-case name, as in "title" or "dc:creator"."""

    def __init__(self, element: Element, base: str | None) -> None:
        self.base = _base(element, base)
        self._children: defaultdict[str, list[Element]] = defaultdict(list)
        own = etree.QName(element).namespace
        for child in element.iterchildren("*"):
            namespace, _, name = child.tag.lstrip("{").rpartition("}")
            prefix = _PREFIXES.get(namespace, "" if namespace == own else child.prefix)
            self._children[(f"{prefix}:{name}" if prefix else name).lower()].append(child)

    def all(self, *names: str) -> list[Element]:
        return [child for name in names for child in self._children.get(name, ())]

    def text(self, *names: str) -> str:
        return next(filter(None, map(_text, self.all(*names))), "")

    def title(self) -> str:
        for element in self.all("title", "dc:title", "media:title", "itunes:title"):
            raw, to_text = _body(element)
            is_html = to_text is html_to_text and "&lt;" in raw
            if title := " ".join(to_text(raw).split()) if is_html else one_line(raw):
                return title
        return ""

    def links(self, *relations: str) -> list[str]:
        """The links of these relations, the first relation's first."""
        found = (
            web_address(link.get("href") or link.text, _base(link, self.base))
            for relation in relations
            for link in self.all("link")
            if (link.get("rel") or "alternate") == relation
        )
        return [link for link in found if link]

    def link(self, *relations: str) -> str | None:
        return next(iter(self.links(*relations)), None)

    def authors(self) -> list[str]:
        for name in ("dc:creator", "author", "itunes:author"):
            if names := people(map(_person, self.all(name))):
                return names
        return []


def read_xml_feed(root: Element, origin: str, base: str | None, order: DateOrder | None) -> Feed:
    """Read a parsed feed. Relative links lead from `base`, else from where the feed says it is."""
    kind = etree.QName(root).localname
    top = _Fields(root, base)
    channel = root if kind == "feed" else next(root.iterchildren("{*}channel"), None)
    if kind not in ("rss", "feed", "RDF") or channel is None:
        raise not_a_feed(origin)
    head = _Fields(channel, base if channel is root else top.base)
    if head.all("wp:wxr_version") or _EXPORT.search(f"{head.text('id')} {root.nsmap}"):
        # Read as a feed, it would give away its drafts and private posts.
        raise InputError(f"{origin}: a blog's export, not a feed. Save it and add the file.")
    head.base = head.base or head.link("self", "alternate")
    # RSS 1 has its items beside the channel, and an unclosed element may hold later ones.
    items = [
        item
        for item in root.iter("{*}entry", "{*}item")
        if item.getparent() in (root, channel) or item.find("{*}link") is not None
    ]
    return Feed(
        title=head.title(),
        home=head.link("alternate"),
        own_address=head.link(_BLOGGER_FEED, "self"),
        older_page=head.link("next", "prev-archive"),
        generator=" ".join(
            f"{_text(each)} {each.get('uri', '')}" for each in head.all("generator")
        ),
        authors=head.authors() if kind == "feed" else [],
        entries=[_entry(item, head.base, order) for item in items],
    )


def _entry(item: Element, base: str | None, order: DateOrder | None) -> Entry:
    fields = _Fields(item, base)
    contents = fields.all(*_CONTENTS)
    summaries = fields.all(*_SUMMARIES)
    for group in fields.all("media:group"):
        summaries += _Fields(group, None).all("media:description")
    id = fields.text("guid", "id") or item.get(_RDF_ABOUT, "")
    is_permalink = all(guid.get("isPermaLink") != "false" for guid in fields.all("guid"))
    id_as_link = web_address(id)
    entry = Entry(
        id=id,
        title=fields.title(),
        text=longest_text(map(_body, contents + summaries)),
        url=web_address(fields.text("feedburner:origlink"))
        or fields.link("alternate")
        or (id_as_link if is_permalink else None),
        other_urls=[*fields.links("related", "alternate"), *filter(None, [id_as_link])],
        authors=fields.authors(),
        topics=[
            one_line(topic.get("label") or topic.get("term") or _text(topic))
            for topic in fields.all("category", "dc:subject")
            if not topic.get("scheme", "").endswith("#kind")
        ],
        has_content=bool(contents),
        is_draft=any(
            _Fields(control, None).text("app:draft") == "yes"
            for control in fields.all("app:control")
        ),
    )
    set_dates(entry, fields.text(*_PUBLISHED), fields.text(*_UPDATED), order)
    for element in fields.all("source"):
        source = _Fields(element, fields.base)
        entry.source_title = source.title() or one_line(element.text or "")
        entry.source_feed = web_address(element.get("url")) or source.link("self", "alternate")
        entry.authors = entry.authors or source.authors()
    return entry


def _body(element: Element) -> Body:
    kind = element.get("type", "").lower()
    if element.get("mode") == "base64" or ("/" in kind and "text" not in kind and "ml" not in kind):
        return "", stated_text
    if len(element):
        return _inner_html(element), html_to_text
    raw = element.text or ""
    if kind in ("text", "plain", "text/plain", "xhtml"):
        return raw, stated_text
    is_html = "html" in kind or element.tag.endswith("}encoded")
    return raw, html_to_text if is_html else maybe_html_to_text


def _inner_html(element: Element) -> str:
    element = deepcopy(element)
    for node in element.iterdescendants("*"):
        node.tag = etree.QName(node).localname
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "") + "".join(children)


def _person(element: Element) -> str:
    if len(element):
        return _Fields(element, None).text("name", "email", "rdf:description", "foaf:person")
    return element.text or ""


def _text(element: Element) -> str:
    return ("".join(map(str, element.itertext())) if len(element) else element.text or "").strip()


def _base(element: Element, inherited: str | None) -> str | None:
    return web_address(element.get(_XML_BASE), inherited) or inherited
