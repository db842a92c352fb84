"""The marks in front matter that hide a page, whichever tool builds it."""

import re
from datetime import UTC, datetime, tzinfo

from blogkin.sources.dates import DateOrder, is_future, read_date
from blogkin.sources.documents.fields import (
    UnknownVisibilityError,
    first_text,
    folded,
    is_off,
    is_on,
)
from blogkin.sources.flag_words import PUBLIC
from blogkin.sources.json_values import Record

DRAFT = "draft"
NOT_PUBLISHED = "not published"
PAGE = "page"
PART_OF_PAGE = "part of another page"
POSSIBLY_HIDDEN = "possibly hidden"
SCHEDULED = "scheduled"
UNLISTED = "unlisted"

RELEASE_KEYS = ("publishdate", "pubdate", "pubdatetime", "publishedat", "published")
EXPIRY_KEYS = ("expirydate", "unpublishdate")

_HIDING_FLAGS = {
    **dict.fromkeys(("draft", "isdraft"), DRAFT),
    **dict.fromkeys(("private", "isprivate", "hidden"), "private"),
    **dict.fromkeys(("unlisted", "eleventyexcludefromcollections"), UNLISTED),
    "unpublished": NOT_PUBLISHED,
    "password": "password-protected",
    "headless": PAGE,
}
SHOWING_FLAGS = ("published", "publish", "public", "ispublished")
_STATUS_KEYS = ("status", "visibility")
MARK_KEYS = frozenset(
    {*_HIDING_FLAGS, *SHOWING_FLAGS, *_STATUS_KEYS, *RELEASE_KEYS, *EXPIRY_KEYS}
    | {"hide", "permalink", "render"}
)
_STATED_ZONE = re.compile(r":\d\d(?:\.\d+)? ?(?:[+-]\d\d|Z|UTC|GMT)")


def why_marked(fields: Record) -> str | None:
    """The reason for which flags or a status hide a page."""
    # Hugo keeps a theme's fields under "params", and Zola under "extra".
    for holder in (fields, folded(fields.get("params")), folded(fields.get("extra"))):
        for key, reason in _HIDING_FLAGS.items():
            if is_on(holder.get(key)):
                return reason
        if any(is_off(holder.get(key)) for key in SHOWING_FLAGS):
            return DRAFT
    for key in _STATUS_KEYS:
        if (value := first_text(fields, key).lower()) and value not in PUBLIC:
            return DRAFT if value == "draft" else NOT_PUBLISHED
    build = folded(fields.get("build"))
    unrendered = first_text(build, "render") in ("never", "link") or is_off(build.get("render"))
    if unrendered or is_off(fields.get("render")) or is_off(fields.get("permalink")):
        return NOT_PUBLISHED
    unlisted = first_text(build, "list") == "never" or is_off(build.get("list"))
    if unlisted or first_text(fields, "hide").lower() == "true":
        return UNLISTED
    return None


def why_out_of_date(fields: Record, zone: tzinfo | None, order: DateOrder | None) -> str | None:
    """The reason for which a release or expiry date hides a page now."""
    for key in (*RELEASE_KEYS, *EXPIRY_KEYS):
        text = first_text(fields, key)
        if text and key in ("publishdate", *EXPIRY_KEYS) and not read_date(text, order or "dmy"):
            raise UnknownVisibilityError(f"its {key} is not a date")
    releases = (first_text(fields, key) for key in (*RELEASE_KEYS, "date"))
    if _is_to_come(next(filter(_is_date, releases), ""), zone, order):
        return SCHEDULED
    expiry = first_text(fields, *EXPIRY_KEYS)
    if _is_date(expiry) and not _is_to_come(expiry, zone or UTC, order):
        return "expired"
    return None


def local_moment(text: str, zone: tzinfo | None, order: DateOrder | None) -> datetime | None:
    """The moment that a text spells, in `zone` unless it states its own."""
    moment = read_date(text, order)
    return moment.replace(tzinfo=zone) if moment and zone and not _has_zone(text) else moment


def _is_date(text: str) -> bool:
    """Tools write the year 1 for a date that is not set."""
    moment = read_date(text, "dmy")
    return moment is not None and moment.year > 1


def _has_zone(text: str) -> bool:
    return _STATED_ZONE.search(text) is not None


def _is_to_come(text: str, zone: tzinfo | None, order: DateOrder | None) -> bool:
    moment = local_moment(text, zone, order or "dmy")
    if moment is None:
        return False
    # With no zone to go by, a post of today can seem to lie some hours ahead.
    return moment > datetime.now(UTC) if zone or _has_zone(text) else is_future(moment)
