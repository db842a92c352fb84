"""The frozen records that go into and come out of a library."""

from typing import TYPE_CHECKING

from blogkin.records.communities import Area, Communities, Community
from blogkin.records.decisions import Assignment, Pair, Recommendation
from blogkin.records.discovery import Discoveries, Discovery
from blogkin.records.display import Records
from blogkin.records.friends import Friend, PostPair, SharedTopic, SharedWord, Strength, Why
from blogkin.records.posts import Post, Writer
from blogkin.records.profiles import Pick, TopicShare
from blogkin.records.reports import AddReport, Failure, FeedStatus

if TYPE_CHECKING:
    from blogkin.records.matrix import Matrix
else:

    def __getattr__(name):
        """`Matrix` comes on first use, so that adding posts does not load NumPy."""
        if name != "Matrix":
            raise AttributeError(f"module 'blogkin.records' has no attribute {name!r}")
        from blogkin.records.matrix import Matrix

        return Matrix


__all__ = [
    "AddReport",
    "Area",
    "Assignment",
    "Communities",
    "Community",
    "Discoveries",
    "Discovery",
    "Failure",
    "FeedStatus",
    "Friend",
    "Matrix",
    "Pair",
    "Pick",
    "Post",
    "PostPair",
    "Recommendation",
    "Records",
    "SharedTopic",
    "SharedWord",
    "Strength",
    "TopicShare",
    "Why",
    "Writer",
]
