"""What the groups of commands share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from blogkin.errors import InputError
from blogkin.friends.settings import Names
from blogkin.library.collection import PostCollection
from blogkin.library.external import External, external_workspace
from blogkin.library.filters import limits_for
from blogkin.library.friend_search import FriendSearch
from blogkin.library.hints import Source
from blogkin.library.options import (
    FriendOptions,
)
from blogkin.sources.options import ReadOptions
from blogkin.text.workspace import Workspace
from blogkin.wording import keyword_list


class Commands(PostCollection):
    def _search(
        self,
        options: FriendOptions,
        external: External | None = None,
        *,
        shows_topics: bool = False,
        conflicts: Names = None,
    ) -> FriendSearch:
        self._note_unused(options.unused(shows_topics=shows_topics))
        view = self.view()
        if external is None:
            return FriendSearch(view, options)
        filters = limits_for(view, external, options, conflicts)
        return FriendSearch(view, options, external.workspace, filters=filters)

    def _note_unused(self, keywords: Sequence[str]) -> None:
        if keywords:
            names = keyword_list(keywords)
            self._notify(f"{names}: no effect with this method and source of topics.")

    @contextmanager
    def _external(
        self,
        source: Source,
        reading: ReadOptions,
        *,
        one_writer: bool = False,
        standalone: bool = False,
        quiet: bool = False,
    ) -> Iterator[Workspace]:
        """A text or source from outside the library; if `standalone`, its posts are not needed."""
        with external_workspace(
            source,
            reading,
            library=None if standalone else self.view().corpus,
            settings=self.text_settings,
            executor=self._executor.local,
            seed=self.seed,
            notify=(lambda note: None) if quiet else self._notify,
        ) as workspace:
            if one_writer and (count := workspace.corpus.writer_count) > 1:
                raise InputError(f"The source holds {count:,} writers. Give one, or use `writer=`.")
            yield workspace

    @contextmanager
    def _queries(
        self, source: Source, reading: ReadOptions, *, per_row: bool = False, row: str | None = None
    ) -> Iterator[External]:
        """The writers of a source, each of its rows, or one row. No row loses its authors."""
        per_row = per_row or (isinstance(source, Mapping) and not row)
        if not (per_row or row or _renames_a_table(source, reading)):
            with self._external(source, reading) as workspace:
                yield External(workspace)
            return
        from blogkin.library import rows

        if per_row or row:
            with self._external(source, keeping_authors(reading)) as whole:
                yield (
                    rows.one_row(whole, row) if row else rows.as_queries(whole, rows.rows_of(whole))
                )
            return
        with ExitStack() as cleanup:
            # The options may hide the table's own author column, so it is read without them too.
            hidden = reading.only(ReadOptions, writer=None, author_column=None)
            if not reading.writer:
                hidden = hidden.only(ReadOptions, id_column=reading.author_column)
            try:
                whole = cleanup.enter_context(self._external(source, hidden, quiet=True))
            except InputError:  # it has no other author column that can be told
                yield External(cleanup.enter_context(self._external(source, reading)))
                return
            if reading.writer and (part := rows.named_part(whole, reading.writer)):
                yield part
                return
            given = cleanup.enter_context(self._external(source, reading))
            if not reading.writer:
                yield External(given, rows.authors_by_id(whole, given.corpus.names.to_list()))
                return
            if whole.corpus.writer_count > 1:
                self._notify(
                    f"No row has the id or author {reading.writer!r}, so the rows of all "
                    f"{whole.corpus.writer_count:,} authors count as one writer's posts."
                )
            yield External(given)


def _renames_a_table(source: Source, reading: ReadOptions) -> bool:
    if isinstance(source, str) or not (reading.writer or reading.author_column):
        return False
    from blogkin.library.external_sources import is_table

    return is_table(source)


def keeping_authors(reading: ReadOptions) -> ReadOptions:
    """Where rows are told apart anyway, an id given as the author column is only their id."""
    from blogkin.sources.table.columns import COMMON_NAMES, find_column

    column = reading.author_column
    if column and (column == reading.id_column or find_column([column], COMMON_NAMES["id"])):
        return reading.only(ReadOptions, author_column=None, id_column=column)
    return reading
