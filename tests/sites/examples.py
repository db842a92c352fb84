"""A small site for each generator, with every way of hiding a page that blogkin knows."""

import re
from dataclasses import dataclass, field

BASE = "https://wren.example/blog"
DAY = "date: 2024-05-01"


def markers(text):
    """Each page's text is one word, by which it is found wherever it ends up."""
    return set(re.findall(r"zz\d+zz", text))


@dataclass
class Example:
    """`posts` has the address of each post's marker. `also_built` has the markers of what the
    generator may build and blogkin leaves out: pages, unlisted posts and unevaluated code."""

    content: str
    command: list[str]
    output: str
    header: str = "---\ntitle: Rye\n{}\n---\n"
    base_url: str | None = None
    files: dict[str, str] = field(default_factory=dict)
    posts: dict[str, str] = field(default_factory=dict)
    also_built: set[str] = field(default_factory=set)

    def hidden(self, path, fields="", *, header=None):
        marker = f"zz{len(self.files)}zz"
        header = self.header.format(fields) if header is None else header
        self.files[path] = f"{header}\n{marker}\n"
        return marker

    def post(self, path, address, fields="", *, header=None):
        self.posts[self.hidden(path, fields, header=header)] = BASE + address

    def left_out(self, path, fields="", *, header=None):
        self.also_built.add(self.hidden(path, fields, header=header))

    def write(self, root):
        for name, text in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        return root


def hugo():
    site = Example("content", ["hugo"], "public")
    site.files = {
        "config/_default/hugo.toml": f"""
            baseURL = "{BASE}/"
            disableKinds = ["taxonomy", "term", "rss", "sitemap"]
            disableLanguages = ["de"]
            ignoreFiles = ['\\.wip\\.md$']
            [frontmatter]
            date = [":filename", ":default"]
            expiryDate = ["until", ":default"]
            [[cascade]]
            draft = true
            [cascade._target]
            path = "/family/**"
            """,
        "config/_default/languages.toml": "[en]\nweight = 1\n[fr]\nweight = 2\n[de]\nweight = 3\n",
        "config/production/permalinks.toml": 'log = "/:year/:month/:slug/"\n',
        "layouts/_default/single.html": "{{ .Content }}",
        "layouts/_default/list.html": "list",
        "data/books.json": '[{"author": "Ann", "text": "zz900zz"}]',
        "content/diary/_index.md": "---\ncascade:\n  draft: true\n---\n",
        "content/some/_index.md": "---\ncascade:\n- _target: {path: /some/no*}\n  draft: true\n"
        "- _target: {environment: development}\n  draft: true\n---\n",
        "content/closed/_index.md": "---\ndraft: true\n---\n",
        "themes/plain/exampleSite/hugo.toml": "",
    }
    site.post("content/posts/rye.md", "/posts/rye/", DAY)
    site.post("content/posts/Oat Cake.md", "/posts/oat-cake/", "draft: false")
    site.post("content/posts/crème.md", "/posts/cr%C3%A8me/")
    site.post("content/posts/_under.md", "/posts/_under/")
    site.post("content/posts/changelog.md", "/posts/changelog/")
    site.post("content/posts/deep/er/a.md", "/posts/deep/er/spelt/", "slug: spelt")
    site.post("content/posts/b.md", "/moved/", "url: /moved/")
    site.post("content/posts/rye.fr.md", "/fr/posts/rye/")
    site.post("content/posts/2024-03-02-named.md", "/posts/named/")
    site.post("content/posts/walk/index.md", "/posts/walk/")
    site.post("content/posts/open.md", "/posts/open/", "expiryDate: 2999-01-01")
    site.post("content/posts/c.md", "/posts/c/", "date: 2999-01-01\npublishDate: 2024-01-01")
    site.post("content/posts/toml.md", "/posts/toml/", header="+++\ndraft = false\n+++\n")
    site.post("content/log/a.md", "/2024/05/rye/", DAY)
    site.post("content/family/shown.md", "/family/shown/", "draft: false")
    site.post("content/some/yes.md", "/some/yes/")
    site.hidden("content/posts/draft.md", "draft: true")
    site.hidden("content/posts/json.md", header='{\n"Draft": true\n}\n')
    site.hidden("content/posts/merged.md", "x: &x {draft: true}\n<<: *x")
    for key in ("date", "publishDate", "pubdate", "published"):
        site.hidden(f"content/posts/future-{key}.md", f"{key}: 2999-01-01")
    for key in ("expiryDate", "unpublishdate", "until"):
        site.hidden(f"content/posts/past-{key}.md", f"{key}: 2020-01-01")
    site.left_out("content/posts/2999-01-01-later.md")
    site.hidden("content/posts/never.md", "build: {render: never}")
    site.hidden("content/posts/link.md", "build: {render: link}")
    site.hidden("content/posts/headless/index.md", "headless: true")
    site.hidden("content/posts/walk/notes.md")
    site.hidden("content/posts/walk/more/notes.md")
    site.hidden("content/posts/walk/notes.txt", header="")
    site.hidden("content/posts/trip/index.md", "draft: true")
    site.hidden("content/posts/trip/part-two.md")
    site.hidden("content/posts/a.wip.md")
    site.hidden("content/posts/rye.de.md")
    site.hidden("content/diary/monday.md")
    site.hidden("content/diary/2024/tuesday.md")
    site.hidden("content/some/not-this.md")
    site.hidden("content/family/a.md")
    site.hidden("ideas.md")
    site.hidden("archetypes/default.md")
    site.hidden("themes/plain/exampleSite/content/demo.md")
    site.left_out("content/posts/unlisted.md", "build: {list: never}")
    site.left_out("content/closed/a.md")
    site.left_out("content/about.md", "type: page")
    return site


