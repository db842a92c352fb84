"""One Markdown, reST, text or HTML file as a post."""

import re
from dataclasses import dataclass, field, replace
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from pathlib import PurePath

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.bylines import name_key, split_bylines
from blogkin.sources.collect import Collector, skip_batch
from blogkin.sources.dates import possible_orders, read_date
from blogkin.sources.decoding import decode
from blogkin.sources.documents.fields import (
    UnknownVisibilityError,
    first_text,
    folded,
    overlaid,
    texts,
)
from blogkin.sources.documents.front_matter import split_front_matter
from blogkin.sources.documents.page import split_page
from blogkin.sources.documents.visibility import (
    PAGE,
    PART_OF_PAGE,
    POSSIBLY_HIDDEN,
    RELEASE_KEYS,
    local_moment,
    why_marked,
    why_out_of_date,
)
from blogkin.sources.exports.medium import is_medium_story, read_medium
from blogkin.sources.identity import WriterInfo, clean_name, scoped_key, site_of
from blogkin.sources.json_values import Record, listed, record, text_of
from blogkin.sources.markup import (
    Language,
    Prose,
    Templates,
    document_to_prose,
    html_to_prose,
    language_of,
    render_templates,
    title_text,
    value_to_prose,
)
from blogkin.sources.options import ReadOptions
from blogkin.sources.sites.addresses import is_real_site
from blogkin.sources.sites.generator import SitePage

_DAY_IN_PATH = re.compile(r"(?<!\d)(\d{4})[-/_.](\d\d?)[-/_.](\d\d?)(?!\d)")
_PAGE_START = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_HEADING = re.compile(r"\s*# +(.+)\n?")
_DATE_KEYS = ("date", *RELEASE_KEYS, "created")
_UPDATE_KEYS = ("updated", "lastmod", "modified", "lastmodifiedat", "updateddate", "datemodified")
_PAGE_LAYOUTS = ("page", "archives", "search")
# Eleventy and Quarto fill these in when they build.
_BUILD_TIME_DATE = re.compile(r"(?i)today|now|(?:git )?(?:created|last.modified)")


@dataclass(frozen=True, kw_only=True)
class Document:
    """Where a file lies, and what its site says about it.

    `folder` is the blog to which it belongs, and `blog` that folder's name as a writer.
    `id` is the file's path from `blog` on down. `is_site` makes its authors that blog's own.
    """

    origin: str
    blog: str
    id: str
    folder: PurePath = field(default_factory=PurePath)
    is_site: bool = False
    page: SitePage = field(default_factory=SitePage)


def read_document(data: bytes, document: Document, options: ReadOptions) -> Batch:
    """A batch of one post, which is withdrawn if it is not public."""
    page, collector = document.page, Collector(options)
    if page.settings_error:
        raise InputError(f"{document.origin}: {page.settings_error}")
    if page.is_unread:
        return skip_batch(POSSIBLY_HIDDEN)
    path, hidden, doubt = PurePath(document.id), page.hidden, page.doubt
    fields: Record = {}
    prose, date = Prose(""), None
    try:
        text = decode(data, document.origin, options.encoding)
        language = "html" if _PAGE_START.match(text) else language_of(path.suffix)
        if language == "html" and not hidden and is_medium_story(text):
            return read_medium(text, document.origin, path.name, options)
        fields, prose = _split(text, language, page.generator.templates, document.origin)
        fields = page.generator.complete(page.path, overlaid(page.inherited, fields))
        if not options.date_order and len(possible_orders(first_text(fields, *_DATE_KEYS))) == 2:
            options = replace(options, date_order=page.generator.date_order)
        date = _date(fields, document, options)
        if options.only_public:
            hidden = hidden or _why_hidden(fields, date, page, options)
    except UnknownVisibilityError as error:
        doubt = doubt or f"{document.origin} was left out, since it may be hidden: {error}."
    except InputError:
        if not hidden:
            raise
    authors = [] if options.by == "blog" else _authors(fields)
    writers = _writers(collector, document, authors)
    title = title_text(first_text(fields, "title"))
    url = _address(fields, date, page, options)
    updated = read_date(first_text(fields, *_UPDATE_KEYS), options.date_order)
    if hidden or doubt:
        if doubt and not hidden:
            collector.note(doubt)
        # A text or an address also erases other sources' copies, such as the site's own feed's.
        is_certain = hidden not in (None, PAGE, PART_OF_PAGE)
        collector.withdraw(
            hidden or POSSIBLY_HIDDEN,
            writers,
            prose.text if is_certain else "",
            id=document.id,
            date=date,
            updated=updated,
            title=title,
            url=url if is_certain else None,
        )
        return collector.batch()
    collector.add(
        writers,
        prose.text,
        id=document.id,
        date=date,
        updated=updated,
        title=title,
        url=url,
        topics=_topics(fields),
        links=prose.links,
    )
    stated = first_text(fields, "date")
    if date is None and stated and not _BUILD_TIME_DATE.fullmatch(stated):
        collector.note(f"{document.origin}: its date cannot be read. Write it as 2024-05-31.")
    batch = collector.batch()
    if not (authors or options.writer):
        batch.unsigned.add((clean_name(document.blog), str(document.folder.parent)))
    return batch


