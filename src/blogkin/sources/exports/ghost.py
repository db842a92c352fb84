"""Ghost's JSON export. Of a user, only the id and the name are read."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from blogkin.sources.batch import Batch
from blogkin.sources.documents.markdown import markdown_to_html
from blogkin.sources.exports.entries import Entry, blog_at, entries_batch
from blogkin.sources.json_values import Record, listed, load_json, record, records, text_of
from blogkin.sources.options import ReadOptions

_LEXICAL_INLINES = ("text", "extended-text", "link")


def ghost_tables(document: object) -> Record | None:
    """The tables of a Ghost export, or None if the document is something else."""
    for wrapper in records(record(document).get("db")) or records(document)[:1]:
        tables = record(wrapper.get("data"))
        is_ghost = "meta" in wrapper or "db" in record(document) or "users" in tables
        if is_ghost and isinstance(tables.get("posts"), list):
            return tables
    return None


def read_ghost(tables: Record, origin: str, owner: str, options: ReadOptions) -> Batch:
    settings = {
        text_of(row.get("key")): text_of(row.get("value"))
        for row in records(tables.get("settings"))
    }
    # Ghost names its exports "my-blog.ghost.2024-05-31-09-30-00.json".
    blog = blog_at("", settings.get("title", ""), owner.partition(".ghost.")[0])
    users = _names(tables, "users")
    authors = _joined(tables, "posts_authors", "author_id", users)
    tags = _joined(tables, "posts_tags", "tag_id", _names(tables, "tags"))

    def entry(post: Record) -> Entry:
        key, slug = text_of(post.get("id")), text_of(post.get("slug"))
        return Entry(
            id=text_of(post.get("uuid")) or (key and f"{blog.site}/{key}"),
            html=_html(post, f"{origin}: post {slug!r}"),
            authors=authors.get(key) or [users.get(text_of(post.get("author_id")), "")],
            title=text_of(post.get("title")),
            url=slug and f"{slug}/",
            date=text_of(post.get("published_at")),
            updated=text_of(post.get("updated_at")),
            topics=[tag for tag in tags.get(key, []) if not tag.startswith("#")],
        )

    is_locked = "true" in (settings.get("is_private"), settings.get("isPrivate"))
    entries = (
        "password-protected" if is_locked else _why_skipped(post) or entry(post)
        for post in records(tables["posts"])
    )
    return entries_batch(blog, entries, options)


def _why_skipped(post: Record) -> str | None:
    def word(field: str, absent: str = "") -> str:
        return text_of(post.get(field, absent)).strip().lower()

    if word("type", "post") != "post" or word("page") in ("1", "true"):
        return "page"
    if (status := word("status")) != "published":
        return status if status in ("draft", "scheduled") else "not published"
    # Exports from before memberships have no such field.
    return None if word("visibility", "public") == "public" else "members-only"


def _names(tables: Record, table: str) -> dict[str, str]:
    return {text_of(row.get("id")): text_of(row.get("name")) for row in records(tables.get(table))}


def _joined(tables: Record, table: str, key: str, names: dict[str, str]) -> dict[str, list[str]]:
    by_post = defaultdict(list)
    for row in records(tables.get(table)):
        if name := names.get(text_of(row.get(key))):
            by_post[text_of(row.get("post_id"))].append(name)
    return by_post


def _html(post: Record, origin: str) -> str:
    if html := text_of(post.get("html")):
        return html
    for field, render in (("lexical", _lexical), ("mobiledoc", _mobiledoc)):
        if value := post.get(field):
            document = load_json(value, origin) if isinstance(value, str) else value
            if html := "".join(render(record(document))):
                return html
    return _card(post) or escape(text_of(post.get("plaintext")))


def _lexical(document: Record) -> Iterator[str]:
    waiting = [record(document.get("root"))]
    while waiting:
        node = waiting.pop()
        if node.get("type") not in _LEXICAL_INLINES:
            yield "<br>"
        yield _card(node) or escape(text_of(node.get("text")))
        waiting += reversed(records(node.get("children")))


def _mobiledoc(document: Record) -> Iterator[str]:
    """Sections are [1, tag, markers], [3, tag, lists of markers] or [10, a card's number]."""
    named = ([*listed(card), None, None] for card in listed(document.get("cards")))
    cards = {place: record(card[1]) | {"type": card[0]} for place, card in enumerate(named)}
    for section in map(listed, listed(document.get("sections"))):
        kind, label, content = [*section, None, None, None][:3]
        if kind == 10 and isinstance(label, int):
            yield _card(cards.get(label, {}))
        for markers in [content] if kind == 1 else listed(content) if kind == 3 else []:
            texts = (marker[-1] for marker in map(listed, listed(markers)) if marker[:1] == [0])
            yield f"<p>{escape(''.join(map(text_of, texts)))}</p>"


def _card(card: Record) -> str:
    # Cards for e-mail hold text that only subscribers get.
    if card.get("type") in ("email", "email-cta"):
        return ""
    if code := text_of(card.get("code")):
        return f"<pre>{escape(code)}</pre>"
    markdown = text_of(card.get("markdown"))
    return markdown_to_html(markdown) if markdown else text_of(card.get("html"))
