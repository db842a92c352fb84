import json
from datetime import UTC, datetime

import pytest
from loopback import item, rss

from blogkin.sources.feeds.fields import people
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.options import ReadOptions


def read(data, address=None, **options):
    return read_feed(data, "blog.xml", ReadOptions(**options), address)


def post(data, **options):
    (row,) = read(data, **options).posts.iter_rows(named=True)
    return row


def atom(entries, head=""):
    return f"<feed xmlns='http://www.w3.org/2005/Atom'>{head}{entries}</feed>".encode()


def names(batch):
    return [[batch.writers[key].name for key in keys] for keys in batch.posts["writers"]]


@pytest.mark.parametrize(
    ("summary", "content"), [("rye", "rye and spelt"), ("rye and spelt", "&lt;img src='long.png'>")]
)
def test_the_longest_body_wins(summary, content):
    more = f"<content:encoded>{content}</content:encoded>"
    assert post(rss(item("A", summary, more=more)))["text"] == "rye and spelt"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<content type='text'>use &lt;p> here</content>", "use `<p>` here"),
        ("<content type='html'>&lt;p>a&lt;/p>b</content>", "a\nb"),
        ("<summary>vector&lt;int></summary>", "vector<int>"),
        (
            "<content type='xhtml'><h:div xmlns:h='x'><h:p>a</h:p>b<h:br/>c</h:div></content>",
            "a\nb\nc",
        ),
        ("<content type='image/png'>aGVsbG8=</content><summary>a</summary>", "a"),
    ],
)
def test_atom_content_types(content, text):
    assert post(atom(f"<entry>{content}</entry>"))["text"] == text


def test_items_with_a_prefix():
    data = b"<rss><r:channel><r:item><r:title a=b>Rye</r:title></r:item></r:channel></rss>"
    assert post(data)["title"] == "Rye"


@pytest.mark.parametrize(
    ("written", "hour"),
    [
        ("Tue, 02 Jul 2024 12:00:00 CEST", 10),
        ("Tue, 02 Jul 2024 12:00:00 PST", 20),
        ("Tue, 02 Jul 2024 12:00:00 -0000", 12),
        ("Tue, 2 Jul 2024 12:00:00 +0300", 9),
        ("Mon, 01 Jan 0001 00:00:00 +0000", None),
        ("Thu, 01 Jan 2099 00:00:00 GMT", None),
    ],
)
def test_dates(written, hour):
    date = post(rss(item("A", more=f"<pubDate>{written}</pubDate>")))["date"]
    assert date == (hour and datetime(2024, 7, 2, hour, tzinfo=UTC))


def test_an_ambiguous_date_names_the_option():
    data = rss(item("A", more="<pubDate>01/02/2024</pubDate>"))
    assert any("date_order=" in note for note in read(data).notes)
    assert post(data, date_order="dmy")["date"].month == 2


@pytest.mark.parametrize("links", [("/a", "/b"), ("/", "/")])
def test_one_guid_on_every_item(links):
    items = [
        f"<item><guid>1</guid><title>{title}</title><link>https://example.org{link}</link></item>"
        for title, link in zip("AB", links, strict=True)
    ]
    posts = read(rss(*items)).posts
    assert posts["id"].fill_null(posts["url"]).n_unique() == 2


def test_relative_links():
    data = rss(item("A", link="/rye"))
    assert post(data)["url"] is None
    assert any("base_url=" in note for note in read(data).notes)
    assert post(data, base_url="https://example.org")["url"] == "https://example.org/rye"
    assert post(data, address="https://example.net/feed")["url"] == "https://example.net/rye"
    assert post(rss(item("A", link="javascript:alert(1)")))["url"] is None


def test_drafts_are_skipped():
    draft = "<control xmlns='http://www.w3.org/2007/app'><draft>yes</draft></control>"
    batch = read(atom(f"<entry><title>A</title>{draft}</entry><entry><title>B</title></entry>"))
    assert (batch.posts["title"].to_list(), batch.skipped) == (["B"], {"draft": 1})


def test_teasers_and_comments_are_pointed_out():
    link = "https://example.org/a"
    assert "teasers" in read(rss(item("A", "It began […]", link))).notes[0]
    assert "comments" in read(rss(item("A", link=f"{link}#comment-7"))).notes[0]
    assert read(rss(item("A", "word " * 200, link))).notes == []


@pytest.mark.parametrize(
    ("byline", "expected"),
    [
        ("By Ann Ash and Bo Beech", ["Ann Ash", "Bo Beech"]),
        ("Ann Ash, Bo Beech &amp; Cy Cedar", ["Ann Ash", "Bo Beech", "Cy Cedar"]),
        ("Ash, Ann", ["Ash, Ann"]),
        ("Ash, A., Beech, B. C.", ["Ash, A.", "Beech, B. C."]),
        ("noreply@blogger.com (Ann Ash)", ["Ann Ash"]),
        ("Ann Ash <ann@example.org>", ["Ann Ash"]),
        ("ann@example.org", ["ann"]),
    ],
)
def test_bylines(byline, expected):
    assert people([byline]) == expected


def test_atom_and_json_inherit_the_author_and_rss_does_not():
    own = "<entry><author><name>Bo</name></author></entry><entry/>"
    feed = {
        "version": "https://jsonfeed.org/version/1",
        "author": {"name": "Ann"},
        "items": [{"id": 1, "authors": [{"name": "Bo"}]}, {"id": 2}],
    }
    for data in atom(own, "<author><name>Ann</name></author>"), json.dumps(feed).encode():
        assert names(read(data, by="author")) == [["Bo"], ["Ann"]]
    both = "<dc:creator>Bo</dc:creator><dc:creator>Cy</dc:creator>"
    data = rss(item("A", more=both), item("B"), more="<dc:creator>Ann</dc:creator>")
    assert names(read(data, by="author")) == [["Bo", "Cy"], ["Crumbs"]]
    assert names(read(data)) == [["Crumbs"], ["Crumbs"]]
    assert read(data, writer="Me").posts["writers"].to_list() == [["Me"], ["Me"]]


def test_two_spellings_of_an_accent_are_one_topic():
    more = "<category>caf\u00e9</category><category>cafe\u0301</category>"
    assert post(rss(item("A", more=more)))["topics"] == "caf\u00e9"
