"""What one writer is about."""

from dataclasses import dataclass

from blogkin.records.display import short_repr
from blogkin.records.posts import Post


@dataclass(frozen=True, slots=True, kw_only=True)
class Pick:
    """A post that stands for `share` of its writer's posts, which are about `words`."""

    rank: int
    post: Post
    share: float
    words: tuple[str, ...]

    __repr__ = short_repr


@dataclass(frozen=True, slots=True, kw_only=True)
class TopicShare:
    """A topic with a text's probability for it, or the share of a writer's posts in it."""

    topic: str
    share: float
