"""Lists of feeds: OPML, and plain text with one address a line. Nothing is fetched here."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.decoding import decode
from blogkin.sources.feeds.addresses import feed_stem, same_address, written_address
from blogkin.sources.files import damaged, disk_file
from blogkin.sources.identity import Subscription
from blogkin.sources.limits import MAX_DOCUMENT_BYTES, check_size
from blogkin.sources.markup import decode_entities
from blogkin.sources.options import ReadOptions
from blogkin.sources.xml import XmlError, local_name, parse_document, without_forbidden

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OUTLINE_TAG = re.compile(r"<(/?)outline\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:-])(xmlUrl|htmlUrl|title|text|isComment)\s*=\s*(?:"([^"]*)"|'([^']*)')""",
    re.IGNORECASE,
)
_LINE = re.compile(r"""(?:[-*•]\s+|\d+[.)]\s+)?["'<]?([^\s"<>]*?)[,;']?(?:[\s">]|$)""")


def read_opml(data: bytes, origin: str) -> Batch:
    """A subscription for every outline with an `xmlUrl`, at any depth, unless commented out."""
    outlines = (outline for outline in _outlines(data, origin) if outline.get("xmlurl"))
    return _subscribe(
        (
            (f"feed {number}", outline["xmlurl"], outline.get("title") or outline.get("text"))
            for number, outline in enumerate(outlines, start=1)
        ),
        origin,
    )


def read_url_list(text: str, origin: str) -> Batch:
    """A subscription for the address that begins each line. A # begins a comment."""
    lines = enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), start=1)
    return _subscribe(
        (
            (f"line {number}", found[1] if (found := _LINE.match(line)) else line, None)
            for number, line in lines
            if line and not line.startswith("#")
        ),
        origin,
    )


def subscription_for(url: str, options: ReadOptions) -> Batch:
    """A subscription to a feed or site whose address the user typed."""
    address = written_address(url)
    if address is None:
        # It is not repeated here, since it may hold a password.
        raise InputError(
            "An address is malformed. Give it in full, as in https://example.org/feed."
        )
    subscription = Subscription(
        url=address, typed=True, writer=options.writer, by=options.by, full_text=options.full_text
    )
    return Batch(subscriptions=[subscription])


def followed_addresses(path: str | Path) -> set[str]:
    """The feeds and sites of an OPML file, to hold against `same_address` of a writer's own."""
    file = disk_file(Path(path))
    followed = set()
    for outline in _outlines(file.read(), file.origin):
        if feed := written_address(outline.get("xmlurl", "")):
            followed |= {same_address(feed), feed_stem(feed)}
        if site := written_address(outline.get("htmlurl", "")):
            followed.add(same_address(site))
    return followed


def listed_blogs(data: bytes, origin: str) -> list[tuple[str, str | None, str]]:
    """The home page, the feed and the description of each blog in an OPML blogroll."""
    blogs = []
    for outline in _outlines(data, origin):
        feed = written_address(outline.get("xmlurl", ""))
        if home := written_address(outline.get("htmlurl") or outline.get("url", "")) or feed:
            words = (outline.get(name, "") for name in ("text", "description"))
            blogs.append((home, feed, " ".join(words).strip()))
    return blogs


def _outlines(data: bytes, origin: str) -> Iterator[dict[str, str]]:
    """Each outline's attributes, by lower-case name. `isComment` hides all that lies below it."""
    check_size(len(data), MAX_DOCUMENT_BYTES, origin)
    text = decode(data, origin, None)
    try:
        root = parse_document(text.lstrip(), origin)
    except XmlError:
        root = parse_document(_mended(text, origin), origin)
    if local_name(root.tag) != "opml":
        raise _not_opml(origin)
    pending = [root]
    while pending:
        element = pending.pop()
        outline = {k.lower(): " ".join(decode_entities(v).split()) for k, v in element.items()}
        if outline.get("iscomment", "").lower() != "true":
            pending += reversed(element)
            if local_name(element.tag) == "outline":
                yield outline


def _mended(text: str, origin: str) -> str:
    """A list's outlines as XML. Real lists hold bare ampersands, quotes and HTML in attributes."""
    from xml.sax.saxutils import quoteattr  # It loads the standard library's HTTP client.

    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if not re.search(r"<opml\b", text, re.IGNORECASE):
        raise _not_opml(origin)
    if not re.search(r"</opml\s*>", text, re.IGNORECASE):
        raise damaged(origin, "it does not end with </opml>")
    if "\0" in text:
        raise damaged(origin, "it holds zero bytes")
    head, *pieces = _OUTLINE_TAG.split(text)
    line, depth, tags = 1 + head.count("\n"), 0, []
    for slash, rest in zip(pieces[::2], pieces[1::2], strict=True):
        found = _ATTRIBUTE.findall(rest)
        addresses = sum(name.lower() == "xmlurl" for name, _, _ in found)
        is_named = re.search(r"xmlUrl\s*=", rest, re.IGNORECASE)
        if addresses > 1 or (is_named and (slash or not addresses)):
            raise damaged(f"{origin}, line {line}", "an outline is broken")
        line += rest.count("\n")
        if not slash:
            values = {name.lower(): quoteattr(a or b) for name, a, b in reversed(found)}
            tags.append(f"<outline {' '.join(map('='.join, values.items()))}>")
            depth += 1
        if depth and (slash or rest.rstrip().endswith("/>")):
            tags.append("</outline>")
            depth -= 1
    return without_forbidden(f"<opml>{''.join(tags)}{'</outline>' * depth}</opml>")


def _not_opml(origin: str) -> InputError:
    return InputError(f"{origin}: not an OPML file. Export one from your feed reader.")


def _subscribe(listed: Iterable[tuple[str, str, str | None]], origin: str) -> Batch:
    """`listed` has each feed's place in the file, its address as written, and its title."""
    batch = Batch()
    seen = set()
    bad_places = []
    for place, written, title in listed:
        address = written_address(written)
        if address is None:
            bad_places.append(place)
        elif address in seen:
            batch.skipped["repeated address"] += 1
        else:
            seen.add(address)
            batch.subscriptions.append(Subscription(url=address, title=title or None))
    if not batch.subscriptions:
        raise InputError(f"{origin}: lists no feeds. Each needs an http or https address.")
    if bad_places:
        batch.skipped["not a web address"] = len(bad_places)
        more = f" and {len(bad_places) - 1} more" if len(bad_places) > 1 else ""
        batch.notes.append(f"{origin}, {bad_places[0]}{more}: not an http or https address.")
    return batch
