"""What pages may show of one revision of a library, as the library's own records."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from blogkin.errors import BlogkinError, UsageError
from blogkin.friends.ranking import FriendLists, ResolvedFilters
from blogkin.friends.spelling import Speller
from blogkin.library.exploring.communities import ShownCommunities
from blogkin.library.exploring.curation import Curation
from blogkin.library.exploring.excerpts import Openings, passage
from blogkin.library.exploring.friends import CuratedFriends, FriendList
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.publication import Publication
from blogkin.library.exploring.reading import ReadingPages
from blogkin.library.exploring.start_posts import StartPosts
from blogkin.library.exploring.subjects import Description, Subjects
from blogkin.library.exploring.timelines import Interests
from blogkin.library.exploring.visitors import offered_methods, visitor_query
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.library.external import external_workspace
from blogkin.library.facade import Library
from blogkin.library.keywords import keyword_options
from blogkin.library.options import FriendOptions
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Community, Pick, Why, Writer
from blogkin.sources.options import ReadOptions

T = TypeVar("T")
MOST_TEXT_CHARACTERS = 50_000
_READERS_PASSAGE = 260


class NoSuchPageError(BlogkinError, LookupError):
    """A community or a page of a list does not exist."""


class Portrait(NamedTuple):
    """All of a writer's page but the friends. Picks up to the rank `pinned` are the keeper's."""

    writer: Writer
    words: tuple[str, ...]
    community: Community | None
    picks: list[Pick]
    pinned: int
    interests: Interests

    @property
    def has_links(self) -> bool:
        return bool(self.writer.url) or any(pick.post.url for pick in self.picks)


class Explorer:
    """Hidden posts, and writers who are not discoverable or are filtered out, do not exist here.

    Every post is cut down to an excerpt. `friends`, `readers` and `why` take the keywords in
    `visitors.VISITOR_OPTIONS`.
    """

    @keyword_options(SiteOptions)
    def __init__(self, library: Library, options: SiteOptions) -> None:
        """The library as it is now. What pages need is made on first use, or by `prepare`."""
        curation = Curation.read(Path(options.curation)) if options.curation else Curation()
        publication = Publication.of(library, curation, include_private=options.include_private)
        filters, edits = publication.filters(options), publication.edits()
        self._view = view = publication.view
        self._default, self._text_settings = options.only(FriendOptions), library.text_settings
        self.workspace, self.options, self.revision = view.workspace, options, publication.revision
        self.title, self.intro = options.title or curation.title, options.intro or curation.intro
        self.methods, self.is_curated = offered_methods(options.method), bool(curation.writers)
        self.is_in_folder = bool(library.path and publication.shown)
        self.writers = WriterDirectory(view, filters.allowed)
        filters = ResolvedFilters(self.writers.shown, filters.known)
        self._friends = CuratedFriends(view, self._default, filters, edits)
        self._edits, self._derived = edits, dict[object, object]()

    @property
    def graph(self) -> FriendLists:
        return self._friends.lists

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.workspace, self.options.topics, self.writers.shown)

    @cached_property
    def communities(self) -> ShownCommunities:
        return ShownCommunities(self.workspace, self.graph, self.writers)

    @cached_property
    def _start_posts(self) -> StartPosts:
        return StartPosts(self._view, ProfileSettings(size=self.options.size), self._edits)

    def prepare(self) -> None:
        """Make all that the default pages need, so that no visitor waits."""
        _ = self.subjects, self.communities, self._start_posts

    def derived(self, make: Callable[["Explorer"], T]) -> T:
        """`make(self)`, made once. It is for what pages derive, such as a search index."""
        if make not in self._derived:
            self._derived[make] = make(self)
        return cast(T, self._derived[make])

    @cached_property
    def reading(self) -> ReadingPages:
        if not self.options.reading:
            raise NoSuchPageError("This site has no reading pages.")
        return ReadingPages.for_site(self._view, self.writers, self.options, self._friends.limits)

    def portrait(self, name: str) -> Portrait:
        writers = [self.writers.number(name)]
        picks = self._start_posts.of(writers, Openings(self._view))
        return next(map(self._portrait, writers, self.subjects.describe(writers), picks))

    def friends(self, name: str, **chosen: Any) -> FriendList:
        """Each friend's `closest_post` is one that is close to the writer's interests."""
        writers = [self.writers.number(name)]
        return next(self._friend_lists(writers, self._query(chosen), Openings(self._view)))

    def pages(self, writers: list[int]) -> Iterator[tuple[Portrait, FriendList]]:
        """`portrait` and `friends` for many numbered writers, which share the reading of posts."""
        openings, speller = Openings(self._view), Speller(self.workspace)
        described = self.subjects.describe(writers, speller)
        picks = self._start_posts.of(writers, openings)
        portraits = map(self._portrait, writers, described, picks)
        # The lists go first, so that the speller has every question before it reads.
        for found in self._friend_lists(writers, self._default, openings, speller):
            yield next(portraits), found

    def readers(self, text: str, **chosen: Any) -> FriendList:
        """Who should read a text, each with their closest post. The text is not kept."""
        if not text.strip():
            raise UsageError("The text is empty. Paste a few sentences.")
        if len(text) > MOST_TEXT_CHARACTERS:
            raise UsageError(
                f"The text has {len(text):,} characters; the limit is {MOST_TEXT_CHARACTERS:,}. "
                "Paste a part of it."
            )
        options, workspace = self._query(chosen), self.workspace
        with external_workspace(
            text.encode(errors="replace").decode(),  # JSON can hold half a surrogate pair
            ReadOptions(),
            library=workspace.corpus,
            settings=self._text_settings,
            executor=workspace.executor.local,
            seed=workspace.seed,
            notify=workspace.notify,
        ) as external:
            search = self._friends.search(options, external)
            found = search.records(search.ranked(np.array([0])), closest=True)
        readers = [
            replace(each, closest_post=post and passage(post, each.words, _READERS_PASSAGE))
            for each in found
            for post in [each.closest_post]
        ]
        return FriendList(options.method, readers)

    def why(self, a: str, b: str, **chosen: Any) -> Why:
        first, second = self.writers.number(a), self.writers.number(b)
        why = self._friends.search(self._query(chosen)).explain(first, second)
        pairs = tuple(
            replace(pair, a=passage(pair.a, pair.words), b=passage(pair.b, pair.words))
            for pair in why.pairs
            if why.words and why.score  # any two writers have some closest posts
        )
        return replace(why, pairs=pairs)

    def _query(self, chosen: Mapping[str, Any]) -> FriendOptions:
        return visitor_query(self._default, chosen, self.subjects.topics)

    def _portrait(self, number: int, described: Description, picks: list[Pick]) -> Portrait:
        writer, pinned = self.writers.writer(number), self._start_posts.pinned(number)
        community = self.communities.of(writer.name)
        return Portrait(writer, described.words, community, picks, pinned, described.interests)

    def _friend_lists(
        self,
        writers: list[int],
        options: FriendOptions,
        openings: Openings,
        speller: Speller | None = None,
    ) -> Iterator[FriendList]:
        search = self._friends.search(options)
        lists = self._friends.ranked(writers, search)
        samples = openings.of(self._start_posts.samples(search.queries.workspace, lists))
        found = search.each_record(lists, samples, speller)
        for writer, size in zip(writers, lists.friends.sizes.tolist(), strict=True):
            friends = list(islice(found, size))
            yield FriendList(options.method, friends, len(self._friends.pins(writer)))
