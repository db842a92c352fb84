"""How sources are read and fetched."""

from dataclasses import dataclass
from typing import Literal

from blogkin.errors import UsageError


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The keyword options of `add`; each has a command-line flag of the same name."""

    writer: str | None = None
    by: Literal["author", "blog"] | None = None
    base_url: str | None = None
    author_column: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    id_column: str | None = None
    url_column: str | None = None
    topic_column: str | None = None
    comments_column: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    encoding: str | None = None
    offline: bool = False
    full_text: bool = False
    allow_private_hosts: bool = False
    max_pages: int = 10

    def __post_init__(self) -> None:
        if self.by not in (None, "author", "blog"):
            raise UsageError(f"--by must be author or blog, not {self.by!r}.")
        if self.date_order not in (None, "dmy", "mdy"):
            raise UsageError(f"--date-order must be dmy or mdy, not {self.date_order!r}.")
        if self.writer is not None and not self.writer.strip():
            raise UsageError("--writer needs a name.")
        if self.max_pages < 1:
            raise UsageError("--max-pages must be at least 1.")
