"""Finds words, and the phrases around them, in a post as it was written."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from blogkin.records import Post
from blogkin.store.post_store import StoredPost

_WORD = r"[^\W\d_]{2,}+(?![\w']|://|\.\w)"
# Up to two words that follow within a phrase. On reversed text it finds those that precede.
_NEXT_WORDS = re.compile(rf"[ -]({_WORD})(?:[ -]({_WORD}))?")
_LOOK_BACK = 96  # characters
_UNSPACED = re.compile(r"[\u0e00-\u109f\u1780-\u17ff\u3040-\ud7af\uf900-\ufaff]")


def fold(text: str) -> str:
    """Lower case and plain apostrophes, with every offset unchanged."""
    # "İ" alone grows in lower case.
    return text.replace("İ", "i").lower().replace("’", "'")


class Text:
    """A post's text as it was `written`, and `folded`."""

    def __init__(self, *parts: str | None) -> None:
        self.written = unicodedata.normalize("NFC", "\n".join(filter(None, parts)))
        self.folded = fold(self.written)

    @staticmethod
    def of(post: Post | StoredPost) -> "Text":
        return Text(post.title, post.text, post.comments)

    def find(self, forms: Iterable[str]) -> Iterator[tuple[int, int]]:
        """The start and stop of each use of each folded form as a whole word.

        In a script without spaces, and beside one, a word need not stand alone.
        """
        folded = self.folded
        for form in forms:
            start = folded.find(form)
            while start >= 0:
                stop = start + len(form)
                before, after = folded[start - 1 : start], folded[stop : stop + 1]
                joined = before.isalnum() or after.isalnum()
                if not joined or _UNSPACED.search(before + form + after):
                    yield start, stop
                start = folded.find(form, stop)

    def phrases(self, start: int, stop: int, dropped: frozenset[str]) -> list[tuple[int, int]]:
        """The runs of two or three words around a word, with none of `dropped` among them."""
        runs = []
        after = _NEXT_WORDS.match(self.folded, stop)
        if after and after[1] not in dropped:
            runs.append((start, after.end(1)))
            if after[2] and after[2] not in dropped:
                runs.append((start, after.end(2)))
        before = _NEXT_WORDS.match(self.folded[max(start - _LOOK_BACK, 0) : start][::-1])
        if before and before[1][::-1] not in dropped:
            if runs:
                runs.append((start - before.end(1), runs[0][1]))
            runs.append((start - before.end(1), stop))
            if before[2] and before[2][::-1] not in dropped:
                runs.append((start - before.end(2), stop))
        return runs
