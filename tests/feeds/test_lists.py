import pytest

from blogkin.errors import InputError
from blogkin.sources.feeds.addresses import same_address
from blogkin.sources.feeds.lists import (
    followed_addresses,
    read_opml,
    read_url_list,
    subscription_for,
)
from blogkin.sources.options import ReadOptions

OPML = b"""<opml><body><outline text="Food"><outline text="Bread">
<outline text="Salt & rye" about="<a href="x">y</a>" xmlUrl="https://a.test/?feed=rss2&copy=1"/>
</outline></outline>
<!-- <outline xmlUrl="https://old.test/feed"/> -->
<outline title='Bo&apos;s' xmlurl='feed://b.test/bo/feed/' htmlUrl="https://www.bo.test/"/>
<outline xmlUrl="http://b.test/bo/feed/"/>
<outline xmlUrl="file:///notes.xml"/>
</body></opml>"""


def test_opml():
    batch = read_opml(OPML, "my.opml")
    assert [(each.url, each.title, each.typed) for each in batch.subscriptions] == [
        ("https://a.test/?feed=rss2&copy=1", "Salt & rye", False),
        ("http://b.test/bo/feed/", "Bo's", False),
    ]
    assert batch.skipped == {"repeated address": 1, "not a web address": 1}
    assert "my.opml, feed 4" in batch.notes[0]


def test_url_list():
    text = (
        '\ufeff# mine\r\n\r\n https://a.test/feed  "bread"\r\n- <https://b.test/>\nc.test/rss\nhm'
    )
    batch = read_url_list(text, "my.txt")
    urls = [each.url for each in batch.subscriptions]
    assert urls == ["https://a.test/feed", "https://b.test/", "https://c.test/rss"]
    assert "my.txt, line 6" in batch.notes[0]
    with pytest.raises(InputError, match=r"my\.txt: lists no feeds"):
        read_url_list("# none", "my.txt")


def test_a_typed_address():
    (typed,) = subscription_for("https://a.test/", ReadOptions(writer="Ann")).subscriptions
    assert (typed.url, typed.typed, typed.writer) == ("https://a.test/", True, "Ann")
    with pytest.raises(InputError) as refusal:
        subscription_for("https://ann:hunter2@[", ReadOptions())
    assert "hunter2" not in str(refusal.value)


def test_followed_addresses_match_other_spellings(tmp_path):
    path = tmp_path / "my.opml"
    path.write_bytes(OPML)
    followed = followed_addresses(path)
    for url in "https://B.test:443/bo/feed", "http://b.test/bo/", "http://bo.test?utm_source=x":
        assert same_address(url) in followed
    for url in "https://b.test/", "https://b.test/cy/feed", "https://old.test/feed":
        assert same_address(url) not in followed
    with pytest.raises(InputError, match="no such file"):
        followed_addresses(tmp_path / "absent.opml")


@pytest.mark.parametrize("title", ["Salt &amp; rye", "Salt & rye"], ids=["sound", "ill-formed"])
def test_commented_outlines_hide_all_below_them(title):
    data = f"""<opml><body><outline text="{title}" isComment="false" xmlUrl="https://a.test/"/>
    <outline isComment="true"><outline><outline xmlUrl="https://b.test/"/></outline></outline>
    <outline isComment="true" xmlUrl="https://c.test/"/>
    <outline xmlUrl="https://d.test/"/></body></opml>"""
    urls = [each.url for each in read_opml(data.encode(), "my.opml").subscriptions]
    assert urls == ["https://a.test/", "https://d.test/"]
