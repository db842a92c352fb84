"""A column of dates, whose order of day and month is settled once for all its cells."""

from datetime import UTC, datetime, timedelta

import polars as pl

from blogkin.errors import InputError
from blogkin.sources import dates
from blogkin.sources.dates import DateOrder
from blogkin.sources.table.cells import text_column

_MOMENT = pl.Datetime("us", "UTC")
_DAY_FIRST_OR_SECOND = r"(?:^|[\s,])(\d\d?[/.-] ?\d\d?[/.-] ?\d\d)"
# Polars is quickest with the first two.
_ISO_FORMATS = ("%Y-%m-%dT%H:%M:%S", "%Y-%m-%d", "%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%dT%H:%M:%S%.f%#z")
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
_NO_DATE = ["", "na", "n/a", "nan", "nat", "null", "none", "-", "true", "false"]


def settle_order(cells: pl.Series, origin: str, so_far: DateOrder | None) -> DateOrder | None:
    """The order that these cells, and the column's earlier cells, show."""
    if cells.dtype != pl.String:
        return so_far
    shown: dict[DateOrder, str] = {so_far: "an earlier row"} if so_far else {}
    unclear = None
    for day in cells.str.extract(_DAY_FIRST_OR_SECOND).drop_nulls().unique(maintain_order=True):
        orders = dates.possible_orders(day)
        if len(orders) == 1:
            shown.setdefault(orders.pop(), day)
        elif orders:
            unclear = unclear or day
    if unclear and len(shown) != 1:
        example = cells.filter(cells.str.contains(unclear, literal=True))[0]
        others = "other rows have both orders" if shown else "no other row settles it"
        raise InputError(
            f"{origin}: in column {cells.name!r}, {example[:40]!r} could have the day or the "
            f"month first, and {others}. "
            'Give `date_order="dmy"` or `date_order="mdy"`.'
        )
    return next(iter(shown)) if len(shown) == 1 else so_far


def read_dates(cells: pl.Series, order: DateOrder | None) -> tuple[pl.Series, pl.Series]:
    """The column as moments in UTC, null where unknown; and the cells that are no dates."""
    unread = pl.Series(dtype=pl.String)
    if cells.dtype in (pl.Date, pl.Datetime):
        moments = cells.cast(_MOMENT, strict=False)
    else:
        text = text_column(cells)
        text = (text.list.first() if text.dtype == pl.List else text).str.strip_chars()
        moments = _read_iso(text)
        left = text.filter(moments.is_null()).drop_nulls()
        left = left.filter(~left.str.to_lowercase().is_in(_NO_DATE))
        if not left.is_empty():
            spellings = left.unique(maintain_order=True)
            read = pl.Series([_read_one(cell, order) for cell in spellings], dtype=_MOMENT)
            moments = moments.fill_null(text.replace_strict(spellings, read, default=None))
            unread = left.filter(left.is_in(spellings.filter(read.is_null()).implode()))
    moment = pl.col("moment")
    is_known = moment.is_between(dates.EARLIEST, datetime.now(UTC) + dates.SLACK) & ~(
        moment.is_between(dates.EPOCH - dates.SLACK, dates.EPOCH + dates.SLACK, closed="none")
    )
    return moments.to_frame("moment").select(pl.when(is_known).then(moment)).to_series(), unread


def _read_iso(text: pl.Series) -> pl.Series:
    moments = pl.repeat(None, len(text), dtype=_MOMENT, eager=True)
    if text.null_count() == len(text):
        return moments
    iso = text.str.replace(" ", "T", literal=True).str.replace(r"Z$", "")
    waiting = iso.str.contains(r"^\d{4}-").arg_true()
    for form in _ISO_FORMATS:
        if waiting.is_empty():
            break
        read = iso.gather(waiting).str.to_datetime(
            form, time_unit="us", time_zone="UTC", strict=False
        )
        moments.scatter(waiting, read)
        waiting = waiting.filter(read.is_null())
    return moments


def _read_one(cell: str, order: DateOrder | None) -> datetime | None:
    days, _, fraction = cell.replace(",", ".").partition(".")
    if len(days) == 5 and (days + fraction).isdecimal():
        seconds = round(float(f"{days}.{fraction}") * 86_400)
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=seconds)
    moment = dates.read_date(cell, order)
    # A placeholder is a date that was read, and is dropped with the others later.
    return moment and (dates.known_date(moment) or dates.EPOCH)
