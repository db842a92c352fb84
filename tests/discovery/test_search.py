"""What a search finds, lists and stores."""

import csv
import io

import pytest
from loopback import item, opml, rss

from blogkin.cli.main import main
from blogkin.discovery import crawl
from blogkin.errors import InputError, UnknownWriterError, UsageError
from blogkin.library import discovering


def names(found):
    return {each.friend for each in found}


def test_an_address_needs_no_library_and_leaves_none(blog, discover, library):
    far = blog("Far", "bread")
    near, other = blog("Near", "bread", [far]), blog("Other", "stars")
    found = discover(blog("Ada", "bread", [other, near]))
    by_name = {each.friend: each for each in found}
    assert names(found[:2]) == {"Near", "Far"} and [each.rank for each in found[:2]] == [1, 2]
    assert (by_name["Near"].via, by_name["Far"].via) == (("Ada",), ("Ada", "Near"))
    assert (by_name["Far"].url, by_name["Far"].feed) == (far.url, far.feed)
    assert by_name["Far"].closest_post.url.startswith(far.url) and by_name["Far"].words
    assert by_name["Far"].strength != "weak"
    assert "Other" not in by_name or by_name["Other"].strength == "weak"
    assert (found.visited, found.scored) == (3, 3)
    assert not library.path.exists()


def test_scores_are_those_that_friends_gives_after_adding(blog, discover, library):
    others = [blog("Bo", "bread"), blog("Cy", "bread"), blog("Di", "stars")]
    library.add(blog("Ada", "bread", others).url, blog("Eve", "bikes").url)
    found = discover("Ada")
    assert {writer.name for writer in library.writers()} == {"Ada", "Eve"}
    library.add(*(each.feed for each in others))
    expected = {each.friend: each.score for each in library.friends("Ada", exclude="Eve")}
    assert {each.friend: each.score for each in found} == pytest.approx(expected)


def test_a_search_says_why_it_ended(blog, discover, capsys):
    last = blog("Last", "bread")
    ada = blog("Ada", "bread", [blog("Bo", "bread", [last])])
    last.write("bread", [ada])
    endings = [discover(ada, **limit).ended for limit in ({"sites": 1}, {"hops": 1}, {"hops": 2})]
    assert endings == ["sites", "hops", "links"]
    assert main(["discover", ada.url, "--hops", "1", "--allow-private-hosts"]) == 0
    assert "Stopped at --hops 1." in capsys.readouterr().err


def test_a_feed_of_teasers_gets_its_links_from_the_starts_pages(blog, discover):
    ada, bo, cy = blog("Ada", "bread", ["http://[typo]/"]), blog("Bo", "bread"), blog("Cy", "bread")
    for linker, linked in ((ada, bo), (bo, cy)):
        linker.server.serve("/post2", f'<html><article><a href="{linked.post}">this</a></article>')
    assert names(discover(ada)) == {"Bo"}
    assert "/post2" not in bo.server.paths()


def test_every_kind_of_blogroll_is_read(blog, discover):
    kinds = ("rel", "source", "known", "section", "heading", "page")
    listed = {kind: blog(kind, "bread") for kind in kinds}
    unlisted = blog("footer", "bread")
    anchor = {kind: f'<a href="{each.url}">{kind}</a>' for kind, each in listed.items()}
    first = blog(
        "First",
        "bread",
        head='<link rel="blogroll" href="/roll.xml">',
        body=f'<ul class="xoxo blogroll"><li>{anchor["section"]}</ul>'
        f"<h3>Blogs I read</h3><p>{anchor['heading']}</p>"
        f'<h3>Credits</h3><a href="{unlisted.url}">theme</a>',
    )
    first.server.serve("/post0", "<html>A post's links are followed too, so this has none.")
    first.server.serve("/roll.xml", opml([listed["rel"].feed]))
    first.server.serve("/.well-known/recommendations.opml", opml([listed["known"].feed]))
    second = blog("Second", "bread", body='<nav><a href="/blogroll/">People</a></nav>')
    second.server.serve("/blogroll/", f"<html><main>{anchor['page']}</main></html>")
    roll = second.server.serve("/list", opml([listed["source"].feed]))
    element = "<s:blogroll xmlns:s='http://source.scripting.com/'>{}</s:blogroll>"
    second.write("bread", more=element.format(roll))
    assert names(discover(like=[first.url, second.url])) == set(kinds)


