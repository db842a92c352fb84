"""What every request passes first: the Host check and size limits. Every answer gets a policy."""

from collections.abc import Callable, Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_ADDRESS_BYTES, MOST_BODY_BYTES = 8_192, 1_000_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'"
)
_FRAMED_PAGE = "/embed"  # the one page that members' blogs may show in a frame
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),  # or any site could load the map's names
    (b"cache-control", b"no-cache"),
]


class RequestGuard:
    """ASGI middleware. `refuse` makes the response for a path, a status and a message."""

    def __init__(
        self, app: ASGIApp, hosts: Collection[str], refuse: Callable[[str, int, str], Response]
    ) -> None:
        self._app, self._refuse = app, refuse
        self._hosts = {"localhost", *filter(None, map(_host_name, hosts))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _POLICY + "; frame-ancestors 'none'" * (scope["path"] != _FRAMED_PAGE)
                own = (b"content-security-policy", policy.encode())
                message["headers"] = [*message["headers"], own, *_HEADERS]
            await send(message)

        headers, answer = Headers(scope=scope), self._app
        if not self._is_ours(headers.get("host", "")):
            fix = "Use its IP address, or allow the name (--allow-host NAME, or hosts= in Python)."
            answer = self._refuse(scope["path"], 400, f"This server has another name. {fix}")
        elif len(scope["path"]) + len(scope["query_string"]) > MOST_ADDRESS_BYTES:
            limit = f"An address has {MOST_ADDRESS_BYTES:,} bytes at most."
            answer = self._refuse(scope["path"], 414, limit)
        elif (body := await _body(headers, receive)) is None:
            limit = f"A request has {MOST_BODY_BYTES:,} bytes at most. Send a shorter text."
            answer = self._refuse(scope["path"], 413, limit)
        else:
            receive = _replaying(body, receive)
        if scope["method"] == "HEAD":  # FastAPI has no such routes; the server drops the body
            scope = {**scope, "method": "GET"}
        return await answer(scope, receive, send_with_policy)

    def _is_ours(self, header: str) -> bool:
        """A stranger's page can point a name of its own at this server, but not an IP address."""
        host = _host_name(header)
        with suppress(ValueError):
            return bool(ip_address(host))
        return host in self._hosts


def _host_name(host_and_port: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host_and_port}").hostname or ""
    return ""


async def _body(headers: Headers, receive: Receive) -> bytes | None:
    """The whole body, or None as soon as it is known to be too large."""
    declared = headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MOST_BODY_BYTES:
        return None
    body, more = bytearray(), True
    while more and len(body) <= MOST_BODY_BYTES:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
    return bytes(body) if len(body) <= MOST_BODY_BYTES else None


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
