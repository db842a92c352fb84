import gzip
import json

import pytest
from sources.small_exports import (
    BLOGGER,
    EXPORTS,
    GHOST,
    MASTODON,
    STORY,
    SUBSTACK,
    WORDPRESS,
    ghost,
    tarred,
    wordpress,
    wordpress_item,
    zipped,
)

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.reading import source_parts


@pytest.mark.parametrize("name", EXPORTS)
def test_only_public_posts_are_read_packed_or_not(name, save, read, tmp_path):
    files = EXPORTS[name]
    for path, content in files.items():
        save(f"here/kiln/{path}", content)
    batch = read(tmp_path / "here/kiln")
    assert batch.posts["text"].to_list() == ["Glaze"]
    assert "SECRET" not in repr((batch.posts.rows(), batch.writers, batch.notes))
    assert batch.skipped.total() > 0
    assert not batch.failures
    wrapped = {f"kiln/{path}": content for path, content in files.items()}
    for archive in (
        save("there/kiln.zip", zipped(files)),
        save("kiln.tar.gz", gzip.compress(tarred(wrapped))),
        save("download.zip", zipped(wrapped)),
    ):
        packed = read(archive)
        assert packed.posts.drop("source").equals(batch.posts.drop("source")), archive.name
        assert packed.writers == batch.writers
    assert read(tmp_path / "here/kiln", writer="Me").posts["writers"].to_list() == [["Me"]]


@pytest.mark.parametrize("content", [WORDPRESS, BLOGGER, GHOST, STORY], ids=range(4))
def test_content_tells_the_format(content, save, read):
    batch = read(save("export", content))
    assert batch.posts["text"].to_list() == ["Glaze"]
    assert [info.name for info in batch.writers.values()] == ["Mo Potter"]


@pytest.mark.parametrize("content", [WORDPRESS, BLOGGER], ids=range(2))
def test_approved_comments_are_kept(content, save, read):
    assert read(save("a.xml", content)).posts["comments"].to_list() == ["Lovely"]


def test_namesakes_on_two_sites_stay_apart(save, read, tmp_path):
    for site in ("a.example", "b.example"):
        items = wordpress_item(1, "x"), wordpress_item(2, "y", creator="mo")
        save(f"{site}.xml", wordpress(*items, site=site))
    assert len(read(tmp_path).writers) == 4
    assert len(read(tmp_path, by="blog").writers) == 2
    assert read(tmp_path, writer="Me").posts["id"].n_unique() == 4


def test_wordpress_markup(save, read):
    body = (
        '<!-- wp:paragraph -->One\x0b [sic]\n\n[caption id="a"]Two[/caption][gallery]\n\n'
        '[code lang="c"]a<b[/code]'
    )
    export = "\n" + wordpress(wordpress_item(1, body)).replace("Post 1", "A&nbsp;&eacute;&#8;")
    post = read(save("a.xml", export)).posts.row(0, named=True)
    assert (post["title"], post["text"]) == ("A é", "One [sic]\nTwo\n```\na<b\n```")


def test_a_large_export_comes_in_parts(save, read, monkeypatch):
    path = save("a.xml", wordpress(*(wordpress_item(n, "word " * 50) for n in range(20))))
    whole = read(path).posts
    monkeypatch.setattr(limits, "PART_BYTES", 8000)
    assert len(list(source_parts(path))) > 3
    assert read(path).posts.equals(whole)


def test_ghost_bodies(save, read):
    words = [{"type": "text", "text": "Gla"}, {"type": "text", "text": "ze"}]
    mail = {"type": "email", "html": "SECRET"}
    lexical = {"root": {"children": [{"type": "paragraph", "children": words}, mail]}}
    mobiledoc = {
        "cards": [["email", mail]],
        "sections": [[1, "p", [[0, [], 0, "Gla"], [0, [], 0, "ze"]]], [10, 0]],
    }
    export = ghost(
        {"lexical": json.dumps(lexical)},
        {"mobiledoc": json.dumps(mobiledoc)},
        {"markdown": "*Glaze*"},
        {"plaintext": "Glaze"},
    )
    assert read(save("a.json", export)).posts["text"].to_list() == ["Glaze"] * 4


def test_a_ghost_site_behind_a_password_gives_nothing(save, read):
    export = ghost({"html": "SECRET"}, settings=[{"key": "is_private", "value": "true"}])
    batch = read(save("a.json", export))
    assert (batch.posts.height, batch.skipped) == (0, {"password-protected": 1})


@pytest.mark.parametrize("writer", [None, "Me"])
def test_an_undiscoverable_account_stays_so(writer, save, read):
    paths = {name: save(name, content) for name, content in MASTODON.items()}
    batch = read(paths["outbox.json"], writer=writer)
    assert not batch.writers[batch.posts["writers"][0][0]].discoverable


def test_substack_needs_its_whole_export(save, read, tmp_path):
    paths = {name: save(f"kiln/{name}", content) for name, content in SUBSTACK.items()}
    assert [info.name for info in read(paths["posts.csv"]).writers.values()] == ["kiln"]
    assert read(tmp_path / "kiln/posts").posts.is_empty()
    for name in ("posts/100003.soon.html", "email_list.kiln.csv"):
        with pytest.raises(InputError):
            read(paths[name])
    paths["posts/100001.glaze.html"].unlink()
    with pytest.raises(InputError, match=r"glaze\.html, which is missing"):
        read(paths["posts.csv"])


def test_a_byline_of_two_is_two_writers(save, read):
    batch = read(save("a.xml", wordpress(wordpress_item(1, "x", creator="Ann Lee &amp; Bo Chen"))))
    assert [info.name for info in batch.writers.values()] == ["Ann Lee", "Bo Chen"]


LINK = "https://clay.example/kiln"
ANCHOR = f'<a href="{LINK}">Glaze</a>'
LEXICAL = {"root": {"children": [{"type": "link", "url": LINK, "children": [{"text": "Glaze"}]}]}}
MOBILEDOC = {"markups": [["a", ["href", LINK]]], "sections": [[1, "p", [[0, [0], 1, "Glaze"]]]]}


@pytest.mark.parametrize(
    "content",
    [
        wordpress(wordpress_item(1, ANCHOR)),
        BLOGGER.replace("Glaze", f"<![CDATA[{ANCHOR}]]>"),
        ghost({"html": ANCHOR}),
        ghost({"lexical": LEXICAL}),
        ghost({"mobiledoc": MOBILEDOC}),
        MASTODON["outbox.json"].replace('"content": "Glaze"', f'"content": {json.dumps(ANCHOR)}'),
        STORY.replace("Glaze", ANCHOR),
        json.dumps([{"author": "Mo", "text": ANCHOR}]),
    ],
    ids=range(8),
)
def test_outgoing_links_are_kept(content, save, read):
    assert read(save("export", content)).posts["text", "links"].rows() == [
        ("Glaze", f"{LINK}\tGlaze")
    ]
