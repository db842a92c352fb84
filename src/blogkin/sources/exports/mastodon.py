"""A Mastodon archive: outbox.json, and actor.json if it lies beside it."""

from html import escape

from blogkin.sources.batch import Batch
from blogkin.sources.collect import Collector
from blogkin.sources.dates import parse_date
from blogkin.sources.exports.entries import absolute_url
from blogkin.sources.identity import WriterInfo, clean_name, scoped_key, site_of
from blogkin.sources.json_values import Record, listed, record, records, text_of
from blogkin.sources.markup import html_to_text
from blogkin.sources.options import ReadOptions

_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")


def is_outbox(document: object) -> bool:
    return isinstance(record(document).get("orderedItems"), list)


def read_mastodon(outbox: Record, actor: Record, owner: str, options: ReadOptions) -> Batch:
    collector = Collector(options)
    for activity in records(outbox["orderedItems"]):
        if reason := _why_skipped(activity):
            collector.skip(reason)
            continue
        note = activity["object"]
        account = text_of(activity.get("actor")) or text_of(note.get("attributedTo"))
        warning = escape(text_of(note.get("summary")))
        collector.add(
            [_writer(collector, account, actor, owner)],
            html_to_text(f"<p>{warning}</p>{text_of(note.get('content'))}"),
            id=text_of(note.get("id")),
            date=parse_date(text_of(note.get("published") or activity.get("published"))),
            updated=parse_date(text_of(note.get("updated"))),
            title=text_of(note.get("name")),
            url=absolute_url(text_of(note.get("url")), None),
            topics=[
                text_of(tag.get("name")).lstrip("#")
                for tag in records(note.get("tag"))
                if tag.get("type") == "Hashtag"
            ],
        )
    return collector.batch()


def _why_skipped(activity: Record) -> str | None:
    note = activity.get("object")
    if activity.get("type") != "Create" or not isinstance(note, dict):
        return "boost" if activity.get("type") == "Announce" else "attachment or other item"
    audiences = [listed(holder["to"]) for holder in (activity, note) if "to" in holder]
    is_public = audiences and all(any(name in _PUBLIC for name in to) for to in audiences)
    return None if is_public else "unlisted, followers-only or direct"


def _writer(collector: Collector, account: str, actor: Record, owner: str) -> str:
    address = site_of(account) or owner
    host, user = address.partition("/")[0], address.rpartition("/")[2].lstrip("@")
    name = text_of(actor.get("name")) or text_of(actor.get("preferredUsername"))
    info = WriterInfo(
        name=clean_name(name) or user,
        site=host,
        url=absolute_url(text_of(actor.get("url")) or account, None),
        discoverable=bool(actor.get("discoverable", True)),
    )
    return collector.writer(scoped_key(host, user), info)
