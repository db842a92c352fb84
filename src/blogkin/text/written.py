"""A post's text as it was written, and folded for comparing."""

import unicodedata

from blogkin.records import Post
from blogkin.store.post_store import StoredPost


def fold(text: str) -> str:
    """Lower case and plain apostrophes, with every offset unchanged."""
    # "İ" alone grows in lower case.
    return text.replace("İ", "i").lower().replace("’", "'")


def written_text(post: Post | StoredPost) -> str:
    """With composed accents. The title comes last, since its capitals say least."""
    parts = post.text, post.comments, post.title
    return unicodedata.normalize("NFC", "\n".join(filter(None, parts)))
