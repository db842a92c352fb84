"""Medium's export: one HTML file for each story, marked up with microformats."""

import re

from selectolax.lexbor import LexborHTMLParser

from blogkin.sources.batch import Batch
from blogkin.sources.documents.page import attribute, element_text
from blogkin.sources.exports.entries import Entry, blog_at, entries_batch
from blogkin.sources.files import damaged
from blogkin.sources.options import ReadOptions

_BODY = re.compile(r"""data-field=["']?body["'\s]""")


def is_medium_story(html: str) -> bool:
    return "h-entry" in html and "e-content" in html and _BODY.search(html) is not None


def read_medium(html: str, origin: str, name: str, options: ReadOptions) -> Batch:
    # Only the footer tells a story from a draft.
    if "</footer>" not in html.lower():
        raise damaged(origin, "the story has no footer")
    tree = LexborHTMLParser(html)
    date = attribute(tree, "footer time.dt-published", "datetime")
    for repeated_title in tree.css(".graf--title"):
        repeated_title.decompose()
    body = tree.css_first(".e-content")
    author = element_text(tree, "footer .p-author")
    short_link = attribute(tree, 'footer a[href*="/p/"]', "href")
    entry = Entry(
        id=short_link,
        html=(body.html if body else None) or "",
        authors=[author],
        title=element_text(tree, ".p-name") or element_text(tree, "title"),
        url=attribute(tree, ".p-canonical", "href") or short_link,
        date=date,
        not_public="draft" if not date or name.startswith("draft_") else None,
    )
    blog = blog_at(attribute(tree, "footer .p-author", "href"), author, "medium.com")
    return entries_batch(blog, [entry], options)
