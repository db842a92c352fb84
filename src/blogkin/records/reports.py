"""What adding and refreshing report."""

from dataclasses import dataclass, field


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
    """What `add` or `refresh` kept and skipped, and why."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    wordless: int = 0
    writers: int = 0
    subscribed: int = 0
    feeds_read: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    failed_files: tuple[Failure, ...] = ()
    failed_feeds: tuple[Failure, ...] = ()
