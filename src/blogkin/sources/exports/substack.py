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
from blogkin.sources.table.cells import without_empty_rows
from blogkin.sources.table.columns import fold
from blogkin.sources.table.delimited import delimited_frames

_BODY_NAME = re.compile(r"\d{5,}\.[\w-]*\.html")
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
    home = index.place.parent
    rows = (
        {fold(name): (cell or "").strip() for name, cell in row.items()}
        for frame in delimited_frames(index, options)
        for row in without_empty_rows(frame).iter_rows(named=True)
    )

    def entry(row: dict[str, str]) -> Entry:
        name = f"{row.get('postid')}.html"
        if (body := folder.files.get(home / "posts" / name)) is None:
            raise InputError(
                f"{index.origin}: lists posts/{name}, which is missing. Add the whole export."
            )
        number, _, slug = row["postid"].partition(".")
        data = body.read(limits.MAX_POST_BYTES)
        html = decode(data, body.origin, options.encoding).partition('<div class="paywall-jump"')[0]
        return Entry(
            id=number,
            html=f"<p>{escape(unescape(row.get('subtitle', '')))}</p>{html}",
            title=row.get("title", ""),
            url=f"p/{slug}",
            date=row.get("postdate", ""),
        )

    entries = (_why_skipped(row) or entry(row) for row in rows)
    yield from entry_parts(Blog(site=home.name, name=home.name), entries, options)


def _why_skipped(row: dict[str, str]) -> str | None:
    if row.get("ispublished", "").lower() != "true":
        return "draft"
    if row.get("audience", "").lower() != "everyone":
        return "members-only"
    return None if row.get("type", "newsletter").lower() in _POST_TYPES else "page"