def _split(
    text: str, language: Language, templates: Templates, origin: str
) -> tuple[Record, Prose]:
    """A file's fields and its prose. A post with no body is represented by its description."""
    fields, body = split_front_matter(text, origin, is_rst=language == "rst")
    if language == "html":
        head, article = split_page(render_templates(body, templates))
        fields, prose = head | fields, html_to_prose(article)
    else:
        has_heading = language not in ("text", "rst") and not first_text(fields, "title")
        if has_heading and (heading := _HEADING.match(body)):
            title = document_to_prose(heading[0], language, templates).text
            fields, body = fields | {"title": title}, body[heading.end() :]
        prose = document_to_prose(body, language, templates)
    summary = first_text(fields, "description", "summary", "excerpt", "abstract")
    if summary and not prose.text.strip():
        prose = Prose(value_to_prose(summary).text, prose.links)
    return fields, prose


def _why_hidden(
    fields: Record, date: datetime | None, page: SitePage, options: ReadOptions
) -> str | None:
    generator = page.generator
    # The date may have come from the file's name.
    dated = fields | ({"date": f"{date:%F}"} if date and not first_text(fields, "date") else {})
    is_page = any(first_text(fields, key) in _PAGE_LAYOUTS for key in ("layout", "type"))
    return (
        why_marked(fields)
        or why_out_of_date(dated, generator.zone(), options.date_order)
        or generator.why_unpublished(page.path, dated)
        or (PAGE if is_page and not generator.is_post(page.path) else None)
    )


def _date(fields: Record, document: Document, options: ReadOptions) -> datetime | None:
    given = first_text(fields, *_DATE_KEYS)
    date = read_date(given, options.date_order)
    for path in (document.id, first_text(fields, "path", "permalink", "url")):
        if date is None and (day := _DAY_IN_PATH.search(path)):
            date = read_date(f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}")
    is_ambiguous = len(possible_orders(given)) == 2 and not options.date_order
    if date is None and is_ambiguous and not why_marked(fields):
        raise InputError(
            f"{document.origin}: the date {given[:40]!r} could have the day or the month first. "
            'Give `date_order="dmy"` or `date_order="mdy"`.'
        )
    return date


def _address(
    fields: Record, date: datetime | None, page: SitePage, options: ReadOptions
) -> str | None:
    generator = page.generator
    stated = local_moment(first_text(fields, *_DATE_KEYS), generator.zone(), options.date_order)
    local = stated or (date and date.replace(tzinfo=generator.zone() or UTC))
    local = local if local and MINYEAR < local.year < MAXYEAR else None
    return generator.address(page.path, fields, local, options.base_url)


def _writers(collector: Collector, document: Document, authors: list[str]) -> list[str]:
    """Namesakes on two sites are two writers. In plain folders, a name is one writer."""
    blog = clean_name(document.blog)
    if not authors:
        return [collector.writer(blog)]
    if not document.is_site:
        # Title case is the one spelling that most names also have in a table's author cell.
        return [
            collector.writer(blog)
            if name_key(name) == name_key(blog)
            else collector.writer(name_key(name).title(), WriterInfo(name=name))
            for name in authors
        ]
    base_url = document.page.generator.base_url
    site, url = (site_of(base_url), base_url) if is_real_site(base_url) else (None, None)
    return [
        collector.writer(
            scoped_key(site or str(document.folder), name),
            WriterInfo(name=name, site=site or document.blog, url=url),
        )
        for name in authors
    ]


def _authors(fields: Record) -> list[str]:
    for key in ("", "params", "extra", "taxonomies"):
        holder = folded(fields.get(key)) if key else fields
        people = listed(holder.get("authors") or holder.get("author"))
        if names := split_bylines(title_text(_person_name(person)) for person in people):
            return names
    return []


def _person_name(person: object) -> str:
    """A person is a name, or a mapping with one, which Quarto may give in parts."""
    fields = folded(person)
    # A blog that came from WordPress has "display_name".
    name = fields.get("name") or fields.get("displayname") or person
    parts = (first_text(record(name), key) for key in ("literal", "given", "family"))
    return "".join(texts(text_of(name))) or " ".join(filter(None, parts))


def _topics(fields: Record) -> list[str]:
    holder = folded(fields.get("taxonomies")) | fields
    keys = ("topic", "topics", "category", "categories", "tag", "tags")
    # Hexo nests a list for each path of categories.
    values = (text for key in keys for item in listed(holder.get(key)) for text in texts(item))
    return [topic for value in values for topic in value.split(",")]
