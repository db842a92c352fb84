"""The values that all feed formats share: titles, bodies, dates and people."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime

from blogkin.sources.bylines import split_bylines
from blogkin.sources.dates import DateOrder, known_date, read_date
from blogkin.sources.feeds.model import Entry
from blogkin.sources.markup import decode_entities, maybe_html_to_text

# A body as the feed gives it, and what turns it into text.
Body = tuple[str, Callable[[str], str]]

_RSS_DATE = re.compile(r"\w{3}, \d\d? \w{3} [12]\d{3} \d\d:\d\d:\d\d (?:[+-]\d{4}|GMT)")


def stated_text(text: str) -> str:
    """Text that is meant to be plain. It may mention <p>, but a closing tag gives HTML away."""
    return maybe_html_to_text(text) if "</" in text else decode_entities(text)


def one_line(text: str) -> str:
    return " ".join(stated_text(text).split())


def longest_text(bodies: Iterable[Body]) -> str:
    """The fullest body: a feed's summary or its content may be the teaser."""
    best = ""
    for raw, to_text in sorted(dict(bodies).items(), key=lambda body: -len(body[0])):
        if len(raw) > len(best):
            best = max(best, to_text(raw).strip(), key=len)
    return best


def set_dates(entry: Entry, published: str, updated: str, order: DateOrder | None) -> None:
    first = _read_date(published, order)
    last = first if updated == published else _read_date(updated, order)
    entry.updated = known_date(last)
    entry.date = known_date(first) or entry.updated
    if first is None and last is None:
        entry.unread_date = published or updated


def _read_date(text: str, order: DateOrder | None) -> datetime | None:
    # Nearly every RSS date has this form, and the general reader is many times slower.
    if _RSS_DATE.fullmatch(text):
        with suppress(ValueError):
            return parsedate_to_datetime(text)
    return read_date(text, order)


def people(bylines: Iterable[str]) -> list[str]:
    """The names in bylines such as "By A B and C D" or "a@example.org (A B)", without e-mail."""
    return split_bylines(map(one_line, bylines))
