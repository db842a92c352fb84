"""The served pages."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from blogkin.errors import UsageError
from blogkin.friends.methods import methods_taking
from blogkin.library.exploring.explorer import MOST_TEXT_CHARACTERS
from blogkin.library.exploring.live import LiveExplorer
from blogkin.library.exploring.visitors import DECAYS, NotReadyError
from blogkin.web.links import ServedLinks
from blogkin.web.queries import FriendsRequest, WhyRequest
from blogkin.web.rendering import Pages, map_script


def page_routes(live: LiveExplorer, pages: Pages) -> APIRouter:
    site = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
    get = site.get

    @get("/")
    def home() -> str:
        return pages.home(live.current())

    @get("/map-data.js")
    def map_data() -> Response:
        return Response(map_script(live.current(), ServedLinks()), media_type="text/javascript")

    @get("/writers")
    def writers(q: str = "", page: int = 1) -> str:
        return pages.render("writers", query=q.strip(), found=live.current().search(q, page))

    @get("/communities/{number}")
    def community(number: int, page: int = 1) -> str:
        return pages.render("community", page=live.current().community(number, page))

    @get("/writer")
    def writer(query: Annotated[FriendsRequest, Query()], response: Response) -> str:
        explorer, suggestions, problem, waiting = live.current(), None, None, False
        overview = explorer.overview(query.name)
        try:
            suggestions = explorer.friends(query.name, **query.chosen())
        except UsageError as error:  # shown beside the controls that can put it right
            problem, response.status_code = str(error), 400
        except NotReadyError:
            waiting, response.status_code = True, 202
        return pages.render(
            "writer",
            overview=overview,
            suggestions=suggestions,
            chosen=query.chosen(),
            controls={"explorer": explorer, "decays": DECAYS, "timed": methods_taking("decay")},
            problem=problem,
            waiting=waiting,
        )

    @get("/why")
    def why(query: Annotated[WhyRequest, Query()]) -> str:
        reasons = live.current().why(query.a, query.b, **query.chosen())
        return pages.render("why", why=reasons, chosen=query.chosen())

    def match_page(text: str | None) -> HTMLResponse:
        suggestions, problem = None, None
        try:
            suggestions = None if text is None else live.current().readers(text)
        except UsageError as error:
            problem = str(error)
        values = {"suggestions": suggestions, "problem": problem, "most": MOST_TEXT_CHARACTERS}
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
    def docs(request: Request) -> str:
        return pages.render("docs", schema=request.app.openapi())

    return site
