"""Politeness to hosts, and limits on what they may do in return."""

import gzip
import threading
import time
from email.utils import formatdate

import pytest
from loopback import Reply, item, rss

from blogkin.sources.identity import Subscription
from blogkin.sources.live import request, throttle
from blogkin.sources.live.fetch import fetch_feeds
from blogkin.sources.options import ReadOptions

FEED = rss(item("Rye"))
GZIP = {"Content-Encoding": "gzip"}


def reason(batch):
    assert batch.posts.is_empty()
    return batch.failures[0].reason


def fetch_all(urls):
    return list(fetch_feeds([Subscription(url=url, typed=True) for url in urls], ReadOptions()))


def test_robots_rules_hold_also_after_a_redirect(server, fetch):
    server.serve("/robots.txt", "User-agent: *\nDisallow: /*.xml$")
    forbidden = server.serve("/a/feed.xml", FEED)
    assert "robots.txt" in reason(fetch(forbidden))
    assert "robots.txt" in reason(fetch(server.redirect("/old", forbidden)))
    assert len(fetch(server.serve("/feed", FEED)).posts) == 1
    server.route("/robots.txt", Reply(status=500))
    assert "robots.txt" in reason(fetch(server.url("/feed")))
    assert server.paths() == ["/old", "/feed"]


def test_a_host_gets_two_requests_at_once_and_no_more(server):
    pair, seats = threading.Barrier(2, timeout=10), threading.Semaphore(2)

    def reply(_):
        if not seats.acquire(blocking=False):
            return Reply(status=500)
        pair.wait()
        time.sleep(0.02)
        seats.release()
        return Reply(FEED)

    batches = fetch_all([server.route(f"/{n}", reply) for n in range(8)])
    assert [len(batch.posts) for batch in batches] == [1] * 8
    assert [hit.path for hit in server.hits].count("/robots.txt") == 1


def test_crawl_delay_sets_the_gap(server, fetch, monkeypatch):
    gaps, turn = [], throttle.HostThrottle.slot
    monkeypatch.setattr(
        throttle.HostThrottle, "slot", lambda host, gap: gaps.append(gap) or turn(host, 0)
    )
    server.serve("/robots.txt", "User-agent: blogkin\nCrawl-delay: 7")
    fetch(server.serve("/feed", FEED))
    assert gaps == [0, 7]


def test_a_short_retry_after_is_waited_out(server, fetch):
    replies = iter([Reply(status=429, headers={"Retry-After": "0"}), Reply(FEED)])
    assert len(fetch(server.route("/", lambda _: next(replies))).posts) == 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_is_remembered(server, fetch, as_date):
    wait = formatdate(time.time() + 3600, usegmt=True) if as_date else "3600"
    batch = fetch(server.route("/", Reply(status=503, headers={"Retry-After": wait})))
    assert batch.subscriptions[0].retry_at == pytest.approx(time.time() + 3600, abs=300)
    assert "asked to wait" in reason(fetch(batch))
    assert server.paths() == ["/"]


def test_a_host_that_keeps_refusing_is_left_alone(server):
    batches = fetch_all([server.route(f"/{n}", Reply(status=429)) for n in range(20)])
    assert all(batch.subscriptions[0].retry_at for batch in batches)
    assert len(server.paths()) <= 4


def test_gzip(server, fetch):
    assert len(fetch(server.route("/", Reply(gzip.compress(FEED), headers=GZIP))).posts) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(headers={"Content-Length": 10**12}), "limit"),
        (Reply(b" " * 200_000, headers={"Content-Length": None}), "limit"),
        (Reply(gzip.compress(b" " * 200_000), headers=GZIP), "limit"),
        (Reply(gzip.compress(FEED)[:-9], headers=GZIP), "cut short"),
        (Reply(FEED, headers=GZIP), "damaged"),
        (Reply(FEED, headers={"Content-Length": 9_999}), "cut short"),
        (Reply(status=302, headers={"Location": "/"}), "redirects"),
        (Reply(status=302), "redirects"),
        (Reply(status=304), "304"),
    ],
)
def test_bad_answers(server, fetch, monkeypatch, reply, cause):
    monkeypatch.setattr(request, "MAX_BODY_BYTES", 100_000)
    assert cause in reason(fetch(server.route("/", reply)))


@pytest.mark.parametrize(("limit", "drip"), [("TOTAL_SECONDS", b" "), ("READ_SECONDS", b"")])
def test_time_outs(server, fetch, monkeypatch, limit, drip):
    def slow(handler):
        handler.send(Reply(headers={"Content-Length": None}))
        while not server.closing.wait(0.01):
            handler.wfile.write(drip)

    monkeypatch.setattr(request, limit, 0.2)
    assert "timed out" in reason(fetch(server.route("/", slow)))


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [("blog", False), ("kin", False), ("blogkin-images", False), ("BlogKin/2.0", True)],
)
def test_a_robots_group_is_matched_by_the_whole_name(server, fetch, agent, is_ours):
    url = server.serve("/feed", FEED)
    server.serve("/robots.txt", f"User-agent: {agent}\nAllow: /\n\nUser-agent: *\nDisallow: /")
    assert len(fetch(url).posts) == is_ours
    server.serve("/robots.txt", f"User-agent: {agent}\rDisallow: /")
    assert len(fetch(url).failures) == is_ours
