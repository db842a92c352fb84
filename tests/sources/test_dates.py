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
    "Do, 14 Mrz 2024 09:30:00 MEZ": "2024-03-14 08:30",
    "mar, 09 ene 2024 09:30:00 +0100": "2024-01-09 08:30",
    "mar., 6 févr. 2024 09:30:00 +0100": "2024-02-06 08:30",
    "Donnerstag, 14. März 2024 um 09:30 Uhr": "2024-03-14 09:30",
    "Do, 14.03.2024 09:30": "2024-03-14 09:30",
    "quinta-feira, 17 de outubro de 2024 às 09:30": "2024-10-17 09:30",
    "5 de agosto de 2024 a las 09:30": "2024-08-05 09:30",
    "Чт, 14 мар 2024 09:30:00 МСК": "2024-03-14 06:30",
    "14 marraskuuta 2024": "2024-11-14 00:00",
    "4 července 2024": "2024-07-04 00:00",
    "Tues, 5 Sept 2023 9:30 a.m. pdt": "2023-09-05 16:30",
    "Thu, 04 Jul 2024 09:30:00 Europe/Berlin": "2024-07-04 07:30",
    "Thu, 04 Jul 2024 09:30:00 ET": "2024-07-04 13:30",
    "Thu, 14 Mar 2024 09:30:00 Pacific Daylight Time": "2024-03-14 16:30",
    "2024年3月14日(木) 09:30": "2024-03-14 09:30",
    "14-Mar-2024": "2024-03-14 00:00",
    "Mar. 14, 2024": "2024-03-14 00:00",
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
            "3 days ago",
            "14 jui 2024",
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