def jekyll():
    site = Example("_posts", ["jekyll", "build"], "_site")
    site.files["_config.yml"] = """
url: https://wren.example
baseurl: /blog
timezone: Asia/Tokyo
exclude: [old, "*.wip.md"]
collections:
  essays: {output: true}
  walks: {output: true, permalink: "/w/:name/"}
  later: {output: true}
  notes: {output: false}
defaults:
  - {scope: {path: "", type: later}, values: {published: false}}
  - {scope: {path: _posts/diary/open}, values: {published: true}}
  - {scope: {path: _posts/diary}, values: {published: false}}
  - {scope: {path: "_posts/*/secret", type: posts}, values: {published: false}}
  - {scope: {path: "", type: pages}, values: {published: false}}
  - {scope: {path: _posts/short}, values: {permalink: "/s/:short_year/:slug/"}}
"""
    site.post("_posts/2024-05-01-rye.md", "/2024/05/01/rye.html")
    site.post("_posts/2024-5-2-Oat Cake.markdown", "/2024/05/02/Oat-Cake.html")
    site.post("_posts/2024-05-01-bare.md", "/2024/05/01/bare.html", header="")
    site.post("_posts/2024-05-01-a.md", "/food/bread/2024/05/01/a.html", "categories: Food bread")
    site.post("_posts/2024-05-01-b.md", "/moved/", "permalink: /moved/")
    site.post("_posts/2024-05-01-c.md", "/2024/05/04/c.html", "date: 2024-05-03 20:00:00 -0700")
    site.post("_posts/2024-05-01-d.html", "/2024/05/01/other.html", "slug: other")
    site.post("_posts/short/2024-05-01-E.md", "/s/24/e/")
    site.post("_posts/diary/2024-05-01-shown.md", "/2024/05/01/shown.html", "published: true")
    site.post("_posts/diary/open/2024-05-01-open.md", "/2024/05/01/open.html")
    site.post("travel/_posts/2024-05-01-trip.md", "/travel/2024/05/01/trip.html")
    site.hidden("_posts/2024-05-01-no.md", "published: false")
    site.hidden("_posts/2999-01-01-later.md")
    site.hidden("_posts/2024-05-01-later.md", "date: 2999-01-01")
    site.hidden("_posts/someday.md", DAY)
    site.hidden("_posts/_2024-05-01-under.md")
    site.hidden("_posts/2024-05-01-backup.md~")
    site.hidden("_posts/2024-05-01-a.wip.md")
    site.hidden("_posts/diary/2024-05-02-monday.md")
    site.hidden("_posts/work/secret/2024-05-02-plan.md")
    site.hidden("_drafts/2024-05-01-idea.md")
    site.hidden("old/_posts/2024-05-01-old.md")
    site.hidden("_attic/_posts/2024-05-01-attic.md")
    site.hidden("vendor/bundle/theme/_posts/2024-05-01-demo.md")
    site.post("_essays/old/rye.md", "/essays/old/rye.html", DAY)
    site.post("_walks/High Moor.md", "/w/high-moor/", DAY)
    site.hidden("_essays/no.md", f"{DAY}\npublished: false")
    site.hidden("_essays/later.md", "date: 2999-01-01")
    site.hidden("_essays/_under.md", DAY)
    site.hidden("_later/a.md", DAY)
    site.hidden("_notes/a.md", DAY)
    site.left_out("_essays/about.md")
    site.left_out("about.md")
    return site


