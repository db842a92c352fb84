"""A post's text as it was written, and folded for comparing."""

import unicodedata

from blogkin.records import Post
from blogkin.store.post_store import StoredPost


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
        """The title comes last, since its capitals say least."""
        return Text(post.text, post.comments, post.title)
