"""What to read, who reviews what, and who meets whom."""

from dataclasses import dataclass

from blogkin.records.friends import Strength
from blogkin.records.posts import Post


@dataclass(frozen=True, slots=True, kw_only=True)
class Recommendation:
    """A post for `writer` to read, and `words` in it that they use too.

    With `like=`, `writer` is the liked writer whom the post is closest to.
    """

    writer: str
    rank: int
    post: Post
    score: float
    strength: Strength
    words: tuple[str, ...]