def zola():
    site = Example("content", ["zola", "build"], "public", header='+++\ntitle = "Rye"\n{}\n+++\n')
    site.files = {
        "config.toml": f'base_url = "{BASE}"\nignored_content = ["*.wip.md"]\n[languages.fr]\n',
        "templates/page.html": "{{ page.content | safe }}",
        "templates/section.html": "list",
        "templates/index.html": "list",
        "content/closed/_index.md": "+++\ndraft = true\n+++\n",
        "content/log/_index.md": '+++\nsort_by = "date"\n+++\n',
    }
    site.post("content/Oat Cake.md", "/oat-cake/")
    site.post("content/rye.fr.md", "/fr/rye/")
    site.post("content/log/2024-05-01_rye.md", "/log/rye/")
    site.post("content/log/walk/index.md", "/log/walk/", "date = 2024-05-01")
    site.post("content/notes/a.md", "/notes/spelt/", 'slug = "spelt"')
    site.post("content/notes/b.md", "/moved/", 'path = "moved"')
    site.hidden("content/draft.md", "draft = true")
    site.hidden("content/unrendered.md", "render = false")
    site.hidden("content/closed/deep/a.md", "draft = false")
    site.hidden("content/notes/a.wip.md")
    site.hidden("content/log/walk/notes.txt")
    site.hidden("ideas.md")
    site.left_out("content/log/undated.md")
    return site


def pelican():
    command = ["pelican", "-s", "publishconf.py"]
    site = Example("content", command, "output", header="Title: {0}\nDate: 2024-05-01\n")
    site.files["publishconf.py"] = (
        f"import sys\nsys.path.append('.')\nfrom pelicanconf import *\nSITEURL = {BASE!r}\n"
    )
    site.files["pelicanconf.py"] = """
import datetime
YEAR = datetime.date.today().year
PATH = "content"
TIMEZONE = "UTC"
WITH_FUTURE_DATES = False
ARTICLE_URL = "{category}/{date:%Y}/{slug}/"
ARTICLE_SAVE_AS = ARTICLE_URL + "index.html"
ARTICLE_EXCLUDES = ["attic"]
IGNORE_FILES = ["*.wip.md", "scraps"]
PAGE_PATHS = ["standing"]
EXTRA_PATH_METADATA = {"diary": {"status": "draft"}}
PATH_METADATA = r"by-status/(?P<status>[a-z]+)/.*"
DIRECT_TEMPLATES = []
CATEGORY_SAVE_AS = "category/{slug}.txt"
DRAFT_SAVE_AS = DRAFT_LANG_SAVE_AS = ""
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = None
"""
    site.post("content/rye.md", "/misc/2024/ryes-creme-a-guide/", "Rye's crème: a guide")
    site.post("content/food/a.md", "/food/2024/spelt/", "A\nSlug: spelt")
    site.post("content/b.md", "/oat-cakes/2024/b/", "B\nCategory: Oat cakes")
    site.post("content/2023-01-02-c.md", "/misc/2023/c/", header="Title: C\n")
    site.post("content/diary/d.md", "/diary/2024/d/", "D\nStatus: published")
    site.post("content/e.rst", "/misc/2024/eel/", header="###\nEel\n###\n\n:date: 2024-05-01\n")
    site.post("content/f.md", "/f/", "F\nURL: f/\nSave_as: f/index.html")
    site.hidden("content/draft.md", "Draft\nStatus: draft")
    site.hidden("content/skip.md", "Skip\nStatus: skip")
    site.hidden("content/unsaved.md", "Unsaved\nSave_as:")
    site.hidden("content/later.md", header="Title: Later\nDate: 2999-01-01\n")
    site.hidden("content/undated.md", header="Title: Undated\n")
    site.hidden("content/untitled.md", header="Date: 2024-05-01\n")
    for n, title in enumerate(
        ("---\nOne\n---", "Two\n^^^", "Main\n####\n\nSub\n---", ".. _label:\n\nFour\n====")
    ):
        site.hidden(f"content/{n}.rst", header=f"{title}\n\n:date: 2024-05-01\n:status: draft\n")
    head = '<title>H</title><meta name="date" content="2024-05-01">'
    site.hidden("content/h.html", header=f'<head>{head}<meta name="status" content="draft"></head>')
    for path in ("attic/a.md", "a.wip.md", "scraps/a.md", "diary/a.md", "by-status/draft/a.md"):
        site.hidden(f"content/{path}", path)
    site.hidden("ideas.md", "Ideas")
    site.left_out("content/unlisted.md", "Unlisted\nStatus: hidden")
    site.left_out("content/standing/about.md", "About")
    return site


