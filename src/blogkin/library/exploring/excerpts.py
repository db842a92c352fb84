"""Short parts of posts, fit to be shown to strangers."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection

from blogkin.compute.sparse import Array, spans
from blogkin.library.view import View
from blogkin.records import Post
from blogkin.sources.code_marks import block_spans, split_at
from blogkin.sources.feeds.addresses import web_address

_READ_AT_ONCE = 2_000  # so that few whole texts are in memory
_OPENING, _PASSAGE, _TITLE = 200, 520, 120
_LEAD_IN, _ENOUGH, _MOST_SEARCHED = 60, 330, 50_000
_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai; from there on, a word need not stand between spaces


class Openings(dict[int, Post]):
    """The `opening` of each post by its number, made once. It must not outlive one request."""

    def __init__(self, view: View) -> None:
        self._view = view

    def shortened(self, number: int, post: Post) -> Post:
        if number not in self:
            self[number] = opening(post)
        return self[number]

    def of(self, numbers: Array) -> list[Post | None]:
        """None stands for -1, and for a post that was removed."""
        wanted = numbers.tolist()
        unread = sorted(set(wanted) - self.keys() - {-1})
        for span in spans(len(unread), _READ_AT_ONCE):
            posts = zip(unread[span], self._view.posts(unread[span]), strict=True)
            self.update((number, opening(post)) for number, post in posts if post)
        return list(map(self.get, wanted))


def opening(post: Post) -> Post:
    """The start of a post: never more than two thirds of it, however short it is."""
    prose = _prose(post.text)
    if 2 * len(text := _one_line(prose, _ENOUGH)) <= 3 * _OPENING:  # short, or mostly blanks
        text = _one_line(prose, 4 * _OPENING) if len(prose) > _ENOUGH else text
    return _excerpt(post, _cut(text, 0, min(_OPENING, 2 * len(text) // 3)))


def passage(post: Post, words: Collection[str], size: int = _PASSAGE) -> Post:
    """The part of a post that holds most of these words."""
    text = unicodedata.normalize("NFC", _one_line(_prose(post.text), _MOST_SEARCHED))
    uses = marks(text, words)
    starts = [start for start, _ in uses]

    def variety(start: int) -> int:
        within = uses[bisect_left(starts, start) : bisect_left(starts, start + size - _LEAD_IN)]
        return len({text[left:right].lower() for left, right in within})

    latest = max(0, len(text) - size)
    best = max([0, *(min(max(0, start - _LEAD_IN), latest) for start in starts)], key=variety)
    return _excerpt(post, _cut(text, best, size))


def marks(text: str, words: Collection[str]) -> list[tuple[int, int]]:
    """The start and end, in characters, of each use of these words."""
    if not words:
        return []
    pattern = "|".join(map(_as_a_word, sorted(words, key=len, reverse=True)))
    return [use.span() for use in re.finditer(pattern, text, re.I)]


def _excerpt(post: Post, text: str) -> Post:
    """Only what pages show of a post. Its link is http or https."""
    # Some feeds repeat a short post as its title.
    title = post.title and post.title != post.text and _one_line(post.title, 4 * _TITLE)
    return Post(
        writer=post.writer,
        text=text,
        id=post.id,
        date=post.date,
        title=_cut(title, 0, _TITLE) if title else None,
        url=web_address(post.url),
    )


def _prose(text: str) -> str:
    """Without code blocks, which are unreadable on one line."""
    blocks = block_spans(text)
    return " … ".join(filter(str.strip, split_at(text, blocks)[::2])) if blocks else text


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
