"""JSON Feed 1.0 and 1.1."""

import json
from typing import Any

from blogkin.errors import InputError
from blogkin.sources.dates import DateOrder
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.fields import longest_text, one_line, people, set_dates, stated_text
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import damaged, not_a_feed
from blogkin.sources.markup import html_to_text


def read_json_feed(text: str, origin: str, base: str | None, order: DateOrder | None) -> Feed:
    try:
        feed = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise damaged(f"{origin}, line {error.lineno}", error.msg) from None
    except (RecursionError, ValueError):
        raise InputError(f"{origin}: nested too deeply, or a number is too long.") from None
    if "jsonfeed.org" not in _string(feed, "version"):
        raise not_a_feed(origin)
    items = feed.get("items")
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise damaged(origin, '"items" is not a list of posts')
    own_address = web_address(_string(feed, "feed_url"), base)
    home = web_address(_string(feed, "home_page_url"), base or own_address)
    base = base or own_address or home
    return Feed(
        title=one_line(_string(feed, "title")),
        home=home,
        own_address=own_address,
        older_page=web_address(_string(feed, "next_url"), base),
        authors=_authors(feed),
        entries=[_entry(item, base, order) for item in items],
    )


def _entry(item: dict[str, Any], base: str | None, order: DateOrder | None) -> Entry:
    html, plain = _string(item, "content_html"), _string(item, "content_text")
    id = _string(item, "id")
    entry = Entry(
        id=id,
        title=one_line(_string(item, "title")),
        text=longest_text(
            [(html, html_to_text), (plain, stated_text), (_string(item, "summary"), stated_text)]
        ),
        url=web_address(_string(item, "url"), base) or web_address(id),
        other_urls=list(filter(None, [web_address(id)])),
        authors=_authors(item),
        topics=[tag for tag in _list(item.get("tags")) if isinstance(tag, str)],
        has_content=bool(html or plain),
    )
    set_dates(entry, _string(item, "date_published"), _string(item, "date_modified"), order)
    return entry


def _authors(owner: dict[str, Any]) -> list[str]:
    authors = _list(owner.get("authors") or owner.get("author"))
    return people(each if isinstance(each, str) else _string(each, "name") for each in authors)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _string(owner: object, key: str) -> str:
    value = owner.get(key) if isinstance(owner, dict) else None
    # JSON can spell half of a surrogate pair, which UTF-8 cannot hold.
    return str(value).encode(errors="replace").decode() if isinstance(value, str | int) else ""
