"""RSS 0.9 to 2.0 and Atom. Real feeds mix their elements, so one reader takes them all."""

import re
from xml.etree.ElementTree import Element

from blogkin.errors import InputError
from blogkin.sources.dates import DateOrder, parse_date
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.elements import Fields, body_of, text_of
from blogkin.sources.feeds.fields import set_body, set_dates, tag_text
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import not_a_feed
from blogkin.sources.markup import title_text
from blogkin.sources.xml import local_name

# Blogger's "self" is on blogger.com; this link has the address under which people subscribe.
_BLOGGER_FEED = "http://schemas.google.com/g/2005#feed"
_EXPORT = re.compile(r"blog-\d+\.archive|schemas\.google\.com/blogger/2018")
_CONTENTS = ("content:encoded", "content", "body", "xhtml:body", "fullitem")
_SUMMARIES = ("description", "summary", "dc:description", "itunes:summary", "media:description")
_PUBLISHED = ("published", "pubdate", "issued", "dc:issued", "dc:date", "created", "dc:created")
_UPDATED = ("updated", "modified", "dc:modified")


def read_xml_feed(root: Element, origin: str, base: str | None, order: DateOrder | None) -> Feed:
    """Read a parsed feed. Relative links lead from `base`, else from where the feed says it is."""
    kind = local_name(root.tag)
    top = Fields(root, None, base)
    channels = (Fields(child, top) for child in root if local_name(child.tag) == "channel")
    head = top if kind == "feed" else next(channels, None)
    if kind not in ("rss", "feed", "rdf") or head is None:
        raise not_a_feed(origin)
    if head.all("wp:wxr_version") or _EXPORT.search(f"{head.text('id')} {root.attrib}"):
        # Read as a feed, it would give away its drafts and private posts.
        raise InputError(f"{origin}: a blog's export, not a feed. Save it and add the file.")
    head.base = head.base or head.link("self", "alternate")
    entries = [_entry(Fields(item, head), order) for item in _items(root, head.element)]
    tombstones = map(_tombstone, head.within("at:deleted-entry"))
    blogrolls = [web_address(text_of(each), head.base) for each in head.all("source:blogroll")]
    return Feed(
        title=head.title(),
        home=head.link("alternate"),
        own_address=head.link(_BLOGGER_FEED, "self"),
        older_page=head.link("next", "prev-archive"),
        generator=" ".join(
            f"{text_of(each)} {each.get('uri', '')}" for each in head.all("generator")
        ),
        authors=head.authors() if kind == "feed" else [],
        blogrolls=[*filter(None, blogrolls), *head.links("blogroll")],
        entries=[*entries, *tombstones],
    )


def _items(root: Element, channel: Element) -> list[Element]:
    """RSS 1 has its items beside the channel, and an unclosed element may hold later ones."""
    in_place = {*root, *channel}
    tags = {element.tag for element in root.iter()}
    item_tags = {tag for tag in tags if local_name(tag) in ("entry", "item")}
    return [
        item
        for item in root.iter()
        if item.tag in item_tags
        and (item in in_place or any(local_name(child.tag) == "link" for child in item))
    ]


def _entry(fields: Fields, order: DateOrder | None) -> Entry:
    contents = [each for each in fields.all(*_CONTENTS) if "src" not in each.attrib]
    summaries = fields.all(*_SUMMARIES)
    for group in fields.within("media:group"):
        summaries += group.all("media:description")
    about = (value for name, value in fields.element.items() if local_name(name) == "about")
    id = fields.text("guid", "id") or next(about, "")
    is_permalink = all(guid.get("isPermaLink") != "false" for guid in fields.all("guid"))
    id_as_link = web_address(id)
    pages = fields.links("alternate")
    entry = Entry(
        id=id,
        title=fields.title(),
        url=web_address(fields.text("feedburner:origlink"))
        or next(iter(pages), id_as_link if is_permalink else None),
        other_urls=[*fields.links("related"), *pages, *filter(None, [id_as_link])],
        authors=fields.authors(),
        topics=[
            tag_text(topic.get("label") or topic.get("term") or text_of(topic))
            for topic in fields.all("category", "dc:subject")
            if not topic.get("scheme", "").endswith("#kind")
        ],
        has_content=bool(contents),
        withdrawn="draft" if _is_draft(fields) else None,
    )
    stated_bases = (each.get("xml:base") for each in (*contents, *summaries, fields.element))
    base = web_address(next(filter(None, stated_bases), None), fields.base)
    set_body(entry, map(body_of, contents + summaries), base or entry.url or fields.base)
    set_dates(entry, fields.text(*_PUBLISHED), fields.text(*_UPDATED), order)
    for source in fields.within("source"):
        entry.source_title = source.title() or title_text(source.element.text or "")
        entry.source_feed = web_address(source.element.get("url")) or source.link(
            "self", "alternate"
        )
        entry.authors = entry.authors or source.authors()
    return entry


def _is_draft(fields: Fields) -> bool:
    """RFC 5023 knows "yes" and "no". A value that is not clearly no counts as yes."""
    flags = [flag for control in fields.all("app:control", "control") for flag in control]
    return any(
        local_name(flag.tag) == "draft" and text_of(flag).lower() not in ("no", "false", "0")
        for flag in flags + fields.all("app:draft")
    )


def _tombstone(fields: Fields) -> Entry:
    """A deleted entry, as in RFC 6721."""
    return Entry(
        id=fields.element.get("ref", "").strip(),
        url=fields.link("alternate"),
        updated=parse_date(fields.element.get("when")),
        withdrawn="deleted",
    )
