"""Standard error: notes, reports and progress bars."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from blogkin.output.plain import harmless
from blogkin.records import AddReport
from blogkin.wording import counted, with_flags

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 2.0
_LOG_BAR = 20
_MOST_NOTES = 12


def say(message: str) -> None:
    print(harmless(with_flags(message)), file=sys.stderr)


class Bars:
    """A `Progress` that draws on a terminal, and writes a line now and then to anything else."""

    def __init__(self) -> None:
        self._live: Progress | None = None
        self._last_line_at = time.monotonic()

    def __call__(self, label: str, total: int | None) -> AbstractContextManager[Callable[[], None]]:
        return (self._drawn if sys.stderr.isatty() else self._logged)(label, total)

    @contextmanager
    def _drawn(self, label: str, total: int | None) -> Iterator[Callable[[], None]]:
        from rich.console import Console
        from rich.progress import Progress

        outermost = self._live is None
        if self._live is None:
            self._live = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._live.start()
        live, task = self._live, self._live.add_task(label, total=total)
        try:
            yield lambda: live.advance(task)
        finally:
            live.remove_task(task)
            if outermost:
                live.stop()
                self._live = None

    @contextmanager
    def _logged(self, label: str, total: int | None) -> Iterator[Callable[[], None]]:
        done = 0

        def advance() -> None:
            nonlocal done
            done += 1
            if time.monotonic() - self._last_line_at >= _LOG_SECONDS:
                self._last_line_at = time.monotonic()
                say(f"{label} {_bar(done / total) if total else '...'}")

        yield advance


def _bar(share: float) -> str:
    return f"[{'#' * int(_LOG_BAR * share):<{_LOG_BAR}}] {share:.0%}"


def tell_reading(report: AddReport, *, all_notes: bool = False) -> None:
    """Print what was guessed, skipped and failed."""
    notes = report.notes if all_notes else report.notes[:_MOST_NOTES]
    for note in notes:
        say(note)
    if hidden := len(report.notes) - len(notes):
        say(f"... and {counted(hidden, 'more note')}. `add --all-notes` shows all.")
    for reason, count in report.skipped.items():
        say(f"Skipped {count:,}: {reason}")
    for failure in (*report.failed_files, *report.failed_feeds):
        say(f"Failed: {failure.message}")


def tell_stored(report: AddReport, *, all_notes: bool = False) -> None:
    """Print all that `add` or `refresh` reports, ending with the totals."""
    tell_reading(report, all_notes=all_notes)
    if report.absent:
        say(
            f"{counted(report.absent, 'stored post is', 'stored posts are')} no longer in what was "
            "read, and kept. --prune erases such posts."
        )
    added = f"{counted(report.added, 'post')} by {counted(report.writers, 'writer')}"
    parts = [f"Added {added if report.added else 'no posts'}"]
    failed = len(report.failed_files) + len(report.failed_feeds)
    extras = {
        f"{report.updated:,} updated": report.updated,
        f"{report.erased:,} erased": report.erased,
        f"{report.unchanged:,} already there": report.unchanged,
        f"{report.wordless:,} with no words, which will match nothing": report.wordless,
        f"subscribed to {counted(report.subscribed, 'feed')}": report.subscribed,
        f"{counted(report.feeds_read, 'feed')} fetched": report.feeds_read,
        f"{failed:,} failed": failed,
    }
    say("; ".join(parts + [text for text, shown in extras.items() if shown]) + ".")
