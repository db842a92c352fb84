"""What the example sites do not show: doubts, withdrawals, writers and the edges of a site."""

from datetime import UTC, datetime, timedelta
from pathlib import PurePosixPath

import pytest

from blogkin.errors import InputError
from blogkin.sources.sites.paths import matches

HUGO = {"hugo.toml": 'baseURL = "https://wren.example/blog/"'}
ELEVENTY = {"eleventy.config.js": "export default function () {}"}
ASTRO = {"astro.config.mjs": "export default {}"}


def page(fields="", text="Rye"):
    return f"---\ntitle: A\ndate: 2024-05-01\n{fields}\n---\n{text}"


def route(listing):
    code = f"export async function getStaticPaths() {{ return {listing}.map(f); }}\nrender(post);"
    return ASTRO | {"src/pages/[slug].astro": f"---\n{code}\n---"}


def directory_data(fields):
    return ELEVENTY | {"content/content.11tydata.js": f"export default {{ {fields} }}"}


def preprocessor(body):
    return {".eleventy.js": f'config.addPreprocessor("a", "*", (data, content) => {{ {body} }});'}


@pytest.fixture
def site(save, tmp_path):
    def write(files, name="wren"):
        for path, text in files.items():
            save(f"{name}/{path}", text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({"pelicanconf.py": "DEFAULT_METADATA = load()"}, ""),
        ({"pelicanconf.py": "IGNORE_FILES = []\nIGNORE_FILES += ['a*']"}, ""),
        ({"pelicanconf.py": "DEFAULT_METADATA = {}\nif x:\n DEFAULT_METADATA['status'] = y"}, ""),
        ({"pelicanconf.py": "from base import *"}, ""),
        ({"hugo.toml": "ignoreFiles = ['\\p{Han}']"}, ""),
        (HUGO, "expiryDate: after the party"),
        (ELEVENTY | {"content/content.11tydata.js": "export default { draft: isDev() }"}, ""),
        (ELEVENTY | {"content/a.11tydata.js": "export { default } from './b.js'"}, ""),
        (ELEVENTY | {"_data/eleventyComputed.js": "export default { permalink: (d) => f(d) }"}, ""),
        (ELEVENTY, 'permalink: "{% if live %}/a/{% else %}false{% endif %}"'),
        (directory_data("permalink: (data) => data.ready ? `/${data.title}/` : false"), ""),
        (directory_data("permalink: (data) => data.ready && `/${data.title}/`"), ""),
        (directory_data("permalink: (data) => data.draft || data.own ? false : '/a/'"), ""),
        (directory_data("permalink: (data) => data.draft || data.title == 'A' ? false : 1"), ""),
        (directory_data("layout: 'post', permalink: (data) => data.address"), ""),
        (directory_data("permalink: false, note: (data) => data.draft"), ""),
        ({".eleventy.js": "config.ignores.add(secrets)"}, ""),
        (preprocessor("if (data.tags.includes('own')) return false;"), ""),
        (preprocessor("if (data.ready) return content; return false;"), ""),
        (route("getCollection('posts', isPublic)"), ""),
        (route("getCollection('posts', ({data}) => !(data.a || data.b))"), ""),
        (route("getCollection('posts', ({data}) => { if (data.a) return false; return 1 })"), ""),
        ({"_quarto.yml": "website: {}\nmetadata-files: [gone.yml]"}, ""),
    ],
)
def test_a_mark_that_cannot_be_evaluated_hides_the_page(settings, fields, site, read):
    path = "content/posts/a.md" if "astro.config.mjs" in settings else "content/a.md"
    batch = read(site(settings | {path: page(fields)}))
    assert batch.posts.is_empty()
    assert batch.withdrawn["id"].to_list() == [f"wren/{path}"]
    assert batch.skipped["possibly hidden"] == 1
    assert "may be hidden" in batch.notes[0]


