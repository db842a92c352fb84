import tarfile

from loopback import Reply, item, opml, rss
from store.libraries import contents


def test_refresh_adds_and_updates_and_keeps_what_has_scrolled_off(library, server):
    library.add(server.serve("/feed", rss(item("Oats"), item("Rye", "Teaser"))))
    server.serve("/feed", rss(item("Rye", "Teaser and the rest"), item("Spelt"), title="Renamed"))
    report = library.refresh()
    assert (report.added, report.updated) == (1, 1)
    assert {(post.writer, post.text) for post in library.posts()} == {
        ("Renamed", text) for text in ("All about Oats.", "Teaser and the rest", "All about Spelt.")
    }


def test_an_offline_add_fetches_nothing_until_refresh(cli, server):
    assert (
        "subscribed to 1 feed" in cli("add", server.serve("/f", rss(item("Rye"))), "--offline")[2]
    )
    assert "blogkin refresh" in cli("writers")[2]
    assert not server.hits
    assert "Added 1 post" in cli("refresh")[2]


def test_a_dead_feed_stops_no_other_and_is_tried_again(cli, server, tmp_path):
    feeds = [server.route("/dead", Reply(status=404)), server.serve("/live", rss(item("Rye")))]
    (listed := tmp_path / "feeds.opml").write_bytes(opml(feeds))
    status, _, message = cli("add", listed, "--allow-private-hosts")
    assert status == 0
    assert all(part in message for part in (f"Failed: {feeds[0]}", "404", "Added 1 post"))
    server.serve("/dead", rss(item("Oats"), title="Risen"))
    assert "Added 1 post" in cli("refresh", "--allow-private-hosts")[2]


def test_a_mistyped_address_is_not_subscribed(cli, server, library, folder):
    assert cli("add", server.url("/fede"))[0] == 1
    assert not folder.exists()
    feed = server.serve("/feed", rss(item("Rye")))
    assert "subscribed to 1 feed" in cli("add", feed, server.url("/fede"))[2]
    assert library.subscriptions() == [feed]


def test_unsubscribing_keeps_the_posts(cli, server, library, folder):
    feeds = server.serve("/feed", rss(item("Rye"))), server.url("/unfetched")
    library.add(feeds[0])
    library.add(feeds[1], offline=True)
    before = contents(library)
    assert [cli("remove", "--feed", feed)[0] for feed in (*feeds, feeds[0])] == [0, 0, 1]
    assert (library.subscriptions(), contents(library)) == ([], before)


def test_real_feeds_through_one_list_and_a_refresh_without_bodies(
    shared, library, server, tmp_path
):
    with tarfile.open(shared / "data" / "feeds.tar.gz") as archive:
        feeds = [
            server.serve(f"/{number}/feed", archive.extractfile(member).read())
            for number, member in enumerate(archive)
            if member.isfile()
        ]
    (listed := tmp_path / "feeds.opml").write_bytes(opml(feeds))
    # One page each, since the links to older pages lead to the real sites.
    report = library.add(listed, allow_private_hosts=True, max_pages=1)
    assert (report.subscribed, report.feeds_read, report.failed_feeds) == (150, 150, ())
    assert report.added > 4100
    revision = library.revision
    server.hits.clear()
    assert library.refresh(allow_private_hosts=True, max_pages=1).feeds_read == 150
    assert (server.bodies_sent(), library.revision) == ([], revision)
