"""The HTTP client: it follows redirects, obeys robots.txt, and keeps off private hosts."""

import asyncio
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import httpx

from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.live import throttle
from blogkin.sources.live.hosts import endpoint, is_public, look_up
from blogkin.sources.live.request import CONNECT_SECONDS, FetchError, Response, request
from blogkin.sources.live.robots import Robots

MAX_REDIRECTS = 10
_PERMANENT = (301, 308)
_REDIRECTS = (*_PERMANENT, 302, 303, 307)


class AddressError(FetchError):
    """An address is malformed, leads to a private host, or redirects without end."""


class PrivateHostError(AddressError):
    """An address leads to a private or local host."""


class RobotsError(FetchError):
    """The site's robots.txt forbids an address."""


@dataclass(frozen=True, slots=True)
class Access:
    """What one subscription may reach, by the address `given` and whether the user typed it."""

    given: httpx.URL
    typed: bool

    def allows_private(self, url: httpx.URL) -> bool:
        return self.typed and endpoint(url) == endpoint(self.given)

    def login_headers(self, url: httpx.URL) -> dict[str, str]:
        """A login goes to the place that it was given for, or that place's https, and no other."""
        given = self.given
        is_same_place = (url.host, url.port) == (given.host, given.port)
        if not (given.userinfo and is_same_place and url.scheme in (given.scheme, "https")):
            return {}
        login = b64encode(f"{given.username}:{given.password}".encode()).decode()
        return {"Authorization": f"Basic {login}"}


@dataclass(frozen=True, slots=True)
class Page:
    """A response, the address that gave it, and the address that permanent redirects led to."""

    response: Response
    url: str
    permanent_url: str


class Client:
    """Holds one run's DNS answers, robots.txt rules and throttles, for all its requests.

    `max_bytes` lowers the limit on the size of an answer.
    """

    def __init__(
        self,
        transport: httpx.AsyncBaseTransport,
        *,
        allow_private_hosts: bool,
        max_bytes: int | None = None,
    ) -> None:
        self._max_bytes = max_bytes
        self._transport = transport
        self._allow_private_hosts = allow_private_hosts
        self._throttles: defaultdict[str, throttle.HostThrottle] = defaultdict(
            throttle.HostThrottle
        )
        self._ips: dict[str, list[str]] = {}
        self._robots: dict[str, Robots | FetchError] = {}
        self._robots_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, url: str, access: Access, headers: Mapping[str, str] = {}) -> Page:
        """Fetch `url`. Any end but success, or "not modified" to conditional `headers`, raises."""
        page = await self._follow(url, access, headers, obey_robots=True)
        status = page.response.status
        is_conditional = any(name.startswith("If-") for name in headers)
        if not (httpx.codes.is_success(status) or (status == 304 and is_conditional)):
            raise FetchError(
                f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status
            )
        return page

    async def _follow(
        self, address: str, access: Access, headers: Mapping[str, str], *, obey_robots: bool
    ) -> Page:
        url = permanent = parse_url(address)
        for _ in range(MAX_REDIRECTS + 1):
            ips = await self._checked_ips(url, access)
            # Pauses spare other people's servers; one's own needs none unless it says so.
            gap = throttle.GAP_SECONDS if is_public(ips[0]) else 0.0
            if obey_robots:
                gap = max(gap, await self._crawl_delay(url, access))
            response = await self._send(url, ips, {**headers, **access.login_headers(url)}, gap)
            if response.status not in _REDIRECTS:
                return Page(response, _without_login(url), _without_login(permanent))
            target = web_address(response.headers.get("Location"), _without_login(url))
            if target is None:
                raise AddressError("it redirects to something other than an http or https address")
            has_moved = response.status in _PERMANENT and permanent is url
            url = parse_url(target)
            permanent = url if has_moved else permanent
        raise AddressError(f"more than {MAX_REDIRECTS} redirects")

    async def _checked_ips(self, url: httpx.URL, access: Access) -> list[str]:
        """The host's IP addresses. Raises unless all are public, or private ones are allowed."""
        host, _ = endpoint(url)
        if host not in self._ips:
            try:
                self._ips[host] = await asyncio.wait_for(look_up(host), CONNECT_SECONDS)
            except (OSError, UnicodeError):
                raise FetchError(f"the host {host} was not found") from None
        ips = self._ips[host]
        if not (
            self._allow_private_hosts or access.allows_private(url) or all(map(is_public, ips))
        ):
            raise PrivateHostError(
                f"it leads to {host}, a private or local host; "
                "`allow_private_hosts=True` allows that"
            )
        return ips

    async def _send(
        self, url: httpx.URL, ips: list[str], headers: dict[str, str], gap: float
    ) -> Response:
        """One request, `gap` seconds after the host's last. Waits out one short Retry-After."""
        # On one's own machines, each port is a server of its own.
        host = self._throttles[url.host if is_public(ips[0]) else url.netloc.decode()]
        has_waited = False
        while True:
            async with host.slot(gap):
                response = await request(self._transport, url, ips, headers, self._max_bytes)
                wait = throttle.retry_after(response.status, response.headers.get("Retry-After"))
                if wait is None:
                    return response
                if has_waited or wait > throttle.LONGEST_WAIT:
                    raise host.refused(wait, response.status)
                host.pause(wait)
                has_waited = True

    async def _crawl_delay(self, url: httpx.URL, access: Access) -> float:
        """The pause that robots.txt asks for. Raises if it forbids `url`."""
        robots_url = f"{url.scheme}://{url.netloc.decode()}/robots.txt"
        async with self._robots_locks[robots_url]:
            if robots_url not in self._robots:
                self._robots[robots_url] = await self._read_robots(robots_url, access)
        rules = self._robots[robots_url]
        if isinstance(rules, FetchError):
            raise FetchError(str(rules), retry_at=rules.retry_at)
        if not rules.allows(_without_login(url)):
            raise RobotsError("the site's robots.txt forbids it")
        return min(rules.crawl_delay, throttle.LONGEST_CRAWL_DELAY)

    async def _read_robots(self, robots_url: str, access: Access) -> Robots | FetchError:
        """As in RFC 9309, a missing file allows everything, and a failing server nothing."""
        try:
            response = (await self._follow(robots_url, access, {}, obey_robots=False)).response
        except AddressError:
            return Robots()
        except FetchError as error:
            return error
        if response.status >= 500:
            return FetchError(f"HTTP {response.status} for the site's robots.txt")
        return Robots(response.body)


def parse_url(address: str) -> httpx.URL:
    try:
        url = httpx.URL(web_address(address) or "")
        # Reading the host is what checks an international name.
        if url.host:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise AddressError("not a valid http or https address")


def _without_login(url: httpx.URL) -> str:
    text = str(url)
    return str(url.copy_with(userinfo=b"", fragment=None)) if "@" in text or "#" in text else text
