"""A reading list as an Atom feed (RFC 4287)."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from blogkin.output.plain import excerpt
from blogkin.output.xml import DECLARATION, xml_text
from blogkin.records import Post, Recommendation

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)  # Atom needs a date where a post has none
_TITLE_SIZE, _EXCERPT_SIZE = 80, 400


def atom_lines(title: str, key: str, found: Sequence[Recommendation]) -> Iterator[str]:
    """`key` names the reader, and gives the feed its id. The same list gives the same bytes.

    An entry's id depends on its post alone, so a feed reader shows a post once, whatever its rank.
    """
    updated = max((each.post.date or _EPOCH for each in found), default=_EPOCH)
    yield from (DECLARATION, '<feed xmlns="http://www.w3.org/2005/Atom">')
    yield f"  <id>{_urn('reader', key)}</id>"
    yield f"  <title>{xml_text(title)}</title>"
    yield f"  <updated>{updated.isoformat()}</updated>"
    yield "  <author><name>blogkin</name></author>"
    yield from map(_entry, found)
    yield "</feed>"


def _entry(each: Recommendation) -> str:
    post = each.post
    before, after = _about(post) if len(post.text) > _EXCERPT_SIZE else _kept_about(post)
    shared = f", on {', '.join(each.words)}" if each.words else ""
    return before + xml_text(f"A {each.strength} match for {each.writer}{shared}.") + after


def _about(post: Post) -> tuple[str, str]:
    """An entry before and after its reason, which is all that differs from reader to reader."""
    lines = [
        f"<id>{_urn('post', *_identity(post))}</id>",
        f"<title>{xml_text(post.title or excerpt(post.text, _TITLE_SIZE))}</title>",
        *([f'<link rel="alternate" href="{xml_text(link)}"/>'] if (link := _link(post)) else []),
        f"<author><name>{xml_text(post.writer)}</name></author>",
        f"<updated>{(post.date or _EPOCH).isoformat()}</updated>",
        '<content type="text">',
    ]
    text = xml_text("\n\n" + excerpt(post.text, _EXCERPT_SIZE))
    return "\n    ".join(["  <entry>", *lines]), f"{text}</content>\n  </entry>"


_kept_about = lru_cache(2**15)(_about)  # for a site's excerpts, each of which is in many feeds


def _link(post: Post) -> str | None:
    return post.url if (post.url or "").lower().startswith(("http://", "https://")) else None


def _identity(post: Post) -> tuple[str, ...]:
    """A link outlasts a renamed writer. Some feeds give all posts one link, so the id counts."""
    place = _link(post) or post.writer
    return (place, post.id or str(post.date or "") + ("" if _link(post) else post.text))


def _urn(*parts: str) -> str:
    from uuid import NAMESPACE_URL, uuid5

    return uuid5(NAMESPACE_URL, ascii(("blogkin", *parts))).urn
