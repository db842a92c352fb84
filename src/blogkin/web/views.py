"""The served pages."""

from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from blogkin.errors import UsageError
from blogkin.friends.methods import methods_taking
from blogkin.friends.settings import start_of
from blogkin.library.exploring.explorer import MOST_TEXT_CHARACTERS, Explorer
from blogkin.library.exploring.live import LiveExplorer
from blogkin.library.exploring.visitors import DECAYS, MOST_FRIENDS, NotReadyError
from blogkin.web import listing
from blogkin.web.links import ServedLinks
from blogkin.web.queries import FriendsRequest, Name, PairPageRequest
from blogkin.web.rendering import Pages
from blogkin.web.script_data import map_script


def page_routes(live: LiveExplorer, pages: Pages) -> APIRouter:
    site = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
    get = site.get

    @get("/")
    def home() -> bytes:
        return pages.home(live.current(), "/map-data.js")

    @get("/map-data.js")
    def map_data() -> Response:
        return Response(map_script(live.current(), ServedLinks()), media_type="text/javascript")

    @get("/writers")
    def writers(q: str = "", page: int = 1) -> bytes:
        return pages.render(
            "writers", query=q.strip(), found=listing.search(live.current(), q, page)
        )

    @get("/communities/{key}")
    def community(key: str, page: int = 1) -> Response:
        explorer, by_number = live.current(), listing.is_number(key)
        found = listing.find_community(explorer, key)
        if not by_number and found.id != key:
            return RedirectResponse(ServedLinks().community(found.id, page))
        return HTMLResponse(pages.community(explorer, found, page, by_number=by_number))

    @get("/unplaced")
    def unplaced(page: int = 1) -> bytes:
        return pages.unplaced(live.current(), page)

    @get("/reading")
    def reading(name: Name) -> bytes:
        explorer = live.current()
        reader = explorer.writers.number(name)
        return pages.reading(explorer.reading, reader, next(explorer.reading.of([reader])))

    @get("/embed")
    def embed(name: Name) -> bytes:
        explorer = live.current()
        name = explorer.writers.names[explorer.writers.number(name)]
        return pages.render(
            "embed", name=name, found=explorer.friends(name), writers=explorer.writers
        )

    @get("/writer")
    def writer(query: Annotated[FriendsRequest, Query()], response: Response) -> bytes:
        explorer, found, problem, waiting = live.current(), None, None, False
        portrait = explorer.portrait(query.name)
        try:
            found = explorer.friends(query.name, **query.chosen())
        except UsageError as error:  # shown beside the controls that can put it right
            problem, response.status_code = str(error), 400
        except NotReadyError:
            waiting, response.status_code = True, 202
        return pages.render(
            "writer",
            portrait=portrait,
            writers=explorer.writers,
            found=found,
            chosen=query.chosen(),
            controls=_controls(explorer, query.chosen()),
            problem=problem,
            waiting=waiting,
        )

    @get("/why")
    def why(query: Annotated[PairPageRequest, Query()]) -> bytes:
        reasons = live.current().why(query.a, query.b, **query.chosen())
        return pages.render("why", why=reasons, chosen=query.chosen())

    def match_page(text: str | None) -> HTMLResponse:
        explorer, found, problem = live.current(), None, None
        try:
            found = None if text is None else explorer.readers(text)
        except UsageError as error:
            problem = str(error)
        values = {
            "found": found,
            "writers": explorer.writers,
            "problem": problem,
            "most": MOST_TEXT_CHARACTERS,
        }
        return HTMLResponse(
            pages.render("match", text=text or "", **values), 400 if problem else 200
        )

    @get("/match")
    def match_form() -> Response:
        return match_page(None)

    @site.post("/match")
    async def match(request: Request) -> Response:
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        return await run_in_threadpool(match_page, form.get("text", "").replace("\r\n", "\n"))

    @get("/docs")
    def docs(request: Request) -> bytes:
        return pages.render("docs", schema=request.app.openapi())

    return site


def _controls(explorer: Explorer, chosen: dict[str, Any]) -> dict[str, Any]:
    """What the form on a writer's page offers."""
    active_since = ""
    with suppress(UsageError):  # a date field takes only a whole date, and would drop "2025"
        active_since = start_of("active_since", chosen.get("active_since")).date().isoformat()
    return {
        "explorer": explorer,
        "decays": DECAYS,
        "timed": methods_taking("decay"),
        "most": MOST_FRIENDS,
        "active_since": active_since,
    }
