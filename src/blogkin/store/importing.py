"""Stores one reading: new posts, edits, withdrawals, and what has left a source."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl

from blogkin.compute.executor import Executor
from blogkin.store.blocklist import Blocklist
from blogkin.store.editor import Editor
from blogkin.store.matching import is_worldwide, plain_address
from blogkin.store.moves import deleted_inside, recredited, writers_of
from blogkin.store.namesakes import check_joining, note_doubles, note_several_sites
from blogkin.store.post_store import Block
from blogkin.store.rows import COLUMNS, NO_ROWS, UNNAMED_SOURCE
from blogkin.store.schema import UNKNOWN_SOURCE
from blogkin.store.staging import Staging
from blogkin.store.versions import after_reading, plain_keys, version_hash
from blogkin.store.withdrawal import find_withdrawn, marked_rows, marks_of
from blogkin.store.writing import Changes, new_revision

_WRITERS_AT_ONCE = 500
_NOTE_FETCHED = """INSERT OR IGNORE INTO fetched
    SELECT writer, ?2 FROM source_writers WHERE source = ?1"""
_SET_SOURCE = """INSERT INTO sources VALUES (?1, ?2, ?3) ON CONFLICT (source)
    DO UPDATE SET private = 1 WHERE ?3 AND NOT private"""


@dataclass
class Importer:
    """`moved` maps former sources to staged ones.

    `feeds` has the source and the address of each subscription that was fetched.
    """

    editor: Editor
    staging: Staging
    moved: Mapping[int, int]
    feeds: Sequence[tuple[int, str]] = ()
    restore: bool = False
    prune: bool = False
    _has_added: bool = False
    _withdrawn_posts: list[int] = field(default_factory=list)
    _added: list[pl.DataFrame] = field(default_factory=list)
    _absent: list[pl.DataFrame] = field(default_factory=list)

    def run(self, executor: Executor) -> None:
        editor, staging = self.editor, self.staging
        deleted = deleted_inside(editor, staging) - self.moved.keys()
        self._sources, self._complete = staging.sources | deleted, staging.complete | deleted
        self._blocklist = Blocklist(
            editor.database, editor.connection, staging.infos, restore=self.restore
        )
        self._earlier = writers_of(editor, [*self._sources - {UNNAMED_SOURCE}, *self.moved])
        relabel = "UPDATE OR REPLACE withdrawn SET source = ?2 WHERE source = ?1"
        editor.connection.executemany(relabel, self.moved.items())
        keys = staging.writer_keys()
        known = editor.infos(staging.infos.keys() & keys)
        unread = sorted({*self._earlier, *self._record_withdrawals(keys)}.difference(keys))
        blocks = staging.blocks()
        for rows in executor.map(_loaded, blocks, label="Storing" if len(blocks) > 1 else ""):
            self._store(rows, rows["writer"].unique().to_list())
        for start in range(0, len(unread), _WRITERS_AT_ONCE):
            self._store(NO_ROWS, unread[start : start + _WRITERS_AT_ONCE])
        self._settle_absent()
        if self._has_added and (old := recredited(editor, staging)):
            is_old = pl.col("ref").is_in(list(old)).fill_null(False)
            editor.rewrite(set(old.values()), lambda rows: rows.filter(~is_old))
        self._record_sources()
        editor.connection.executemany(_NOTE_FETCHED, self.feeds)
        described = {key: staging.infos[key] for key in staging.infos.keys() & keys}
        editor.describe(described, known, live=bool(self.feeds))
        note_doubles(staging.tally, editor.database, described.keys() - known.keys())
        for key in sorted(staging.aliases.keys() & staging.infos.keys()):
            editor.inherit(staging.aliases[key], staging.infos[key])

    def _record_withdrawals(self, keys: list[str]) -> list[str]:
        """Record the marks, and return the writers whose posts they may apply to."""
        withdrawn = self.staging.withdrawn
        if withdrawn.is_empty():
            return []
        named = withdrawn["writer"].drop_nulls().unique().to_list()
        if self.feeds:  # a feed speaks only for its own writers, whatever ids it names
            own = pl.DataFrame({"writer": sorted({*keys, *self._earlier})}, {"writer": pl.String})
            withdrawn = withdrawn.drop("writer").join(own, how="cross")
        else:
            named += self.editor.writers_of_copies(withdrawn)
        self.editor.record_marks(marks := marks_of(withdrawn, trusted=not self.feeds))
        self._withdrawn_posts = marks["post"].unique().to_list()
        unnamed = (withdrawn["writer"].is_null() & (withdrawn["source"] == UNNAMED_SOURCE)).any()
        return named + writers_of(self.editor, [UNNAMED_SOURCE] if unnamed else [])

    def _store(self, rows: pl.DataFrame, keys: list[str]) -> None:
        """Bring the stored posts of some writers up to date with all their staged `rows`."""
        tally, before = self.staging.tally, self.editor.stored(keys)
        stored = plain_keys(pl.concat(before))
        new = self._blocklist.admitted(rows, stored).with_columns(ref=pl.lit(None, pl.Int64))
        tally.skipped["by a removed writer (`restore=True` adds them)"] += len(rows) - len(new)
        self._lift_marks(new, keys)
        check_joining(tally, stored, new, self.moved)
        others, absent = after_reading(stored, new, self._sources, self._complete, self.moved)
        if len(self.staging.withdrawn):
            others, absent = self._withdraw(others, absent)
        versions = pl.concat([others, absent])
        changes, withheld = self.editor.write(before, versions)
        withheld = max(0, withheld - changes.erased)
        if len(changes.added):
            self._has_added = True
            note_several_sites(tally, versions)
        self._count(changes)
        tally.skipped["removed, or withdrawn in another source (`restore=True` adds them)"] += (
            withheld
        )
        tally.counts["unchanged"] += max(
            0, len(new) - len(changes.added) - changes.updated - withheld
        )
        tally.writers.update(new["writer"].unique().to_list())
        if self._earlier:
            self._added.append(_outline(new.join(stored, ["writer", "key"], "anti")))
            self._absent.append(_outline(absent.filter(pl.col("source") != UNNAMED_SOURCE)))

    def _withdraw(
        self, others: pl.DataFrame, absent: pl.DataFrame
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        migrated = pl.col("source") == UNKNOWN_SOURCE
        candidates = pl.concat([absent, others.filter(migrated)])
        gone, rest = find_withdrawn(candidates, self.staging.withdrawn, list(self._complete))
        # The stored copy says more than a tombstone does, and so finds other sources' copies.
        self.editor.record_marks(marks_of(gone, trusted=not self.feeds))
        return pl.concat([others.filter(~migrated), rest.filter(migrated)]), rest.filter(~migrated)

    def _lift_marks(self, new: pl.DataFrame, keys: Collection[str]) -> None:
        """Forget the marks of posts that their source publishes again, or `restore` lets in."""
        marks = self.editor.marks(keys)
        if not self.restore:
            marks = marks.filter(pl.col("source").is_in(list(self._sources)))
        if marks.is_empty() or (found := marked_rows(new, marks)).is_empty():
            return
        is_own = pl.col("source") == pl.col("source_right")
        found = found.filter(is_own | self.restore).select("source_right", "post").unique()
        # What this very reading withdraws stays withdrawn.
        found = found.filter(~pl.col("post").is_in(self._withdrawn_posts))
        query = "DELETE FROM withdrawn WHERE source = ? AND post = ?"
        self.editor.connection.executemany(query, found.rows())

    def _settle_absent(self) -> None:
        """Drop the versions that their source now gives to another writer, and prune the rest."""
        if not any(map(len, self._absent)):
            return
        tally, absent, added = self.staging.tally, pl.concat(self._absent), pl.concat(self._added)
        reassigned = pl.concat(
            absent.join(added.drop_nulls(same[0]), ["source", *same], nulls_equal=True)
            .filter(pl.col("writer") != pl.col("writer_right"))
            .select("writer", "version")
            for same in (("key", "text", "date"), ("link", "title", "date"), ("id", "link"))
        )
        self._drop(reassigned)
        left = absent.filter(pl.col("source").is_in(list(self._complete)))
        left = left.join(reassigned, "version", "anti")
        if tally.failed_files:  # their posts only seem absent
            if self.prune:
                tally.notes["Nothing was pruned, since a file could not be read."] = None
        elif self.prune:
            self._count(self._drop(left))
        else:
            tally.counts["absent"] += len(left)

    def _drop(self, versions: pl.DataFrame) -> Changes:
        if versions.is_empty():
            return Changes(NO_ROWS, 0, 0)
        dropped = version_hash().is_in(versions["version"].implode())
        keys = versions["writer"].unique().to_list()
        return self.editor.rewrite(keys, lambda rows: rows.filter(~dropped))

    def _count(self, changes: Changes) -> None:
        tally = self.staging.tally
        tally.count_added(changes.added)
        tally.counts.update(updated=changes.updated, erased=changes.erased)

    def _record_sources(self) -> None:
        staging, run = self.staging, self.editor.connection.execute
        for former, source in self.moved.items():
            if run("SELECT 1 FROM sources WHERE source = ? AND private", [former]).fetchone():
                staging.private.add(
                    source
                )  # the posts that were fetched with a login are still here
            run("DELETE FROM sources WHERE source = ?", [former])
        for source in staging.sources:
            if run("SELECT 1 FROM source_writers WHERE source = ?", [source]).fetchone():
                path, is_private = staging.paths.get(source), source in staging.private
                path = path and path.encode(errors="replace").decode()
                if run(_SET_SOURCE, [source, path, is_private]).rowcount and is_private:
                    new_revision(self.editor.connection)


def _loaded(block: Block) -> pl.DataFrame:
    return block()


def _outline(rows: pl.DataFrame) -> pl.DataFrame:
    """What identifies each row, without its text."""
    return rows.select(COLUMNS).select(
        "writer",
        "source",
        "date",
        version=version_hash(),
        text=pl.col("text").hash(),
        title=pl.col("title").hash(),
        key=pl.col("key").hash(),
        link=plain_address("url") + "",
        id=pl.when(is_worldwide()).then(plain_address("id") + ""),
    )
