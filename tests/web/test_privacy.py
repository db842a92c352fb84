"""Pages are those of a library that never held the private posts."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from loopback import Loopback, item, rss

import blogkin
from blogkin import Post
from blogkin.cli.main import main
from blogkin.library.exploring.explorer import Explorer
from blogkin.store.database import Database
from blogkin.web.listing import search


def post(writer, text, title=None, year=2024):
    return Post(writer=writer, text=text, title=title, date=datetime(year, 5, 1, tzinfo=UTC))


PUBLIC = [
    post("ann", "A rye loaf with a dark crust"),
    post("ann", "My sourdough starter and its flour"),
    post("bob", "Which flour makes the best rye loaf?"),
    post("cy", "A sourdough crust needs steam"),
]
PRIVATE = [
    post("ann", "Loafing, loafing and loafing in Zanzibar with rye", "Secret", 2019),
    post("Aaron Paywall", "A rye loaf from Zanzibar flour", "Secret", 2019),
]


def files(site):
    paths = (path for path in site.rglob("*") if path.is_file())
    found = {path.relative_to(site).as_posix(): path.read_text("utf-8") for path in paths}
    return {name: text for name, text in found.items() if not name.startswith(".blogkin-site")}


@pytest.fixture
def mixed(tmp_path, monkeypatch):
    """A library in which the posts called Secret count as private."""

    def private_refs(store):
        return {ref for (ref,) in store.select("SELECT ref FROM posts WHERE title = 'Secret'")}

    monkeypatch.setattr(Database, "private_refs", private_refs)
    with blogkin.open(tmp_path / "mixed", language="en") as library:
        library.add(PUBLIC + PRIVATE)
        yield library


@pytest.fixture
def public():
    with blogkin.open(language="en") as library:
        library.add(PUBLIC)
        yield library


def test_a_site_is_that_of_the_public_posts_alone(mixed, public, tmp_path):
    assert mixed.write_site(tmp_path / "all", include_private=True) == 4
    assert "Zanzibar" in str(files(tmp_path / "all"))
    public.write_site(tmp_path / "expected")
    for _ in ("built", "cached"):
        assert mixed.write_site(tmp_path / "all") == 3
        found, expected = files(tmp_path / "all"), files(tmp_path / "expected")
        assert {name: found[name] for name in expected} == expected
        # An earlier community's address may live on, if its word is in public posts too.
        for name in found.keys() - expected:
            word = re.fullmatch(r"communities/(.+)-\w{8}\.html", name)[1].replace("-", " ")
            assert word in str(PUBLIC) and "has changed" in found[name]
        assert not re.search("zanzibar|paywall|secret", str(found), re.I)
    assert mixed.match("Zanzibar")  # the owner's own queries still see them


def test_hidden_posts_leave_no_word_or_count_behind(public, tmp_path):
    (tmp_path / "site.toml").write_text(
        '[writers.ann]\nhide_posts = "Secret"\n[writers."Aaron Paywall"]\nhide_posts = "Secret"'
    )
    with blogkin.open(language="en") as library:
        library.add(PUBLIC + PRIVATE)
        library.write_site(tmp_path / "site", curation=tmp_path / "site.toml", include_private=True)
        app = library.web_app(curation=tmp_path / "site.toml")
        client = TestClient(app, base_url="http://127.0.0.1")
        assert client.get("/api/writers?q=zanzibar").json()["total"] == 0
    public.write_site(tmp_path / "expected")
    assert files(tmp_path / "site") == files(tmp_path / "expected")


def test_a_hidden_post_leaves_its_coauthors_page_too(tmp_path):
    (tmp_path / "site.toml").write_text('[writers.ann]\nhide_posts = "Secret"')
    joint = Post(writer="ann", coauthors=("bob",), title="Secret", text="Rye in Zanzibar")
    with blogkin.open(language="en") as library:
        library.add([*PUBLIC, joint, replace(joint, writer="bob", coauthors=("ann",))])
        assert search(Explorer(library), "zanzibar").total == 2
        assert search(Explorer(library, curation=tmp_path / "site.toml"), "zanzibar").total == 0


def test_the_server_answers_as_for_the_public_posts_alone(mixed, public):
    def answers(library):
        client = TestClient(library.web_app(), base_url="http://127.0.0.1")
        paths = ["writers?q=zanzibar", "writer?name=ann", "writer?name=Aaron", "why?a=ann&b=bob"]
        paths += ["friends?name=bob&method=cosine", "map", "communities"]
        found = [client.get(f"/api/{path}").json() for path in paths]
        found.append(client.get("/api/library").json() | {"revision": None})
        return [*found, client.post("/api/match", json={"text": "Zanzibar rye"}).json()]

    assert answers(mixed) == answers(public)


def test_the_keeper_may_name_what_is_private(mixed, tmp_path):
    (tmp_path / "site.toml").write_text(
        '[writers.ann]\npin_friends = ["Aaron Paywall"]\npin_posts = ["Secret"]\n'
        '[writers.cy]\nhide_friends = ["ann"]\n'
    )
    (tmp_path / "pairs.csv").write_text("a,b\nann,bob\nAaron Paywall,cy\n")
    explorer = Explorer(
        mixed, curation=tmp_path / "site.toml", exclude=["Aaron Paywall", tmp_path / "pairs.csv"]
    )
    assert [each.friend for each in explorer.friends("ann").friends] == ["cy"]
    assert not explorer.friends("cy").friends
    assert (explorer.portrait("ann").pinned, len(explorer.portrait("ann").picks)) == (0, 2)


def test_a_post_that_turns_private_is_gone_before_anything_is_rebuilt(mixed, monkeypatch):
    explorer = Explorer(mixed)
    assert explorer.portrait("bob").picks
    monkeypatch.setattr(Database, "private_refs", lambda store: set(store.index()["ref"]))
    mixed.add([post("dee", "Plum jam")])
    assert not explorer.portrait("bob").picks


def test_a_writer_who_opts_out_leaves_the_reading_pages_at_once(public, account, tmp_path):
    text = "My rye loaf has a dark crust, from a sourdough starter and coarse flour. " * 5
    public.add(account(tmp_path / "account", text, 1, discoverable=True), offline=True)
    client = TestClient(public.web_app(), base_url="http://127.0.0.1")
    paths = ("/reading?name=ann", "/api/reading.atom?name=ann")
    assert all("shybaker" in client.get(path).text for path in paths)
    public.add(account(tmp_path / "account", text, 1), offline=True)
    assert not any("shybaker" in client.get(path).text for path in paths)


def test_the_tags_of_a_hidden_writer_are_not_offered_as_topics(public, account, tmp_path):
    public.add([replace(post("dee", "Plum jam"), topics=("Jam",))])
    public.add(account(tmp_path / "account"), offline=True)
    client = TestClient(public.web_app(topics_from="given"), base_url="http://127.0.0.1")
    assert client.get("/api/library").json()["topics"] == ["Jam"]


def test_a_feed_with_a_token_is_published_only_on_request(tmp_path, capsys):
    site, where = tmp_path / "site", ["--library", str(tmp_path / "library"), "--quiet"]
    with Loopback() as server:
        url = server.serve("/feed.xml?token=Zx81kQp0aLm4Vt7c", rss(item("Zanzibar")))
        assert main(["add", url, *where]) == 0
    assert main(["site", str(site), "--include-private", *where]) == 0
    assert "Zanzibar" in str(files(site))
    assert main(["site", str(site), *where]) == 0
    assert "--include-private" in capsys.readouterr().err
    assert "zanzibar" not in str(files(site)).lower() and "Crumbs" not in str(files(site))


def test_removing_the_last_writer_empties_the_site(tmp_path):
    site = tmp_path / "site"
    with blogkin.open(tmp_path / "library") as library:
        library.add([post("Zebulon", "My bees swarmed")])
        library.write_site(site)
        before = files(site)
        with pytest.raises(blogkin.LibraryError, match="no library"):
            blogkin.open(tmp_path / "misspelt").write_site(site)
        assert files(site) == before
        library.remove("Zebulon")
        assert library.write_site(site) == 0
    assert "zebulon" not in str(files(site)).lower()
    assert "Nobody is here yet" in files(site)["index.html"]


def test_no_answer_of_the_api_can_hold_a_whole_post(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert "Excerpt" in schemas and "Post" not in schemas
