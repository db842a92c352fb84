import pytest

from blogkin.errors import InputError


@pytest.mark.parametrize(
    "header",
    [
        "---\ntitle: One\nauthor: No\ndate: 2024-03-14\n---\n",
        "\ufeff\r\n---\r\nTitle: One\r\nauthors:\r\n- name: No\r\nDate: March 14, 2024\r\n---\r\n",
        '+++\ntitle = "One"\ndate = 2024-03-14\n[extra]\nauthor = "No"\n+++\n',
        '{\n"title": "One", "author": "No", "date": "2024-03-14", "draft": false\n}\n',
        "Title: One\nAuthors: No\nDate: 2024-03-14\nStatus: published\n\n",
        '---json\n{"title": "One", "author": "No", "date": "2024-03-14"}\n---\n',
        "---js\n{ title: 'One', author: 'No', date: '2024-03-14', }\n---\n",
        ';;;\n"title": "One", "author": "No", "date": "2024-03-14"\n;;;\n',
        "title: One\ntags:\n- glaze\n\nauthor: No\ndate: 2024-03-14\n---\n",
        "---\ntitle: O&#110;e\nparams: {Author: No}\npubDatetime: 2024-03-14\n---\n",
        "---\nauthor: No\npath: 2024/03/14/one\n---\n# One\n",
    ],
)
def test_front_matter(header, save, read):
    post = read(save("a.md", header + "Some *glaze*.")).posts.row(0, named=True)
    assert (post["writers"], post["title"], post["text"]) == (["No"], "One", "Some glaze.")
    assert f"{post['date']:%F}" == "2024-03-14"


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("a.md", "---\nDraft: Yes\n---\n"),
        ("a.md", "---\npublished: false\n---\n"),
        ("a.md", "---\nvisibility: friends\n---\n"),
        ("a.md", "---\ndate: 2999-01-01\n---\n"),
        ("a.md", "---\npassword: x\n---\n"),
        ("a.md", "Title: One\nStatus: draft\n\n"),
        ("a.rst", "One\n###\n\n:status: draft\n\n"),
        ("a.html", "---\ndraft: true\n---\n"),
        ("a.md", "---\ndraft: [soon]\n---\n"),
        ("a.md", "+++\n[extra]\nprivate = true\n+++\n"),
        ("a.md", "---\nunpublishDate: 2020-01-01\n---\n"),
        ("a.md", "---\n_build: {render: never}\n---\n"),
        ("a.md", "<!-- note -->\n---\ndraft: true\n---\n"),
        ("a.md", "---js\nconst draft = true;\n---\n"),
        ("a.md", "Title: a: b\nTags:\n- c\npublished: false\n---\n"),
        ("a.rst", "===\nOne\n===\nTwo\n~~~\n:tags: a,\n  b\n:Status: draft\n\n"),
        ("a.rst", ".. title: One\n.. status: draft\n\n"),
        ("a.rst", ":date: 2024-03-14\n:status: draft\n\nOne\n===\n\n"),
        ("2999-01-01-a.md", ""),
        ("_drafts/a.md", ""),
    ],
)
def test_what_is_not_public_is_counted(name, header, save, read):
    batch = read(save(name, header + "SECRET"))
    assert (batch.posts.height, batch.withdrawn.height, batch.skipped.total()) == (0, 1, 1)


@pytest.mark.parametrize(
    "header", ["---\ntitle: a: b\n---\n", "---\ndraft: true\n", "+++\n=\n+++\n"]
)
def test_unreadable_front_matter_may_hide_a_draft(header, save, read):
    with pytest.raises(InputError, match=r"a\.md.*may be a draft"):
        read(save("a.md", header + "SECRET"))


def test_markdown_keeps_code_apart_and_drops_templates(save, read):
    body = "[One](https://a.example) {{< ad >}}{% comment %}SECRET{% endcomment %}\n\n"
    body += "{% highlight c %}\nint x;\n{% endhighlight %}\n"
    assert read(save("a.md", body)).posts["text"][0] == "One\n```\nint x;\n```"


def test_drafts_that_are_not_documents_stay_unread(save, read, tmp_path):
    save("drafts/empty.md", "")
    save("drafts/links.txt", "https://kiln.example/feed\n")
    batch = read(tmp_path)
    assert (batch.skipped, batch.failures, batch.subscriptions) == ({"draft": 2}, [], [])