def test_the_links_and_blogrolls_of_friends_in_the_library_count(blog, discover, library):
    linked, listed = blog("Linked", "bread"), blog("Listed", "bread")
    ada = blog("Ada", "bread")
    friend = blog(
        "Bo", "bread", [linked, ada], body=f'<p id="blogroll"><a href="{listed.url}">x</a>'
    )
    library.add(ada.url, friend.url, blog("Cy", "stars").url)
    found = discover("Ada")
    assert {(each.friend, each.via) for each in found} == {
        ("Linked", ("Ada", "Bo")),
        ("Listed", ("Ada", "Bo")),
    }


def test_a_large_library_takes_part_by_a_sample_with_the_friends(
    blog, discover, library, monkeypatch
):
    monkeypatch.setattr(discovering, "_SAMPLED_WRITERS", 1)
    friend = blog("Bo", "bread", [blog("New", "bread")])
    library.add(friend.url, *(blog(f"Star {number}", "stars").url for number in range(3)))
    assert [each.via for each in discover(blog("Ada", "bread"))] == [("Ada", "Bo")]


def test_close_blogs_links_go_first(blog, discover):
    good = [blog(f"Good {number}", "bread") for number in range(4)]
    bad = [blog(f"Bad {number}", "stars") for number in range(4)]
    first = [blog("Stars", "stars", bad), blog("Bread", "bread", good)]
    fill = [blog("Bikes 1", "bikes"), blog("Bikes 2", "bikes")]
    found = discover(blog("Ada", "bread", first + fill), sites=8)
    assert names(found) >= {each.name for each in good}
    assert not any(each.server.hits for each in bad)


def test_finds_that_are_only_close_to_each_other_do_not_lead_the_search_away(blog, discover):
    good = [blog(f"Good {number}", "bread") for number in range(4)]
    bad = [blog(f"Bad {number}", "stars") for number in range(4)]
    first = [blog(f"Stars {number}", "stars", bad) for number in range(3)]
    found = discover(blog("Ada", "bread", [*first, blog("Bread", "bread", good)]), sites=8)
    assert names(found) >= {each.name for each in good}


@pytest.mark.parametrize("folder", ["/~{}/", "/@{}/", "/{}/"])
def test_the_blog_is_the_unit_on_a_shared_host(blog, new_server, discover, folder):
    host = new_server()
    guests = [
        blog(name, "bread", server=host, folder=folder.format(name)) for name in ("bob", "cyd")
    ]
    ada = blog("ada", "bread", guests, server=host, folder=folder.format("ada"))
    for start in (ada, blog("Outsider", "bread", guests)):
        assert {each.url for each in discover(start)} == {each.url for each in guests}


@pytest.mark.parametrize("query", ["?ref=ada.example", "?utm_source=letter&amp;utm_medium=email"])
def test_tracking_parameters_do_not_hide_a_blog_in_a_folder(blog, discover, query):
    bo = blog("Bo", "bread", folder="/bo/")
    assert names(discover(blog("Ada", "bread", [bo.post + query]))) == {"Bo"}
    assert bo.server.paths()[0] == "/bo/post0"


@pytest.mark.parametrize(("folder", "tag"), [("/", "tags/rye/"), ("/blog/", "category/rye/")])
def test_a_link_to_a_tag_gives_the_whole_blog(blog, discover, folder, tag):
    bo = blog("Bo", "bread", folder=folder)
    bo.server.routes[folder + tag] = bo.server.routes[folder]
    bo.server.serve(f"{folder}{tag}feed.xml", rss(item("Rye"), title="Rye", home=bo.url + tag))
    assert [each.feed for each in discover(blog("Ada", "bread", [bo.url + tag]))] == [bo.feed]


