"""WordPress's WXR export."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape, unescape
from itertools import chain
from xml.etree.ElementTree import Element

from blogkin.sources.batch import Part
from blogkin.sources.dates import parse_date
from blogkin.sources.exports.entries import Entry, blog_at, entry_parts
from blogkin.sources.exports.xml_stream import child_text, elements
from blogkin.sources.files import File, Folder
from blogkin.sources.options import ReadOptions

_REASONS = {"draft": "draft", "private": "private", "future": "scheduled", "trash": "trashed"}
_CODE_SHORTCODE = re.compile(r"\[(/?)(?:sourcecode|code)\b[^\[\]]*\]")
_SHORTCODE = re.compile(r"\[/?([a-z][\w-]*)((?:\s[^\[\]]*)?)/?\]")
_BUILT_IN = {"audio", "caption", "embed", "gallery", "playlist", "video", "youtube", "vimeo"}


def wordpress_parts(file: File, folder: Folder, options: ReadOptions) -> Iterator[Part]:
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
    names = _distinct(names)
    items = (item for item in chain(first, stream) if item.tag == "item")
    entries = (_why_skipped(item) or _entry(item, blog.site, names) for item in items)
    yield from entry_parts(blog, _with_distinct_ids(entries), options)


def _with_distinct_ids(entries: Iterable[Entry | str]) -> Iterator[Entry | str]:
    """An export holds one version of each post, so in a hand-made one a repeated id is a slip."""
    uses: Counter[str | None] = Counter()
    for entry in entries:
        if isinstance(entry, Entry) and entry.id:
            uses[entry.id] += 1
            if uses[entry.id] > 1:
                entry = replace(entry, id=f"{entry.id}#{uses[entry.id]}")
        yield entry


def _distinct(names: dict[str, str]) -> dict[str, str]:
    """Each login's display name, with the login added where two people share one."""
    uses = Counter(names.values())
    return {
        login: name if uses[name] == 1 else f"{name} ({_without_host(login)})"
        for login, name in names.items()
        if name
    }


def _without_host(name: str) -> str:
    """Some sites use e-mail addresses as logins."""
    return re.sub(r"(?<=\S)@[\w-]+(?:\.[\w-]+)+$", "", name)


def _why_skipped(item: Element) -> str | None:
    kind, status = child_text(item, "post_type"), child_text(item, "status")
    if kind != "post":
        return "page" if kind == "page" else "attachment or other item"
    if status != "publish":
        return _REASONS.get(status, "not published")
    if child_text(item, "post_password"):
        return "password-protected"
    meta = {
        child_text(m, "meta_key"): child_text(m, "meta_value") for m in item.findall("postmeta")
    }
    is_open = meta.get("_jetpack_newsletter_access", "") in ("", "everybody")
    return None if is_open else "members-only"


def _entry(item: Element, site: str, names: dict[str, str]) -> Entry:
    terms = [(term.get("domain"), (term.text or "").strip()) for term in item.findall("category")]
    logins = [term for domain, term in terms if domain == "author"] or [child_text(item, "creator")]
    number = child_text(item, "post_id")
    return Entry(
        id=f"{site}/?p={number}" if number else child_text(item, "guid"),
        html=_without_shortcodes(child_text(item, "encoded")),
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


def _without_shortcodes(html: str) -> str:
    """Shortcodes go and what they enclose stays. Brackets such as [sic] are prose."""
    if "[" not in html:
        return html
    closed = set(re.findall(r"\[/([\w-]+)\]", html))
    if closed & {"code", "sourcecode"}:
        pieces = _CODE_SHORTCODE.split(html)
        html = pieces[0] + "".join(
            text if slash else f"<pre>{escape(unescape(text))}</pre>"
            for slash, text in zip(pieces[1::2], pieces[2::2], strict=True)
        )
    known = closed | _BUILT_IN
    return _SHORTCODE.sub(lambda tag: " " if tag[1] in known or "=" in tag[2] else tag[0], html)
