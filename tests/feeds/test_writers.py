import pytest
from loopback import item, rss

from blogkin.sources.batch import merge_batches
from blogkin.sources.feeds.parse import read_feed
from blogkin.sources.feeds.tokens import secrets_in, shown
from blogkin.sources.options import ReadOptions

TOKEN = "k3Jx9QmZ7pLw2VbN"


def read(data, address=None, **options):
    return read_feed(data, "blog.xml", ReadOptions(**options), address)


def keys(own=None, address=None, **feed):
    return set(read(rss(item("A"), own=own, **feed), address).writers)


def names(batch):
    return sorted(writer.name for writer in batch.writers.values())


def test_two_feeds_of_one_host_are_two_writers():
    videos = "https://www.youtube.com/feeds/videos.xml?channel_id="
    assert keys(f"{videos}UC1") != keys(f"{videos}UC2")
    assert keys(address="https://example.org/rss.xml") != keys(
        address="https://example.org/atom.xml"
    )
    home = "https://example.org/"
    assert keys(home=home, title="Ann") != keys(home=home, title="Bo")
    assert keys(own=home, home=home, title="Ann") != keys(own=home, home=home, title="Bo")


@pytest.mark.parametrize(
    "address", ["http://www.example.org/ann/feed", "https://example.org/ann/atom.xml"]
)
def test_a_feed_that_names_itself_is_one_writer_from_anywhere(address):
    own = "https://example.org/ann/feed/"
    assert keys(own, address) == keys(own)


@pytest.mark.parametrize(
    "address",
    [
        "https://example.net/ann/feed",
        "https://example.org/bo/feed",
        "https://example.org:8080/ann/feed",
        "https://example.org/ann/feed?feed=https://example.net/",
    ],
)
def test_a_feed_cannot_claim_to_be_another(address):
    own = "https://example.org/ann/feed"
    batch = read(rss(item("A"), own=own), address)
    assert not set(batch.writers) & keys(own, own)
    assert own not in [writer.feed for writer in batch.writers.values()]


def test_namesakes_on_two_sites_are_two_writers():
    data = rss(item("A", more="<dc:creator>admin</dc:creator>"))
    one, other = (read(data, f"https://{host}/feed", by="author") for host in ("a.test", "b.test"))
    assert names(one) == names(other) == ["admin"]
    assert set(one.writers) != set(other.writers)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Crumbs » Feed", "Crumbs"),
        ("Stories by Ann on Medium", "Ann"),
        ("Bird feed", "Bird feed"),
        ("Latest posts", "example.org/ann"),
        ("", "example.org/ann"),
    ],
)
def test_names_are_readable(title, name):
    assert names(read(rss(item("A"), title=title, home="https://example.org/ann/"))) == [name]


def linking(title, authors, name="Reading"):
    items = (
        item(title.format(n), link=f"https://site{n}.test/post", more=f"<author>{who}</author>")
        for n, who in enumerate(authors)
    )
    return rss(*items, title=name, home="https://example.org/", own="https://example.org/feed")


def test_a_planet_is_split_by_whatever_tells_its_blogs_apart():
    assert names(read(linking("Post {}", ["Ann", "Bo", "Cy"]))) == ["Ann", "Bo", "Cy"]
    assert names(read(linking("Blog {}: post", ["", ""]))) == ["Blog 0", "Blog 1"]
    assert names(read(linking("{}", ["", ""], "Planet Rye"))) == ["site0.test", "site1.test"]
    assert names(read(linking("Post {}", ["Ann", "Bo", "Cy"]), by="blog")) == ["Reading"]


@pytest.mark.parametrize("authors", [[""] * 6, ["Ann"] * 6, ["Ann", "Bo"] * 3])
def test_a_link_blog_is_not_a_planet(authors):
    assert names(read(linking("Post {}", authors))) == ["Reading"]


def test_a_planet_cannot_write_as_a_blog_that_it_names():
    own = "https://site0.test/feed"
    planet = rss(
        item("A", link="https://site0.test/a", more=f"<source url='{own}'>Ann</source>"),
        title="Planet",
    )
    batch = read(planet, "https://example.org/feed")
    assert names(batch) == ["Ann"]
    assert not set(batch.writers) & keys(own, own)


PRIVATE = [
    f"https://example.org/feed?auth={TOKEN}",
    f"https://example.org/feed?x={TOKEN}",
    f"https://example.org/feed?{TOKEN}",
    f"https://example.org/feed/{TOKEN}.rss",
    f"https://ann:{TOKEN}@example.org/feed",
]


@pytest.mark.parametrize("address", PRIVATE)
@pytest.mark.parametrize("is_fetched", [True, False])
def test_tokens_go_nowhere(address, is_fetched):
    data = rss(
        item(f"A {TOKEN}", f"Your feed: {address}", f"https://example.org/a?p=1&amp;t={TOKEN}"),
        item("B", link=f"https://example.org/{TOKEN}/b"),
        home=f"https://example.org/?ref={TOKEN}",
        own=None if is_fetched else address,
    )
    batch = read(data, address if is_fetched else None)
    assert batch.posts["url"].to_list() == ["https://example.org/a?p=1", None]
    assert TOKEN not in repr([batch.posts.rows(), batch.writers, batch.notes, shown(address)])


def test_links_lose_their_own_tokens_and_feeds_with_other_tokens_stay_apart():
    link = "https://ann:pw@example.org/?p=1&amp;access_token=abc"
    assert read(rss(item("A", link=link))).posts["url"][0] == "https://example.org/?p=1"
    assert keys(f"https://example.org/?key=1{TOKEN}") != keys(f"https://example.org/?key=2{TOKEN}")


@pytest.mark.parametrize(
    "address",
    [
        "https://www.youtube.com/feeds/videos.xml?channel_id=UCa1B2c3D4e5F6g7H8i9J0kL",
        "https://example.org/?feed=rss2&author=12",
        "https://feeds.example.org/TheRyeLoafBlog",
        "https://example.org/feeds/1234567890123456789/posts/default",
    ],
)
def test_ordinary_addresses_hold_no_tokens(address):
    assert secrets_in(address) == []


@pytest.mark.parametrize("address", ["/feed?section=sourdough", "/members/sourdough/feed"])
def test_a_doubtful_address_is_withheld_but_costs_no_words_or_links(address):
    link = "https://example.org/sourdough/a"
    batch = read(rss(item("A", "sourdough", link)), f"https://example.org{address}")
    assert batch.posts.select("text", "url").row(0) == ("sourdough", link)
    assert [writer.feed for writer in batch.writers.values()] == [None]


def test_two_descriptions_of_a_writer_combine_in_any_order():
    own = "https://example.org/feed"
    batches = [read(rss(item("A"), own=own, title=title)) for title in ("Rye", "Bread")]
    assert names(merge_batches(batches)) == names(merge_batches(batches[::-1])) == ["Bread"]
