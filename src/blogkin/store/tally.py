"""Adds up what was kept and skipped while sources are read."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import polars as pl

from blogkin.records import AddReport, Failure
from blogkin.sources.batch import Batch
from blogkin.store.namesakes import claim_names


@dataclass
class Tally:
    """A post with nothing but `function_words` and bare addresses counts as wordless."""

    function_words: Collection[str] = ()
    counts: Counter[str] = field(default_factory=Counter)
    writers: set[str] = field(default_factory=set)
    unsigned: dict[str, str] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: dict[str, None] = field(default_factory=dict)
    failed_files: list[Failure] = field(default_factory=list)
    failed_feeds: list[Failure] = field(default_factory=list)

    def record(self, batch: Batch, *, fetched: bool = False) -> None:
        """Add a batch's skips, notes and failures."""
        claim_names(self.unsigned, batch.unsigned)
        self.skipped.update(batch.skipped)
        self.notes.update(dict.fromkeys(batch.notes))
        (self.failed_feeds if fetched else self.failed_files).extend(batch.failures)
        self.counts["feeds_read"] += fetched and not batch.failures

    def count_added(self, rows: pl.DataFrame) -> None:
        if rows.is_empty():
            return
        ignored = "|".join([r"https?://\S+", *self.function_words]).replace("'", "['\u2019]")
        wordless = rf"^\P{{L}}*(?:(?i:{ignored})(?:\P{{L}}+|$))*$"
        cells = pl.col("title", "text", "comments").str.contains(wordless).fill_null(True)
        self.counts["added"] += len(rows)
        self.counts["wordless"] += rows.select(pl.all_horizontal(cells).sum()).item()

    def report(self) -> AddReport:
        return AddReport(
            added=self.counts["added"],
            updated=self.counts["updated"],
            unchanged=self.counts["unchanged"],
            erased=self.counts["erased"],
            absent=self.counts["absent"],
            wordless=self.counts["wordless"],
            subscribed=self.counts["subscribed"],
            feeds_read=self.counts["feeds_read"],
            writers=len(self.writers),
            skipped=dict(sorted((+self.skipped).items())),
            notes=tuple(self.notes),
            failed_files=tuple(self.failed_files),
            failed_feeds=tuple(self.failed_feeds),
        )
