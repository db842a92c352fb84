"""One Markdown, text or HTML file as a post."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.collect import Collector, skip_batch
from blogkin.sources.dates import is_future, possible_orders, read_date
from blogkin.sources.documents.front_matter import split_front_matter
from blogkin.sources.documents.markdown import markdown_to_html, without_templates
from blogkin.sources.documents.page import split_page
from blogkin.sources.exports.entries import absolute_url
from blogkin.sources.exports.medium import is_medium_story, read_medium
from blogkin.sources.files import decode
from blogkin.sources.formats import HTML_SUFFIXES, MARKDOWN_SUFFIXES
from blogkin.sources.identity import clean_name
from blogkin.sources.json_values import Record, listed, record, text_of
from blogkin.sources.markup import html_to_text, maybe_html_to_text
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.privacy import NO, PUBLIC

_DAY_IN_PATH = re.compile(r"(?<!\d)(\d{4})[-/_.](\d\d?)[-/_.](\d\d?)(?!\d)")
_PAGE_START = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_HEADING = re.compile(r"\s*# +(.+)\n?")
_UNSET = (*NO, "", "null", "~")
_HIDING_FLAGS = {
    "draft": "draft",
    "private": "private",
    "hidden": "private",
    "unlisted": "private",
    "headless": "page",
    "password": "password-protected",
}


@dataclass(frozen=True, kw_only=True)
class Document:
    """`id` is the file's path from its `blog`, the folder to which it belongs, on down.

    `home` is where that folder lies.
    """

    origin: str
    blog: str
    id: str
    home: str = ""


def read_document(data: bytes, document: Document, options: ReadOptions) -> Batch:
    path = PurePosixPath(document.id)
    if path.stem == "_index":
        return skip_batch("page")
    text = decode(data, document.origin, options.encoding)
    is_html = path.suffix.lower() in HTML_SUFFIXES or _PAGE_START.match(text)
    if is_html and is_medium_story(text):
        return read_medium(text, document.origin, path.name, options)
    details, body = split_front_matter(text, document.origin)
    if is_html:
        page, body = split_page(without_templates(body))
        details = page | details
    date = _date(details, document, options)
    if reason := _why_skipped(details, date):
        return skip_batch(reason)
    title = _first(details, "title")
    if is_html:
        body = html_to_text(body)
    elif path.suffix.lower() in MARKDOWN_SUFFIXES:
        if not title and (heading := _HEADING.match(body)):
            title, body = heading[1].strip("# "), body[heading.end() :]
        body = html_to_text(markdown_to_html(body))
    else:
        body = maybe_html_to_text(body)
    collector = Collector(options)
    authors = [] if options.by == "blog" else _authors(details)
    collector.add(
        [collector.writer(name) for name in authors or [clean_name(document.blog)]],
        body,
        id=document.id,
        date=date,
        updated=read_date(_first(details, "updated", "lastmod", "modified", "lastmodifiedat")),
        title=title,
        url=absolute_url(
            _first(details, "url", "canonicalurl", "permalink", "path"), options.base_url
        ),
        topics=_topics(details),
    )
    if date is None and _first(details, "date"):
        collector.note(f"{document.origin}: its date cannot be read. Write it as 2024-05-31.")
    batch = collector.batch()
    if not (authors or options.writer):
        batch.unsigned.add((clean_name(document.blog), document.home))
    return batch


def _first(details: Record, *keys: str) -> str:
    return next(filter(None, (text_of(details.get(key)).strip() for key in keys)), "")


def _why_skipped(details: Record, date: datetime | None) -> str | None:
    for key, reason in _HIDING_FLAGS.items():
        if _first(details, key).lower() not in _UNSET:
            return reason
    if any(_first(details, key).lower() in NO for key in ("published", "publish", "public")):
        return "draft"
    for key in ("status", "visibility"):
        if (value := _first(details, key).lower()) and value not in PUBLIC:
            return "draft" if value == "draft" else "not published"
    release = read_date(_first(details, "publishdate"))
    if any(moment and is_future(moment) for moment in (date, release)):
        return "scheduled"
    expiry = read_date(_first(details, "expirydate"))
    if expiry and not is_future(expiry):
        return "not published"
    return "page" if "page" in (_first(details, "layout"), _first(details, "type")) else None


def _date(details: Record, document: Document, options: ReadOptions) -> datetime | None:
    given = _first(details, "date", "publishdate", "pubdate", "publishedat", "published", "created")
    date = read_date(given, options.date_order)
    for path in (document.id, _first(details, "path", "permalink", "url")):
        if date is None and (day := _DAY_IN_PATH.search(path)):
            date = read_date(f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}")
    if date is None and len(possible_orders(given)) == 2 and not options.date_order:
        raise InputError(
            f"{document.origin}: the date {given[:40]!r} could have the day or the month first. "
            "Give --date-order dmy or --date-order mdy."
        )
    return date


def _authors(details: Record) -> list[str]:
    for holder in (details, record(details.get("params")), record(details.get("extra"))):
        values = listed(holder.get("authors") or holder.get("author"))
        names = (clean_name(text_of(record(value).get("name", value))) for value in values)
        if found := list(filter(None, names)):
            return found
    return []


def _topics(details: Record) -> list[str]:
    holder = record(details.get("taxonomies")) | details
    keys = ("topic", "topics", "category", "categories", "tags")
    values = (text_of(value) for key in keys for value in listed(holder.get(key)))
    return [topic for value in values for topic in value.split(",")]
