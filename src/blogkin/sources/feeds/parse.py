"""From a feed's bytes to a batch of posts."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from blogkin.errors import InputError
from blogkin.sources.batch import TEASER, Batch
from blogkin.sources.collect import Collector
from blogkin.sources.decoding import decode, is_read_as_utf8
from blogkin.sources.feeds.addresses import web_address, written_address
from blogkin.sources.feeds.json_feed import read_json_feed
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import not_a_feed, parse_xml
from blogkin.sources.feeds.tokens import Secrets, digest, secrets_in
from blogkin.sources.feeds.writers import FeedAddresses, FeedWriters, own_page
from blogkin.sources.feeds.xml_feed import read_xml_feed
from blogkin.sources.identity import clean_name
from blogkin.sources.limits import MAX_DOCUMENT_BYTES, check_size
from blogkin.sources.links import Link
from blogkin.sources.options import ReadOptions
from blogkin.sources.xml import XmlError, parse_document

_JSON_START = re.compile(r"\s*\{")
_WEB_PAGE = re.compile(rb"[^<]*<(?:!doctype html|html)[\s>]", re.IGNORECASE)
_CUT_OFF = re.compile(r"(?:…|\.\.\.)[\])]?$|(?:read|continue) (?:more|reading)", re.IGNORECASE)
_COMMENTS_ADDRESS = re.compile(r"/comments/(?:feed|default)\b|feed=comments-")
_COMMENT_LINK = re.compile(r"#comment-?\d|[?&]showComment=")
_LONGEST_SUMMARY = 600
_LONGEST_EXCERPT = 1_500


def read_feed(data: bytes, origin: str, options: ReadOptions, address: str | None = None) -> Batch:
    """Read RSS, Atom or JSON Feed. `origin` names it in messages; `address` is where it was."""
    address = web_address(address)
    feed = parse_feed(data, origin, options, address)
    return feed_batch(
        feed, origin, options, FeedAddresses(address, address, address) if address else None
    )


def parse_feed(
    data: bytes,
    origin: str,
    options: ReadOptions,
    address: str | None,
    content_type: str | None = None,
) -> Feed:
    """A feed's model. A fetched feed has an `address`, and a `content_type` header or ""."""
    check_size(len(data), MAX_DOCUMENT_BYTES, origin)
    if not data or data.isspace():
        raise InputError(f"{origin}: empty. Get a whole copy of the feed.")
    if _WEB_PAGE.match(data):
        raise not_a_feed(origin)
    base = address or written_address(options.base_url or "")
    if is_read_as_utf8(data, origin, options.encoding, content_type):
        with suppress(XmlError):  # Expat takes sound UTF-8 as it is, which saves several copies
            return read_xml_feed(parse_document(data, origin), origin, base, options.date_order)
    text = decode(data, origin, options.encoding, content_type)
    if _JSON_START.match(text):
        return read_json_feed(text, origin, base, options.date_order)
    return read_xml_feed(parse_xml(text, origin), origin, base, options.date_order)


def feed_batch(
    feed: Feed, origin: str, options: ReadOptions, fetched: FeedAddresses | None
) -> Batch:
    """The feed's posts and withdrawals, with no login or token in them."""
    reached_by = (fetched.given, fetched.permanent, fetched.final) if fetched else ()
    secrets = Secrets([feed.own_address, *reached_by])
    feed = replace(feed, entries=_apply_tombstones(feed.entries))
    writers = FeedWriters(feed, origin, fetched, secrets)
    collector = Collector(options)
    urls = [secrets.public_link(own_page(each, writers.site) or each.url) for each in feed.entries]
    public_urls = {
        url for entry, url in zip(feed.entries, urls, strict=True) if not entry.withdrawn
    }
    for entry, url, id in zip(feed.entries, urls, _post_ids(feed.entries, urls), strict=True):
        id, title, text = secrets.public_id(id), secrets.hide(entry.title), secrets.hide(entry.text)
        if entry.withdrawn:
            collector.withdraw(
                entry.withdrawn,
                text=text,
                id=id,
                date=entry.date,
                updated=entry.updated,
                title=title,
                url=None if url in public_urls else url,
            )
            continue
        collector.add(
            writers.keys_for(entry, options.by, collector),
            text,
            id=id,
            date=entry.date,
            updated=entry.updated,
            title=title,
            url=url,
            topics=map(clean_name, entry.topics),
            links=_public_links(entry, url, secrets),
            source=TEASER if entry.lacks_article else None,
        )
    notes = _notes(feed, options, is_live=fetched is not None)
    if writers.is_planet and options.by != "blog" and not options.writer:
        notes.append('its entries lead to many sites, so it was split. `by="blog"` keeps it whole')
    # A saved feed's file name seldom says whose it is.
    named = origin if fetched else f"{origin} ({writers.blog.name})"
    for note in notes:
        collector.note(secrets.hide(f"{named}: {note}."))
    batch = collector.batch()
    if not fetched and feed.own_address and secrets_in(feed.own_address):
        batch.private_sources = {origin}
    return batch


