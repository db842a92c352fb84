"""Finding feeds, refreshing them, and getting what lies behind them."""

import asyncio
import json
import tarfile
import threading
from collections import Counter

import pytest
from loopback import Reply, item, opml, rss

from blogkin.sources.feeds.lists import read_opml
from blogkin.sources.identity import Subscription
from blogkin.sources.live.fetch import fetch_feeds
from blogkin.sources.options import ReadOptions

FEED = rss(item("Rye"))


def titles(batch):
    assert batch.failures == []
    return batch.posts["title"].to_list()


def test_real_feeds_are_added_and_a_refresh_downloads_no_bodies(shared, server):
    with tarfile.open(shared / "data" / "feeds.tar.gz") as archive:
        files = filter(tarfile.TarInfo.isfile, archive)
        urls = [server.serve(f"/{file.name}", archive.extractfile(file).read()) for file in files]
    options = ReadOptions(allow_private_hosts=True, max_pages=1)
    first = list(fetch_feeds(read_opml(opml(urls), "all.opml").subscriptions, options))
    assert [failure for batch in first for failure in batch.failures] == []
    assert sum(len(batch.posts) for batch in first) >= 4142
    assert len({key for batch in first for key in batch.writers}) >= len(first) == 150
    server.hits.clear()
    second = list(fetch_feeds([batch.subscriptions[0] for batch in first], options))
    assert Counter(hit.status for hit in server.hits) == {304: 150, 404: 1}
    assert all(batch.posts.is_empty() and not batch.failures for batch in second)


def test_last_modified_and_a_changed_feed(server, fetch):
    stamp = "Tue, 02 Jul 2024 12:00:00 GMT"
    url = server.route(
        "/feed",
        lambda request: (
            Reply(status=304)
            if request.headers["If-Modified-Since"] == stamp
            else Reply(FEED, headers={"Last-Modified": stamp})
        ),
    )
    unchanged = fetch(fetch(url))
    assert titles(unchanged) == []
    server.serve("/feed", rss(item("Spelt")))
    assert titles(fetch(unchanged)) == ["Spelt"]


def test_a_site_leads_to_its_feed_and_again_when_that_moves(server, fetch):
    page = (
        "<html><link rel=alternate type=application/rss+xml href=/comments/feed>"
        "<link rel=alternate type=application/atom+xml href={}>"
    )
    server.serve("/posts.xml", FEED)
    first = fetch(server.serve("/", page.format("posts.xml")))
    assert titles(fetch(first)) == []
    assert server.paths() == ["/", "/posts.xml", "/posts.xml"]
    del server.routes["/posts.xml"]
    server.serve("/", page.format(server.serve("/new.xml", FEED)))
    assert titles(fetch(first)) == ["Rye"]


def test_guesses_stay_below_the_page(server, fetch):
    server.serve("/feed", rss(item("Somebody else's")))
    url = server.serve("/ann", "<html><a href='/feed'>all blogs</a>")
    assert "no feed was found" in fetch(url).failures[0].reason
    server.serve("/ann/index.xml", FEED)
    assert titles(fetch(url)) == ["Rye"]


@pytest.mark.parametrize(("status", "location"), [(301, "/new"), (302, "/old")])
def test_only_a_permanent_redirect_is_remembered(server, fetch, status, location):
    new = server.serve("/new", rss(item("Rye"), own=server.url("/new")))
    batch = fetch(server.redirect("/old", "/new", status))
    assert batch.subscriptions[0].location == server.url(location)
    assert set(batch.writers) == set(fetch(new).writers)
    assert titles(fetch(batch)) == []


def test_older_pages_are_read_up_to_the_limit(server, fetch):
    for n in range(4):
        older = f"<atom:link rel='{'next' if n % 2 else 'prev-archive'}' href='/{(n + 1) % 4}'/>"
        server.serve(f"/{n}", rss(item(f"P{n}"), more=older))
    assert titles(fetch(server.url("/0"))) == ["P0", "P1", "P2", "P3"]
    batch = fetch(server.url("/0"), max_pages=2)
    assert (titles(batch), len(batch.writers)) == (["P0", "P1"], 1)
    assert any("max_pages=" in note for note in batch.notes)
    server.serve("/0", rss(item("New"), more="<atom:link rel='next' href='/1'/>"))
    assert titles(fetch(batch)) == ["New", "P2", "P3"]


def test_wordpress_and_json_paging(server, fetch):
    wordpress = "<generator>https://wordpress.org/?v=6</generator>"
    server.serve("/feed?paged=2", rss(item("Old")))
    batch = fetch(server.serve("/feed", rss(item("New"), more=wordpress)))
    assert titles(batch) == ["New", "Old"]
    assert not any("page" in note for note in batch.notes)
    feed = {"version": "https://jsonfeed.org/version/1", "items": [{"title": "New"}]}
    server.serve("/2", json.dumps({**feed, "items": [{"title": "Old"}], "next_url": "/gone"}))
    batch = fetch(server.serve("/1", json.dumps({**feed, "next_url": "/2"})))
    assert titles(batch) == ["New", "Old"]
    assert any("older page was not read" in note for note in batch.notes)


def test_full_text(server, other_server, fetch):
    pytest.importorskip("trafilatura")
    prose = "".join(
        f"<p>On day {n} the starter rose higher than the day before.</p>" for n in range(20)
    )
    page = f"<html><body><nav><a href=/>Menu</a></nav><article>{prose}</article></body></html>"
    feed = rss(
        item("Whole", "On day…", server.serve("/a", page)),
        item("Gone", "Once…", server.url("/gone")),
        item("Link", "Worth a read.", other_server.serve("/b", page)),
    )
    batch = fetch(server.serve("/feed", feed), full_text=True, allow_private_hosts=True)
    whole, gone, link = batch.posts["text"]
    assert "On day 19" in whole
    assert "Menu" not in whole
    assert (gone, link, other_server.hits) == ("Once…", "Worth a read.", [])
    assert any("1 of 2 teasers" in note and "404" in note for note in batch.notes)


def test_one_dead_feed_stops_no_other_and_subscriptions_keep_their_options(server):
    urls = [
        server.url("/gone"),
        server.serve("/cut", FEED[:-9]),
        "nonsense",
        server.serve("/", FEED),
    ]
    subscriptions = [Subscription(url=url, typed=True, writer="Ann") for url in urls]
    batches = {b.subscriptions[0].url: b for b in fetch_feeds(subscriptions, ReadOptions())}
    for url, reason in zip(urls, ["HTTP 404", "cut short", "not a valid"], strict=False):
        assert reason in batches[url].failures[0].reason
        assert batches[url].subscriptions[0].etag is None
    assert batches[urls[-1]].posts["writers"].to_list() == [["Ann"]]


def test_offline_asks_nothing(server, fetch):
    assert titles(fetch(server.serve("/", FEED), offline=True)) == []
    assert server.hits == []


def test_it_works_inside_a_running_loop(server, fetch):
    async def notebook():
        return fetch(server.serve("/", FEED))

    assert titles(asyncio.run(notebook())) == ["Rye"]


def test_closing_hangs_up_on_a_silent_server(server, other_server):
    asked, hung_up = threading.Event(), threading.Event()

    def silent(request):
        asked.set()
        request.rfile.read()
        hung_up.set()

    urls = [server.route("/", silent), other_server.serve("/", FEED)]
    batches = fetch_feeds([Subscription(url=url, typed=True) for url in urls], ReadOptions())
    assert titles(next(batches)) == ["Rye"]
    assert asked.wait(10)
    batches.close()
    assert hung_up.wait(10)
