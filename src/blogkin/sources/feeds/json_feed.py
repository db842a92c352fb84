"""JSON Feed 1.0 and 1.1."""

from blogkin.sources.dates import DateOrder
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.fields import people, plain_to_prose, set_body, set_dates, tag_text
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import not_a_feed
from blogkin.sources.files import damaged
from blogkin.sources.json_values import Record, listed, load_json, record, text_of
from blogkin.sources.markup import html_to_prose, title_text


def read_json_feed(text: str, origin: str, base: str | None, order: DateOrder | None) -> Feed:
    feed = load_json(text, origin)
    if "jsonfeed.org" not in _string(feed, "version"):
        raise not_a_feed(origin)
    items = feed.get("items")
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise damaged(origin, '"items" is not a list of posts')
    own_address = web_address(_string(feed, "feed_url"), base)
    home = web_address(_string(feed, "home_page_url"), base or own_address)
    base = base or own_address or home
    return Feed(
        title=title_text(_string(feed, "title")),
        home=home,
        own_address=own_address,
        older_page=web_address(_string(feed, "next_url"), base),
        authors=_authors(feed),
        entries=[_entry(item, base, order) for item in items],
    )


def _entry(item: Record, base: str | None, order: DateOrder | None) -> Entry:
    html, plain = _string(item, "content_html"), _string(item, "content_text")
    id, summary = _string(item, "id"), _string(item, "summary")
    entry = Entry(
        id=id,
        title=title_text(_string(item, "title")),
        url=web_address(_string(item, "url"), base) or web_address(id),
        other_urls=list(filter(None, [web_address(id)])),
        authors=_authors(item),
        topics=[tag_text(tag) for tag in listed(item.get("tags")) if isinstance(tag, str)],
        has_content=bool(html or plain),
    )
    bodies = [(html, html_to_prose), (plain, plain_to_prose), (summary, plain_to_prose)]
    set_body(entry, bodies, entry.url or base)
    set_dates(entry, _string(item, "date_published"), _string(item, "date_modified"), order)
    return entry


def _authors(owner: Record) -> list[str]:
    authors = listed(owner.get("authors") or owner.get("author"))
    return people(text_of(each) or _string(each, "name") for each in authors)


def _string(owner: object, key: str) -> str:
    return text_of(record(owner).get(key))
