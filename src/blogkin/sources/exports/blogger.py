"""Blogger's backup file, and the feed in a Google Takeout archive."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from blogkin.sources.batch import Part
from blogkin.sources.collect import note_batch
from blogkin.sources.exports.entries import Entry, blog_at, entry_parts
from blogkin.sources.exports.xml_stream import child_text, elements
from blogkin.sources.files import File, Folder
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.columns import find_column

_REASONS = {"DRAFT": "draft", "SCHEDULED": "scheduled", "SOFT_TRASHED": "trashed"}
SETTINGS_FILE = "settings.csv"
_ACCESS_SETTING = "blog_read_access_mode"
_PLACEHOLDER_NAMES = ("Unknown", "Anonymous")


def blogger_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    # Comments may come before or after their posts, so a first pass gathers them.
    comments = defaultdict(list)
    about = Element("feed")
    access = []
    for element in elements(file, 1, options.encoding):
        if element.tag != "entry":
            about.append(element)
        elif _kind(element) == "comment" and not _why_hidden(element):
            comments[_parent(element)].append(child_text(element, "content"))
        elif child_text(element, "id").lower().endswith(f".settings.{_ACCESS_SETTING}"):
            access.append(child_text(element, "content"))
    if settings := folder.files.get(file.place.with_name(SETTINGS_FILE)):
        access += _takeout_access(settings, options)
    if not access:
        yield partial(
            note_batch,
            f"{file.origin}: the blog's settings are missing, so it is taken to be open to all "
            f"readers. In a Takeout archive they are in {SETTINGS_FILE}, beside the feed.",
        )
    is_restricted = any(mode.strip().upper() != "PUBLIC" for mode in access)
    blog = blog_at(_address(about), child_text(about, "title"), folder.owner(file.place))
    number = re.search(r"blog-\d+", child_text(about, "id"))
    if blog.url is None and number:
        blog = replace(blog, site=f"{blog.name}, {number[0]}")
    entries = (
        _entry(element, comments, is_restricted=is_restricted)
        for element in elements(file, 1, options.encoding)
        if element.tag == "entry" and _kind(element) not in ("comment", "settings", "template")
    )
    yield from entry_parts(blog, entries, options)


def _takeout_access(settings: File, options: ReadOptions) -> list[str]:
    """The blog's access mode, from a table with a column for each setting and one row."""
    from blogkin.sources.table.cells import without_empty_rows
    from blogkin.sources.table.delimited import delimited_frames

    modes = []
    for frame in delimited_frames(settings, options):
        if column := find_column(frame.columns, [_ACCESS_SETTING]):
            modes += without_empty_rows(frame)[column].fill_null("").to_list()
    return modes


def _kind(entry: Element) -> str:
    for category in entry.findall("category"):
        if category.get("scheme", "").endswith("#kind"):
            return category.get("term", "").rpartition("#")[2]
    return child_text(entry, "type").lower()


def _why_hidden(entry: Element) -> str | None:
    if entry.find("type") is not None or entry.find("status") is not None:
        status = child_text(entry, "status")
        return None if status == "LIVE" else _REASONS.get(status, "not published")
    return None if child_text(entry, ".//draft") in ("", "no") else "draft"


def _parent(comment: Element) -> str:
    reply = comment.find("in-reply-to")
    return child_text(comment, "parent") if reply is None else reply.get("ref", "")


def _address(element: Element) -> str:
    links = (link for link in element.findall("link") if link.get("rel") == "alternate")
    return next((link.get("href", "") for link in links), "")


def _entry(entry: Element, comments: dict[str, list[str]], *, is_restricted: bool) -> Entry | str:
    if (kind := _kind(entry)) != "post":
        return "page" if kind == "page" else "attachment or other item"
    names = (child_text(author, "name") for author in entry.findall("author"))
    return Entry(
        id=child_text(entry, "id"),
        html=child_text(entry, "content") or child_text(entry, "summary"),
        not_public="restricted blog" if is_restricted else _why_hidden(entry),
        authors=[name for name in names if name not in _PLACEHOLDER_NAMES],
        title=child_text(entry, "title"),
        url=_address(entry) or child_text(entry, "filename"),
        date=child_text(entry, "published"),
        updated=child_text(entry, "updated"),
        comments=comments.get(child_text(entry, "id"), []),
        topics=[
            category.get("term", "")
            for category in entry.findall("category")
            if not category.get("scheme", "").endswith("#kind")
        ],
    )
