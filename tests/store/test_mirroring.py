"""Edits, withdrawals and moves reach the library, and posts are neither lost nor doubled."""

import pytest
from loopback import Reply, item, rss
from store.libraries import day, files_holding

import blogkin
from blogkin import Post
from blogkin.errors import InputError, UsageError

LONG = (
    "The hive swarmed in May, and we followed it over three gardens to the pear tree by the mill."
)


def texts(library):
    return sorted(post.text for post in library.posts())


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def entry(guid, link, date, text, title="Notes"):
    return (
        f"<item><title>{title}</title><guid>{guid}</guid><link>https://a.example/{link}</link>"
        f"<pubDate>{day(date).isoformat()}</pubDate><description>{text}</description></item>"
    )


@pytest.mark.parametrize(
    "form",
    [
        "author,id,text\nada,1,{}\n",
        "author,url,text\nada,https://a.example/1,{}\n",
        "author,date,text\nada,2024-01-01,{}\n",
        "author,text\nada,{}\n",
    ],
)
def test_a_deleted_sentence_is_gone_from_every_file(library, folder, tmp_path, form):
    library.add(
        saved(tmp_path / "posts.csv", form.format("We keep bees. We live at Xylograph Lane."))
    )
    library.view()
    assert library.add(saved(tmp_path / "posts.csv", form.format("We keep bees."))).updated == 1
    assert texts(library) == ["We keep bees."]
    assert not files_holding(folder, "xylograph")


@pytest.mark.parametrize(
    ("second", "count"),
    [
        (entry("https://a.example/?p=1", "one", 1, "Edited"), 1),
        (entry("other", "one", 1, LONG), 1),
        (entry("http://a.example/?p=1", "renamed", 1, LONG), 1),
        (entry("http://a.example/?p=1", "one", 9, "Edited"), 1),
        (entry("http://a.example/?p=1", "two", 9, "Engine oil"), 2),
        (entry("other", "one", 9, "Engine oil"), 2),
    ],
)
def test_a_feeds_entry_is_the_same_post_or_another(library, server, second, count):
    library.add(server.serve("/feed", rss(entry("http://a.example/?p=1", "one", 1, LONG))))
    server.serve("/feed", rss(second))
    library.refresh()
    assert len(texts(library)) == count


def test_posts_that_all_share_a_guid_or_a_link_stay_apart(library, tmp_path):
    entries = [entry("1", n, n, f"Text {n}") for n in range(30)]
    entries += [entry(f"id{n}", "", n, f"Home {n}") for n in range(30)]
    path = saved(tmp_path / "feed.xml", rss(*entries))
    assert library.add(path).added == 60
    report = library.add(saved(path, rss(*entries).replace(b"Text 7", b"Short")))
    assert (report.added, report.updated) == (0, 1)


def test_a_teaser_does_not_displace_a_saved_full_text(library, server, tmp_path):
    own = server.serve("/feed", rss(entry("1", "one", 1, LONG[:30]), own=server.url("/feed")))
    library.add(saved(tmp_path / "feed.xml", rss(entry("1", "one", 1, LONG), own=own)), own)
    assert texts(library) == [LONG]


def atom(body):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:at="http://purl.org/atompub/tombstones/1.0">'
        f"<title>Bees</title>{body}</feed>"
    )


def test_a_tombstone_erases_its_own_feeds_post_and_no_other(library, folder, server):
    post = "<entry><id>tag:a.example,2024:{0}</id><content>{0} text</content></entry>"
    tombstone = '<at:deleted-entry ref="tag:a.example,2024:{}" when="2024-05-01T00:00:00Z"/>'
    feeds = [
        server.serve(f"/{name}/feed", atom(post.format(name))) for name in ("xylograph", "oak")
    ]
    library.add(*feeds)
    server.serve("/xylograph/feed", atom(tombstone.format("xylograph") + tombstone.format("oak")))
    assert library.refresh().erased == 1
    assert texts(library) == ["oak text"]
    assert not files_holding(folder, "xylograph text")


def test_absent_posts_are_counted_and_erased_only_on_request(cli, library, tmp_path):
    for name in ("rye", "oats"):
        saved(tmp_path / "ada" / f"{name}.md", f"About {name}.")
    saved(tmp_path / "ada" / "more.csv", "author,text\nbo,comet\n")
    cli("add", tmp_path / "ada")
    for name in ("oats.md", "more.csv"):
        (tmp_path / "ada" / name).unlink()
    assert "2 stored posts are no longer" in cli("add", tmp_path / "ada")[2]
    bad = saved(tmp_path / "ada" / "bad.jsonl", '{"author": "cy", "text": "x"}\n{"auth')
    assert "Nothing was pruned" in cli("add", tmp_path / "ada", "--prune")[2]
    assert len(texts(library)) == 3
    bad.unlink()
    assert "2 erased" in cli("add", tmp_path / "ada", "--prune")[2]
    assert texts(library) == ["About rye."]


def test_a_renamed_folder_keeps_its_posts_and_takes_later_edits(library, tmp_path):
    for name in ("rye", "oats", "spelt"):
        saved(tmp_path / "ada" / f"{name}.md", f"About {name}, at some length.")
    library.add(tmp_path / "ada")
    renamed = (tmp_path / "ada").rename(tmp_path / "ada-blog")
    assert library.add(renamed).added == 0
    saved(renamed / "rye.md", "Less.")
    library.add(renamed)
    assert [(each.name, each.posts) for each in library.writers()] == [("ada-blog", 3)]
    assert "Less." in texts(library)


