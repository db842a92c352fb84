"""Lists of feeds: OPML, and plain text with one address a line. Nothing is fetched here."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.feeds.addresses import feed_stem, same_address, written_address
from blogkin.sources.files import damaged, decode, disk_file
from blogkin.sources.identity import Subscription
from blogkin.sources.limits import MAX_DOCUMENT_BYTES, check_size
from blogkin.sources.markup import decode_entities
from blogkin.sources.options import ReadOptions

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OUTLINE = re.compile(r"<outline\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:-])(xmlUrl|htmlUrl|title|text)\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE
)
_LINE = re.compile(r"""(?:[-*•]\s+|\d+[.)]\s+)?["'<]?([^\s"<>]*?)[,;']?(?:[\s">]|$)""")


def read_opml(data: bytes, origin: str) -> Batch:
    """A subscription for every outline with an `xmlUrl`, at any depth."""
    return _subscribe(
        (
            (line, outline["xmlurl"], outline.get("title") or outline.get("text"))
            for line, outline in _outlines(data, origin)
            if outline.get("xmlurl")
        ),
        origin,
    )


def read_url_list(text: str, origin: str) -> Batch:
    """A subscription for the address that begins each line. Lines that begin with # are remarks."""
    lines = enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), start=1)
    return _subscribe(
        (
            (number, found[1] if (found := _LINE.match(line)) else line, None)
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
    for _, outline in _outlines(file.read(), file.origin):
        if feed := written_address(outline.get("xmlurl", "")):
            followed |= {same_address(feed), feed_stem(feed)}
        if site := written_address(outline.get("htmlurl", "")):
            followed.add(same_address(site))
    return followed


def _outlines(data: bytes, origin: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each outline's line and attributes.

    Real lists hold bare ampersands, quotes and HTML in their attributes, past any XML parser.
    """
    check_size(len(data), MAX_DOCUMENT_BYTES, origin)
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), decode(data, origin, None))
    if not re.search(r"<opml\b", text, re.IGNORECASE):
        raise InputError(f"{origin}: not an OPML file. Export one from your feed reader.")
    if not re.search(r"</opml\s*>", text, re.IGNORECASE):
        raise damaged(origin, "it does not end with </opml>")
    if "\0" in text:
        raise damaged(origin, "it holds zero bytes")
    head, *outlines = _OUTLINE.split(text)
    line = 1 + head.count("\n")
    for outline in outlines:
        found = _ATTRIBUTE.findall(outline)
        addresses = sum(name.lower() == "xmlurl" for name, _, _ in found)
        if addresses > 1 or (not addresses and re.search(r"xmlUrl\s*=", outline, re.IGNORECASE)):
            raise damaged(f"{origin}, line {line}", "an outline is broken")
        yield (
            line,
            {name.lower(): " ".join(decode_entities(a or b).split()) for name, a, b in found[::-1]},
        )
        line += outline.count("\n")


def _subscribe(listed: Iterable[tuple[int, str, str | None]], origin: str) -> Batch:
    batch = Batch()
    seen = set()
    bad_lines = []
    for line, written, title in listed:
        address = written_address(written)
        if address is None:
            bad_lines.append(line)
        elif address in seen:
            batch.skipped["repeated address"] += 1
        else:
            seen.add(address)
            batch.subscriptions.append(Subscription(url=address, title=title or None))
    if not batch.subscriptions:
        raise InputError(f"{origin}: lists no feeds. Each needs an http or https address.")
    if bad_lines:
        batch.skipped["not a web address"] = len(bad_lines)
        more = f" and {len(bad_lines) - 1} more" if len(bad_lines) > 1 else ""
        batch.notes.append(f"{origin}, line {bad_lines[0]}{more}: not an http or https address.")
    return batch
