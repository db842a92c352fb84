"""Dates as people and programs write them, read as UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Literal

from blogkin.sources.date_words import MONTH_NUMBERS, in_english, named_zone, zone_offset

DateOrder = Literal["dmy", "mdy"]

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EARLIEST = datetime(1000, 1, 1, tzinfo=UTC)
# Clocks and zones put a fresh post, or the epoch placeholder, up to a day off.
SLACK = timedelta(days=1)

_RFC_822 = re.compile(
    r"[A-Za-z]{3}, (\d\d?) ([A-Z][a-z]{2}) (\d{4}) (\d\d:\d\d:\d\d) (?:([+-]\d{4})|GMT|UTC)"
)
_NUMERIC_DAY = re.compile(r"(?<![\d/.:+-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(?:\d{4}|\d\d)(?!\d)")
_EPOCH_NUMBER = re.compile(r"(\d{9,10})(\d{3}|\d{6}|\d{9})?(?:\.\d+)?")
_UTC_PREFIX = re.compile(r"(?:GMT|UTC)\s*(?=[+-]\d)")
_ZONE_REMARK = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])$")
_CJK_DAY = re.compile(
    r"(\d{4})\s*[年년]\s*(\d\d?)\s*[月월]\s*(\d\d?)\s*[日일](?:\s*[(\uff08]\w+[)\uff09])?"
)
_YEAR_ONE = re.compile(r"(?<![\d+:.-])0001(?!\d)")
_LONGEST_DATE = 80
_NO_YEAR = datetime(4, 1, 1)


def parse_date(text: str | None, order: DateOrder | None = None) -> datetime | None:
    """A post's date in UTC, or None if it is unreadable, a placeholder or in the future."""
    return known_date(read_date(text, order))


def known_date(moment: datetime | None) -> datetime | None:
    """`moment` in UTC (which it is, if it has no zone), or None if no post can have that date."""
    if moment is None:
        return None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)
    if moment < EARLIEST or abs(moment - EPOCH) < SLACK or is_future(moment):
        return None
    return moment.astimezone(UTC)


def is_future(moment: datetime) -> bool:
    return moment > datetime.now(UTC) + SLACK


def read_date(text: str | None, order: DateOrder | None = None) -> datetime | None:
    """The moment that `text` spells, plausible or not. 01/02/2024 is read only with `order`."""
    text = (text or "").strip()
    if not text or len(text) > _LONGEST_DATE:
        return None
    if number := _EPOCH_NUMBER.fullmatch(text):
        return EPOCH + timedelta(seconds=int(number[1]))
    try:
        moment: datetime | None = datetime.fromisoformat(_rfc_822_as_iso(text) or text)
    except ValueError:
        moment = _read_spelled(text, order)
    return moment if moment is None or moment.tzinfo else moment.replace(tzinfo=UTC)


def possible_orders(text: str) -> set[DateOrder]:
    """The orders in which an all-number date can be read; empty if the order does not matter."""
    found = _NUMERIC_DAY.search(text)
    if found is None:
        return set()
    first, second = int(found[1]), int(found[3])
    if first == second or not 0 < min(first, second) <= 12:
        return set()
    if first > 12:
        return {"dmy"}
    return {"mdy"} if second > 12 else {"dmy", "mdy"}


def _rfc_822_as_iso(text: str) -> str | None:
    """Nearly every RSS date has this one form, and dateutil is many times slower."""
    found = _RFC_822.fullmatch(text)
    if found is None or (month := MONTH_NUMBERS.get(found[2])) is None:
        return None
    return f"{found[3]}-{month:02}-{found[1]:0>2}T{found[4]}{found[5] or 'Z'}"


def _read_spelled(text: str, order: DateOrder | None) -> datetime | None:
    from dateutil import parser

    orders = possible_orders(text)
    if (len(orders) == 2 and order is None) or _YEAR_ONE.search(text):
        return None
    day_first = orders == {"dmy"} or (len(orders) == 2 and order == "dmy")
    # dateutil takes GMT+2 the POSIX way, as two hours west; writers mean east.
    text = _UTC_PREFIX.sub("", _ZONE_REMARK.sub("", text))
    text, zone = named_zone(text)
    text = in_english(re.sub(r",(?!\d{3}\b)", ", ", _CJK_DAY.sub(r"\1-\2-\3 ", text)))
    with suppress(ValueError, ArithmeticError):
        moment = parser.parse(text, default=_NO_YEAR, dayfirst=day_first, tzinfos=zone_offset)
        moment.utcoffset()  # Raises on an offset of a day or more.
        if moment.year != _NO_YEAR.year:
            return moment.replace(tzinfo=zone) if zone and not moment.utcoffset() else moment
    return None
