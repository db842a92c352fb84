"""What one fetch leaves for the next: unread pages, moves, and articles that failed."""

from dataclasses import replace

import pytest
from loopback import Reply, item, rss

from blogkin.sources.batch import TEASER

WORDPRESS = "<generator>https://wordpress.org/?v=6</generator>"


def titles(batch):
    assert batch.failures == []
    return [int(title) for title in batch.posts["title"]]


def publish(server, count, *, wordpress=False):
    """A feed of posts 1 to `count`, newest first and one a page."""
    for page, day in enumerate(range(count, 0, -1), start=1):
        older = f"<atom:link rel='next' href='/feed?paged={page + 1}'/>" if day > 1 else ""
        post = item(day, more=f"<pubDate>2024-03-{day:02}</pubDate>")
        path = "/feed" if page == 1 else f"/feed?paged={page}"
        server.serve(path, rss(post, more=WORDPRESS if wordpress else older))
    return server.url("/feed")


@pytest.mark.parametrize("wordpress", [False, True])
def test_pages_past_the_limit_come_later_though_the_feed_is_unchanged(server, fetch, wordpress):
    batch = fetch(publish(server, 5, wordpress=wordpress), max_pages=3)
    assert titles(batch) == [5, 4, 3]
    batch = fetch(batch, max_pages=3)
    assert titles(batch) == [5, 2, 1]
    batch = fetch(batch)
    server.hits.clear()
    assert titles(fetch(batch)) == []
    assert server.paths() == ["/feed"]


@pytest.mark.parametrize("status", [404, 500])
def test_a_page_that_failed_is_tried_again(server, fetch, status):
    url = publish(server, 3)
    server.route("/feed?paged=2", Reply(status=status))
    batch = fetch(fetch(url))
    assert 2 not in titles(batch)
    assert f"HTTP {status}" in batch.notes[0]
    publish(server, 3)
    assert titles(fetch(batch)) == [3, 2, 1]


def test_posts_that_left_the_first_page_between_refreshes_are_fetched(server, fetch):
    batch = fetch(publish(server, 3))
    publish(server, 6)
    assert titles(fetch(batch)) == [6, 5, 4, 3]


def test_a_move_is_seen_though_the_new_address_says_not_modified(server, fetch):
    feed = rss(item(1))
    batch = fetch(server.serve("/old", feed))
    new = server.serve("/new", feed)
    old = server.redirect("/old", new, 301)
    (moved,) = fetch(batch).subscriptions
    assert (moved.url, moved.location, moved.moved_from) == (old, new, (old,))


def test_the_charset_of_the_response_is_honoured(server, fetch):
    body = rss(item("Żółw")).decode().encode("iso-8859-2")
    url = server.route("/", Reply(body, headers={"Content-Type": "text/xml; charset=iso-8859-2"}))
    assert fetch(url).posts["title"][0] == "Żółw"


def test_a_login_or_token_makes_a_subscription_private(server, fetch):
    public = server.serve("/feed", rss(item(1)))
    urls = [public, public.replace("//", "//ann:pw@"), server.serve("/?token=x", rss(item(1)))]
    assert [fetch(url).subscriptions[0].private for url in urls] == [False, True, True]


def test_an_article_that_failed_replaces_nothing_and_is_tried_again(server, fetch):
    pytest.importorskip("trafilatura")
    article = server.route("/a", Reply(status=500))
    batch = fetch(server.serve("/feed", rss(item(1, "On day…", article))), full_text=True)
    assert batch.posts["source"].to_list() == [TEASER]
    prose = "".join(f"<p>On day {n} the starter rose higher than before.</p>" for n in range(20))
    server.serve("/a", f"<html><body><article>{prose}</article></body></html>")
    batch.subscriptions[0] = replace(batch.subscriptions[0], full_text=True)
    batch = fetch(batch)
    assert batch.posts["source"].to_list() == [None]
    assert "On day 19" in batch.posts["text"][0]
    assert titles(fetch(batch)) == []
    assert titles(fetch(batch, full_text=True)) == [1]
