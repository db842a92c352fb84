"""Find each writer's latent friends, say why, and pick the posts that stand for them."""

from importlib import import_module
from typing import TYPE_CHECKING

from blogkin.errors import (
    BlogkinError,
    ClusterError,
    InputError,
    LibraryError,
    MissingExtraError,
    UnknownWriterError,
    UsageError,
)
from blogkin.version import __version__

if TYPE_CHECKING:
    from blogkin.library.facade import Library, open, read
    from blogkin.records import (
        AddReport,
        Area,
        Assignment,
        Communities,
        Community,
        Discoveries,
        Discovery,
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
else:

    def __getattr__(name):
        """Import on first use, so that the command line can set NumPy up before it loads."""
        if name not in __all__:
            raise AttributeError(f"module 'blogkin' has no attribute {name!r}")
        module = "library.facade" if name in ("Library", "open", "read") else "records"
        return getattr(import_module(f"blogkin.{module}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "AddReport",
    "Area",
    "Assignment",
    "BlogkinError",
    "ClusterError",
    "Communities",
    "Community",
    "Discoveries",
    "Discovery",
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
