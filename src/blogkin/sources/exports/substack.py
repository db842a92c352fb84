"""Substack's export: posts.csv, and a body for each row in posts/. No other file is opened."""

import re
from collections.abc import Iterator
from html import escape, unescape
from pathlib import PurePath

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.batch import Part
from blogkin.sources.collect import Blog
from blogkin.sources.decoding import decode
from blogkin.sources.exports.entries import Entry, entry_parts
from blogkin.sources.files import File, Folder
from blogkin.sources.options import ReadOptions
from blogkin.sources.table.columns import fold

_BODY_NAME = re.compile(r"\d{5,}\.[\w-]*\.html")
_PAYWALL = re.compile(r"<div\b[^<>]*?(?:paywall-jump|PaywallToDOM)")
_POST_TYPES = ("newsletter", "podcast", "thread", "video")
_INDEX_MARKS = ("postid", "ispublished", "audience")


def is_substack_index(file: File) -> bool:
    if file.suffix != ".csv":
        return False
    start = fold(file.head(1000).replace(b"\0", b"").decode(errors="ignore"))
    return all(mark in start for mark in _INDEX_MARKS)


def is_substack_body(place: PurePath) -> bool:
    return place.parent.name == "posts" and _BODY_NAME.fullmatch(place.name) is not None


def is_subscriber_list(place: PurePath) -> bool:
    return place.name.startswith("email_list") or place.name.endswith(
        (".opens.csv", ".delivers.csv")
    )


def substack_parts(index: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    from blogkin.sources.table.cells import without_empty_rows
    from blogkin.sources.table.delimited import delimited_frames

    home = index.place.parent
    rows = (
        {fold(name): (cell or "").strip() for name, cell in row.items()}
        for frame in delimited_frames(index, options)
        for row in without_empty_rows(frame).iter_rows(named=True)
    )

    def entry(row: dict[str, str]) -> Entry | str:
        if row.get("type", "newsletter").lower() not in _POST_TYPES:
            return "page"
        name, reason = f"{row.get('postid')}.html", _why_not_public(row)
        body = folder.files.get(home / "posts" / name)
        if body is None and not reason:
            raise InputError(
                f"{index.origin}: lists posts/{name}, which is missing. Add the whole export."
            )
        html = ""
        if body and not reason:
            html = decode(body.read(limits.MAX_POST_BYTES), body.origin, options.encoding)
        html, *paid = _PAYWALL.split(html, maxsplit=1)
        number, _, slug = row.get("postid", "").partition(".")
        return Entry(
            id=number,
            html=f"<p>{escape(unescape(row.get('subtitle', '')))}</p>{html}",
            left_out=["text below a paywall"] if paid else [],
            not_public=reason,
            title=row.get("title", ""),
            url=f"p/{slug}",
            date=row.get("postdate", ""),
        )

    yield from entry_parts(Blog(site=home.name, name=home.name), map(entry, rows), options)


def _why_not_public(row: dict[str, str]) -> str | None:
    if row.get("ispublished", "").lower() != "true":
        return "draft"
    return None if row.get("audience", "").lower() == "everyone" else "members-only"
