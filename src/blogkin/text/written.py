"""Finds words in a post as it was written."""

import re
import unicodedata
from collections.abc import Iterable

from blogkin.records import Post
from blogkin.store.post_store import StoredPost

# Scripts without spaces. Compiling this takes milliseconds, so it waits for a text that needs it.
_UNSPACED = r"[\u0e00-\u109f\u1780-\u17ff\u3040-\ud7af\uf900-\ufaff]"


def fold(text: str) -> str:
    """Lower case and plain apostrophes, with every offset unchanged."""
    # "İ" alone grows in lower case.
    return text.replace("İ", "i").lower().replace("’", "'")


def _is_unspaced(text: str) -> bool:
    return not text.isascii() and re.search(_UNSPACED, text) is not None


class Text:
    """A post's text as it was `written`, and `folded`."""

    def __init__(self, *parts: str | None) -> None:
        self.written = unicodedata.normalize("NFC", "\n".join(filter(None, parts)))
        self.folded = fold(self.written)

    @staticmethod
    def of(post: Post | StoredPost) -> "Text":
        return Text(post.title, post.text, post.comments)

    def find(self, forms: Iterable[str], most: int | None = None) -> list[tuple[int, int]]:
        """The start and stop of up to `most` uses of the folded forms as whole words.

        In a script without spaces, and beside one, a word need not stand alone.
        """
        folded, found = self.folded, []
        for form in forms:
            start = folded.find(form)
            while start >= 0:
                stop = start + len(form)
                before, after = folded[start - 1 : start], folded[stop : stop + 1]
                joined = before.isalnum() or after.isalnum()
                if not joined or _is_unspaced(before + form + after):
                    found.append((start, stop))
                    if len(found) == most:
                        return found
                start = folded.find(form, stop)
        return found