@pytest.mark.parametrize(
    "settings",
    [
        ELEVENTY | {"content/content.11tydata.js": "export default { year: () => 2024 }"},
        directory_data("permalink: (data) => `/${data.page.fileSlug}/`"),
        directory_data("permalink: (data) => (data.draft ? false : `/${data.page.fileSlug}/`)"),
        directory_data(
            "eleventyComputed: { eleventyExcludeFromCollections(data) {"
            "if (data.draft) { return true; } return data.eleventyExcludeFromCollections; } }"
        ),
        ELEVENTY | {"_data/permalink.js": 'export default "/{{ page.fileSlug }}/";'},
        preprocessor(
            "if (data.draft) { data.title = `${data.title}?`; }"
            "if (data.draft && process.env.MODE === 'build') { return false; }"
        ),
        route("getCollection('posts', ({data}) => import.meta.env.PROD ? !data.draft : true)"),
        route("(await getCollection('posts')).filter((post) => !post.data.secret)"),
        {"pelicanconf.py": "import os\nPATH = os.path.join('.', 'content')\nDEBUG = os.name"},
    ],
)
def test_code_that_cannot_hide_the_page_is_no_obstacle(settings, site, read):
    assert read(site(settings | {"content/posts/a.md": page()})).posts.height == 1


def test_a_filter_in_an_astro_route_is_applied(site, read):
    settings = route("(await getCollection('posts')).filter((post) => post.data.ready)")
    posts = {f"src/content/posts/{n}.md": page(f"ready: {n}", n) for n in ("true", "false")}
    assert read(site(settings | posts)).posts["text"].to_list() == ["true"]


def test_pelicans_settings_are_not_run(site, read, tmp_path):
    settings = f"open({str(tmp_path / 'ran')!r}, 'w')\nDEFAULT_METADATA = dict(status='draft')"
    batch = read(site({"pelicanconf.py": settings, "content/a.md": page()}))
    assert batch.skipped["draft"] == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "damaged",
    [
        {"hugo.toml": "= ="},
        HUGO | {"content/_index.md": "---\na: b: c\n---"},
        {"pelicanconf.py": "("},
    ],
)
def test_damaged_settings_fail_once_and_withdraw_nothing(damaged, site, read):
    root = site(damaged | {"content/a.md": page(), "content/b.md": page()})
    batch = read(root)
    assert (batch.posts.height, batch.withdrawn.height, len(batch.failures)) == (0, 0, 1)
    assert f"{list(damaged)[-1]} cannot be read" in batch.failures[0].reason
    with pytest.raises(InputError, match="cannot be read"):
        read(root / "content/b.md")


@pytest.mark.parametrize(
    "change",
    [
        {"content/log/a.md": page("author: Ann\ndraft: true")},
        {"content/log/a.md": page("author: Ann\nexpiryDate: 2024-06-01")},
        {"content/log/_index.md": "---\ncascade: {draft: true}\n---"},
    ],
)
def test_a_hidden_page_is_withdrawn_as_it_was_published(change, site, read):
    same = ["writers", "id", "url", "title", "text", "date", "source"]
    before = read(site(HUGO | {"content/log/a.md": page("author: Ann")}))
    after = read(site(change))
    assert after.posts.is_empty()
    assert after.withdrawn[same].rows() == before.posts[same].rows()
    assert before.posts["url"].to_list() == ["https://wren.example/blog/log/a/"]


def test_a_post_due_later_today_is_scheduled(site, read):
    soon = datetime.now(UTC) + timedelta(hours=2)
    files = {"content/a.md": f"---\ndate: {soon:%FT%T}\n---\nRye"}
    assert read(site(HUGO | files)).skipped["scheduled"] == 1
    assert read(site({"hugo.toml": 'timeZone = "Asia/Tokyo"'})).posts.height == 1


def test_namesakes_on_two_sites_are_two_writers(site, read, tmp_path):
    for name in ("a/blog", "b/blog"):
        site({"_posts/deep/hello.md": page("author: John")}, name)
    batch = read(tmp_path)
    assert batch.posts["writers"].list.first().n_unique() == 2
    assert [writer.name for writer in batch.writers.values()] == ["John", "John"]
    assert str(tmp_path) not in repr(list(batch.writers.values()))


def test_a_site_with_an_address_keeps_its_writers_when_renamed(site, read):
    files = HUGO | {"content/a.md": page("author: Ann")}
    one, other = (read(site(files, name)).posts["writers", "url"] for name in ("old", "new"))
    assert one.equals(other)


def test_a_placeholder_address_gives_no_links(site, read):
    root = site({"hugo.toml": 'baseURL = "https://example.org/"', "content/a.md": page()})
    assert read(root).posts["url"].to_list() == [None]
    given = read(root, base_url="https://wren.example/b")
    assert given.posts["url"].to_list() == ["https://wren.example/b/a/"]


