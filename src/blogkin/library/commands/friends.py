"""Comparing writers: friends, matches, reasons and circles."""

from __future__ import annotations

from blogkin.errors import InputError
from blogkin.friends.settings import MethodSettings
from blogkin.library.commands.base import Commands
from blogkin.library.filters import reader_numbers
from blogkin.library.hints import Source, pl
from blogkin.library.keywords import keyword_options
from blogkin.library.options import (
    AllFriendsOptions,
    AllMatchesOptions,
    CommunityOptions,
    FriendOptions,
    MatchOptions,
    OneListOptions,
    WhyMatchOptions,
)
from blogkin.records import Communities, Friend, Records, Why


class FriendCommands(Commands):
    @keyword_options(OneListOptions).after_optional_writer
    def friends(self, writer: str | None = None, *, options: OneListOptions) -> Records[Friend]:
        """A writer's latent friends, the closest first, each with a few shared words.

        With `like` in place of a writer, the friends of someone who likes those writers.
        """
        numbers = reader_numbers(self.view(), writer, options.like)
        search = self._search(options)
        return Records(
            search.like(numbers) if options.like else search.records(search.lists(numbers))
        )

    @keyword_options(AllFriendsOptions)
    def all_friends(self, options: AllFriendsOptions) -> pl.DataFrame:
        """Everyone's friends, as `writer, rank, friend, score, strength`, and `words` if asked."""
        search = self._search(options)
        return search.frame(search.lists(), words=options.words, linked=options.linked)

    @keyword_options(MatchOptions)
    def match(self, source: Source, options: MatchOptions) -> Records[Friend]:
        """Friends for a text, or for writers outside the library. Nothing is stored or refitted.

        A `str` is always the text itself, so that it is safe to pass on what a stranger typed.
        Give a file as a `Path`, and addresses or several sources as a list.
        """
        with self._queries(source, options.read_options, per_row=options.per_row) as external:
            search = self._search(options, external)
            return Records(search.records(search.lists(), closest=True))

    @keyword_options(AllMatchesOptions)
    def all_matches(self, source: Source, options: AllMatchesOptions) -> pl.DataFrame:
        """`match` as a frame like that of `all_friends`, with no post's text in it.

        A dictionary of texts by their ids gives a list for each.
        """
        with self._queries(source, options.read_options, per_row=options.per_row) as external:
            search = self._search(options, external)
            return search.frame(search.lists(), words=options.words, linked=options.linked)

    @keyword_options(MethodSettings)
    def why(self, a: str, b: str, options: MethodSettings) -> Why:
        """What two writers have in common: topics, telling words and their closest posts."""
        view = self.view()
        first, second = view.number(a), view.number(b)
        return self._search(options.only(FriendOptions), shows_topics=True).explain(first, second)

    @keyword_options(WhyMatchOptions)
    def why_match(self, source: Source, writer: str, options: WhyMatchOptions) -> Why:
        """`why` for a text or one outside writer, given as to `match`, or for one `row` of it."""
        number = self.view().number(writer)
        with self._queries(source, options.read_options, row=options.row) as external:
            if (count := external.workspace.corpus.writer_count) > 1:
                raise InputError(
                    f"The source holds {count:,} writers. Choose an id or an author with `row=`."
                )
            search = self._search(options.only(FriendOptions), external, shows_topics=True)
            return search.explain(0, number)

    @keyword_options(CommunityOptions)
    def communities(self, options: CommunityOptions) -> Communities:
        """A list of circles of writers, the largest first, with its `areas` and `unplaced`."""
        from blogkin.communities import find_circles, named_circles

        search = self._search(options)
        workspace = search.scorer.members.workspace
        circles = find_circles(workspace, search.eligible_lists(), options.resolution)
        return named_circles(workspace.corpus, circles)
