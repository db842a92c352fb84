"""Short parts of posts, fit to be shown to strangers."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection

from blogkin.library.exploring.records import Excerpt
from blogkin.records import Post
from blogkin.sources.code_marks import block_spans, split_at
from blogkin.sources.feeds.addresses import web_address

_OPENING, _PASSAGE, _TITLE = 200, 520, 120
_LEAD_IN, _MOST_SEARCHED = 60, 50_000
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai; from there on, a word need not stand between spaces


def opening(post: Post) -> Excerpt:
    """The start of a post: never more than two thirds of it, however short it is."""
    text = _one_line(_prose(post.text), 4 * _OPENING)
    return _excerpt(post, _cut(text, 0, min(_OPENING, 2 * len(text) // 3)))


def passage(post: Post, words: Collection[str], size: int = _PASSAGE) -> Excerpt:
    """The part of a post that holds most of these words, with each use of them marked."""
    text = unicodedata.normalize("NFC", _one_line(_prose(post.text), _MOST_SEARCHED))
    if not words:
        return _excerpt(post, _cut(text, 0, size))
    pattern = re.compile("|".join(map(_as_a_word, sorted(words, key=len, reverse=True))), re.I)
    uses = list(pattern.finditer(text))
    starts = [use.start() for use in uses]

    def variety(start: int) -> int:
        within = uses[bisect_left(starts, start) : bisect_left(starts, start + size - _LEAD_IN)]
        return len({use[0].lower() for use in within})

    latest = max(0, len(text) - size)
    best = max([0, *(min(max(0, start - _LEAD_IN), latest) for start in starts)], key=variety)
    part = _cut(text, best, size)
    return _excerpt(post, part, tuple(use.span() for use in pattern.finditer(part)))


def _excerpt(post: Post, text: str, marks: tuple[tuple[int, int], ...] = ()) -> Excerpt:
    # Some feeds repeat a short post as its title.
    title = None if post.title == post.text else _one_line(post.title or "", 4 * _TITLE)
    return Excerpt(
        title=_cut(title, 0, _TITLE) if title else None,
        date=post.date,
        url=web_address(post.url),
        text=text,
        marks=marks,
    )


def _prose(text: str) -> str:
    """Without code blocks, which are unreadable on one line."""
    return " … ".join(filter(str.strip, split_at(text, block_spans(text))[::2]))


def _one_line(text: str, size: int) -> str:
    return " ".join(text.lstrip()[:size].split())


def _cut(text: str, start: int, size: int) -> str:
    """`size` characters at most, cut between words where there are any."""
    stop = start + size
    if start:
        start = text.find(" ", start, start + _LEAD_IN // 2) + 1 or start
    if stop >= len(text):
        return "…" * bool(start) + text[start:]
    space = text.rfind(" ", start + size // 2, stop + 1)
    return "…" * bool(start) + text[start : space if space > 0 else stop].rstrip(" ,;:.") + "…"


def _as_a_word(word: str) -> str:
    escaped = re.escape(word)
    return rf"(?<!\w){escaped}(?!\w)" if word < _FIRST_UNSPACED_SCRIPT else escaped