def test_other_files_inside_a_site_are_read_when_named(site, read):
    root = site(HUGO | {"content/a.md": page(), "exports/a.csv": "author,text\nAda,Glaze\n"})
    assert read(root).posts["text"].to_list() == ["Rye"]
    assert read(root / "exports").posts["text"].to_list() == ["Glaze"]
    assert read(root / "exports/a.csv").posts["text"].to_list() == ["Glaze"]


def test_another_programs_settings_make_no_site(site, read):
    files = {"config.toml": "a = 1", "_config.yml": "theme: a", "package.json": "{}"}
    batch = read(site(files | {"ada/a.md": page(), "bo/a.md": page()}))
    assert batch.posts["writers"].to_list() == [["ada"], ["bo"]]


def test_content_copied_out_of_a_site_keeps_its_cascades(site, read):
    files = {"diary/_index.md": "+++\n[cascade]\ndraft = true\n+++", "diary/a.md": page()}
    assert read(site(files | {"a.md": page(text="Oat")})).posts["text"].to_list() == ["Oat"]


def test_hugo_mounts(site, read):
    mount = '[[module.mounts]]\nsource = "notes"\ntarget = "content/log"\nexcludeFiles = "own/**"'
    files = {name: page() for name in ("notes/a.md", "notes/own/a.md", "content/a.md")}
    batch = read(site({"hugo.toml": f"{HUGO['hugo.toml']}\n{mount}"} | files))
    assert batch.posts["url"].to_list() == ["https://wren.example/blog/log/a/"]


@pytest.mark.parametrize(
    ("glob", "fitting", "other"),
    [
        ("*.md", "a.md", "b/a.md"),
        ("**/a.md", "a.md", "ba.md"),
        ("a/**", "a/b/c", "ab/c"),
        ("{a,b/{c,d}}", "b/d", "b"),
        ("[!_]?.(md|mdx)", "ab.mdx", "_b.md"),
        ("a (b), c", "a (b), c", "a b"),
    ],
)
def test_globs(glob, fitting, other):
    assert matches(PurePosixPath(fitting), [glob])
    assert not matches(PurePosixPath(other), [glob])


def test_a_route_that_asks_for_a_flag_hides_pages_without_it(site, read):
    files = route("getCollection('posts', ({data}) => data.published)")
    files |= {"content/posts/a.md": page("published: true"), "content/posts/b.md": page("", "Oat")}
    assert read(site(files)).posts["text"].to_list() == ["Rye"]


def test_pelicans_defaults_as_pairs(site, read):
    files = {"pelicanconf.py": "DEFAULT_METADATA = (('status', 'draft'),)", "content/a.md": page()}
    assert read(site(files)).skipped["draft"] == 1


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": "title: A", "_posts/2024-05-01-a.md": page("layout: page")},
        ELEVENTY | {"pages/blog/a.md": page(), "pages/blog/index.md": page("", "Oat")},
    ],
)
def test_a_post_is_not_taken_for_a_page(files, site, read):
    assert read(site(files)).posts["text"].to_list() == ["Rye"]


@pytest.mark.parametrize("name", ["hugo-encryptor", "secret", "members-only"])
def test_a_shortcode_that_restricts_its_body(name, site, read):
    text = f"Rye {{{{< {name} >}}}}Oat{{{{< /{name} >}}}}"
    assert read(site(HUGO | {"content/a.md": page("", text)})).posts["text"].to_list() == ["Rye"]


def test_a_jekyll_site_with_only_collections(site, read):
    settings = "collections:\n  notes: {output: true}\n  diary: {output: false}"
    files = {"_config.yml": settings, "_notes/a.md": page(), "_diary/a.md": page("", "Oat")}
    assert read(site(files)).posts["text"].to_list() == ["Rye"]


def test_quarto_puts_the_month_first_and_shows_what_only_a_pdf_hides(site, read):
    text = '---\ndate: 05/06/2024\n---\n::: {.content-hidden when-format="pdf"}\nRye\n:::'
    files = {"_quarto.yml": "website: {site-url: 'https://wren.example'}", "a.qmd": text}
    posts = read(site(files)).posts
    assert posts["text"].to_list() == ["Rye"]
    assert posts["date"].equals(read(site(files), date_order="mdy").posts["date"])


def test_an_author_imported_from_wordpress(site, read):
    post = page("author: {login: al, display_name: Ann Lee}")
    assert read(site({"a.md": post})).posts["writers"].to_list() == [["Ann Lee"]]