def eleventy():
    site = Example("src", ["eleventy"], "_site", base_url=BASE)
    site.files = {
        ".eleventy.js": """
            module.exports = function (config) {
              // config.ignores.add("src/posts");
              config.ignores.add("src/attic/**");
              config.addPreprocessor("drafts", "*", (data, content) => {
                if (data.draft || data.stage === "idea") return false;
              });
              return { dir: { input: "src", includes: "parts" } };
            };""",
        ".eleventyignore": "# comment\nsrc/scraps\n**/*.wip.md\n",
        ".gitignore": "src/local/\n",
        "src/parts/closed.liquid": "---\npermalink: false\n---\n{{ content }}",
        "src/posts/posts.11tydata.js": "module.exports = { tags: ['posts'], };",
        "src/diary/diary.json": '{"permalink": false}',
        "src/log/log.11tydata.js": 'module.exports = { permalink: "/l/{{ page.fileSlug }}/" };',
        "src/coded/coded.11tydata.js": "module.exports = {permalink: (d) => d.ok && 'ok.html'};",
        "src/posts/side.11tydata.json": '{"permalink": false}',
    }
    site.post("src/posts/rye.md", "/posts/rye/")
    site.post("src/posts/walk/index.md", "/posts/walk/", "stage: done")
    site.post("src/posts/2024-05-01-oat.md", "/posts/2024-05-01-oat/")
    site.post("src/posts/a.md", "/moved/", "permalink: /moved/")
    site.post("src/posts/js.md", "/posts/js/", header="---js\n{ title: 'A' }\n---\n")
    site.post("src/diary/shown.md", "/shown.html", "permalink: shown.html")
    site.post("src/log/2024-05-01-spelt.md", "/l/spelt/")
    site.hidden("src/posts/draft.md", "draft: true")
    site.hidden("src/posts/idea.md", "stage: idea")
    site.hidden("src/posts/off.md", "permalink: false")
    site.hidden("src/posts/computed.md", "eleventyComputed:\n  permalink: false")
    site.hidden("src/posts/laid.md", "layout: closed")
    site.hidden("src/posts/json.md", header='---json\n{"draft": true}\n---\n')
    site.hidden("src/posts/program.md", header="---js\nconst draft = true;\n---\n")
    for path in ("posts/side", "posts/a.wip", "diary/a", "attic/a", "scraps/a", "local/a"):
        site.hidden(f"src/{path}.md")
    site.hidden("src/coded/no.md", "ok: false")
    site.hidden("src/parts/snippet.md")
    site.hidden("ideas.md")
    site.left_out("src/coded/yes.md", "ok: true")
    site.left_out("src/posts/unlisted.md", "eleventyExcludeFromCollections: true")
    site.left_out("src/index.md")
    return site


