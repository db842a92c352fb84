"""The content of the explorer's pages and API answers, for one revision of a library."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.errors import BlogkinError, UnknownWriterError, UsageError
from blogkin.library.exploring import records
from blogkin.library.exploring.community_map import CommunityMap
from blogkin.library.exploring.curation import Curation
from blogkin.library.exploring.excerpts import opening, passage
from blogkin.library.exploring.friends import CuratedFriends
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.publication import Publication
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
_CARD_WORDS, _OVERVIEW_WORDS, _SEARCHED_WORDS = 6, 12, 30
_READERS_PASSAGE = 260


class NoSuchPageError(BlogkinError, LookupError):
    """A community or a page of a list does not exist."""


class Explorer:
    """Private posts, and writers who are not discoverable or are filtered out, do not exist here.

    `friends`, `readers` and `why` take the keywords in `visitors.VISITOR_OPTIONS`.
    """

    @keyword_options(SiteOptions)
    def __init__(self, library: Library, options: SiteOptions) -> None:
        """Build all that the default pages need, from the library as it is now."""
        curation = Curation.read(Path(options.curation)) if options.curation else Curation()
        publication = Publication.of(library, include_private=options.include_private)
        filters, edits = publication.filters(options), curation.edits(publication)
        self._view = view = publication.view
        self._default, self._text_settings = options.only(FriendOptions), library.text_settings
        self.revision, self.title = publication.revision, options.title or curation.title
        self.method, self.methods = options.method, offered_methods(options.method)
        self.writers = WriterDirectory(view, filters.allowed)
        shown, workspace = self.writers.shown, view.workspace
        self._friends = CuratedFriends(view, self._default, shown, filters.known, edits)
        self._subjects = Subjects(workspace, options.topics)
        self._start_posts = StartPosts(workspace, ProfileSettings(size=options.size), edits)
        self.communities = CommunityMap(workspace, self._friends.lists, shown)
        self.topics = self._subjects.topics
        self.progress = workspace.executor.progress

    def search(self, query: str = "", page: int = 1) -> records.WriterList:
        """Writers with this in their name, then those who write about it; if it is empty, all."""
        if len(query) > MOST_QUERY_CHARACTERS:
            raise UsageError(f"A search has {MOST_QUERY_CHARACTERS} characters at most.")
        if not query.strip():
            return self._page(self.writers.alphabetical(), page)
        named, relevance = self.writers.named_like(query), self._subjects.relevance(query)
        relevance[named] = 0
        about = np.flatnonzero(relevance * self.writers.shown)
        about = about[np.argsort(-relevance[about], kind="stable")]
        return self._page(np.concatenate([named, about]), page)

    def subjects(self) -> Iterator[tuple[str, tuple[str, ...], list[str]]]:
        """Everyone's name, telling words and main topics, for a search without a server."""
        for writer in self.writers.alphabetical().tolist():
            words = self._subjects.words(writer, _SEARCHED_WORDS)
            yield self.writers.names[writer], words, self._subjects.main_topics(writer)

    def community(self, number: int, page: int = 1) -> records.CommunityPage:
        """A community with one page of its writers."""
        if not (card := self.communities.card(number)):
            raise NoSuchPageError(
                f"There is no community {number}. They are numbered anew as the library changes."
            )
        members = self._page(self.communities.members(number), page)
        return records.CommunityPage(community=card, members=members)

    def overview(self, name: str) -> records.WriterOverview:
        """All of a writer's page but the friends."""
        writer = self._number(name)
        starts = self._start_posts.of(writer)
        posts = self._view.posts([start.post for start in starts])
        return records.WriterOverview(
            writer=self.writers.writer(writer),
            words=self._subjects.words(writer, _OVERVIEW_WORDS),
            community=self.communities.card(self.communities.number_of(writer)),
            start_here=tuple(
                records.StartPost(
                    post=opening(post),
                    share=start.share,
                    words=self._words(start.terms),
                    pinned=start.share is None,
                )
                for start, post in zip(starts, posts, strict=True)
                if post
            ),
            interests=self._subjects.interests(writer),
        )

    def friends(self, name: str, **chosen: Any) -> records.Suggestions:
        """Each friend comes with their pick that is closest to the writer's interests."""
        writer = self._number(name)
        options = self._query(chosen)
        found = self._friends.of(writer, options)
        picks = self._start_posts.most_about(list(found), *self._subjects.terms(writer))
        posts = dict(zip(picks, self._view.posts(list(picks.values())), strict=True))
        excerpts = {friend: opening(post) for friend, post in posts.items() if post}
        return self._suggestions(options.method, found, excerpts, self._friends.pins(writer))

    def readers(self, text: str, **chosen: Any) -> records.Suggestions:
        """Who should read a text, each with their closest post. The text is not kept."""
        if not text.strip():
            raise UsageError("The text is empty. Paste a few sentences.")
        if len(text) > MOST_TEXT_CHARACTERS:
            raise UsageError(
                f"The text has {len(text):,} characters; the limit is {MOST_TEXT_CHARACTERS:,}. "
                "Paste a part, or use `blogkin match FILE`."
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
        first, second = self._number(a), self._number(b)
        why = self._friends.search(self._query(chosen)).explain(first, second)
        pairs = tuple(
            records.PassagePair(
                a=passage(pair.a, pair.words),
                b=passage(pair.b, pair.words),
                similarity=pair.similarity,
            )
            for pair in why.pairs
        )
        shown = {each.name: getattr(why, each.name) for each in fields(why)}
        shown["pairs"] = pairs
        return records.Reasons(**shown)

    def _query(self, chosen: Mapping[str, Any]) -> FriendOptions:
        return visitor_query(self._default, chosen, self.topics)

    def _number(self, name: str) -> int:
        if (number := self.writers.find(name)) is not None:
            return number
        # The library's own suggestions could name someone who is not to be found.
        alike = [self.writers.names[each] for each in self.writers.named_like(name)[:5]]
        near = get_close_matches(name[:MOST_QUERY_CHARACTERS], self.writers.with_initial(name))
        choices = tuple(dict.fromkeys(alike + near))
        raise UnknownWriterError(f"No writer here is called {name!r}.", choices)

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
            )
            for rank, (writer, friend) in enumerate(found.items(), 1)
        )
        close = any(each.pinned or each.strength != "weak" for each in friends)
        return records.Suggestions(method=method, close_match=close, friends=friends)

    def _words(self, terms: Sequence[int]) -> tuple[str, ...]:
        return tuple(map(self._view.corpus.word, terms))

    def _page(self, writers: Array, page: int) -> records.WriterList:
        pages = max(1, -(-len(writers) // PAGE_SIZE))
        if not 1 <= page <= pages:
            raise NoSuchPageError(f"There is no page {page}: this list ends at page {pages}.")
        starts = self._view.corpus.post_starts
        cards = (
            records.WriterCard(
                name=self.writers.names[writer],
                posts=int(starts[writer + 1] - starts[writer]),
                words=self._subjects.words(writer, _CARD_WORDS),
                community=self.communities.number_of(writer),
            )
            for writer in writers[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist()
        )
        return records.WriterList(total=len(writers), page=page, pages=pages, writers=tuple(cards))
