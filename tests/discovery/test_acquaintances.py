"""Who links to whom, within a library."""

import pytest
from loopback import item, rss

import blogkin
from blogkin.cli.main import main
from blogkin.errors import UsageError
from blogkin.friends.acquaintances import Acquaintances


def linked(library, *pairs):
    view = library.view()
    known = Acquaintances.of(view.workspace)
    return [known.linked(*map(view.number, pair.split())) for pair in pairs]


@pytest.mark.parametrize("stored", [True, False])
def test_links_between_blogs_on_a_shared_host(tmp_path, stored):
    links = {"ada": "bo", "bo": "ada cy bob", "cy": "", "di": "di"}
    for name, targets in links.items():
        text = "".join(f"Rye, says https://medium.com/@{each}/rye. " for each in targets.split())
        feed = rss(item(name, text), title=name, home=f"https://medium.com/@{name}")
        (tmp_path / f"{name}.xml").write_bytes(feed)
    with blogkin.open() if stored else blogkin.read(tmp_path) as library:
        if stored:
            library.add(tmp_path)
        found = linked(library, "ada bo", "bo cy", "cy bo", "ada cy", "di di", "di ada")
    assert found == ["both", "to", "from", None, None, None]


def test_writers_without_a_site_are_known_by_their_posts():
    library = blogkin.open()
    library.add(
        blogkin.Post(writer=name, text=f"Rye and {name}", url=f"https://example.org/{name}")
        for name in ("ada", "bo")
    )
    assert linked(library, "ada bo") == [None]
    library.add([blogkin.Post(writer="cy", text="Rye", links=("http://www.example.org/bo/",))])
    assert linked(library, "cy bo", "cy ada") == ["to", None]


def test_friends_and_why_say_so_and_strangers_leaves_them_out(tmp_path, capsys):
    subjects = {"ada": "rye", "bo": "rye", "cy": "rye", "di": "comet"}
    for name, subject in subjects.items():
        text = f"On {subject} with {subject}meal. " + "https://bo.example/1" * (name == "ada")
        feed = rss(item(name, text), title=name, home=f"https://{name}.example/")
        (tmp_path / f"{name}.xml").write_bytes(feed)
    with blogkin.read(tmp_path) as library:
        assert {each.friend: each.linked for each in library.friends("bo")} == {
            "ada": "from",
            "cy": None,
        }
        for writer in ("ada", "bo"):
            assert [each.friend for each in library.friends(writer, strangers=True)] == ["cy"]
        with pytest.raises(UsageError, match="needs both writers in the library"):
            library.match("Rye", strangers=True)
        frame = library.all_friends(linked=True).drop_nulls("linked")
        assert frame.select("writer", "linked").rows() == [("ada", "to"), ("bo", "from")]
    assert main(["why", "bo", "ada", "--from", str(tmp_path)]) == 0
    assert "ada links to bo already." in capsys.readouterr().out


def test_all_lists_in_a_file_are_made_without_reading_links(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("blogkin.store.temporary.TemporaryStore.links")
    (tmp_path / "posts.csv").write_text("author,text\nada,Rye bread\nbo,Rye flour\n")
    assert main(["friends", "--all", "--from", "posts.csv", "--output", "friends.csv"]) == 0
    assert "bo" in (tmp_path / "friends.csv").read_text()
