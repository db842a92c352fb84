"""Subscriptions, writers and names, as a user looks after them."""

import json

import pytest
from loopback import Reply, item, rss
from store.libraries import day

import blogkin
from blogkin import Post
from blogkin.errors import UnknownWriterError, UsageError
from blogkin.store.database import Database
from blogkin.store.dead_ends import dead_ends_among, record_dead_ends
from blogkin.store.removal import removed_addresses


def test_subscriptions_show_each_feeds_last_result(cli, server):
    dated = item("Rye", more=f"<pubDate>{day(3).isoformat()}</pubDate>")
    cli("add", server.serve("/a", rss(dated)), server.serve("/b", rss(item("Oat"), title="Bo")))
    server.route("/b", Reply(status=404))
    cli("refresh")
    cli("add", server.url("/c"), "--offline")
    a, b, c = map(json.loads, cli("subscriptions", "--format", "jsonl")[1].splitlines())
    assert (a["feed"], a["writer"], a["status"]) == (server.url("/a"), "Crumbs", "ok")
    assert a["last"].startswith("2024-01-04") and a["fetched"]
    assert "404" in b["status"]
    assert (c["writer"], c["fetched"], c["status"]) == (None, None, "not fetched yet")


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"sort": "posts"}, "bo ada cy"),
        ({"sort": "first"}, "bo ada cy"),
        ({"sort": "last"}, "ada bo cy"),
        ({"active_since": "2024-01-06"}, "ada"),
        ({"inactive_since": "2024-01-06"}, "bo"),
        ({"min_posts": 2}, "bo"),
    ],
)
def test_writers_are_filtered_and_sorted(library, options, names):
    dates = [("ada", day(9)), ("bo", day(1)), ("bo", day(2)), ("cy", None)]
    library.add([Post(writer=name, date=date, text=f"rye {date}") for name, date in dates])
    assert [each.name for each in library.writers(**options)] == names.split()
    assert library.all_writers(**options)["writer"].to_list() == names.split()


def test_a_chosen_name_outlasts_refreshes_and_is_nobody_elses(library, server):
    library.add(
        server.serve("/feed", rss(item("Rye"), title="World")), [Post(writer="bo", text="rye")]
    )
    library.rename("World", "Ada")
    server.serve("/feed", rss(item("Oats"), title="Hello World"))
    library.refresh()
    assert [each.friend for each in library.friends("bo")] == ["Ada"]
    with pytest.raises(UsageError, match="merge"):
        library.rename("Ada", "bo")


def test_names_match_across_accents_and_apostrophes(library):
    names = ["Hanno\u2019s blog", "Hanna", "Johannon", "Zo\u00eb", "Rene", "Ren\u00e9"]
    library.add([Post(writer=name, text=name) for name in names])
    for typed, name in [("hanno's blog", names[0]), ("zoe", names[3]), ("rene", "Rene")]:
        assert [post.writer for post in library.posts(typed)] == [name]
    with pytest.raises(UnknownWriterError) as refusal:
        library.posts("Hanno")
    assert refusal.value.choices[0] == names[0]


def test_one_writers_posts_do_not_need_the_other_writers(library, monkeypatch):
    library.add([Post(writer="ada", coauthors=("bo",), text="rye"), Post(writer="cy", text="oat")])
    expected, writers = [post for post in library.posts() if post.writer == "ada"], Database.writers
    monkeypatch.setattr(Database, "writers", lambda self, keys: writers(self, set(keys)))
    assert list(library.posts("ada")) == expected


def test_closing_a_pinned_copy_leaves_the_library_whole():
    with blogkin.open() as library:
        library.add([Post(writer="ada", text="rye")])
        with library.pinned():
            pass
        assert len(library.writers()) == 1


def test_links_dead_ends_and_removed_sites_are_kept_for_discovery(library, server):
    post = Post(writer="bo", text="rye", links=("https://c.example/x",))
    library.add(server.serve("/feed", rss(item("Rye"), home="https://a.example/")), [post])
    library.remove("Crumbs")
    store = library.view().store
    assert [(key, cell.split()[0]) for key, _, cell in store.links()] == [("bo", post.links[0])]
    urls = ["http://www.a.example", server.url("/feed"), "https://b.example/"]
    assert removed_addresses(store, urls) == set(urls[:2])
    record_dead_ends(store, ["https://b.example"], 60)
    record_dead_ends(store, urls[:1], -1)
    assert dead_ends_among(store, urls) == {urls[2]}
