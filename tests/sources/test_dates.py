import polars as pl
import pytest

from blogkin.sources.dates import parse_date
from blogkin.sources.table.date_columns import read_dates

SPELLINGS = {
    "2024-03-14": "2024-03-14 00:00",
    "2024-03-14T09:30:00.123Z": "2024-03-14 09:30",
    "2024-03-14T09:30:00+05:30": "2024-03-14 04:00",
    "2024-03-14 09:30:00 -0700": "2024-03-14 16:30",
    "2024/03/04": "2024-03-04 00:00",
    "Thu, 14 Mar 2024 09:30:00 PST": "2024-03-14 17:30",
    "Thu, 14 Mar 2024 09:30:00 CEST": "2024-03-14 07:30",
    "Thu Mar 14 2024 09:30:00 GMT+0200 (EET)": "2024-03-14 07:30",
    "31,May,2004": "2004-05-31 00:00",
    "March 4, 2024 9:30 pm": "2024-03-04 21:30",
    "14.03.2024": "2024-03-14 00:00",
    "3/14/24": "2024-03-14 00:00",
    "2024年3月14日": "2024-03-14 00:00",
    "1710408600": "2024-03-14 09:30",
    "1710408600000": "2024-03-14 09:30",
    **dict.fromkeys(
        [
            "",
            "soon",
            "12",
            "01/02/2024",
            "0000-00-00 00:00:00",
            "0001-01-01T00:00:00+01:00",
            "Mon, 01 Jan 0001 00:00:00 +0000",
            "1970-01-01T00:00:00Z",
            "1969-12-31 19:00:00",
            "2999-01-01",
            "Thu, 14 Mar 2024 09:30:00 +9900",
        ]
    ),
}


def minute(moment):
    return moment and f"{moment:%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(("text", "expected"), SPELLINGS.items())
def test_one_date(text, expected):
    assert minute(parse_date(text)) == expected


def test_a_column_reads_as_its_cells_do():
    moments, unread = read_dates(pl.Series(list(SPELLINGS)), None)
    assert list(map(minute, moments)) == list(SPELLINGS.values())
    assert "soon" in unread


def test_a_spreadsheets_day_numbers():
    moments, _ = read_dates(pl.Series([45365.5, None]), None)
    assert list(map(minute, moments)) == ["2024-03-14 12:00", None]
