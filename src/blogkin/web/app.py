"""The web application, its error pages, and the server that runs it."""

import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from blogkin.errors import BlogkinError, InputError, LibraryError, UnknownWriterError
from blogkin.library.exploring.explorer import NoSuchPageError
from blogkin.library.exploring.live import LiveExplorer
from blogkin.library.exploring.visitors import NotReadyError
from blogkin.output.plain import harmless
from blogkin.version import __version__
from blogkin.web.api import Problem, api_routes
from blogkin.web.community_map import MapLayout
from blogkin.web.guard import RequestGuard
from blogkin.web.links import STATIC, ServedLinks
from blogkin.web.listing import ChangedCommunityError
from blogkin.web.queries import plain_message
from blogkin.web.rendering import Pages, SiteSettings
from blogkin.web.search import SearchIndex
from blogkin.web.views import page_routes


def create_app(
    live: LiveExplorer, *, hosts: Collection[str] = (), title: str | None = None
) -> FastAPI:
    """The explorer as an ASGI app. It answers to IP addresses, localhost and `hosts`."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with live.following():
            yield

    app = FastAPI(
        title="blogkin",
        version=__version__,
        summary="A read-only view of a library's writers, their friends and their communities.",
        docs_url=None,  # the stock pages load scripts from a CDN
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
    )
    live.prepare(MapLayout, SearchIndex.of)
    pages = Pages(ServedLinks(), SiteSettings.of(live.current(), title))
    refuse = partial(_error_response, pages)
    app.include_router(api_routes(live))
    app.include_router(page_routes(live, pages))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(RequestGuard, hosts=hosts, refuse=refuse)

    async def explain(request: Request, error: Exception) -> Response:
        path = request.scope["path"]
        choices = error.choices if isinstance(error, UnknownWriterError) else ()
        if isinstance(error, ChangedCommunityError):
            if not path.startswith("/api/"):
                return HTMLResponse(pages.moved(error.successor, is_same=False), 404)
            choices = (error.successor.id,)
        response = refuse(path, *_status_and_message(error), choices)
        response.headers.update(getattr(error, "headers", None) or {})
        return response

    for kind in (BlogkinError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, explain)
    return app


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Take it before building, so that a busy port is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
    # asyncio leaves Nagle's delay on for a socket that it did not make.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: ASGIApp, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Answer requests until interrupted. `announce` is given the address."""
    host, port = listener.getsockname()[:2]
    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
    config = uvicorn.Config(
        app, log_level="warning", server_header=False, ws="none", timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case RequestValidationError():
            return 400, plain_message(error.errors()[0])
        case HTTPException(status_code=404):
            return 404, "There is no page at this address."
        case HTTPException():
            return error.status_code, f"{error.detail}."
        case UnknownWriterError() | NoSuchPageError():
            return 404, str(error)
        case NotReadyError():
            return 503, str(error)
        case LibraryError():  # its message names files, which are no business of a visitor's
            return 500, "The library cannot be read. `blogkin writers` will say why."
        case BlogkinError():
            return 400, str(error)
    return 500, "This is a fault in blogkin. The server's terminal has the details."


def _error_response(
    pages: Pages, path: str, status: int, message: str, choices: tuple[str, ...] = ()
) -> Response:
    headers = {"retry-after": "2"} if status == 503 else {}
    if path.startswith("/api/"):
        return JSONResponse(asdict(Problem(harmless(message), choices)), status, headers)
    page = pages.render("problem", status=status, message=message, choices=choices)
    return HTMLResponse(page, status, headers)
