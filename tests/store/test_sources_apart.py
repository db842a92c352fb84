"""What is one source and what is another: frames, newer exports, renamed files, moved feeds."""

import polars as pl
import pytest
from loopback import item, opml, rss
from store.libraries import answers, day, files_holding, table

import blogkin
from blogkin import Post
from blogkin.store.database import Database

SWARM = (
    "The hive swarmed in May, and we followed it over three gardens to the pear tree by the mill."
)
BREAD = "Rye needs a wetter dough than wheat, and a whole day of rest before anyone cuts a slice."
HOME = "https://bees.example"


def texts(library):
    return sorted(post.text for post in library.posts())


def export(path, posts):
    """A WordPress export of Ada's posts, from their numbers to their texts."""
    items = "".join(
        f"<item><title>Post {number}</title><link>{HOME}/{number}</link><dc:creator>Ada"
        f"</dc:creator><content:encoded>{text}</content:encoded><wp:post_id>{number}</wp:post_id>"
        f"<wp:post_date_gmt>2024-01-0{number} 10:00:00</wp:post_date_gmt>"
        "<wp:status>publish</wp:status><wp:post_type>post</wp:post_type></item>"
        for number, text in posts.items()
    )
    content = rss(items, home=HOME, more="<wp:wxr_version>1.2</wp:wxr_version>")
    path.write_bytes(content.replace(b"<rss", b"<rss xmlns:wp='http://wordpress.org/export/1.2/'"))
    return path


@pytest.mark.parametrize("dates", [(None, None), (day(1), day(1)), (day(1), day(2))])
@pytest.mark.parametrize("status", ["public", "draft"])
def test_frames_whose_ids_both_start_at_1_lose_nothing(library, dates, status):
    library.add([Post(writer="ada", id="1", date=dates[0], text=SWARM)])
    dated = {"date": [dates[1]]} if dates[1] else {}
    library.add(pl.DataFrame({"author": "ada", "id": [1], "text": BREAD, "status": status} | dated))
    assert texts(library) == [BREAD] * (status == "public") + [SWARM]


@pytest.mark.parametrize(
    ("shared", "edited"),
    [
        ({}, SWARM[:30]),
        ({"title": "Bees"}, "Gone."),
        ({"url": HOME}, "Gone."),
        ({"date": day(1.37)}, "Gone."),
    ],
)
def test_a_later_frame_edits_a_post_that_more_than_its_id_identifies(library, shared, edited):
    for text in (SWARM, edited):
        library.add([Post(writer="ada", id="1", text=text, **shared)])
    assert texts(library) == [edited]


def test_a_newer_export_is_pointed_out_and_replaces_the_old_on_request(library, folder, tmp_path):
    library.add(export(tmp_path / "may.xml", {1: f"{SWARM} Elm Street.", 2: BREAD, 3: "Deleted."}))
    june = export(tmp_path / "june.xml", {1: SWARM, 2: BREAD})
    assert "may.xml, added earlier" in library.add(june).notes[-1]
    assert len(texts(library)) == 3
    report = library.add(june, prune=True)
    assert (report.added, report.updated, report.erased) == (0, 1, 1)
    assert texts(library) == [BREAD, SWARM]
    assert files_holding(folder, "Elm Street") == []


def test_an_export_of_other_posts_prunes_nothing(library, tmp_path):
    library.add(export(tmp_path / "2023.xml", {1: SWARM}))
    library.add(export(tmp_path / "2024.xml", {2: BREAD}), prune=True)
    assert texts(library) == [BREAD, SWARM]


@pytest.mark.parametrize("header", ["", "---\ntitle: Bees\ndate: 2024-05-01\n---\n"])
def test_a_file_that_is_renamed_and_edited_at_once_is_one_post(library, tmp_path, header):
    (blog := tmp_path / "ada").mkdir()
    (blog / "old.md").write_text(f"{header}{SWARM} I live in Elm Street.")
    library.add(blog)
    (blog / "old.md").rename(blog / "new.md").write_text(header + SWARM)
    library.add(blog)
    assert texts(library) == [SWARM]


@pytest.mark.parametrize("order", [1, -1])
def test_a_removed_blog_stays_out_in_a_format_with_other_posts(library, server, tmp_path, order):
    feed = server.serve("/feed", rss(item("Newer"), title="Ada", home=HOME))
    first, second = [export(tmp_path / "old.xml", {1: SWARM}), feed][::order]
    library.add(first)
    library.remove("Ada")
    assert library.add(second).added == 0
    assert library.add(second, restore=True).added == 1


def test_remove_says_who_else_has_the_posts(cli, server, tmp_path):
    feed = server.serve("/feed", rss(item("Post 1", SWARM, f"{HOME}/1"), home=HOME))
    cli("add", export(tmp_path / "export.xml", {1: SWARM}), feed)
    assert "'Crumbs' has some of the same posts" in cli("remove", "Ada")[2]


def test_a_moved_feeds_new_address_is_the_same_subscription(library, server, tmp_path):
    new = server.serve("/new", rss(item("Rye")))
    library.add(server.redirect("/old", new, 301))
    (listed := tmp_path / "feeds.opml").write_bytes(opml([new]))
    assert library.add(listed).subscribed == 0
    assert len(library.feeds()) == 1


def test_unsubscribing_erases_the_token(library, folder, server):
    feed = server.serve("/feed?token=0123456789abcdef", rss(item("Rye")))
    library.add(feed)
    library.unsubscribe(feed)
    assert files_holding(folder, "0123456789abcdef") == []


def test_the_revision_changes_when_posts_become_private(library, server):
    body = rss(item("Rye"))
    library.add(server.serve("/feed", body))
    before = library.revision
    server.redirect("/feed", server.serve("/feed?token=0123456789abcdef", body), 301)
    library.refresh()
    assert library.revision != before
    assert len(library.view().store.private_refs()) == 1


def test_an_edit_erases_its_words_and_keeps_the_others_counts(library, folder, monkeypatch):
    before, after = ([Post(writer="ada", url=HOME, text=text)] for text in ("rye xylograph", "rye"))
    library.add(table(), before)
    library.view()
    library.add(after)
    assert files_holding(folder, "xylograph") == []
    read, rows = [], Database.rows
    monkeypatch.setattr(Database, "rows", lambda self, keys: read.extend(keys) or rows(self, keys))
    library.view()
    assert read == ["ada"]
    with blogkin.open() as fresh:
        fresh.add(table(), after)
        assert answers(library) == answers(fresh)


def test_a_post_is_removed_by_its_title_however_its_accents_are_encoded(library):
    library.add([Post(writer="ada", title="Cafe\u0301", text=SWARM)])
    assert library.remove_post("Caf\u00e9") == 1


def test_a_list_of_feeds_says_whom_it_leaves_out(cli, library, tmp_path):
    library.add(table(1))
    assert "public feed: 'w0'" in cli("writers", "--output", tmp_path / "all.opml")[2]