def is_teaser(entry: Entry) -> bool:
    """Whether the entry seems to stand for a longer article."""
    if not (entry.url and entry.title):
        return False
    if not entry.has_content and len(entry.text) <= _LONGEST_SUMMARY:
        return True
    return len(entry.text) <= _LONGEST_EXCERPT and bool(_CUT_OFF.search(entry.text[-200:]))


def _apply_tombstones(entries: list[Entry]) -> list[Entry]:
    """Of an entry and its own tombstone, keep the later. The tombstone wins when in doubt."""
    deleted_at = {entry.id: entry.updated for entry in entries if entry.withdrawn == "deleted"}
    kept, republished = [], set()
    for entry in entries:
        if entry.id and entry.id in deleted_at and entry.withdrawn != "deleted":
            deleted, changed = deleted_at[entry.id], entry.updated or entry.date
            if not (deleted and changed and changed > deleted):
                continue
            republished.add(entry.id)
        kept.append(entry)
    return [each for each in kept if each.withdrawn != "deleted" or each.id not in republished]


def _post_ids(entries: list[Entry], urls: list[str | None]) -> list[str]:
    """Each entry's id, or "" where its address will do. One id on several posts is no id."""
    uses = Counter(entry.id for entry in entries)
    if "" not in uses and len(uses) == len(entries):
        return list(uses)
    fingerprints = _fingerprints(entries)
    posts_of_id, posts_of_url = defaultdict(set), defaultdict(set)
    for entry, url, fingerprint in zip(entries, urls, fingerprints, strict=True):
        posts_of_id[entry.id].add(fingerprint)
        posts_of_url[url].add(fingerprint)
    ids = []
    for entry, url, fingerprint in zip(entries, urls, fingerprints, strict=True):
        if entry.id and (len(posts_of_id[entry.id]) == 1 or entry.withdrawn == "deleted"):
            ids.append(entry.id)
        else:
            ids.append(fingerprint if url and len(posts_of_url[url]) > 1 else "")
    return ids


def _fingerprints(entries: list[Entry]) -> list[str]:
    """A digest of each entry that outlasts an edit, unless only its text tells it from another."""
    heads = [f"{entry.url} {entry.date} {entry.title or entry.text}" for entry in entries]
    uses = Counter(head for head, _ in {*zip(heads, (each.text for each in entries), strict=True)})
    return [
        digest(head if uses[head] == 1 or entry.date else f"{head} {entry.text}")
        for head, entry in zip(heads, entries, strict=True)
    ]


def _public_links(entry: Entry, url: str | None, secrets: Secrets) -> list[Link]:
    """The links in an entry's text, after the page that a link blog comments on."""
    commented = [Link(entry.url, entry.title)] if entry.url and entry.url != url else []
    return secrets.public_links(commented + entry.links)


def _notes(feed: Feed, options: ReadOptions, *, is_live: bool) -> list[str]:
    entries = feed.public_entries
    if not entries:
        return [] if feed.entries else ["the feed has no entries"]
    notes = []
    half = len(entries) / 2
    comment_links = sum(bool(_COMMENT_LINK.search(entry.url or "")) for entry in entries)
    if comment_links > half or _COMMENTS_ADDRESS.search(feed.own_address or ""):
        notes.append("a feed of readers' comments, not of the blog's own posts")
    elif (teasers := sum(map(is_teaser, entries))) > half and not (is_live and options.full_text):
        how = "`full_text=True`" if is_live else "Adding its address with `full_text=True`"
        notes.append(f"{teasers} of {len(entries)} entries are teasers. {how} gets the articles")
    if unread := Counter(entry.unread_date for entry in entries if entry.unread_date):
        notes.append(
            f"{unread.total()} entries have unreadable dates, such as {next(iter(unread))[:40]!r}."
            " If only the order of day and month is open, give `date_order=`"
        )
    if not any(entry.url for entry in entries) and not (is_live or options.base_url or feed.home):
        notes.append("no entry has a full link. If its links are relative, give `base_url=`")
    return notes
