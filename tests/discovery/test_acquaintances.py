"""Who links to whom, within a library."""

import pytest
from loopback import item, rss

import blogkin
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