@pytest.mark.parametrize(
    "fields",
    [
        "author: Ann Lee and Bo Chen",
        "authors: [Ann Lee, Bo Chen, ann lee]",
        "author:\n- name: {given: Ann, family: Lee}\n- name: Bo Chen",
    ],
)
def test_bylines(fields, save, read):
    batch = read(save("a.md", f"---\n{fields}\n---\nGlaze"))
    names = [
        batch.writers[key].name if key in batch.writers else key
        for key in batch.posts["writers"][0]
    ]
    assert names == ["Ann Lee", "Bo Chen"]


def test_letter_case_does_not_make_two_writers(save, read, tmp_path):
    for n, name in enumerate(["Ann Lee", "ann lee", "ANN LEE"]):
        save(f"{n}.md", f"---\nauthor: {name}\n---\nGlaze")
    save("posts.csv", "author,text\nAnn Lee,Kiln\n")
    assert read(tmp_path).posts["writers"].to_list() == [["Ann Lee"]] * 4


@pytest.mark.parametrize("start", ["--------\n", "--- Monday\n", "Note: ", "<!-- a -->\n---\n"])
def test_text_that_only_looks_like_front_matter(start, save, read):
    assert "Some glaze" in read(save("a.md", f"{start}Some glaze")).posts["text"][0]


def test_rst_has_a_title_and_fields(save, read):
    text = "---\nOne\n---\n\n:date: 2024-03-14\n:tags: a, b\n\nSome *glaze*.\n"
    post = read(save("a.rst", text)).posts.row(0, named=True)
    assert (post["title"], post["topics"], post["text"]) == ("One", "a;b", "Some glaze.")
    assert post["date"].day == 14


def test_only_jekyll_splits_tags_at_spaces(save, read):
    text = "---\ntags: salt glaze\n---\nGlaze"
    assert read(save("_posts/2024-03-14-a.md", text)).posts["topics"][0] == "salt;glaze"
    assert read(save("a.md", text)).posts["topics"][0] == "salt glaze"


def test_a_description_stands_in_for_a_missing_body(save, read):
    header = "---\ndescription: On glaze\n---\n"
    assert read(save("a.md", header)).posts["text"][0] == "On glaze"
    assert read(save("a.md", header + "Kiln")).posts["text"][0] == "Kiln"


def test_links_are_kept(save, read):
    links = read(save("a.md", "See [Bo](https://bo.example/a).")).posts["links"][0]
    assert links.startswith("https://bo.example/a\t")


@pytest.mark.parametrize("permalink", ["rye/", "/rye/", "/blog/rye/"])
def test_a_base_url_keeps_its_path(permalink, save, read):
    path = save("a.md", f"---\npermalink: {permalink}\n---\nRye")
    posts = read(path, base_url="https://wren.example/blog").posts
    assert posts["url"][0] == "https://wren.example/blog/rye/"


def test_a_saved_page(save, read):
    page = """<html><head><title>One</title><meta name="Author" content="Mo"></head><body>
    <nav>Menu</nav><article><h1>One</h1><time datetime="2024-03-14"></time><p>Glaze</p></article>
    <p>Subscribe</p></body></html>"""
    post = read(save("a.html", page)).posts.row(0, named=True)
    assert (post["writers"], post["title"], post["text"]) == (["Mo"], "One", "Glaze")
    assert post["date"].day == 14


def test_a_post_with_no_author_belongs_to_its_folder(save, read, tmp_path):
    owners = {
        "12/a.txt": "12",
        "ada/2024/03/a.md": "ada",
        "ada/posts/trip/index.md": "ada",
        "bo/notes/a.md": "bo/notes",
        "cy/notes/a.md": "cy/notes",
        "site/content/food/a.md": "site",
        "site/content/travel/a.md": "site",
    }
    for name in owners:
        save(f"all/{name}", name)
    save("all/site/hugo.toml", "title = 'x'")
    save("all/site/public/a.html", "<p>A built copy</p>")
    batch = read(tmp_path / "all")
    assert dict(batch.posts["text", "writers"].rows()) == {k: [v] for k, v in owners.items()}
    assert batch.posts["id"].to_list() == list(owners)
    alone = read(tmp_path / "all/ada/2024/03/a.md").posts
    assert alone.row(0) in batch.posts.rows()


def test_moving_a_folder_changes_nothing(save, read):
    here, there = (save(f"{place}/blog/a.md", "Glaze").parent for place in ("here", "there"))
    assert read(here).posts.drop("source").equals(read(there).posts.drop("source"))
