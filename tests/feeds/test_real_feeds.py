"""The readers against real files: the expected values, and what feedparser gets."""

import csv
import io
import re
import tarfile
from datetime import UTC, datetime

import pytest

from blogkin.errors import InputError
from blogkin.sources.feeds.lists import read_opml, read_url_list
from blogkin.sources.feeds.parse import parse_feed, read_feed
from blogkin.sources.markup import html_to_prose
from blogkin.sources.options import ReadOptions


def expected_rows(shared, *folders):
    formats = shared / "data" / "formats"
    with (formats / "EXPECTED.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    chosen = [row for row in rows if row["file"].split("/")[0] in folders]
    assert chosen
    return [(row, (formats / row["file"]).read_bytes()) for row in chosen]


def test_sample_feeds_give_the_expected_posts(shared):
    found, expected = {}, {}
    for row, data in expected_rows(shared, "atom", "rss1", "rss2", "jsonfeed"):
        batch = read_feed(data, row["file"], ReadOptions())
        first = batch.posts.row(0, named=True)
        date = f"{first['date']:%Y-%m-%dT%H:%M:%SZ}" if first["date"] else ""
        distinct = batch.posts.select("id", "url").n_unique()
        found[row["file"]] = (distinct, first["title"] or "", date, len(batch.writers))
        expected[row["file"]] = (
            int(row["public_posts"]),
            row["first_title"],
            row["first_date_utc"],
            1,
        )
    assert found == expected


def test_sample_feeds_give_the_expected_authors(shared):
    found, expected = {}, {}
    for row, data in expected_rows(shared, "atom", "rss1", "rss2", "jsonfeed"):
        feed = parse_feed(data, row["file"], ReadOptions(), None)
        bylines = [entry.authors or feed.authors for entry in feed.entries]
        # The table counts a list of names in one field as one author.
        is_listed = row["file"] in ("rss1/bio.rdf", "rss2/rss_2.0_dbengines.xml")
        names = set(map(tuple, bylines)) if is_listed else set().union(*bylines)
        found[row["file"]], expected[row["file"]] = len(names), int(row["distinct_authors"])
    assert found == expected


def test_sample_lists_give_the_expected_feeds(shared):
    for row, data in expected_rows(shared, "opml", "urllist"):
        is_opml = row["file"].startswith("opml")
        batch = read_opml(data, "list") if is_opml else read_url_list(data.decode(), "list")
        counts = [int(count) for count in re.findall(r"\d+", row["note"])]
        assert len(batch.subscriptions) + batch.skipped["repeated address"] == counts[0]
        assert len(batch.subscriptions) == counts[-1], row["file"]


def test_exports_are_not_read_as_feeds(shared):
    for row, data in expected_rows(shared, "wxr", "blogger"):
        with pytest.raises(InputError, match="export"):
            read_feed(data, "file", ReadOptions(), f"https://example.org/{row['file']}")


def letters(text):
    return len(re.sub(r"\W", "", text))


def test_nothing_that_feedparser_gets_is_lost(shared):
    feedparser = pytest.importorskip("feedparser")
    losses = []
    compared = 0
    with tarfile.open(shared / "data" / "feeds.tar.gz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            data = archive.extractfile(member).read()
            theirs = feedparser.parse(
                io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False
            ).entries
            ours = parse_feed(data, member.name, ReadOptions(), "https://example.org/").entries
            assert len(ours) >= len(theirs), member.name
            for mine, other in zip(ours, theirs, strict=False):
                compared += 1
                losses += [(member.name, mine.title, what) for what in lost(mine, other)]
    assert compared == 4142
    assert losses == []


def lost(mine, other):
    # feedparser also lists a photo's caption as plain content, which is not the post's text.
    bodies = [other.get("summary", "")] + [
        content.value
        for content in other.get("content", [])
        if content.type != "text/plain" or "media_content" not in other
    ]
    # Where a feed has one text twice, the two may differ in how a link is written.
    if letters(mine.text) < 0.99 * max(letters(html_to_prose(body).text) for body in bodies):
        yield "text"
    if letters(mine.title) < letters(html_to_prose(other.get("title", "")).text):
        yield "title"
    if other.get("link") and not mine.url:
        yield "link"
    if other.get("id") and not mine.id:
        yield "id"
    if any(author.get("name") for author in other.get("authors", [])) and not mine.authors:
        yield "author"
    stamp = other.get("published_parsed") or dict(other).get("updated_parsed")
    date = datetime(*stamp[:6], tzinfo=UTC) if stamp and stamp[0] > 1970 else None
    if (
        date
        and date < datetime.now(UTC)
        and date != (mine.date and mine.date.replace(microsecond=0))
    ):
        yield f"date {date} {mine.date}"
