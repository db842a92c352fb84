"""A Mastodon archive: outbox.json, and actor.json if it lies beside it."""

from html import escape

from blogkin.sources.batch import Batch
from blogkin.sources.collect import Collector
from blogkin.sources.dates import parse_date
from blogkin.sources.exports.entries import absolute_url
from blogkin.sources.identity import WriterInfo, clean_name, scoped_key, site_of
from blogkin.sources.json_values import Record, listed, record, records, text_of
from blogkin.sources.markup import html_to_prose, title_text
from blogkin.sources.options import ReadOptions

_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_NOT_PUBLIC = "unlisted, followers-only or direct"


def is_outbox(document: object) -> bool:
    return isinstance(record(document).get("orderedItems"), list)


def read_mastodon(outbox: Record, actor: Record, owner: str, options: ReadOptions) -> Batch:
    collector = Collector(options)
    # Only gives keys, so that an account with no public post is never described as a writer.
    unpublished = Collector(options)
    for activity in records(outbox["orderedItems"]):
        note = activity.get("object")
        if activity.get("type") != "Create" or not isinstance(note, dict):
            is_boost = activity.get("type") == "Announce"
            collector.skip("boost" if is_boost else "attachment or other item")
            continue
        account = text_of(activity.get("actor")) or text_of(note.get("attributedTo"))
        warning = escape(text_of(note.get("summary")))
        prose = html_to_prose(f"<p>{warning}</p>{text_of(note.get('content'))}")
        identity: Record = {
            "id": text_of(note.get("id")),
            "date": parse_date(text_of(note.get("published") or activity.get("published"))),
            "updated": parse_date(text_of(note.get("updated"))),
            "title": title_text(text_of(note.get("name"))),
            "url": absolute_url(text_of(note.get("url")), None),
        }
        if not _is_public(activity, note):
            writer = _writer(unpublished, account, actor, owner)
            collector.withdraw(_NOT_PUBLIC, [writer], prose.text, **identity)
            continue
        collector.add(
            [_writer(collector, account, actor, owner)],
            prose.text,
            links=prose.links,
            **identity,
            topics=[
                text_of(tag.get("name")).lstrip("#")
                for tag in records(note.get("tag"))
                if tag.get("type") == "Hashtag"
            ],
        )
    return collector.batch()


def _is_public(activity: Record, note: Record) -> bool:
    audiences = [listed(holder["to"]) for holder in (activity, note) if "to" in holder]
    return bool(audiences) and all(any(name in _PUBLIC for name in to) for to in audiences)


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
