"""The content of the explorer's pages and API answers, for one revision of a library."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from blogkin.compute.sparse import Array, spans
from blogkin.errors import BlogkinError, UsageError
from blogkin.friends.ranking import ResolvedFilters
from blogkin.library.exploring import records
from blogkin.library.exploring.community_map import CommunityMap
from blogkin.library.exploring.curation import Curation
from blogkin.library.exploring.excerpts import opening, passage
from blogkin.library.exploring.friends import CuratedFriends
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.publication import Publication
from blogkin.library.exploring.reading import ReadingPages
from blogkin.library.exploring.search import SearchIndex
from blogkin.library.exploring.start_posts import StartPosts
from blogkin.library.exploring.subjects import Subjects
from blogkin.library.exploring.visitors import offered_methods, visitor_query
from blogkin.library.exploring.writers import WriterDirectory
from blogkin.library.external import external_workspace
from blogkin.library.facade import Library
from blogkin.library.keywords import keyword_options
from blogkin.library.options import FriendOptions
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Friend
from blogkin.sources.options import ReadOptions

PAGE_SIZE = 60
MOST_QUERY_CHARACTERS, MOST_TEXT_CHARACTERS = 200, 50_000
_READ_AT_ONCE = 1_000  # writers or posts, so that few whole texts are in memory
_CARD_WORDS, _READERS_PASSAGE = 6, 260


class NoSuchPageError(BlogkinError, LookupError):
    """A community or a page of a list does not exist."""


class Explorer:
    """Hidden posts, and writers who are not discoverable or are filtered out, do not exist here.

    `friends`, `readers` and `why` take the keywords in `visitors.VISITOR_OPTIONS`. The methods that
    take writers' numbers do the same for many writers at once.
    """

    @keyword_options(SiteOptions)
    def __init__(self, library: Library, options: SiteOptions) -> None:
        """Build all that the default pages need, from the library as it is now."""
        curation = Curation.read(Path(options.curation)) if options.curation else Curation()
        publication = Publication.of(library, curation, include_private=options.include_private)
        filters, edits = publication.filters(options), publication.edits()
        self._view = view = publication.view
        self._default, self._text_settings = options.only(FriendOptions), library.text_settings
        self.options, self.revision = options, publication.revision
        self.title, self.intro = options.title or curation.title, options.intro or curation.intro
        self.methods, self.is_curated = offered_methods(options.method), bool(curation.writers)
        self.writers = WriterDirectory(view, filters.allowed)
        shown, workspace = self.writers.shown, view.workspace
        self._friends = CuratedFriends(
            view, self._default, ResolvedFilters(shown, filters.known), edits
        )
        self.subjects = Subjects(workspace, options.topics)
        self._start_posts = StartPosts(view, ProfileSettings(size=options.size), edits)
        self.communities = CommunityMap(workspace, self._friends.lists, shown)
        self.progress, self.notify = workspace.executor.progress, workspace.notify
        self.has_spare_core = workspace.executor.local.workers > 1
        self.is_in_folder = bool(library.path and publication.shown)
        self._card_words: dict[int, tuple[str, ...]] = {}

    @cached_property
    def search_index(self) -> SearchIndex:
        return SearchIndex.of(self._view.workspace, self.writers, self.subjects)

    @cached_property
    def reading(self) -> ReadingPages:
        if not self.options.reading:
            raise NoSuchPageError("This site has no reading pages.")
        return ReadingPages.for_site(self._view, self.writers, self.options, self._friends.limits)

    def search(self, query: str = "", page: int = 1) -> records.WriterList:
        """Writers by name, address or subject, the best first; for an empty query, everyone."""
        if len(query) > MOST_QUERY_CHARACTERS:
            raise UsageError(f"A search has {MOST_QUERY_CHARACTERS} characters at most.")
        if not query.strip():
            return self._page(self.writers.alphabetical(), page)
        found = self.search_index.find(query)
        listed = self._page(found.writers, page)
        numbered = enumerate(listed.writers, (page - 1) * PAGE_SIZE)
        cards = tuple(replace(card, matches=found.matches(at)) for at, card in numbered)
        return replace(listed, writers=cards, partial=found.partial)

    def community(self, key: int | str, page: int = 1) -> records.CommunityPage:
        """A community by its number or `id`, with one page of its writers."""
        communities = self.communities
        if not (card := communities.card(key) if isinstance(key, int) else communities.find(key)):
            raise NoSuchPageError(
                "There is no community at this address. Communities form and dissolve as writers "
                "come and go."
            )
        members = self._page(communities.members(card.number), page)
        return records.CommunityPage(community=card, members=members)

    def unplaced(self, page: int = 1) -> records.WriterList:
        """The writers who are in no community."""
        everyone = self.writers.alphabetical()
        return self._page(everyone[np.isin(everyone, self.communities.members(0))], page)

    def cards(self, writers: list[int]) -> Iterator[records.WriterCard]:
        if new := [writer for writer in writers if writer not in self._card_words]:
            described = zip(new, self.subjects.describe(new), strict=True)
            self._card_words |= {writer: own.words[:_CARD_WORDS] for writer, own in described}
        for writer in writers:
            community = self.communities.number_of(writer)
            yield records.WriterCard(
                name=self.writers.names[writer],
                posts=self.writers.post_counts[writer],
                words=self._card_words[writer],
                community=community,
                area=self.communities.area_of(community),
            )

    def overview(self, name: str) -> records.WriterOverview:
        """All of a writer's page but the friends."""
        return next(self.overviews([self.writers.number(name)]))

    def overviews(self, writers: list[int]) -> Iterator[records.WriterOverview]:
        for span in spans(len(writers), _READ_AT_ONCE):
            yield from self._overviews(writers[span])

    def _overviews(self, writers: list[int]) -> Iterator[records.WriterOverview]:
        parts = zip(self.subjects.describe(writers), self._start_posts.of(writers), strict=True)
        for writer, ((words, interests), start_here) in zip(writers, parts, strict=True):
            self._card_words[writer] = words[:_CARD_WORDS]
            yield records.WriterOverview(
                writer=self.writers.writer(writer),
                words=words,
                community=self.communities.card(self.communities.number_of(writer)),
                start_here=start_here,
                interests=interests,
            )

    def friends(self, name: str, **chosen: Any) -> records.Suggestions:
        """Each friend comes with a post of theirs that is close to the writer's interests."""
        return next(self.friend_lists([self.writers.number(name)], **chosen))

    def friend_lists(self, writers: list[int], **chosen: Any) -> Iterator[records.Suggestions]:
        search = self._friends.search(self._query(chosen))
        scope, lists = search.queries.workspace, list(self._friends.of(writers, search))
        samples = [
            self._start_posts.samples(scope, writer, list(found))
            for writer, found in zip(writers, lists, strict=True)
        ]
        numbers = sorted({post for own in samples for post in own.values()})
        openings = {
            number: opening(post)
            for span in spans(len(numbers), _READ_AT_ONCE)
            for number, post in zip(numbers[span], self._view.posts(numbers[span]), strict=True)
            if post
        }
        for writer, found, own in zip(writers, lists, samples, strict=True):
            excerpts = {friend: openings[post] for friend, post in own.items() if post in openings}
            pins = self._friends.pins(writer)
            yield self._suggestions(search.options.method, found, excerpts, pins)

    def readers(self, text: str, **chosen: Any) -> records.Suggestions:
        """Who should read a text, each with their closest post. The text is not kept."""
        if not text.strip():
            raise UsageError("The text is empty. Paste a few sentences.")
        if len(text) > MOST_TEXT_CHARACTERS:
            raise UsageError(
                f"The text has {len(text):,} characters; the limit is {MOST_TEXT_CHARACTERS:,}. "
                "Paste a part of it."
            )
        whole = text.encode(errors="replace").decode()  # JSON can hold half a surrogate pair
        options, workspace = self._query(chosen), self._view.workspace
        with external_workspace(
            whole,
            ReadOptions(),
            library=workspace.corpus,
            settings=self._text_settings,
            executor=workspace.executor.local,
            seed=workspace.seed,
            notify=workspace.notify,
        ) as external:
            search = self._friends.search(options, external)
            matches = search.records(search.ranked(np.array([0])), closest=True)
        found = {at: each for each in matches if (at := self.writers.find(each.friend)) is not None}
        excerpts = {
            writer: passage(each.closest_post, each.words, _READERS_PASSAGE)
            for writer, each in found.items()
            if each.closest_post
        }
        return self._suggestions(options.method, found, excerpts)

    def why(self, a: str, b: str, **chosen: Any) -> records.Reasons:
        """What two writers have in common, with a passage of each of their closest posts."""
        first, second = self.writers.number(a), self.writers.number(b)
        why = self._friends.search(self._query(chosen)).explain(first, second)
        pairs = tuple(
            records.PassagePair(
                a=passage(pair.a, pair.words),
                b=passage(pair.b, pair.words),
                similarity=pair.similarity,
            )
            for pair in why.pairs
            if why.words and why.score  # any two writers have some closest posts
        )
        shown = {each.name: getattr(why, each.name) for each in fields(why)}
        shown["pairs"] = pairs
        return records.Reasons(**shown)

    def _query(self, chosen: Mapping[str, Any]) -> FriendOptions:
        return visitor_query(self._default, chosen, self.subjects.topics)

    def _suggestions(
        self,
        method: str,
        found: Mapping[int, Friend],
        excerpts: Mapping[int, records.Excerpt],
        pins: Sequence[int] = (),
    ) -> records.Suggestions:
        friends = tuple(
            records.Suggestion(
                rank=rank,
                name=friend.friend,
                score=friend.score,
                strength=friend.strength,
                words=friend.words,
                post=excerpts.get(writer),
                url=self.writers.urls[writer],
                feed=self.writers.feeds[writer],
                pinned=writer in pins,
                linked=friend.linked,
            )
            for rank, (writer, friend) in enumerate(found.items(), 1)
        )
        close = any(each.pinned or each.strength != "weak" for each in friends)
        return records.Suggestions(method=method, close_match=close, friends=friends)

    def _page(self, writers: Array, page: int) -> records.WriterList:
        pages = max(1, -(-len(writers) // PAGE_SIZE))
        if not 1 <= page <= pages:
            raise NoSuchPageError(f"There is no page {page}: this list ends at page {pages}.")
        cards = self.cards(writers[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist())
        return records.WriterList(total=len(writers), page=page, pages=pages, writers=tuple(cards))
