"""Limits the rate of requests to a host, and honours its Retry-After."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from blogkin.sources.dates import read_date
from blogkin.sources.live.request import FetchError

REQUESTS_PER_HOST = 2
GAP_SECONDS = 0.25
LONGEST_CRAWL_DELAY = 30.0
# A shorter Retry-After is waited out; a longer one is kept for a later refresh.
LONGEST_WAIT = 10.0
_LONGEST_RETRY_AFTER = 7 * 24 * 3600.0
_USUAL_RETRY_AFTER = 60.0
# One address may be busy by itself. After this many, it is the host.
_REFUSALS_TO_GIVE_UP = 3


class HostThrottle:
    """Spaces out the requests to one host, and stops them once it has refused several."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(REQUESTS_PER_HOST)
        self._last_start = self._paused_until = float("-inf")
        self._refusals: list[float] = []

    @asynccontextmanager
    async def slot(self, gap: float) -> AsyncIterator[None]:
        """Wait until `gap` seconds after the last request began, and hold a slot."""
        async with self._slots:
            while (wait := max(self._last_start + gap, self._paused_until) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            if len(self._refusals) >= _REFUSALS_TO_GIVE_UP:
                raise retry_later_error(min(self._refusals))
            self._last_start = time.monotonic()
            yield

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def refused(self, seconds: float, status: int) -> FetchError:
        self._refusals.append(time.time() + seconds)
        return retry_later_error(self._refusals[-1], status)


def retry_after(status: int, header: str | None) -> float | None:
    """The seconds that an answer asks for, or None if it does not ask to wait."""
    if status != 429 and not (status == 503 and header):
        return None
    header = (header or "").strip()
    if header.isdecimal():
        return min(float(header), _LONGEST_RETRY_AFTER)
    moment = read_date(header)
    seconds = moment.timestamp() - time.time() if moment else _USUAL_RETRY_AFTER
    return min(max(seconds, 0.0), _LONGEST_RETRY_AFTER)


def retry_later_error(retry_at: float, status: int | None = None) -> FetchError:
    until = f"{datetime.fromtimestamp(retry_at, UTC):%Y-%m-%d %H:%M} UTC"
    said = f"HTTP {status}: " if status else ""
    return FetchError(f"{said}the server asked to wait until {until}", status, retry_at)
