import json
import os
import re
import time
from functools import partial

import feedparser
import listparser
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

import blogkin
from blogkin import InputError, UsageError
from blogkin.cli.main import main
from blogkin.library.exploring.explorer import Explorer
from blogkin.web import folder as site_folder
from blogkin.web import listing, second_process
from blogkin.web.links import file_stem
from blogkin.web.site import build_site

LINKING = ("href", "src", "action", "data-embed")


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def build(folder, site):
    def build(*options, library=folder, curation=None):
        if curation:
            (site.parent / "site.toml").write_text(curation, "utf-8-sig")
            options = (*options, "--curation", site.parent / "site.toml")
        return main(list(map(str, ["site", site, "--library", library, "--quiet", *options])))

    return build


def publish(site, files):
    site_folder.publish(site, lambda stage: (stage.add(files), site_folder.LastBuild()))


def contents(site):
    files = (path for path in site.rglob("*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_text() for path in files}


def data(site, name):
    return json.loads((site / "writers" / f"{file_stem(name)}.json").read_text())


def friends(site, name):
    return [each["name"] for each in data(site, name)["suggestions"]["friends"]]


def picks(site, name):
    return [each["post"]["url"] for each in data(site, name)["portrait"]["start_here"]]


@given(st.lists(st.text("aA./ -éÉ李", max_size=4) | st.text(), unique=True, max_size=40))
def test_file_names_are_plain_and_unique(names):
    stems = list(map(file_stem, names))
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{0,60}", stem) for stem in stems)
    assert len(set(stems)) == len(names)


def test_file_names_avoid_devices_and_each_other():
    assert file_stem("ada") == "ada"
    assert all(file_stem(name) != name for name in ("con", "lpt1", "index", file_stem("Ada")))


def test_every_page_is_reached_by_relative_links(build, site, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 4)
    assert build() == 0
    waiting, seen = [site / "index.html"], set()
    while waiting:
        if (page := waiting.pop().resolve()) in seen:
            continue
        seen.add(page)
        assert page.is_file()
        for node in LexborHTMLParser(page.read_text()).css(", ".join(f"[{a}]" for a in LINKING)):
            link = next(filter(None, map(node.attributes.get, LINKING)))
            if page.suffix == ".html" and not link.startswith(("http://", "https://", "#")):
                assert not link.startswith("/")
                waiting.append(page.parent / link)
    assert {path.resolve() for path in site.rglob("*.html") if path.parent.name != "embed"} <= seen
    assert len(list(site.glob("writers/*.html"))) == 34


def test_files_hold_names_as_text_and_no_whole_post(build, site, library, odd_names, client):
    build()
    for name in odd_names:
        assert data(site, name)["portrait"]["writer"]["name"] == name
        opml = listparser.parse((site / "writers" / f"{file_stem(name)}.opml").read_bytes())
        assert not opml.bozo and opml.meta.title.startswith(f"Blogs similar to {name}")
        atom = feedparser.parse((site / "reading" / f"{file_stem(name)}.atom").read_bytes())
        assert not atom.bozo and atom.feed.title == f"Reading for {name}"
    assert data(site, "ada")["suggestions"] == client.get("/api/friends?name=ada").json()
    everything = "".join(contents(site).values())
    assert "shybaker" not in everything and "javascript:" not in everything
    for pick in library.profile("ada"):
        text = " ".join(pick.post.text.split())
        assert text[:20] in everything and text[-40:] not in everything


def test_feed_readers_get_the_lists_and_pages_say_what_is_missing(
    build, site, library, explorer, capsys
):
    build()
    assert "No link leads from the pages of 9 writers" in capsys.readouterr().err
    assert "No link to this blog" in contents(site)["writers/mute.html"]
    assert "No feed is known for" in contents(site)[f"writers/{file_stem('con')}.html"]
    opml = listparser.parse((site / "writers" / "ada.opml").read_bytes())
    assert [feed.title for feed in opml.feeds] == [
        each["name"] for each in data(site, "ada")["suggestions"]["friends"] if each["feed"]
    ]
    since, until = explorer.reading.query.period
    assert until == max(writer.last for writer in library.writers() if writer.last)
    assert (until - since).days > 30  # which would hold fewer posts than there are writers
    expected = [each.post.url for each in library.recommend("ada", since=since, until=until)]
    atom = feedparser.parse((site / "reading" / "ada.atom").read_bytes())
    assert expected and [entry.link for entry in atom.entries] == expected
    page = LexborHTMLParser(contents(site)["reading/ada.html"])
    assert [link.attributes["href"] for link in page.css(".heading a")] == expected


def test_it_takes_the_filters_of_friends(build, site, library):
    assert (
        build(
            "--exclude",
            "imani",
            "--top",
            "2",
            "--method",
            "cosine",
            "--size",
            "1",
            "--reading",
            "0",
        )
        == 0
    )
    assert not (site / "reading").exists()
    expected = library.friends("ada", exclude="imani", top=2, method="cosine")
    assert friends(site, "ada") == [each.friend for each in expected]
    assert len(picks(site, "ada")) == 1
    assert "imani" not in "".join(contents(site).values())


def test_the_keeper_pins_and_hides(build, site, library):
    best = library.friends("ada", top=4)
    first, *_, last = library.profile("ada", size=7)
    curation = f"""title = "Our <ring>"
        intro = "We <b>bake</b>.\\n\\nJoin us."
        [writers.ada]
        pin_friends = ["quentin"]
        hide_friends = "{best[0].friend}"
        pin_posts = ["{last.post.title}"]
        hide_posts = ["{first.post.url}"]"""
    assert build("--top", "4", curation=curation) == 0
    listed = friends(site, "ada")
    assert listed[0] == "quentin" and len(listed) == 4 and best[0].friend not in listed
    assert picks(site, "ada")[0] == last.post.url and len(set(picks(site, "ada"))) == 5
    assert f'"{first.post.url}"' not in "".join(contents(site).values())
    home = LexborHTMLParser((site / "index.html").read_text())
    assert home.css_first("title").text() == "Our <ring>"
    assert [each.text() for each in home.css(".welcome p")] == ["We <b>bake</b>.", "Join us."]


def test_hiding_a_friend_changes_only_that_writers_files(build, site, library):
    build()
    before = contents(site)
    hidden = [each.friend for each in library.friends("ada", top=3)]
    build(curation=f"[writers.ada]\nhide_friends = {hidden}")
    changed = {name for name, text in contents(site).items() if before.get(name) != text}
    assert {name.split("/")[1].partition(".")[0] for name in changed} == {"ada", "build"}
    assert not any(f"/{name}.html" in contents(site)["reading/ada.html"] for name in hidden)


def test_a_curation_is_dropped_only_on_purpose(build, site, capsys):
    build(curation="[writers.ada]\nhide_posts = ['Blight']")
    before = contents(site)
    assert build() == 1 and contents(site) == before
    assert "site.toml" in (message := capsys.readouterr().err) and "--curation" in message
    assert build(curation="\n") == 0
    assert site_folder.LastBuild.read(site).curation is None


@pytest.mark.parametrize("option", ["--exclude", "--among"])
def test_a_filter_is_dropped_only_on_purpose(build, site, capsys, option):
    assert build(option, "imani", "--reading", "0") == 0
    before = contents(site)
    assert "imani" not in before[".blogkin-site/build.json"]
    assert build() == 1 and contents(site) == before
    assert option in (message := capsys.readouterr().err) and "--unhide" in message
    assert build("--unhide", "--reading", "0") == 0
    assert {"writers/imani.html", "writers/ada.html"} <= contents(site).keys()
    assert build("--reading", "0") == 0


def test_one_of_two_exclusions_is_not_forgotten_either(build, site):
    assert build("--exclude", "imani", "--exclude", "yuki", "--reading", "0") == 0
    assert build("--exclude", "imani") == 1 and not (site / "writers" / "yuki.html").exists()


@pytest.fixture
def patient(monkeypatch):
    """This process leaves every job to the second one, however long that takes to start."""
    monkeypatch.setattr(second_process, "_claim", lambda result: False)


def test_a_second_process_writes_the_same_reading_pages(build, site, monkeypatch, patient):
    given, curation = ("--threads", "2", "--exclude", "imani"), "[writers.ada]\nhide_posts='Blight'"
    build(*given, curation=curation + "\nhide_friends=['tomas']")
    alone = contents(site)
    monkeypatch.setattr("blogkin.web.site._WORTH_A_PROCESS", 1)
    monkeypatch.setattr(
        "blogkin.library.exploring.reading.ReadingLists", None
    )  # so not in this one
    assert build(*given, "--curation", site.parent / "site.toml") == 0
    assert contents(site) == alone and "<entry>" in alone["reading/ada.atom"]


def test_a_job_that_the_second_process_cannot_do_is_done_in_the_first(patient):
    with second_process.started([os.getpid, partial(int, "x"), os.getpid]) as (first, bad, last):
        assert first() != os.getpid() == last()
        with pytest.raises(ValueError, match="x"):
            bad()
    with second_process.started([lambda: os.getpid()]) as [unpicklable]:
        assert unpicklable() == os.getpid()


def test_a_job_that_the_second_process_has_not_begun_is_taken_back():
    with second_process.started([partial(time.sleep, 60), os.getpid]) as (_, last):
        assert last() == os.getpid()


def test_kept_lists_serve_only_the_filters_that_made_them(own_library):
    def lists(**options):
        with blogkin.open(own_library.path) as library:  # anew, so that they come from the disk
            found = Explorer(library, **options).friends("ada").friends
            return [each.friend for each in found], library.friends("ada", **options)

    first, second, third = lists()[0][:3]
    for options in (
        {},
        {"top": 2},
        {"exclude": [first]},
        {"exclude": [("ada", second)]},
        {"among": ["ada", second, third]},
        {"min_strength": "strong"},
        {"min_posts": 99},
        {"method": "cosine"},
    ):
        for shown, expected in lists(**options), lists(**options):
            assert shown == [each.friend for each in expected], options


@pytest.mark.parametrize("texts", [("...", "the"), (f"{'xy' * 150} tomato",) * 2])
def test_a_site_is_built_from_posts_with_no_words_or_endless_ones(site, texts):
    posts = [
        blogkin.Post(writer=name, text=text, id=f"{name}{number}")
        for name, text in zip("ab", texts, strict=True)
        for number in range(2)
    ]
    posts += [
        blogkin.Post(writer=name, text=name) for name in ("gears", "bread") if "xy" in texts[0]
    ]
    library = blogkin.read(posts)
    assert library.write_site(site) == len(library.writers())
    assert "Nothing to read" in contents(site)["reading/a.html"]


def test_an_explorer_that_was_held_publishes_no_writer_removed_since(site, own_library):
    explorer = Explorer(own_library)
    explorer.prepare()
    own_library.remove("yuki")
    build_site(explorer, site)
    assert "tomas" in str(contents(site)) and "yuki" not in str(contents(site))


def test_an_earlier_community_address_leads_to_the_same_community(explorer, site):
    card = explorer.portrait("tomas").community
    earlier = f"{card.words[1].lower().replace(' ', '-')}-{card.id.rpartition('-')[2]}"
    changed = f"{card.id[:-4]}0000"  # one of its two members has left
    ids = [earlier, changed, f"gone-0-{card.id[-8:]}", "gone-00000000"]
    site_folder.publish(site, lambda stage: ([], site_folder.LastBuild(None, ids)))
    build_site(explorer, site)
    assert f"url=../communities/{card.id}.html" in contents(site)[f"communities/{earlier}.html"]
    guess = contents(site)[f"communities/{changed}.html"]
    assert f"{card.id}.html" in guess and "has changed" in guess and "refresh" not in guess
    assert "gone-0" not in str(contents(site))


@pytest.mark.parametrize(
    ("curation", "said"),
    [
        ("[writers.ada\n", "line 1"),
        ("[ada]\nhide_friends = ['tomas']", "unknown key 'ada'"),
        ("[writers.ada]\nhide_friend = ['tomas']", "hide_friends"),
        ("[writers.ada]\nhide_friends = ['thomas']", "'tomas'"),
        ("[writers.ada]\nhide_posts = ['No such title']", "none of their posts"),
        ("[writers.ada]\nhide_posts = true", "takes a list"),
        ("[writers.ada]\npin_friends = ['sam']\nhide_friends = ['Sam']", "pinned and hidden"),
    ],
)
def test_a_mistake_in_the_curation_publishes_nothing(build, site, capsys, curation, said):
    assert build(curation=curation) == 1
    message = capsys.readouterr().err
    assert "site.toml" in message and said in message and not site.exists()


def test_a_rebuild_drops_a_removed_writer_and_keeps_the_keepers_files(build, site, own_library):
    curation = "[writers.ada]\npin_friends = ['yuki']\n[writers.yuki]\nhide_friends = ['ada']"
    build(library=own_library.path, curation=curation)
    (site / "writers" / "mine.html").write_text("mine")
    assert "writers/yuki.html" in contents(site)
    cached = {
        name for name, text in contents(site).items() if "yuki" in text and name[-3:] == ".js"
    }
    own_library.remove("yuki")
    assert build(library=own_library.path, curation=curation) == 0
    assert "yuki" not in str(contents(site))
    assert cached and not cached & contents(site).keys()  # so no browser's copy is used again
    assert contents(site)["writers/mine.html"] == "mine"


@pytest.mark.parametrize("given", [None, 3, b"site", ""])
def test_the_folder_must_be_a_name(library, explorer, given):
    for write in (library.write_site, lambda folder: build_site(explorer, folder)):
        with pytest.raises(UsageError, match="folder"):
            write(given)


def test_what_a_killed_run_staged_is_never_published(site):
    (site / ".blogkin-site" / "new" / "writers").mkdir(parents=True)
    (site / ".blogkin-site" / "new" / "writers" / "gone.html").write_text("removed since")
    publish(site, [("writers/ada.html", "new")])
    assert "removed since" not in contents(site).values()


def test_a_strangers_file_is_never_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="did not write it"):
        publish(tmp_path, [("index.html", "new")])
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_record_of_files_cannot_reach_outside_the_site(site, tmp_path):
    publish(site, [("index.html", "old")])
    (tmp_path / "mine.txt").write_text("mine")
    (site / ".blogkin-site" / "files.txt").write_text("index.html\n../mine.txt\n")
    publish(site, [("index.html", "new")])
    assert (tmp_path / "mine.txt").exists()


def test_an_interrupted_run_leaves_a_usable_site_that_the_next_one_tidies(site, monkeypatch):
    publish(site, [("index.html", "old"), ("writers/old.html", "old")])
    before, new = contents(site), [("index.html", "new"), ("writers/new.html", "new")]

    def stopping():
        yield from new
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        publish(site, stopping())
    assert contents(site) == before

    def replace(source, target, real=os.replace):
        if str(target).endswith("index.html"):
            raise KeyboardInterrupt
        return real(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", replace)
        publish(site, new)
    assert contents(site)["index.html"] == contents(site)["writers/old.html"] == "old"
    publish(site, new[:1])
    assert not list(site.glob("writers/*"))
