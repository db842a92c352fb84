"""Odd but real ways of writing an entry, and of taking one back."""

from base64 import b64encode

import pytest
from loopback import item, rss

from blogkin.sources.feeds.parse import parse_feed, read_feed
from blogkin.sources.links import links_in_cell
from blogkin.sources.options import ReadOptions

ENCODED = b64encode("<p>Crème brûlée</p>".encode()).decode()


def read(data, **options):
    return read_feed(data, "blog.xml", ReadOptions(**options))


def atom(entries):
    return (
        "<feed xmlns='http://www.w3.org/2005/Atom' xmlns:app='http://www.w3.org/2007/app'"
        f" xmlns:gone='http://purl.org/atompub/tombstones/1.0'>{entries}</feed>"
    ).encode()


@pytest.mark.parametrize(
    "kind", ["mode='base64' type='text/html'", "mode='base64'", "type='application/octet-stream'"]
)
def test_base64_titles_and_bodies(kind):
    wrapped = f"\n {ENCODED[:8]}\n {ENCODED[8:]}\n"
    data = atom(
        f"<entry><title {kind}>{wrapped}</title><content {kind}>{wrapped}</content></entry>"
    )
    assert read(data).posts.select("title", "text").row(0) == ("Crème brûlée", "Crème brûlée")


def test_binary_content_gives_no_words():
    content = f"<content mode='base64'>{b64encode(bytes(range(256))).decode()}</content>"
    assert read(atom(f"<entry>{content}<summary>Rye</summary></entry>")).posts["text"][0] == "Rye"


@pytest.mark.parametrize(
    ("declaration", "tag"),
    [
        ("xmlns:d=' http://purl.org/dc/elements/1.1/ '", "d:creator"),
        ("xmlns:d='HTTPS://purl.org/DC/elements/1.1'", "d:Creator"),
        ("xmlns:dc='not an address'", "dc:creator"),
        ("xmlns:dc=''", "dc:author"),
        ("", "dc:creator"),
        ("", "atom:author"),
    ],
)
def test_odd_namespaces(declaration, tag):
    data = f"<rss {declaration}><channel><item><{tag}>Bo</{tag}></item></channel></rss>".encode()
    assert [info.name for info in read(data, by="author").writers.values()] == ["Bo"]


def test_entities_of_html_and_of_the_feed_itself():
    more = "<category term='caf&eacute;'/>"
    data = b"<!DOCTYPE rss [<!ENTITY me 'Ann'>]>" + rss(item("&me;&colon; &frac12;", more=more))
    assert read(data).posts.select("title", "topics").row(0) == ("Ann: ½", "café")


@pytest.mark.parametrize("first", ["type='application/pdf' href='/a'", "href='/a.PDF'"])
def test_a_page_goes_before_a_download(first):
    data = atom(f"<entry xml:base='https://a.test'><link {first}/><link href='/b'/></entry>")
    assert read(data).posts["url"][0] == "https://a.test/b"


@pytest.mark.parametrize(
    ("flag", "is_public"),
    [
        ("<app:control><app:draft>no</app:draft></app:control>", True),
        ("<app:control><app:draft> Yes </app:draft></app:control>", False),
        ("<app:control><draft>true</draft></app:control>", False),
        ("<app:draft>yes</app:draft>", False),
    ],
)
def test_a_draft_is_withdrawn(flag, is_public):
    batch = read(atom(f"<entry><id>a</id>{flag}</entry>"))
    ids = batch.posts["id"].to_list(), batch.withdrawn["id"].to_list()
    assert ids == ((["a"], []) if is_public else ([], ["a"]))


@pytest.mark.parametrize(("when", "is_public"), [("2024-03-01", True), ("2024-03-03", False)])
def test_a_tombstone_holds_unless_the_entry_is_newer(when, is_public):
    batch = read(
        atom(
            f"<gone:deleted-entry ref='a' when='{when}T00:00:00Z'/><gone:deleted-entry ref='b'/>"
            "<entry><id>a</id><updated>2024-03-02T00:00:00Z</updated></entry>"
        )
    )
    ids = batch.posts["id"].to_list(), batch.withdrawn["id"].to_list()
    assert ids == ((["a"], ["b"]) if is_public else ([], ["a", "b"]))


def test_undated_notes_under_one_guid_title_and_link_stay_apart():
    notes = [item("Note", text, "https://a.test/") for text in ("Rye", "Spelt")]
    assert read(rss(*notes)).posts["id"].n_unique() == 2


def test_links_lead_from_the_post_and_hold_no_token():
    html = "<a href='//b.test/b'>near</a> <a href='#n'>1</a> <a href='//c.test/?token=x1'>far</a>"
    batch = read(rss(item("A", f"<![CDATA[{html}]]>", "http://a.test/")))
    urls = [link.url for link in links_in_cell(batch.posts["links"][0])]
    assert urls == ["http://b.test/b", "http://c.test/"]


def test_a_blogroll():
    more = "<s:blogroll xmlns:s='https://source.scripting.com/'>/roll.opml</s:blogroll>"
    feed = parse_feed(rss(more=more), "blog.xml", ReadOptions(), "https://a.test/feed")
    assert feed.blogrolls == ["https://a.test/roll.opml"]


def test_a_saved_feed_that_names_a_token_is_private():
    assert read(rss(item("A"), own="https://a.test/feed?token=s3cret")).private_sources
    assert not read(rss(item("A"), own="https://a.test/feed")).private_sources
