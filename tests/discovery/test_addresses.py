"""Which blog an address belongs to, and which is worth a visit. Nothing is fetched."""

import pytest
from httpx import Headers

from blogkin.discovery.frontier import Frontier
from blogkin.discovery.not_blogs import chance_of_blog, is_feed_of_changes
from blogkin.discovery.pages import blogroll_of
from blogkin.discovery.visit import Mention
from blogkin.sources.blog_addresses import BlogIndex, blog_home
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.live.autodiscovery import parse_page
from blogkin.sources.live.request import Response


@pytest.mark.parametrize(
    ("url", "home"),
    [
        ("https://www.example.org/2024/05/rye?x=1", "https://www.example.org/"),
        ("https://example.edu/~ada/notes/1.html", "https://example.edu/~ada/"),
        ("https://medium.com/@ada/rye-12ab", "https://medium.com/@ada/"),
        ("https://ada.medium.com/rye-12ab", "https://medium.com/@ada/"),
        ("https://open.substack.com/pub/ada/p/rye", "https://ada.substack.com/"),
        ("http://ada.blogspot.co.uk/2020/rye.html", "https://ada.blogspot.com/"),
        ("https://dev.to/ada/rye-4k", "https://dev.to/ada/"),
    ],
)
def test_a_blogs_home(url, home):
    assert blog_home(url) == home


def test_an_address_belongs_to_the_nearest_blog_above_it():
    blogs = BlogIndex()
    blogs.add("ada", "https://medium.com/@ada?source=rss", "https://medium.com/feed/@ada")
    blogs.add("bo", "https://www.example.org/blog/", "https://example.org/blog/atom.xml")
    blogs.add("cy", "https://example.net/cy/", "https://example.net/feed?user=cy")
    blogs.add("nobody", "https://medium.com/")
    expected = {
        "https://ada.medium.com/rye": {"ada"},
        "https://medium.com/@adam/rye": set(),
        "http://example.org/about": {"bo"},
        "https://example.org/~guest/": set(),
        "https://example.net/cy/rye": {"cy"},
        "https://example.net/di/rye": set(),
        "http://[broken": set(),
    }
    assert {url: blogs.owners(url) for url in expected} == expected


@pytest.mark.parametrize(
    "url",
    [
        "https://de.wikipedia.org/wiki/Roggen",
        "https://www.amazon.co.uk/dp/1",
        "https://github.com/ada/rye",
        "https://docs.example.org/rye",
        "https://example.gov.uk/rye",
        "https://example.org/@ada/1122334455667788",
        "https://example.org/rye.pdf",
    ],
)
def test_some_addresses_are_never_visited(url):
    assert chance_of_blog(url) == 0


@pytest.mark.parametrize(
    "host", ["ada.github.io", "amazon.wordpress.com", "docs.substack.com", "pineapple.example"]
)
def test_a_blog_may_be_named_like_a_giant(host):
    assert chance_of_blog(f"https://{host}/") > 0


def test_releases_are_told_from_posts_about_them():
    def feed(*titles):
        return Feed(entries=[Entry(title=title) for title in titles])

    assert is_feed_of_changes(feed("v1.2.0", "Rye 1.1 released", "Hello"), "https://a.example/rss")
    assert not is_feed_of_changes(feed("What I like in Rye 1.2", "2024"), "https://a.example/rss")


@pytest.mark.parametrize(
    ("html", "count"),
    [
        ("<b>Blogroll</b><br>{0}<br><b>{0}</b><br>{1}<br><b>Credits</b><br>{2}", 2),
        ("<p><strong>Blogroll:</strong></p><ul><li>{0}<li>{1}</ul><p><b>Credits</b></p>{2}", 2),
        ("<div><b>Blogs I read</b></div>{0}<h6>Credits</h6>{2}", 1),
        ("<p><span><b>Blogroll</b></span></p>{0}<p><span><b>Credits</b></span></p>{2}", 1),
        ("<table><tr><td><b>Blogroll</b><tr><td>{0}<tr><td><b>Credits</b><tr><td>{2}", 1),
        ("<header><div><h3>Blogs I follow</h3></div></header><div>{0}</div>", 1),
        ('<a href="/people"><b>Friends</b></a>{0}', 0),
        ("<p>My <b>friends</b> like {0}", 0),
    ],
)
def test_a_bold_label_heads_a_blogroll(html, count):
    urls = [f"https://{name}.example/" for name in "abc"]
    body = html.format(*(f'<a href="{url}">x</a>' for url in urls)).encode()
    found = blogroll_of(parse_page(body, "https://example.org/"), Response(200, Headers(), body))
    assert [each.url for each in found.links] == urls[:count]


def order(links, closeness, words=None):
    frontier = Frontier(lambda urls: set(), allow_private_hosts=False)
    for linker, mentions in links.items():
        frontier.add(linker, [Mention(*each) for each in mentions])
    return [each.place.host for each in frontier.take(99, closeness, words or {})]


def test_close_linkers_count_and_popularity_does_not():
    hub, once, twice = ([f"https://{name}.example/"] for name in ("hub", "once", "twice"))
    links = {f"far {number}": [hub] for number in range(10)}
    links |= {"a": [hub, once, twice], "b": [twice]}
    closeness = dict.fromkeys(links, 0.2) | {"a": 1, "b": 1}
    assert order(links, closeness) == ["twice.example", "once.example", "hub.example"]


def test_a_likely_blog_goes_before_a_close_writers_unlikely_one():
    links = {"close": [("https://tool.example/",)], "far": [("https://blog.far.example/",)]}
    assert order(links, {"close": 1, "far": 0}) == ["blog.far.example", "tool.example"]


def test_telling_words_and_blogrolls_go_first():
    mentions = [
        ("https://plain.example/", "see here"),
        ("https://words.example/", "on sourdough"),
        ("https://roll.example/", "", True),
    ]
    found = order({"a": mentions}, {"a": 1}, {"sourdough": 0.2})
    assert found == ["roll.example", "words.example", "plain.example"]


def test_one_owners_subdomains_do_not_crowd_out_the_rest():
    farm = [(f"https://s{number}.farm.example/",) for number in range(20)]
    assert "other.example" in order({"a": [*farm, ("https://other.example/",)]}, {"a": 1})[:2]
