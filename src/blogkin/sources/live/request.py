"""One GET to a checked IP address, bounded in time and size."""

import asyncio
import ssl
import zlib
from dataclasses import dataclass

import httpx

from blogkin.errors import InputError
from blogkin.sources.limits import MB
from blogkin.version import __version__

ROBOT_NAME = "blogkin"
CONNECT_SECONDS = 10.0
READ_SECONDS = 20.0
TOTAL_SECONDS = 90.0
MAX_BODY_BYTES = 50 * MB

_HEADERS = {
    "User-Agent": f"{ROBOT_NAME}/{__version__} (feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8",
    "Accept-Encoding": "gzip",
    # Connections are pooled by IP address, and one proven for a name must not serve another.
    "Connection": "close",
}
_ADDRESSES_TRIED = 3
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class FetchError(InputError):
    """An address gave no usable answer. The message is the reason, and never holds the address."""

    def __init__(self, reason: str, status: int | None = None, retry_at: float | None = None):
        super().__init__(reason)
        self.status = status
        self.retry_at = retry_at


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def content_type(self) -> str:
        return str(self.headers.get("Content-Type", ""))


def is_missing(error: Exception) -> bool:
    """Whether the server said that there is nothing at the address."""
    return isinstance(error, FetchError) and error.status in (404, 410)


def new_transport() -> httpx.AsyncHTTPTransport:
    """A bare transport, with no cookies, proxies, redirects or logging of addresses."""
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    try:
        return httpx.AsyncHTTPTransport(limits=limits)
    except OSError as error:
        raise InputError(f"Cannot load certificates ({error}). Check SSL_CERT_FILE.") from None


async def request(
    transport: httpx.AsyncBaseTransport,
    url: httpx.URL,
    ips: list[str],
    headers: dict[str, str],
    max_bytes: int | None = None,
) -> Response:
    """GET `url` from the first of `ips` that accepts a connection. Only a success has a body."""
    limit = max_bytes or MAX_BODY_BYTES
    *first, last = ips[:_ADDRESSES_TRIED]
    try:
        async with asyncio.timeout(TOTAL_SECONDS):
            for ip in first:
                try:
                    return await _get_from_ip(transport, url, ip, headers, limit)
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    continue
            return await _get_from_ip(transport, url, last, headers, limit)
    except TimeoutError:
        raise FetchError(f"timed out: not finished in {TOTAL_SECONDS:g} seconds") from None
    except httpx.TimeoutException:
        raise FetchError("timed out: the server does not answer") from None
    except (httpx.TransportError, OSError) as error:
        raise FetchError(_failure_reason(error)) from None
    except zlib.error:
        raise FetchError("its compressed answer is damaged") from None


async def _get_from_ip(
    transport: httpx.AsyncBaseTransport,
    url: httpx.URL,
    ip: str,
    headers: dict[str, str],
    limit: int,
) -> Response:
    timeout = httpx.Timeout(READ_SECONDS, connect=CONNECT_SECONDS)
    response = await transport.handle_async_request(
        httpx.Request(
            "GET",
            url.copy_with(host=ip, userinfo=b""),
            headers={"Host": url.netloc.decode(), **_HEADERS, **headers},
            extensions={"sni_hostname": url.raw_host.decode(), "timeout": timeout.as_dict()},
        )
    )
    try:
        body = await _read_body(response, limit) if response.is_success else b""
    finally:
        await response.aclose()
    return Response(response.status_code, response.headers, body)


async def _read_body(response: httpx.Response, limit: int) -> bytes:
    too_large = FetchError(f"larger than the limit of {limit / MB:g} MB")
    if int(response.headers.get("Content-Length", "0")) > limit:
        raise too_large
    # httpx would expand each piece in full before its size could be checked.
    is_compressed = response.headers.get("Content-Encoding", "").lower() in (
        "gzip",
        "x-gzip",
        "deflate",
    )
    decompressor = zlib.decompressobj(_GZIP_OR_ZLIB)
    body = bytearray()
    async for piece in response.aiter_raw():
        room = limit + 1 - len(body)
        body += decompressor.decompress(piece, room) if is_compressed else piece
        if max(len(body), response.num_bytes_downloaded) > limit:
            raise too_large
    if is_compressed and not decompressor.eof:
        raise FetchError("its compressed answer is cut short")
    return bytes(body)


def _failure_reason(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"its certificate is not trusted ({cause.verify_message})"
        if isinstance(cause, ssl.SSLError) and isinstance(error, httpx.ConnectError):
            return "no secure connection could be made"
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, httpx.ConnectError):
        return "cannot connect to the server"
    return "the answer was cut short or malformed"
