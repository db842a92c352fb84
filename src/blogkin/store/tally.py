"""Adds up what was kept and skipped while sources are read."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from blogkin.records import AddReport, Failure
from blogkin.sources.batch import Batch


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    writers: set[str] = field(default_factory=set)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: dict[str, None] = field(default_factory=dict)
    failed_files: list[Failure] = field(default_factory=list)
    failed_feeds: list[Failure] = field(default_factory=list)

    def hear(self, batch: Batch, *, fetched: bool = False) -> None:
        """Take in what a reader had to say."""
        self.skipped.update(batch.skipped)
        self.notes.update(dict.fromkeys(batch.notes))
        (self.failed_feeds if fetched else self.failed_files).extend(batch.failures)
        self.counts["feeds_read"] += fetched and not batch.failures

    def count_added(self, rows: pl.DataFrame) -> None:
        lettered = pl.any_horizontal(pl.col("title", "text", "comments").str.contains(r"\p{L}"))
        self.counts["added"] += len(rows)
        self.counts["wordless"] += rows.select((~lettered.fill_null(False)).sum()).item()

    def report(self) -> AddReport:
        return AddReport(
            added=self.counts["added"],
            updated=self.counts["updated"],
            unchanged=self.counts["unchanged"],
            wordless=self.counts["wordless"],
            subscribed=self.counts["subscribed"],
            feeds_read=self.counts["feeds_read"],
            writers=len(self.writers),
            skipped=dict(sorted((+self.skipped).items())),
            notes=tuple(self.notes),
            failed_files=tuple(self.failed_files),
            failed_feeds=tuple(self.failed_feeds),
        )
