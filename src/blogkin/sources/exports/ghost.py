"""Ghost's JSON export. Of a user, only the id and the name are read."""

from collections import defaultdict

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.exports.entries import Entry, blog_at, entries_batch
from blogkin.sources.exports.ghost_markup import visible_html
from blogkin.sources.json_values import Record, record, records, text_of
from blogkin.sources.options import ReadOptions

_TRUE = ("1", "true")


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
    is_locked = any(settings.get(key, "").lower() in _TRUE for key in ("is_private", "isPrivate"))
    email_only = {
        text_of(row.get("post_id"))
        for row in records(tables.get("posts_meta"))
        if _word(row, "email_only") in _TRUE
    }

    def entry(post: Record) -> Entry | str:
        if _word(post, "type", "post") != "post" or _word(post, "page") in _TRUE:
            return "page"
        key, slug = text_of(post.get("id")), text_of(post.get("slug"))
        reason = "password-protected" if is_locked else _why_not_public(post, key in email_only)
        try:
            html, left_out = visible_html(post, f"{origin}: post {slug!r}")
        except InputError:
            if not reason:
                raise
            html, left_out = "", []
        return Entry(
            id=text_of(post.get("uuid")) or (key and f"{blog.site}/{key}"),
            html=html,
            left_out=left_out,
            not_public=reason,
            authors=authors.get(key) or [users.get(text_of(post.get("author_id")), "")],
            title=text_of(post.get("title")),
            url=slug and f"{slug}/",
            date=text_of(post.get("published_at")),
            updated=text_of(post.get("updated_at")),
            topics=[tag for tag in tags.get(key, []) if not tag.startswith("#")],
        )

    return entries_batch(blog, map(entry, records(tables["posts"])), options)


def _word(row: Record, field: str, absent: str = "") -> str:
    return text_of(row.get(field, absent)).strip().lower()


def _why_not_public(post: Record, is_email_only: bool) -> str | None:
    if (status := _word(post, "status")) != "published":
        return status if status in ("draft", "scheduled") else "not published"
    # Exports from before memberships have no visibility.
    is_open = _word(post, "visibility", "public") == "public" and not is_email_only
    return None if is_open else "members-only"


def _names(tables: Record, table: str) -> dict[str, str]:
    return {text_of(row.get("id")): text_of(row.get("name")) for row in records(tables.get(table))}


def _joined(tables: Record, table: str, key: str, names: dict[str, str]) -> dict[str, list[str]]:
    by_post = defaultdict(list)
    for row in records(tables.get(table)):
        if name := names.get(text_of(row.get(key))):
            by_post[text_of(row.get("post_id"))].append(name)
    return by_post
