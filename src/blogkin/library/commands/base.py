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
from blogkin.library.options import FriendOptions
from blogkin.sources.options import ReadOptions, SubmissionOptions
from blogkin.text.workspace import Workspace
from blogkin.wording import keyword_list


class Commands(PostCollection):
    """The private helpers of the classes in this package."""

    def _search(
        self,
        options: FriendOptions,
        external: External | None = None,
        *,
        shows_topics: bool = False,
        conflicts: Names = None,
    ) -> FriendSearch:
        """A search for the library's own writers, or for the `external` ones."""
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
        """A temporary workspace of a text or source from outside the library.

        `one_writer` refuses a source of several writers. `standalone` does without the library's
        vocabulary, so the library may be empty. `quiet` drops the notes of reading.
        """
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
        if per_row or row:
            from blogkin.library.rows import as_queries, one_row, row_reading, rows_of

            with self._external(source, row_reading(source, reading)) as whole:
                yield one_row(whole, row) if row else as_queries(whole, rows_of(whole))
        elif _hides_authors(source, reading):
            with ExitStack() as cleanup:
                yield self._with_real_authors(source, reading, cleanup)
        else:
            with self._external(source, reading) as workspace:
                yield External(workspace)

    def _with_real_authors(
        self, table: Source, reading: ReadOptions, cleanup: ExitStack
    ) -> External:
        """Queries from a table whose author column `writer` or `author_column` replaces.

        The table is also read without those options, so that its real authors are not offered as
        matches for their own texts.
        """
        from blogkin.library.rows import authors_by_id, named_part, row_reading

        plain = reading.only(ReadOptions, writer=None)
        if not reading.writer:
            reading = reading.only(SubmissionOptions)
            plain = plain.only(ReadOptions, author_column=None, id_column=reading.author_column)
        try:
            whole = cleanup.enter_context(
                self._external(table, row_reading(table, plain), quiet=True)
            )
        except InputError:  # it has no other author column that can be told
            return External(cleanup.enter_context(self._external(table, reading)))
        if reading.writer and (part := named_part(whole, reading.writer)):
            return part
        given = cleanup.enter_context(self._external(table, reading))
        if not reading.writer:
            return External(given, authors_by_id(whole, given.corpus.names.to_list()))
        if whole.corpus.writer_count > 1:
            self._notify(
                f"No row has the id or author {reading.writer!r}, so the rows of all "
                f"{whole.corpus.writer_count:,} authors count as one writer's posts."
            )
        return External(given)


def _hides_authors(source: Source, reading: ReadOptions) -> bool:
    """Whether the options may put something else in the place of a table's author column."""
    if isinstance(source, str) or not (reading.writer or reading.author_column):
        return False
    from blogkin.library.external_sources import is_table

    return is_table(source)
