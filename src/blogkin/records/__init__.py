"""The frozen records that go into and come out of a library."""

from blogkin.records.communities import Area, Communities, Community
from blogkin.records.decisions import Assignment, Pair, Recommendation
from blogkin.records.discovery import Discoveries, Discovery
from blogkin.records.display import Records
from blogkin.records.friends import Friend, PostPair, SharedTopic, SharedWord, Strength, Why
from blogkin.records.matrix import Matrix
from blogkin.records.posts import Post, Writer
from blogkin.records.profiles import Pick, TopicShare
from blogkin.records.reports import AddReport, Failure, FeedStatus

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
