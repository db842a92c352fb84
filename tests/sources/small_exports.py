"""Small fictional exports. Whatever must not be read holds the word SECRET."""

import io
import json
import tarfile
import zipfile

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def wordpress_item(number, body, status="publish", kind="post", extra="", creator="admin"):
    return f"""<item><title>Post {number}</title><dc:creator>{creator}</dc:creator>
<excerpt:encoded>An excerpt</excerpt:encoded><content:encoded><![CDATA[{body}]]></content:encoded>
<wp:post_id>{number}</wp:post_id><wp:post_date_gmt>2024-03-14 09:30:00</wp:post_date_gmt>
<wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>{extra}</item>"""


def wordpress(*items, site="kiln.example"):
    return f"""<?xml version="1.0"?><rss xmlns:wp="http://wordpress.org/export/1.2/"><channel>
<title>Kiln</title><link>https://{site}</link>
<wp:author><wp:author_login>mo</wp:author_login><wp:author_email>SECRET@x.example</wp:author_email>
<wp:author_display_name>Mo Potter</wp:author_display_name></wp:author>
{"".join(items)}</channel></rss>"""


def comment(text, approved="1", kind=""):
    return f"""<wp:comment><wp:comment_author_IP>SECRET</wp:comment_author_IP>
<wp:comment_content>{text}</wp:comment_content><wp:comment_type>{kind}</wp:comment_type>
<wp:comment_approved>{approved}</wp:comment_approved></wp:comment>"""


WORDPRESS = wordpress(
    wordpress_item(
        1,
        "Glaze",
        creator="mo",
        extra=comment("Lovely") + comment("SECRET", "spam") + comment("SECRET", kind="pingback"),
    ),
    wordpress_item(2, "SECRET", "draft"),
    wordpress_item(3, "SECRET", "members"),
    wordpress_item(4, "SECRET", extra="<wp:post_password>x</wp:post_password>"),
    wordpress_item(5, "SECRET", kind="feedback"),
)

BLOGGER = """<feed><id>tag:blogger.com,1999:blog-7.archive</id><title>Kiln</title>
<entry><category scheme="g#kind" term="b#comment"/><content>Lovely</content>
<thr:in-reply-to ref="p1"/></entry>
<entry><id>p1</id><category scheme="g#kind" term="b#post"/><content>Glaze</content>
<author><name>Mo Potter</name><email>SECRET</email></author></entry>
<entry><id>p2</id><app:control><app:draft>yes</app:draft></app:control>
<category scheme="g#kind" term="b#post"/><content>SECRET</content></entry>
<entry><category scheme="g#kind" term="b#settings"/><content>SECRET</content></entry></feed>"""


def ghost(*posts, settings=()):
    users = [{"id": 1, "name": "Mo Potter", "email": "SECRET", "password": "SECRET"}]
    posts = [{"id": n, "status": "published", "author_id": 1} | p for n, p in enumerate(posts)]
    data = {"posts": posts, "users": users, "settings": list(settings)}
    return json.dumps({"db": [{"meta": {}, "data": data}]})


GHOST = ghost(
    {"html": "<p>Glaze</p>", "visibility": "public"},
    {"html": "SECRET", "visibility": "tiers"},
    {"html": "SECRET", "status": "sent"},
)


def toot(text, to):
    note = {"id": text, "to": [to], "cc": [PUBLIC], "content": text}
    return {"type": "Create", "actor": "https://town.example/users/mo", "to": [to], "object": note}


OUTBOX = json.dumps({"orderedItems": [toot("Glaze", PUBLIC), toot("SECRET", "followers")]})
MASTODON = {
    "outbox.json": OUTBOX,
    "actor.json": json.dumps({"@context": "", "name": "Mo Potter", "discoverable": False}),
    "likes.json": json.dumps({"@context": "", "orderedItems": ["https://SECRET.example"]}),
}

SUBSTACK = {
    "posts.csv": "post_id,is_published,audience,type,title\n"
    "100001.glaze,true,everyone,newsletter,One\n"
    "100002.paid,true,only_paid,newsletter,SECRET\n"
    "100003.soon,false,everyone,newsletter,SECRET\n",
    "posts/100001.glaze.html": "<p>Glaze</p>",
    "posts/100002.paid.html": "<p>SECRET</p>",
    "posts/100003.soon.html": "<p>SECRET</p>",
    "posts/100001.opens.csv": "name,text\nSECRET,SECRET\n",
    "email_list.kiln.csv": "name,description\nSECRET,SECRET\n",
}


def story(body, footer):
    return (
        '<html><body><article class="h-entry"><h1 class="p-name">One</h1>'
        f'<section data-field="body" class="e-content"><p>{body}</p></section>'
        f"<footer>{footer}</footer></article></body></html>"
    )


STORY = story(
    "Glaze",
    '<a class="p-author" href="https://medium.example/@mo">Mo Potter</a>'
    '<time class="dt-published" datetime="2024-03-14T09:30:00Z"></time>',
)
MEDIUM = {
    "posts/one.html": STORY,
    "posts/two.html": story("SECRET", "View original"),
    "sessions/sessions-1.html": "<html><body><p>SECRET</p></body></html>",
}

TAKEOUT = {
    "Takeout/archive_browser.html": "<p>SECRET</p>",
    "Takeout/Blogger/Blogs/Kiln/feed.atom": BLOGGER,
    "Takeout/Blogger/Profile/profile.csv": "name,description\nSECRET,SECRET\n",
}

MARKDOWN = {
    "_posts/2024-03-14-one.md": "---\ntitle: One\n---\nGlaze",
    "_posts/two.md": "\ufeff+++\r\ndraft = true\r\n+++\r\nSECRET",
    "_drafts/three.md": "SECRET",
    ".git/notes.txt": "SECRET",
    "README.md": "SECRET",
}

EXPORTS = {
    "wordpress": {"export.xml": WORDPRESS},
    "blogger": {"backup.xml": BLOGGER},
    "takeout": TAKEOUT,
    "ghost": {"export.json": GHOST},
    "mastodon": MASTODON,
    "substack": SUBSTACK,
    "medium": MEDIUM,
    "markdown": MARKDOWN,
}


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(_bytes(content))
            archive.addfile(member, io.BytesIO(_bytes(content)))
    return packed.getvalue()


def workbook(**sheets):
    """A bare xlsx file with a sheet for each list of rows."""
    files = {}
    listed = related = ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        cells = "".join(
            "<row>" + "".join(f'<c t="inlineStr"><is><t>{c}</t></is></c>' for c in row) + "</row>"
            for row in rows
        )
        files[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
        )
        listed += f'<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>'
        related += (
            f'<Relationship Id="r{number}" Target="worksheets/{number}.xml" '
            f'Type="{_TYPES}/worksheet"/>'
        )
    files["xl/workbook.xml"] = f'<workbook xmlns:r="{_TYPES}"><sheets>{listed}</sheets></workbook>'
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    files["_rels/.rels"] = (
        f'<Relationships><Relationship Id="r" Target="xl/workbook.xml" '
        f'Type="{_TYPES}/officeDocument"/></Relationships>'
    )
    return zipped(files)


_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
