"""WordPress's WXR export."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import unescape
from itertools import chain
from xml.etree.ElementTree import Element

from blogkin.sources import limits
from blogkin.sources.batch import Part
from blogkin.sources.bylines import name_key
from blogkin.sources.dates import parse_date
from blogkin.sources.exports.entries import Entry, blog_at, entry_parts
from blogkin.sources.exports.wordpress_access import RULE_MARKS, Rules, is_restricted, read_rules
from blogkin.sources.exports.wordpress_markup import visible_html
from blogkin.sources.exports.xml_stream import child_text, elements
from blogkin.sources.files import File, Folder
from blogkin.sources.options import ReadOptions

_REASONS = {"draft": "draft", "private": "private", "future": "scheduled", "trash": "trashed"}


def wordpress_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
    has_rules = _has_access_rules(file, options.encoding)
    rules = read_rules(elements(file, 2, options.encoding) if has_rules else ())
    stream = elements(file, 2, options.encoding)
    about: dict[str, str] = {}
    names: dict[str, str] = {}
    first = []
    for element in stream:
        if element.tag == "item":
            first.append(element)
            break
        if element.tag in ("author", "wp_author"):
            names[child_text(element, "author_login")] = child_text(element, "author_display_name")
        elif text := (element.text or "").strip():
            about.setdefault(element.tag, text)
    url = about.get("link") or about.get("base_blog_url", "")
    blog = blog_at(url, about.get("title", ""), folder.owner(file.place))
    names = _distinct_names(names)
    items = (item for item in chain(first, stream) if item.tag == "item")
    entries = (_entry(item, blog.site, names, rules) for item in items)
    yield from entry_parts(blog, _with_distinct_ids(entries), options)


def _with_distinct_ids(entries: Iterable[Entry | str]) -> Iterator[Entry | str]:
    """An export holds one version of each post, so a repeated id is a mistake. Number repeats."""
    uses: Counter[str | None] = Counter()
    for entry in entries:
        if isinstance(entry, Entry) and entry.id and not entry.not_public:
            uses[entry.id] += 1
            if uses[entry.id] > 1:
                entry = replace(entry, id=f"{entry.id}#{uses[entry.id]}")
        yield entry


def _distinct_names(names: dict[str, str]) -> dict[str, str]:
    """Each login's display name, with the login added where two people share one."""
    uses = Counter(map(name_key, names.values()))
    return {
        login: name if uses[name_key(name)] == 1 else f"{name} ({_without_host(login)})"
        for login, name in names.items()
        if name
    }


def _without_host(name: str) -> str:
    """Some sites use e-mail addresses as logins."""
    return re.sub(r"(?<=\S)@[\w-]+(?:\.[\w-]+)+$", "", name)


def _has_access_rules(file: File, encoding: str | None) -> bool:
    """A quick search, which spares most exports a second pass of the XML parser."""
    with file.open_text(encoding) as stream:
        blocks = iter(lambda: stream.read(limits.MB) + stream.readline(limits.MB), "")
        return any(mark in block for block in blocks for mark in RULE_MARKS)


def _why_not_public(item: Element, rules: Rules) -> str | None:
    if (status := child_text(item, "status")) != "publish":
        return _REASONS.get(status, "not published")
    if child_text(item, "post_password"):
        return "password-protected"
    return "members-only" if is_restricted(item, rules) else None


def _entry(item: Element, site: str, names: dict[str, str], rules: Rules) -> Entry | str:
    if (kind := child_text(item, "post_type")) != "post":
        return "page" if kind == "page" else "attachment or other item"
    html, left_out = visible_html(child_text(item, "encoded"))
    terms = [(term.get("domain"), (term.text or "").strip()) for term in item.findall("category")]
    logins = [term for domain, term in terms if domain == "author"] or [child_text(item, "creator")]
    number = child_text(item, "post_id")
    return Entry(
        id=f"{site}/?p={number}" if number else child_text(item, "guid"),
        html=html,
        left_out=left_out,
        not_public=_why_not_public(item, rules),
        authors=[_without_host(unescape(names.get(login, login))) for login in logins],
        title=child_text(item, "title"),
        url=child_text(item, "link"),
        date=_first_date(item, "post_date_gmt", "pubDate", "post_date"),
        updated=_first_date(item, "post_modified_gmt", "post_modified"),
        comments=[
            child_text(comment, "comment_content")
            for comment in item.findall("comment")
            if child_text(comment, "comment_approved") == "1"
            and child_text(comment, "comment_type") in ("", "comment")
        ],
        topics=[term for domain, term in terms if domain in (None, "category", "post_tag", "tag")],
    )


def _first_date(item: Element, *tags: str) -> str:
    return next(filter(parse_date, (child_text(item, tag) for tag in tags)), "")
