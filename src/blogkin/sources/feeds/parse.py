"""From a feed's bytes to a batch of posts."""

import re
from collections import Counter, defaultdict

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.collect import Collector
from blogkin.sources.feeds.addresses import web_address, written_address
from blogkin.sources.feeds.json_feed import read_json_feed
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.repair import parse_xml
from blogkin.sources.feeds.tokens import Secrets, digest
from blogkin.sources.feeds.writers import FeedWriters, Fetched, own_page
from blogkin.sources.feeds.xml_feed import read_xml_feed
from blogkin.sources.files import decode
from blogkin.sources.identity import clean_name
from blogkin.sources.limits import MAX_DOCUMENT_BYTES, check_size
from blogkin.sources.options import ReadOptions

# An opening brace, after any byte-order mark and the zero bytes of a wide encoding.
_JSON_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*\{")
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
        feed, origin, options, Fetched(address, address, address) if address else None
    )


def parse_feed(data: bytes, origin: str, options: ReadOptions, address: str | None) -> Feed:
    check_size(len(data), MAX_DOCUMENT_BYTES, origin)
    if not data.strip():
        raise InputError(f"{origin}: empty. Get a whole copy of the feed.")
    base = address or written_address(options.base_url or "")
    if _JSON_START.match(data):
        text = decode(data, origin, options.encoding)
        return read_json_feed(text, origin, base, options.date_order)
    return read_xml_feed(
        parse_xml(data, origin, options.encoding), origin, base, options.date_order
    )


def feed_batch(feed: Feed, origin: str, options: ReadOptions, fetched: Fetched | None) -> Batch:
    reached_by = (fetched.given, fetched.lasting, fetched.answered) if fetched else ()
    secrets = Secrets([feed.own_address, *reached_by])
    writers = FeedWriters(feed, origin, fetched, secrets)
    collector = Collector(options)
    entries = [entry for entry in feed.entries if not entry.is_draft]
    collector.skip("draft", len(feed.entries) - len(entries))
    urls = [secrets.public_link(own_page(entry, writers.site) or entry.url) for entry in entries]
    for entry, url, id in zip(entries, urls, _post_ids(entries, urls), strict=True):
        collector.add(
            writers.of(entry, options.by, collector),
            secrets.hide(entry.text),
            id=secrets.public_id(id),
            date=entry.date,
            updated=entry.updated,
            title=secrets.hide(entry.title),
            url=url,
            topics=map(clean_name, entry.topics),
        )
    remarks = _remarks(feed, entries, options, is_live=fetched is not None)
    if writers.is_planet and options.by != "blog" and not options.writer:
        remarks.append("its entries lead to many sites, so it was split. --by blog keeps it whole")
    for remark in remarks:
        collector.note(secrets.hide(f"{origin}: {remark}."))
    return collector.batch()


def is_teaser(entry: Entry) -> bool:
    """Whether the entry seems to stand for a longer article."""
    if not (entry.url and entry.title):
        return False
    if not entry.has_content and len(entry.text) <= _LONGEST_SUMMARY:
        return True
    return len(entry.text) <= _LONGEST_EXCERPT and bool(_CUT_OFF.search(entry.text[-200:]))


def _post_ids(entries: list[Entry], urls: list[str | None]) -> list[str]:
    """Each entry's id, or "" where its address will do. One id on several posts is no id."""
    marks = [digest(f"{entry.url} {entry.date} {entry.title or entry.text}") for entry in entries]
    posts_of_id, posts_of_url = defaultdict(set), defaultdict(set)
    for entry, url, mark in zip(entries, urls, marks, strict=True):
        posts_of_id[entry.id].add(mark)
        posts_of_url[url].add(mark)
    ids = []
    for entry, url, mark in zip(entries, urls, marks, strict=True):
        if entry.id and len(posts_of_id[entry.id]) == 1:
            ids.append(entry.id)
        else:
            ids.append(mark if url and len(posts_of_url[url]) > 1 else "")
    return ids


def _remarks(feed: Feed, entries: list[Entry], options: ReadOptions, *, is_live: bool) -> list[str]:
    if not feed.entries:
        return ["the feed has no entries"]
    remarks = []
    half = len(entries) / 2
    comment_links = sum(bool(_COMMENT_LINK.search(entry.url or "")) for entry in entries)
    if comment_links > half or _COMMENTS_ADDRESS.search(feed.own_address or ""):
        remarks.append("a feed of readers' comments, not of the blog's own posts")
    elif (teasers := sum(map(is_teaser, entries))) > half and not (is_live and options.full_text):
        how = "--full-text" if is_live else "Adding its address with --full-text"
        remarks.append(f"{teasers} of {len(entries)} entries are teasers. {how} gets the articles")
    if unread := Counter(entry.unread_date for entry in entries if entry.unread_date):
        remarks.append(
            f"{unread.total()} entries have unreadable dates, such as {next(iter(unread))[:40]!r}."
            " If only the order of day and month is open, give --date-order"
        )
    if not any(entry.url for entry in entries) and not (is_live or options.base_url or feed.home):
        remarks.append("no entry has a full link. If its links are relative, give --base-url")
    return remarks
