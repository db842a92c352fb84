"""Merging and removing."""

import polars as pl
import pytest
from loopback import item, opml, rss
from store.libraries import answers, contents, day, files_holding, table

import blogkin
from blogkin import Post
from blogkin.errors import UnknownWriterError, UsageError


def texts(library, writer):
    return sorted(post.text for post in library.posts(writer))


def test_a_merge_holds_for_later_adds_and_equals_one_name_from_the_start(library):
    whole = table().with_columns(id=pl.col("author") + "-" + pl.col("id"))
    library.add(whole.filter(pl.col("id").str.ends_with("-0")))
    library.view()
    library.merge("w1", "w2")
    library.merge("w0", "w1")
    library.add(whole)
    assert library.add(whole).unchanged == len(whole)
    with blogkin.read(whole.with_columns(pl.col("author").replace(["w1", "w2"], "w0"))) as one:
        assert answers(library) == answers(one)


@pytest.mark.parametrize(("kept", "joined"), [("ada", "al"), ("al", "ada")])
def test_a_merge_loses_no_post_and_keeps_the_fuller_of_two_copies(library, kept, joined):
    posts = [
        Post(writer=writer, text=text, date=day(len(text)), **key)
        for writer, text, key in [
            ("ada", "her first", {"id": "1"}),
            ("al", "his first", {"id": "1"}),
            ("ada", "rye", {"url": "https://a.example/rye"}),
            ("al", "rye in full", {"url": "https://a.example/rye"}),
            ("ada", "oats in full", {"id": "tag:a.example,2024:oats"}),
            ("al", "oats", {"id": "tag:a.example,2024:oats"}),
        ]
    ]
    library.add(posts)
    library.merge(kept, joined)
    assert texts(library, kept) == ["her first", "his first", "oats in full", "rye in full"]
    assert [(w.posts, w.first, w.last) for w in library.writers()] == [(4, day(9), day(12))]
    assert library.add(posts).unchanged == len(posts)
    with pytest.raises(UsageError, match="one writer"):
        library.merge(kept, kept)


def test_merged_feeds_refresh_into_one_writer_and_go_together(library, folder, server):
    def publish(*more):
        return [
            server.serve(f"/{name}/feed", rss(item(name), *more, title=name))
            for name in ("Quillwort", "Zanthoxyl")
        ]

    library.add(*publish(), table())
    library.merge("Quillwort", "Zanthoxyl")
    publish(item("Later"))
    assert library.refresh().added == 1  # both feeds carry it
    assert library.remove("Quillwort") == 3
    assert library.subscriptions() == []
    assert not files_holding(folder, "Quillwort") + files_holding(folder, "Zanthoxyl")


def test_remove_leaves_no_trace_in_any_file(library, folder):
    secret = table(1, 40, prefix="Quillwort", words=400).with_columns(
        text=pl.col("text") + " xylograph", title=pl.lit("Zanthoxyl"), comments=pl.lit("vermicule")
    )
    library.add(table(), secret.head(20))
    library.all_friends()
    older = library.pinned()
    library.add(secret)
    secret.with_columns(text=pl.lit("oubliette")).write_parquet(folder.parent / "copy.parquet")
    library.add(folder.parent / "copy.parquet")
    library.all_friends(method="cosine")
    words = ("Quillwort", "xylograph", "Zanthoxyl", "vermicul", "oubliett")
    assert all(files_holding(folder, word) for word in words)
    assert any("cache" in name for name in files_holding(folder, "xylograph"))

    with blogkin.open(folder) as other:
        assert other.remove("Quillwort0") == 40
    older.all_friends(method="two-level")  # builds more, for a revision that is gone
    assert not [word for word in words if files_holding(folder, word)]
    with blogkin.read(table()) as never_there:
        assert answers(library) == answers(never_there)
    assert not [word for word in words if files_holding(folder, word)]


def test_a_removed_writer_stays_out_until_restored(cli, tmp_path):
    table().write_csv(source := tmp_path / "posts.csv")
    cli("add", source)
    everything = cli("posts")
    assert cli("remove", "W1")[0] == 1
    assert cli("remove", "w1") == (0, "", "Removed w1 and 4 posts.\n")
    assert cli("remove", "w1") == (0, "", "w1 was removed before.\n")
    assert "Skipped 4: by a removed writer" in cli("add", source)[2]
    assert cli("posts", "w1")[0] == 1
    cli("add", source, "--restore")
    assert cli("posts") == everything
    cli("merge", "w0", "w1")
    assert cli("remove", "w1")[0] == 1  # their posts are still there, under another name


def test_neither_refresh_nor_an_old_list_brings_a_writer_back(library, folder, server, tmp_path):
    feeds = [server.serve(f"/{name}/feed", rss(item(name), title=name)) for name in ("Quill", "Bo")]
    (listed := tmp_path / "feeds.opml").write_bytes(opml(feeds))
    library.add(listed, allow_private_hosts=True)
    everything = contents(library)
    library.remove("Quill")
    server.hits.clear()
    library.refresh(allow_private_hosts=True)
    library.add(listed, allow_private_hosts=True)
    assert set(server.paths()) == {"/Bo/feed"}
    assert not files_holding(folder, "Quill")
    library.add(listed, allow_private_hosts=True, restore=True)
    assert contents(library) == everything


def test_a_shared_feed_goes_on_without_the_removed_author(library, folder, server):
    def publish(title):
        by = "<dc:creator>{}</dc:creator>".format
        items = (item(f"{title} by {name}", more=by(name)) for name in ("Quill", "Bo"))
        return server.serve("/feed", rss(*items))

    library.add(publish("First"), by="author")
    library.remove("Quill")
    publish("Second")
    assert library.refresh().added == 1
    assert not files_holding(folder, "Quill")


def test_repeating_a_remove_spares_a_namesake(library, server):
    feed = server.serve("/feed", rss(item("Rye"), title="Ada", home="https://ada.example/"))
    library.add(feed, [Post(writer="Ada", text="From a table")])
    library.remove("Ada")
    with pytest.raises(UnknownWriterError, match="removed before"):
        library.remove("Ada")
    assert texts(library, "Ada") == ["All about Rye."]
    assert library.remove("Ada (ada.example)") == 1


def test_a_coauthor_keeps_a_joint_post_and_the_user_is_told(folder):
    said = []
    with blogkin.open(folder, notify=said.append) as library:
        library.add([Post(writer="Quill", coauthors=("bo",), text="Our paper")])
        library.remove("Quill")
        assert texts(library, "bo") == ["Our paper"]
    assert "Co-authors keep" in said[0]
    assert not files_holding(folder, "Quill")
