"""A search is a guest on other people's servers, and some of them misbehave."""

import time

import pytest
from loopback import Reply, opml

from blogkin.discovery import crawl, visit
from blogkin.discovery.frontier import Frontier
from blogkin.discovery.visit import Mention, Skip


def names(found):
    return {each.friend for each in found}


def with_header(blog, path, value):
    body = blog.server.routes[path]
    blog.server.route(
        path, lambda request: Reply(body(request).body, headers={"X-Robots-Tag": value})
    )
    return blog


def test_robots_txt_and_noindex_are_obeyed(blog, discover):
    barred, behind = blog("robots.txt", "bread"), blog("behind", "bread")
    barred.server.serve("/robots.txt", "User-agent: *\nDisallow: /")
    meta = blog("meta", "bread", [behind], head='<meta name="ROBOTS" content="NOINDEX,follow">')
    links = [
        barred,
        meta,
        with_header(blog("header", "bread"), "/", "blogkin: none"),
        with_header(blog("feed's header", "bread"), "/feed.xml", "noindex"),
        with_header(blog("plugin", "bread"), "/feed.xml", "noindex, follow"),
        with_header(blog("other robot", "bread"), "/", "googlebot: nofollow, noindex"),
        blog("nofollow", "bread", [behind], head='<meta name="robots" content="nofollow">'),
    ]
    found = discover(blog("Ada", "bread", links, head='<meta name="robots" content="noindex">'))
    assert names(found) == {"plugin", "other robot", "nofollow"}
    assert found.skipped == {Skip.UNWILLING.value: 4}
    assert not barred.server.paths() and "/feed.xml" not in meta.server.paths()
    assert not behind.server.hits


def test_a_post_that_says_noindex_is_not_the_one_to_start_with(blog, discover):
    bo = blog("Bo", "bread")
    ada = blog("Ada", "bread", [bo])
    [found] = discover(ada)
    hidden = found.closest_post.url
    bo.server.serve(hidden.removeprefix(bo.url[:-1]), '<html><meta name=robots content="noindex">')
    ada.write("bread", [hidden])
    [found] = discover(ada)
    assert found.closest_post.url != hidden


def test_no_link_leads_to_a_private_host(blog, discover, library):
    linked, rolled = blog("Linked", "bread"), blog("Rolled", "bread")
    list_url = rolled.server.serve("/list.opml", opml([rolled.feed]))
    ada = blog("Ada", "bread", [linked], head=f'<link rel="blogroll" href="{list_url}">')
    ada.server.redirect("/.well-known/recommendations.opml", list_url)
    found = discover(ada, allow_private_hosts=False)
    assert not found and found.skipped == {Skip.PRIVATE.value: 1}
    library.add(ada.url)
    assert not discover("Ada", allow_private_hosts=False)
    assert not linked.server.hits and not rolled.server.hits
    assert names(discover("Ada")) == {"Linked", "Rolled"}


@pytest.mark.parametrize(
    "host", ["10.0.0.8", "[::1]", "[::ffff:192.168.0.1]", "localhost:80", "nas", "nas.local"]
)
def test_plainly_private_addresses_cost_no_visit(host):
    frontier = Frontier(lambda urls: set(), allow_private_hosts=False)
    frontier.add("ada", [Mention(f"http://{host}/")])
    assert frontier.take(1, {"ada": 1}, {}) == []


def test_a_link_with_a_query_or_an_action_is_not_asked_for(blog, discover):
    blogs = [blog("Query", "bread"), blog("Action", "bread")]
    links = [f"{blogs[0].url}go?id=5", f"{blogs[1].url}unsubscribe/5"]
    assert names(discover(blog("Ada", "bread", links))) == {"Query", "Action"}
    assert [each.server.paths()[0] for each in blogs] == ["/", "/"]


def test_dead_ends_are_remembered_for_a_while(blog, new_server, discover, library, monkeypatch):
    feedless, failing = new_server(), new_server()
    feedless.serve("/", "<html><p>Nothing here")
    failing.route("/", Reply(status=500))
    library.add(blog("Ada", "bread", [feedless.url(), failing.url(), blog("Bo", "bread")]).url)
    now = time.time()
    for days, visited in ((0, 3), (0, 1), (2, 2), (31, 3)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        assert discover("Ada").visited == visited


def test_a_link_trap_stays_within_the_budget_and_the_hops(blog, new_server, discover):
    host = new_server()
    for number in range(40):
        onward = [host.url(f"/~{number + step}/") for step in (1, 2)]
        blog(f"Trap {number}", "bread", onward, server=host, folder=f"/~{number}/")
    ada = blog("Ada", "bread", [host.url("/~0/")])
    assert discover(ada, sites=4).visited == 4
    assert len({path.split("/")[1] for path in host.paths()}) == 4
    assert names(discover(ada, hops=2)) == {"Trap 0", "Trap 1", "Trap 2"}


def test_loops_huge_pages_and_silent_servers_cost_one_site_each(
    blog, new_server, discover, monkeypatch
):
    monkeypatch.setattr(crawl, "MAX_ANSWER_BYTES", 1_000_000)
    monkeypatch.setattr(visit, "VISIT_SECONDS", 3)
    loop, huge, deep, silent = (new_server() for _ in range(4))
    loop.redirect("/", "/")
    huge.route("/", Reply(b" " * 2_000_000, headers={"Content-Length": None}))
    deep.serve("/", "<html>" + "<b>" * 300_000)
    silent.route("/", lambda request: silent.closing.wait(20) and None)
    servers = (loop, huge, deep, silent)
    found = discover(blog("Ada", "bread", [*(each.url() for each in servers), blog("Bo", "bread")]))
    assert names(found) == {"Bo"} and sum(found.skipped.values()) == 4
    assert max(len(each.hits) for each in servers) <= 12