def test_a_front_page_without_a_feed_leads_to_its_blog(blog, discover):
    bo = blog("Bo", "bread", folder="/writing/")
    ada = blog("Ada", "bread", [bo.server.url()], folder="/blog/")
    for each in (ada, bo):
        each.server.serve("/", f'<html><a href="/cv/">CV</a><a href="{each.folder}">Posts</a>')
    assert [each.url for each in discover(ada.server.url())] == [bo.url]


def test_feeds_that_are_no_blogs_and_silent_blogs_are_skipped(blog, discover):
    behind = blog("Behind", "bread")
    silent = blog("Silent", "bread", [behind], days_old=1_500)
    changes = [blog(title, "bread") for title in ("Recent Commits to rye", "Comments on: Rye")]
    ada = blog("Ada", "bread", [silent, *changes])
    assert names(discover(ada)) == {"Behind"}
    assert names(discover(ada, active_since="2000")) == {"Behind", "Silent"}


def test_known_removed_and_excluded_blogs_never_come_up(blog, discover, library, tmp_path):
    kinds = ("known", "removed", "opml", "address", "line", "name", "new")
    blogs = {kind: blog(kind, "bread") for kind in kinds}
    library.add(blog("Ada", "bread", blogs.values()).url, blogs["known"].url, blogs["removed"].url)
    library.remove("removed")
    (tmp_path / "a.opml").write_bytes(opml([blogs["opml"].feed]))
    (tmp_path / "b.txt").write_text(blogs["line"].url)
    blogs["removed"].server.hits.clear()
    exclude = [tmp_path / "a.opml", str(tmp_path / "b.txt"), blogs["address"].url, "Name"]
    assert names(discover("Ada", exclude=exclude)) == {"new"}
    assert not any(blogs[kind].server.hits for kind in ("opml", "address", "line"))
    with pytest.raises(InputError, match="no such file"):
        discover("Ada", exclude="folowing.opml")


def test_add_subscribes_to_those_listed_but_not_as_typed(blog, discover, library):
    near = blog("Near", "bread")
    found = discover(blog("Ada", "bread", [near, blog("Other", "stars")]), top=1, add=True)
    assert found.added.added == 3 and library.subscriptions() == [near.feed]
    assert "private or local host" in library.refresh().failed_feeds[0].reason


def test_bad_starts_are_explained(blog, new_server, discover, library):
    with pytest.raises(UnknownWriterError, match="Give a site's address"):
        discover("Ada")
    with pytest.raises(InputError, match=r"Cannot start from .* HTTP 404"):
        discover(new_server().url())
    with pytest.raises(UsageError, match="Name one writer"):
        discover()
    library.add(blog("Ada", "bread").url)
    with pytest.raises(UnknownWriterError, match="Did you mean 'Ada'"):
        discover("Adda")


def test_the_command_writes_columns_and_opml(blog, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    near = blog("Near &amp; dear", "bread")
    command = ["discover", blog("Ada", "bread", [near]).url, "--allow-private-hosts"]
    assert main([*command, "--format", "csv"]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert " ".join(row).startswith("writer rank friend score strength words url feed via")
    assert (row["friend"], row["feed"], row["via"]) == ("Near & dear", near.feed, "Ada")
    assert main([*command, "--output", "new.opml"]) == 0
    assert f'xmlUrl="{near.feed}"' in (tmp_path / "new.opml").read_text()
    assert main([*command, "--exclude", "new.opml"]) == 0
    assert capsys.readouterr().out == ""
    assert main([*command, "--offline"]) == 2


def test_ctrl_c_gives_what_was_found_and_adds_nothing(blog, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    begin_round = crawl.Crawl._begin_round

    def interrupted(self, count):
        if self.found:
            raise KeyboardInterrupt
        return begin_round(self, count)

    monkeypatch.setattr(crawl.Crawl, "_begin_round", interrupted)
    ada = blog("Ada", "bread", [blog("Near", "bread", [blog("Far", "bread")])])
    assert main(["discover", ada.url, "--allow-private-hosts", "--add"]) == 130
    out, err = capsys.readouterr()
    assert "1. Near" in out and "Far" not in out and "Stopped early" in err
    assert not (tmp_path / ".blogkin").exists()
