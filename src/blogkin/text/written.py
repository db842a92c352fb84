"""A post's text as it was written, and folded for comparing."""

import unicodedata

from blogkin.records import Post
from blogkin.store.post_store import StoredPost


def fold(text: str) -> str:
    """Lower case and plain apostrophes, with every offset unchanged."""
    # "İ" alone grows in lower case.
    return text.replace("İ", "i").lower().replace("’", "'")


def searched_text(post: Post | StoredPost) -> str:
    """The title comes last, since its capitals are the least typical."""
    return "\n".join(part for part in (post.text, post.comments, post.title) if part is not None)


def written_text(post: Post | StoredPost) -> str:
    """With its accents composed, as those of the terms' forms are."""
    return unicodedata.normalize("NFC", searched_text(post))