def test_a_redirect_moves_the_writer_with_their_old_posts_and_chosen_name(library, server):
    library.add(server.serve("/old.xml", rss(item("Rye"), item("Oats", LONG))))
    library.rename("Crumbs", "Ada")
    new = server.serve("/blog/feed", rss(item("Oats", "Shorter"), item("Spelt")))
    server.route("/old.xml", Reply(status=301, headers={"Location": new}))
    library.refresh()
    assert [(each.name, each.posts, each.feed) for each in library.writers()] == [("Ada", 3, new)]
    assert "Shorter" in texts(library)
    library.remove("Ada")
    assert library.subscriptions() == []
    library.add(new)
    assert texts(library) == []


def by(name, title):
    return item(title, f"{title}. {LONG}", more=f"<dc:creator>{name}</dc:creator>")


def test_reading_a_source_by_author_moves_its_posts(library, tmp_path):
    path = saved(tmp_path / "feed.xml", rss(by("Ada", "Rye"), by("Bo", "Oats")))
    library.add(path)
    library.add(path, by="author")
    assert [(each.name, each.posts) for each in library.writers()] == [("Ada", 1), ("Bo", 1)]


@pytest.mark.parametrize("first", ["author", "blog"])
def test_a_removed_writer_returns_in_no_other_form(cli, library, tmp_path, first):
    path = saved(tmp_path / "feed.xml", rss(by("Ada", "Rye"), home="https://a.example/"))
    library.add(path, by=first)
    cli("posts", "--output", tmp_path / "export.csv")
    library.remove(library.writers()[0].name)
    saved(path, rss(by("Ada", "Rye"), by("Ada", "Newer"), home="https://a.example/"))
    for form in ("author", "blog"):
        library.add(path, by=form)
    library.add(tmp_path / "export.csv")
    assert texts(library) == []
    library.add(saved(tmp_path / "b.xml", rss(item("Oil"), title="Ada", home="https://b.example/")))
    assert texts(library) == ["All about Oil."]


def test_a_removed_authors_posts_stay_out_of_the_whole_blog(library, tmp_path):
    path = saved(tmp_path / "feed.xml", rss(by("Ada", "Rye"), by("Ada", "Spelt"), by("Bo", "Oats")))
    library.add(path, by="author")
    library.remove("Ada")
    library.add(path, by="blog")
    assert [post.title for post in library.posts()] == ["Oats"]


def test_one_post_is_removed_for_good_until_restored(cli, library, folder, tmp_path):
    rows = "author,id,text\nada,1,xylograph\nada,2,rye\nbo,1,comet\n"
    cli("add", path := saved(tmp_path / "posts.csv", rows))
    status, _, message = cli("remove", "--post", "1")
    assert (status, "'ada', 'bo'" in message) == (1, True)
    assert cli("remove", "ada", "--post", "1")[0] == 0
    assert not files_holding(folder, "xylograph")
    cli("add", saved(path, rows.replace("xylograph", "edited")))
    assert texts(library) == ["comet", "rye"]
    cli("add", path, "--restore")
    assert texts(library) == ["comet", "edited", "rye"]


def test_removing_a_joint_post_takes_every_copy(library):
    library.add(
        [Post(writer="ada", coauthors=("bo",), id="7", text="Ours"), Post(writer="bo", text="His")]
    )
    assert library.remove_post("7", "ada") == 2
    assert texts(library) == ["His"]
    with pytest.raises(InputError, match="No post"):
        library.remove_post("7")


def test_posts_behind_a_token_are_private_in_both_stores(library, folder, server):
    server.serve("/paid", rss(item("Members"), title="Paid"))
    server.serve("/paid?token=Ab3dEf9hIj2lMn8p", rss(item("Members"), title="Paid"))
    feeds = server.url("/paid?token=Ab3dEf9hIj2lMn8p"), server.serve("/free", rss(item("Rye")))
    library.add(*feeds)
    with blogkin.read(*feeds) as temporary:
        for store in (library.view().store, temporary.view().store):
            assert [post.title for post in store.posts(list(store.private_refs())).values()] == [
                "Members"
            ]
    assert {path.stat().st_mode & 0o077 for path in folder.glob("library.sqlite*")} == {0}


def test_refresh_takes_no_option_that_would_recredit_posts(library):
    with pytest.raises(UsageError, match="writer"):
        library.refresh(writer="ada")


def test_a_newer_export_under_another_name_withdraws_an_edited_post(library, tmp_path):
    form = "author,id,date,text,status\nada,1,2024-01-01,{}\nada,2,2024-01-02,rye,public\n"
    library.add(saved(tmp_path / "may.csv", form.format("secret,public")))
    library.add(saved(tmp_path / "june.csv", form.format("reworded,private")))
    assert texts(library) == ["rye"]


def test_one_blog_under_two_keys_is_pointed_out_and_merged_without_doubles(library, tmp_path):
    for name in ("Ada", "Bees"):
        feed = rss(entry(name, "one", 1, LONG), title=name, home="https://a.example/")
        report = library.add(saved(tmp_path / f"{name}.xml", feed))
    assert any("'Ada' and 'Bees' have some of the same posts" in note for note in report.notes)
    library.merge("Ada", "Bees")
    assert texts(library) == [LONG]