def astro():
    site = Example("src", ["astro", "build"], "dist")
    site.files = {
        "package.json": '{"type": "module"}',
        "astro.config.mjs": "export default { site: 'https://wren.example', base: '/blog' };",
        "src/content.config.ts": """
            import { defineCollection, z } from "astro:content";
            import { glob } from "astro/loaders";
            const FOLDER = "src/data/posts";
            const posts = defineCollection({
              loader: glob({ pattern: ["**/[^_]*.{md,mdx}", "!attic/**"], base: `./${FOLDER}` }),
            });
            const notes = defineCollection({
              loader: glob({ pattern: "*.md", base: "./src/content/notes" }),
              schema: z.object({ draft: z.boolean().default(true) }),
            });
            export const collections = { posts, notes };""",
    }
    for name, test in (("posts", "!data.draft && !data.secret"), ("notes", "data.draft !== true")):
        site.files[f"src/pages/{name}/[...slug].astro"] = f"""---
import {{ getCollection, render }} from "astro:content";
export async function getStaticPaths() {{
  const posts = await getCollection("{name}", ({{ data }}) => {test});
  return posts.map((post) => ({{ params: {{ slug: post.id }}, props: post }}));
}}
const {{ Content }} = await render(Astro.props);
---
<Content />"""
    site.post("src/data/posts/rye.md", "/posts/rye/")
    site.post("src/data/posts/garden/Runner Beans.md", "/posts/garden/runner-beans/")
    site.post("src/data/posts/walk/index.md", "/posts/walk/", "secret: false")
    site.post("src/data/posts/a.md", "/posts/spelt/", "slug: spelt")
    site.post("src/content/notes/shown.md", "/notes/shown/", "draft: false")
    site.post("src/pages/essays/oat.md", "/essays/oat/")
    site.hidden("src/data/posts/draft.md", "draft: true")
    site.hidden("src/data/posts/secret.md", "secret: true")
    site.hidden("src/data/posts/_under.md")
    site.hidden("src/data/posts/attic/a.md")
    site.hidden("src/content/notes/unmarked.md")
    site.hidden("src/content/notes/deep/a.md", "draft: false")
    site.hidden("src/content/unused/a.md")
    site.hidden("src/pages/_under.md")
    site.hidden("src/pages/_folder/a.md")
    site.hidden("src/components/snippet.md")
    site.hidden("ideas.md")
    site.left_out("src/pages/index.md")
    return site


def hexo():
    site = Example("source/_posts", ["hexo", "generate"], "public")
    site.header = f"---\ntitle: Rye\n{DAY} 10:00:00\n{{}}\n---\n"
    site.files = {
        "package.json": '{"hexo": {"version": "7.3.0"}, '
        '"dependencies": {"hexo-renderer-marked": "*"}}',
        "_config.yml": f"url: {BASE}\ntheme: plain\nfuture: false\npost_asset_folder: true\n"
        "new_post_name: :year-:month-:day-:title.md\n"
        "skip_render: ['_posts/raw/**']\nignore: ['**/*.wip.md']\n",
        "themes/plain/layout/post.njk": "{{ page.content | safe }}",
    }
    site.post("source/_posts/rye.md", "/2024/05/01/rye/")
    site.post("source/_posts/food/Oat Cake.md", "/2024/05/01/food-Oat-Cake/")
    site.post("source/_posts/2023-01-02-a.md", "/2023/01/02/a/", header="title: A\n---\n")
    site.post("source/_posts/b.md", "/moved/", "permalink: moved/")
    site.hidden("source/_posts/no.md", "published: false")
    site.hidden("source/_posts/bare.md", header="tags:\n- bread\n\npublished: false\n---\n")
    site.hidden("source/_posts/json.md", header='"title": "A",\n"published": false\n;;;\n')
    site.hidden("source/_posts/later.md", header="date: 2999-01-01\n---\n")
    for path in ("_under.md", "_folder/a.md", "raw/a.md", "a.wip.md"):
        site.hidden(f"source/_posts/{path}")
    site.hidden("source/_drafts/idea.md")
    site.hidden("scaffolds/post.md")
    site.left_out("source/_posts/rye/demo.html")
    site.left_out("source/about/index.md")
    return site


def quarto():
    site = Example("posts", ["quarto", "render"], "_site")
    site.files = {
        "_quarto.yml": f"""
project:
  type: website
  render: ["*.qmd", "!attic/"]
website:
  site-url: {BASE}
  search: false
  drafts: [posts/listed.qmd]
metadata-files: [more.yml]
format: {{html: {{theme: none}}}}
""",
        "more.yml": "website:\n  drafts: [posts/included.qmd]\n",
        "posts/diary/_metadata.yml": "draft: true\n",
    }
    site.post("posts/rye/index.qmd", "/posts/rye/")
    site.post("posts/oat.qmd", "/posts/spelt.html", "output-file: spelt.html")
    site.post("posts/diary/shown.qmd", "/posts/diary/shown.html", "draft: false")
    site.hidden("posts/draft.qmd", "draft: true")
    for path in ("listed.qmd", "included.qmd", "diary/a.qmd", "_part.qmd", "_old/a.qmd", "a.md"):
        site.hidden(f"posts/{path}")
    site.hidden("attic/a.qmd")
    site.hidden("README.md")
    site.left_out("index.qmd")
    return site


EXAMPLES = {
    make.__name__: make for make in (hugo, jekyll, zola, pelican, eleventy, astro, hexo, quarto)
}
