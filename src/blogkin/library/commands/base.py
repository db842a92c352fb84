"""What the groups of commands share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from blogkin.errors import InputError
from blogkin.library.collection import PostCollection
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
        external: Workspace | None = None,
        *,
        shows_topics: bool = False,
    ) -> FriendSearch:
        self._note_unused(options.unused(shows_topics=shows_topics))
        return FriendSearch(self.view(), options, external)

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
    ) -> Iterator[Workspace]:
        """A text or source from outside the library; if `standalone`, its posts are not needed."""
        from blogkin.library.external import external_workspace

        with external_workspace(
            source,
            reading,
            library=None if standalone else self.view().corpus,
            settings=self.text_settings,
            executor=self._executor.local,
            seed=self.seed,
            notify=self._notify,
        ) as workspace:
            if one_writer and (count := workspace.corpus.writer_count) > 1:
                raise InputError(f"The source holds {count:,} writers. Give one, or use `writer=`.")
            yield workspace
