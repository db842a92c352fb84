"""A saved web page: its article, and what its head says about it."""

from selectolax.lexbor import LexborHTMLParser

from blogkin.sources.json_values import Record

_FURNITURE = "nav, aside, footer, body > header, h1"


def attribute(tree: LexborHTMLParser, selector: str, name: str) -> str:
    node = tree.css_first(selector)
    return (node.attributes.get(name) if node else None) or ""


def element_text(tree: LexborHTMLParser, selector: str) -> str:
    node = tree.css_first(selector)
    return " ".join(node.text().split()) if node else ""


def split_page(html: str) -> tuple[Record, str]:
    """The page's fields, named as front matter names them, and the HTML of its article."""
    tree = LexborHTMLParser(html)

    def meta(name: str) -> str:
        return attribute(tree, f'meta[name="{name}" i], meta[property="{name}" i]', "content")

    headings = (element_text(tree, selector) for selector in ("article h1", "title", "h1"))
    fields = {
        "title": meta("og:title") or next(filter(None, headings), ""),
        "author": meta("author"),
        "date": meta("article:published_time")
        or meta("date")
        or attribute(tree, "time[datetime]", "datetime"),
        "updated": meta("article:modified_time"),
        "url": attribute(tree, 'link[rel="canonical"]', "href") or meta("og:url"),
        "authors": meta("authors"),
        **{name: meta(name) for name in ("status", "draft", "slug", "tags", "category", "lang")},
    }
    for node in reversed(tree.css(_FURNITURE)):
        if node.tag != "h1" or " ".join(node.text().split()) in fields["title"]:
            node.decompose(recursive=False)
    articles = tree.css("article")
    body = articles[0] if len(articles) == 1 else tree.css_first("main") or tree.body
    return {key: value for key, value in fields.items() if value}, (body and body.html) or ""
