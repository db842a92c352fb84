"""What adding and refreshing report, and the state of each subscription."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Failure:
    """A file or feed that could not be read while the others were."""

    source: str
    reason: str

    @property
    def message(self) -> str:
        return f"{self.source}: {self.reason}"


@dataclass(frozen=True, slots=True, kw_only=True)
class AddReport:
    """What `add` or `refresh` kept and skipped, and why.

    `erased` counts stored posts that were withdrawn or pruned. `absent` counts those that a whole
    export, folder or table no longer holds, and that were kept.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    erased: int = 0
    absent: int = 0
    wordless: int = 0
    writers: int = 0
    subscribed: int = 0
    feeds_read: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    failed_files: tuple[Failure, ...] = ()
    failed_feeds: tuple[Failure, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedStatus:
    """A subscribed `feed`, by its address without any password or token.

    `status` is "ok", "not fetched yet", or why the last try, at `fetched`, failed. `last` is the
    date of the newest post of the `writers` that it has brought.
    """

    feed: str
    writers: tuple[str, ...]
    fetched: datetime | None
    last: datetime | None
    status: str
    private: bool = False
