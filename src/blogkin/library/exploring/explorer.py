"""All that the explorer's pages and API ask of one revision of a library."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.errors import BlogkinError, UnknownWriterError, UsageError
from blogkin.friends.settings import MethodSettings
from blogkin.library.exploring import records
from blogkin.library.exploring.atlas import Atlas
from blogkin.library.exploring.choices import Choices, offered_methods
from blogkin.library.exploring.curation import Curation
from blogkin.library.exploring.excerpts import opening, passage
from blogkin.library.exploring.friends import Friendships
from blogkin.library.exploring.picks import Starts
from blogkin.library.exploring.roster import Roster
from blogkin.library.exploring.subjects import Subjects
from blogkin.library.facade import Library
from blogkin.library.filters import resolve_filters
from blogkin.library.options import FriendOptions
from blogkin.profiles.settings import ProfileSettings
from blogkin.records import Friend

PAGE_SIZE = 60
MOST_QUERY_CHARACTERS, MOST_TEXT_CHARACTERS = 200, 50_000
_CARD_WORDS, _PORTRAIT_WORDS, _SEARCHED_WORDS = 6, 12, 30
_READERS_PASSAGE = 260
_USUAL = Choices()


class NoSuchPageError(BlogkinError, LookupError):
    """A community or a page of a list does not exist."""


class Explorer:
    """Writers who are not discoverable, or whom `among` or `exclude` leave out, do not exist here.

    `size` is the number of each writer's picks. The options are those of `Library.friends`.
    """

    def __init__(
        self,
        library: Library,
        *,
        curation: Curation | None = None,
        size: int = ProfileSettings.size,
        **keywords: Any,
    ) -> None:
        options = FriendOptions.from_keywords(keywords)
        settings, picking = options, ProfileSettings(size=size)
        self._library = library.pinned()
        self._view = view = self._library.view()
        self._options = options
        limited = resolve_filters(view, view.corpus, options.among, options.exclude)
        edits, workspace = (curation or Curation()).edits(view), view.workspace
        self.revision, self.method = workspace.revision, settings.method
        self.methods = offered_methods(self.method)
        self.roster = Roster(view, limited.allowed)
        self._friendships = Friendships(view, options, self.roster.shown, limited.known, edits)
        self._subjects = Subjects(workspace, settings.topics)
        self._starts = Starts(workspace, picking, edits)
        self.atlas = Atlas(workspace, self._friendships.lists, self.roster.shown)
        self.topics = self._subjects.topics

    def search(self, query: str = "", page: int = 1) -> records.WriterList:
        """Writers with this in their name, then those who write about it. Nothing lists all."""
        if len(query) > MOST_QUERY_CHARACTERS:
            raise UsageError(f"A search has {MOST_QUERY_CHARACTERS} characters at most.")
        if not query.strip():
            return self._page(self.roster.alphabetical(), page)
        named, relevance = self.roster.named_like(query), self._subjects.relevance(query)
        relevance[named] = 0
        about = np.flatnonzero(relevance * self.roster.shown)
        about = about[np.argsort(-relevance[about], kind="stable")]
        return self._page(np.concatenate([named, about]), page)

    def subjects(self) -> Iterator[tuple[str, tuple[str, ...], list[str]]]:
        """Everyone's name, telling words and main topics, for a search without a server."""
        for writer in self.roster.alphabetical().tolist():
            words = self._subjects.words(writer, _SEARCHED_WORDS)
            yield self.roster.names[writer], words, self._subjects.main_topics(writer)

    def community(self, number: int, page: int = 1) -> records.CommunityPage:
        if not (card := self.atlas.card(number)):
            raise NoSuchPageError(
                f"There is no community {number}. They are numbered anew as the library changes."
            )
        members = self._page(self.atlas.members(number), page)
        return records.CommunityPage(community=card, members=members)

    def portrait(self, name: str) -> records.Portrait:
        writer = self._number(name)
        starts = self._starts.of(writer)
        posts = self._view.posts([start.post for start in starts])
        return records.Portrait(
            writer=self.roster.writer(writer),
            words=self._subjects.words(writer, _PORTRAIT_WORDS),
            community=self.atlas.card(self.atlas.number_of(writer)),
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

    def friends(self, name: str, choices: Choices = _USUAL) -> records.Suggestions:
        """Each friend comes with the one of their picks that is most in the writer's line."""
        writer = self._number(name)
        found = self._friendships.of(writer, choices.over(self._options, self.topics))
        picks = self._starts.most_about(list(found), *self._subjects.terms(writer))
        posts = dict(zip(picks, self._view.posts(list(picks.values())), strict=True))
        excerpts = {friend: opening(post) for friend, post in posts.items() if post}
        return self._suggestions(choices, found, excerpts, self._friendships.pins(writer))

    def readers(self, text: str, choices: Choices = _USUAL) -> records.Suggestions:
        """Who should read a text, each with their closest post. The text is not kept."""
        if not text.strip():
            raise UsageError("The text is empty. Paste a few sentences.")
        if len(text) > MOST_TEXT_CHARACTERS:
            raise UsageError(
                f"The text has {len(text):,} characters; the limit is {MOST_TEXT_CHARACTERS:,}. "
                "Paste a part, or use `blogkin match FILE`."
            )
        whole = text.encode(errors="replace").decode()  # JSON can hold half a surrogate pair
        matches = self._library.match(whole, **self._prepared(choices).changed())
        found = {at: each for each in matches if (at := self.roster.find(each.friend)) is not None}
        excerpts = {
            writer: passage(each.closest_post, each.words, _READERS_PASSAGE)
            for writer, each in found.items()
            if each.closest_post
        }
        return self._suggestions(choices, found, excerpts)

    def why(self, a: str, b: str, choices: Choices = _USUAL) -> records.Reasons:
        a, b = (self.roster.names[self._number(name)] for name in (a, b))
        why = self._library.why(a, b, **self._prepared(choices).only(MethodSettings).changed())
        return records.Reasons(
            a=why.a,
            b=why.b,
            method=why.method,
            score=why.score,
            strength=why.strength,
            topics=why.topics,
            words=why.words,
            pairs=tuple(
                records.ClosePosts(
                    a=passage(pair.a, pair.words),
                    b=passage(pair.b, pair.words),
                    similarity=pair.similarity,
                )
                for pair in why.pairs
            ),
        )

    def _prepared(self, choices: Choices) -> FriendOptions:
        """The facade's options, once their model is there, so that no request fits its own."""
        options = choices.over(self._options, self.topics)
        self._friendships.searches.get(options)
        return options

    def _number(self, name: str) -> int:
        if (number := self.roster.find(name)) is not None:
            return number
        # The library's own suggestions could name someone who is not to be found.
        alike = [self.roster.names[each] for each in self.roster.named_like(name)[:5]]
        near = get_close_matches(name[:MOST_QUERY_CHARACTERS], self.roster.initialled(name))
        choices = tuple(dict.fromkeys(alike + near))
        raise UnknownWriterError(f"No writer here is called {name!r}.", choices)

    def _suggestions(
        self,
        choices: Choices,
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
                url=self.roster.urls[writer],
                feed=self.roster.feeds[writer],
                pinned=writer in pins,
            )
            for rank, (writer, friend) in enumerate(found.items(), 1)
        )
        close = any(each.pinned or each.strength != "weak" for each in friends)
        method = choices.method or self.method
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
                name=self.roster.names[writer],
                posts=int(starts[writer + 1] - starts[writer]),
                words=self._subjects.words(writer, _CARD_WORDS),
                community=self.atlas.number_of(writer),
            )
            for writer in writers[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist()
        )
        return records.WriterList(total=len(writers), page=page, pages=pages, writers=tuple(cards))
