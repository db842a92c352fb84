"""Ill-formed feeds are read whole, and damaged ones not at all."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from loopback import item, opml, rss

from blogkin.errors import InputError
from blogkin.sources.feeds.lists import read_opml, read_url_list
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.options import ReadOptions

TITLES = ["Rye", "Spelt", "Einkorn"]
RSS = rss(*(item(title, link=f"https://example.org/{title}") for title in TITLES))
JSON_FEED = {
    "version": "https://jsonfeed.org/version/1.1",
    "items": [{"id": title, "title": title, "content_text": "Bake it."} for title in TITLES],
}
ATOM = "<feed xmlns='http://www.w3.org/2005/Atom'>{}</feed>".format(
    "".join(f"<entry><title>{title}</title><id>{title}</id></entry>" for title in TITLES)
).encode()
FEEDS = [RSS, ATOM, json.dumps(JSON_FEED).encode()]
OPML = opml(f"https://example.org/{title}" for title in TITLES)


def read(data):
    return read_feed(data, "blog.xml", ReadOptions()).posts


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("salt & water", "salt & water"),
        ("caf&eacute; au lait &madeup;", "café au lait &madeup;"),
        ("a < b ]]> c", "a < b ]]> c"),
        ("a\x0cb&#2;c", "a b c"),
        ("<p class=x>a<br>b &amp; c", "a\nb & c"),
        ("<![CDATA[a & <b>b</b>]]> & c", "a & b & c"),
    ],
)
def test_ill_formed_text_is_read_whole(written, text):
    posts = read(rss(item("A", written), item("B", "after")))
    assert posts["text"].to_list() == [text, "after"]


@pytest.mark.parametrize(
    "data",
    [
        b"\n\n<?xml version='1.0'?>" + RSS,
        b"<b>Warning</b>: slow query\n" + RSS + b"<script>cache()</script>",
        b"<?xml version='1.0' encoding='utf-16'?>" + RSS,
        RSS.decode().encode("utf-16"),
        RSS.decode().encode("utf-8-sig"),
        json.dumps(JSON_FEED).encode("utf-16"),
    ],
)
def test_what_surrounds_a_feed_does_not_matter(data):
    assert read(data)["title"].to_list() == TITLES


def test_a_declared_encoding_holds_for_an_ill_formed_feed():
    text = "<?xml version='1.0' encoding='iso-8859-2'?>" + rss(item("Żur & chléb")).decode()
    assert read(text.encode("iso-8859-2"))["title"][0] == "Żur & chléb"


def test_entities_neither_read_files_nor_multiply(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden")
    laughs = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(9))
    for definitions in f"<!ENTITY e9 SYSTEM '{secret.as_uri()}'>", f"<!ENTITY e0 'ha'>{laughs}":
        data = f"<!DOCTYPE rss [{definitions}]>".encode() + rss(item("A", "a &e9; b"))
        assert read(data)["text"][0] == "a &e9; b"
    old = b"<!DOCTYPE rss SYSTEM 'rss-0.91.dtd'>" + rss(item("caf&eacute;"))
    assert read(old)["title"][0] == "café"


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"<html><body>Moved</body></html>",
        b"{}",
        b'{"a":' * 100_000,
        rss("<item>" * 5_000 + "</item>" * 5_000),
        RSS.replace(b"</item>", b"", 1),
        RSS.replace(b"All about", b"\0" * 9, 1),
        RSS + RSS,
        RSS + RSS[:-30],
    ],
    ids=range(9),
)
def test_what_is_no_whole_feed_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"blog\.xml"):
        read(data)


@pytest.mark.parametrize("data", FEEDS, ids=["rss", "atom", "json"])
def test_a_feed_cut_anywhere_is_refused(data):
    for end in range(len(data)):
        with pytest.raises(InputError):
            read(data[:end])


def test_a_list_cut_anywhere_is_refused():
    for end in range(len(OPML)):
        with pytest.raises(InputError):
            read_opml(OPML[:end], "list.opml")


@settings(max_examples=300)
@given(st.sampled_from(FEEDS), st.integers(0, 999), st.integers(0, 6), st.binary(max_size=3))
def test_a_small_wound_is_refused_or_costs_no_entry(data, place, lost, junk):
    place %= len(data)
    try:
        posts = read(data[:place] + junk + data[place + lost :])
    except InputError:
        return
    assert len(posts) == len(TITLES)


@given(st.integers(0, len(OPML)), st.integers(0, 6), st.binary(max_size=3))
def test_a_wounded_list_is_refused_or_keeps_the_other_feeds(place, lost, junk):
    try:
        batch = read_opml(OPML[:place] + junk + OPML[place + lost :], "list.opml")
    except InputError:
        return
    assert len(batch.subscriptions) >= len(TITLES) - 1


ADDRESSES = st.lists(
    st.sampled_from(
        ["https://", "a.test", "[", "]", ":", "@", "/", "?", "%", "é", "℀", "99999", "."]
    )
).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | ADDRESSES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)
FIELDS = ["id", "url", "title", "authors", "tags", "date_published", "feed_url", "home_page_url"]


@settings(max_examples=100)
@given(st.dictionaries(st.sampled_from(FIELDS), VALUES))
def test_odd_values_cost_no_entry(fields):
    assert len(read(json.dumps({**JSON_FEED, **fields, "items": [fields]}).encode())) == 1


@settings(max_examples=100)
@given(ADDRESSES)
def test_an_odd_line_costs_no_other_address(line):
    batch = read_url_list(f"https://example.org/feed\n{line}", "list.txt")
    assert batch.subscriptions[0].url == "https://example.org/feed"
