"""The web as one run sees it: guarded, polite, and following redirects."""

import asyncio
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import httpx
from protego import Protego

from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.live import pacing
from blogkin.sources.live.hosts import endpoint, is_public, look_up
from blogkin.sources.live.request import CONNECT_SECONDS, ROBOT_NAME, Answer, FetchError, request

MAX_REDIRECTS = 10
_MAX_ROBOTS_BYTES = 512_000
_PERMANENT = (301, 308)
_REDIRECTS = (*_PERMANENT, 302, 303, 307)
_NO_RULES = Protego.parse("")


class DetourError(FetchError):
    """An address leads where it may not, or leads on for ever."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """On whose behalf an address is fetched. What the user gave sets what may be reached."""

    given: httpx.URL
    typed: bool

    def vouches_for(self, url: httpx.URL) -> bool:
        return self.typed and endpoint(url) == endpoint(self.given)

    def login_for(self, url: httpx.URL) -> dict[str, str]:
        """A login goes to the place that it was given for, or that place's https, and no other."""
        given = self.given
        is_same_place = (url.host, url.port) == (given.host, given.port)
        if not (given.userinfo and is_same_place and url.scheme in (given.scheme, "https")):
            return {}
        login = b64encode(f"{given.username}:{given.password}".encode()).decode()
        return {"Authorization": f"Basic {login}"}


@dataclass(frozen=True, slots=True)
class Page:
    """An answer, the address that gave it, and the address that permanent redirects led to."""

    answer: Answer
    url: str
    lasting_url: str


class Web:
    def __init__(self, transport: httpx.AsyncBaseTransport, *, allow_private_hosts: bool) -> None:
        self._transport = transport
        self._allow_private_hosts = allow_private_hosts
        self._paces: defaultdict[str, pacing.Pace] = defaultdict(pacing.Pace)
        self._ips: dict[str, list[str]] = {}
        self._robots: dict[httpx.URL, Protego | FetchError] = {}
        self._robots_locks: defaultdict[httpx.URL, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, url: str, visitor: Visitor, headers: Mapping[str, str] = {}) -> Page:
        """Fetch `url`. Any end but success, or "not modified" to conditional `headers`, raises."""
        page = await self._follow(url, visitor, headers, obey_robots=True)
        status = page.answer.status
        is_conditional = any(name.startswith("If-") for name in headers)
        if not (httpx.codes.is_success(status) or (status == 304 and is_conditional)):
            raise FetchError(
                f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status
            )
        return page

    async def _follow(
        self, address: str, visitor: Visitor, headers: Mapping[str, str], *, obey_robots: bool
    ) -> Page:
        url = lasting = parse_url(address)
        for _ in range(MAX_REDIRECTS + 1):
            ips = await self._checked_ips(url, visitor)
            # Pauses spare other people's servers; one's own needs none unless it says so.
            gap = pacing.GAP_SECONDS if is_public(ips[0]) else 0.0
            if obey_robots:
                gap = max(gap, await self._crawl_delay(url, visitor))
            answer = await self._ask(url, ips, {**headers, **visitor.login_for(url)}, gap)
            if answer.status not in _REDIRECTS:
                return Page(answer, _plain(url), _plain(lasting))
            target = web_address(answer.headers.get("Location"), _plain(url))
            if target is None:
                raise DetourError("it redirects to something other than an http or https address")
            has_moved = answer.status in _PERMANENT and lasting is url
            url = parse_url(target)
            lasting = url if has_moved else lasting
        raise DetourError(f"more than {MAX_REDIRECTS} redirects")

    async def _checked_ips(self, url: httpx.URL, visitor: Visitor) -> list[str]:
        host, _ = endpoint(url)
        if host not in self._ips:
            try:
                self._ips[host] = await asyncio.wait_for(look_up(host), CONNECT_SECONDS)
            except (OSError, UnicodeError):
                raise FetchError(f"the host {host} was not found") from None
        ips = self._ips[host]
        if not (self._allow_private_hosts or visitor.vouches_for(url) or all(map(is_public, ips))):
            raise DetourError(
                f"it leads to {host}, a private or local host; --allow-private-hosts allows that"
            )
        return ips

    async def _ask(
        self, url: httpx.URL, ips: list[str], headers: dict[str, str], gap: float
    ) -> Answer:
        pace = self._paces[url.host]
        has_waited = False
        while True:
            async with pace.turn(gap):
                answer = await request(self._transport, url, ips, headers)
                wait = pacing.retry_after(answer.status, answer.headers.get("Retry-After"))
                if wait is None:
                    return answer
                if has_waited or wait > pacing.LONGEST_WAIT:
                    raise pace.refused(wait, answer.status)
                pace.pause(wait)
                has_waited = True

    async def _crawl_delay(self, url: httpx.URL, visitor: Visitor) -> float:
        """The pause that robots.txt asks for. Raises if it forbids `url`."""
        place = url.copy_with(userinfo=b"", raw_path=b"/robots.txt", fragment=None)
        async with self._robots_locks[place]:
            if place not in self._robots:
                self._robots[place] = await self._read_robots(place, visitor)
        rules = self._robots[place]
        if isinstance(rules, FetchError):
            raise FetchError(str(rules), retry_at=rules.retry_at)
        if not rules.can_fetch(_plain(url), ROBOT_NAME):
            raise FetchError("the site's robots.txt forbids it")
        return min(rules.crawl_delay(ROBOT_NAME) or 0.0, pacing.LONGEST_CRAWL_DELAY)

    async def _read_robots(self, place: httpx.URL, visitor: Visitor) -> Protego | FetchError:
        """As in RFC 9309, a missing file allows everything, and a failing server nothing."""
        try:
            answer = (await self._follow(str(place), visitor, {}, obey_robots=False)).answer
        except DetourError:
            return _NO_RULES
        except FetchError as error:
            return error
        if answer.status >= 500:
            return FetchError(f"HTTP {answer.status} for the site's robots.txt")
        return Protego.parse(answer.body[:_MAX_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))


def parse_url(address: str) -> httpx.URL:
    try:
        url = httpx.URL(web_address(address) or "")
        # Reading the host is what checks an international name.
        if url.host:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise DetourError("not a sound http or https address")


def _plain(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b"", fragment=None))
