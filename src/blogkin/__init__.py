"""Find each writer's latent friends, say why, and pick the posts that stand for them."""

from blogkin.errors import (
    BlogkinError,
    ClusterError,
    InputError,
    LibraryError,
    MissingExtraError,
    UnknownWriterError,
    UsageError,
)
from blogkin.library.facade import Library, open, read
from blogkin.records import (
    AddReport,
    Area,
    Assignment,
    Communities,
    Community,
    FeedStatus,
    Friend,
    Matrix,
    Pair,
    Pick,
    Post,
    Recommendation,
    Records,
    Why,
    Writer,
)
from blogkin.version import __version__

__all__ = [
    "AddReport",
    "Area",
    "Assignment",
    "BlogkinError",
    "ClusterError",
    "Communities",
    "Community",
    "FeedStatus",
    "Friend",
    "InputError",
    "Library",
    "LibraryError",
    "Matrix",
    "MissingExtraError",
    "Pair",
    "Pick",
    "Post",
    "Recommendation",
    "Records",
    "UnknownWriterError",
    "UsageError",
    "Why",
    "Writer",
    "__version__",
    "open",
    "read",
]
