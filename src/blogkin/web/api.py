"""The read-only JSON API."""

from dataclasses import dataclass
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Path, Query, Response

from blogkin.library.exploring.live import LiveExplorer
from blogkin.web import listing, shapes
from blogkin.web.community_map import MapLayout, WriterMap
from blogkin.web.feeds import atom, opml
from blogkin.web.links import file_stem
from blogkin.web.queries import FriendsRequest, MatchRequest, Name, WhyRequest

Page = Annotated[int, Query(description="The page of the list, from 1.")]
CommunityKey = Annotated[str, Path(description="A community's `id`, or its present number.")]


@dataclass(frozen=True)
class Summary:
    """A library's size, and the methods and topics to choose from. `revision` marks its state."""

    revision: str
    writers: int
    posts: int
    method: str
    methods: tuple[str, ...]
    topics: tuple[str, ...]


@dataclass(frozen=True)
class Problem:
    """What went wrong. `choices` are the nearest to an unknown name, or to a community's `id`."""

    error: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class CommunityPage:
    """A community and one page of its writers, the most central first."""

    community: shapes.CommunityCard
    members: listing.WriterList


class OpmlResponse(Response):
    media_type = "text/x-opml"


class AtomResponse(Response):
    media_type = "application/atom+xml"


def api_routes(live: LiveExplorer) -> APIRouter:
    problem = {"model": Problem, "description": "A bad request, or a model that is not built yet."}
    api = APIRouter(prefix="/api", responses={"default": problem})
    one_at_a_time = CapacityLimiter(1)

    @api.get("/library")
    def library() -> Summary:
        """The library's size, and the methods and topics to choose from."""
        explorer = live.current()
        return Summary(
            revision=explorer.revision,
            writers=len(explorer.writers),
            posts=explorer.writers.posts,
            method=explorer.options.method,
            methods=explorer.methods,
            topics=explorer.subjects.topics,
        )

    @api.get("/writers")
    def writers(
        q: Annotated[str, Query(description="Words of a name, an address or a subject.")] = "",
        page: Page = 1,
    ) -> listing.WriterList:
        """Everyone, or those found by name, address or subject, the best first."""
        return listing.search(live.current(), q, page)

    @api.get("/writer")
    def writer(name: Name) -> shapes.WriterOverview:
        """A writer's "start here" posts, community and interests over time."""
        return shapes.overview(live.current().portrait(name))

    def suggestions(query: FriendsRequest) -> shapes.Suggestions:
        explorer = live.current()
        return shapes.suggestions(explorer.friends(query.name, **query.chosen()), explorer.writers)

    @api.get("/friends")
    async def friends(query: Annotated[FriendsRequest, Query()]) -> shapes.Suggestions:
        """A writer's friends, each with the shared words and a representative post."""
        # The default lists are at hand and take turns, since many threads would only fight for the
        # interpreter. Any other may have to wait for its model.
        limiter = None if query.chosen() else one_at_a_time
        return await to_thread.run_sync(suggestions, query, limiter=limiter)

    @api.get("/friends.opml", response_class=OpmlResponse)
    async def friends_opml(query: Annotated[FriendsRequest, Query()]) -> Response:
        """The friends who have a public feed, for a feed reader."""
        saved_as = f'attachment; filename="similar-to-{file_stem(query.name)}.opml"'
        listed = opml(query.name, await friends(query))
        return OpmlResponse(listed, headers={"content-disposition": saved_as})

    @api.get("/reading.atom", response_class=AtomResponse)
    def reading_atom(name: Name) -> Response:
        """Other writers' recent posts for this writer to read, as a feed."""
        explorer = live.current()
        reader = explorer.writers.number(name)
        return AtomResponse(atom(explorer.writers, reader, next(explorer.reading.of([reader]))))

    @api.get("/why")
    def why(query: Annotated[WhyRequest, Query()]) -> shapes.Reasons:
        """What two writers have in common: topics, words and their closest posts."""
        return shapes.reasons(live.current().why(query.a, query.b, **query.chosen()))

    @api.post("/match")
    def match(query: MatchRequest) -> shapes.Suggestions:
        """The readers for a text, each with their closest post. Nothing is stored."""
        explorer = live.current()
        found = explorer.readers(query.text, **query.chosen())
        return shapes.suggestions(found, explorer.writers, marked=True)

    @api.get("/communities")
    def communities() -> list[shapes.CommunityCard]:
        """Every community, the largest first."""
        return list(map(shapes.community, live.current().communities.all()))

    @api.get("/communities/{key}")
    def community(key: CommunityKey, page: Page = 1) -> CommunityPage:
        """A community and its writers, the most central first."""
        explorer = live.current()
        found = listing.find_community(explorer, key)
        return CommunityPage(shapes.community(found), listing.named(explorer, found.writers, page))

    @api.get("/unplaced")
    def unplaced(page: Page = 1) -> listing.WriterList:
        """The writers who are in no community."""
        explorer = live.current()
        return listing.named(explorer, explorer.communities.all().unplaced, page)

    @api.get("/map")
    def writer_map() -> WriterMap:
        """Each writer's place on the map."""
        return live.current().derived(MapLayout).drawn()

    return api
