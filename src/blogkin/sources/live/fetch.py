"""Fetches many subscriptions at once, and hands over each as it finishes."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from contextlib import suppress

from blogkin.sources.batch import Batch
from blogkin.sources.feeds.addresses import host_of, web_address
from blogkin.sources.identity import Subscription
from blogkin.sources.live.articles import extractor
from blogkin.sources.live.client import Client
from blogkin.sources.live.request import new_transport
from blogkin.sources.live.subscription import fetch_subscription
from blogkin.sources.options import ReadOptions

FEEDS_AT_ONCE = 24
# Feeds that queue for one host must not take every slot from the other hosts.
_FEEDS_PER_HOST = 4
_SECONDS_TO_STOP = 1.0


def fetch_feeds(
    subscriptions: Sequence[Subscription], options: ReadOptions
) -> Generator[Batch, None, None]:
    """One batch for each subscription, with its new state and its posts or its failure."""
    if options.offline or not subscriptions:
        yield from (Batch(subscriptions=[subscription]) for subscription in subscriptions)
        return
    if options.full_text or any(subscription.full_text for subscription in subscriptions):
        extractor()
    # The loop has a thread of its own: the caller may be inside another loop, as in a notebook,
    # and time-outs must not run down while the caller stores a batch.
    loop = asyncio.new_event_loop()
    finished: asyncio.Queue[Batch | Exception] = asyncio.Queue(maxsize=1)
    work = loop.create_task(_fetch_all(subscriptions, options, finished))
    thread = threading.Thread(target=_run, args=(loop, work), name="blogkin-fetch", daemon=True)
    thread.start()
    try:
        for _ in subscriptions:
            result = _wait(asyncio.run_coroutine_threadsafe(finished.get(), loop))
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        loop.call_soon_threadsafe(work.cancel)
        thread.join(_SECONDS_TO_STOP)


def _wait(future: Future[Batch | Exception]) -> Batch | Exception:
    while True:
        # On Windows, Ctrl-C does not end a wait that has no time limit.
        with suppress(TimeoutError):
            return future.result(timeout=0.2)


def _run(loop: asyncio.AbstractEventLoop, work: asyncio.Task[None]) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(asyncio.wait([work]))


async def _fetch_all(
    subscriptions: Sequence[Subscription],
    options: ReadOptions,
    finished: asyncio.Queue[Batch | Exception],
) -> None:
    """Put every result, or the fault that ended the work, in `finished`. Runs until cancelled."""
    slots = asyncio.Semaphore(FEEDS_AT_ONCE)
    slots_by_host = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(_FEEDS_PER_HOST))

    async def fetch(subscription: Subscription, client: Client) -> None:
        host = host_of(web_address(subscription.location or subscription.url))
        # A slot is held until its batch is taken, which bounds memory.
        async with slots_by_host[host], slots:
            await finished.put(await fetch_subscription(subscription, options, client))

    try:
        async with new_transport() as transport, asyncio.TaskGroup() as group:
            client = Client(transport, allow_private_hosts=options.allow_private_hosts)
            for subscription in subscriptions:
                group.create_task(fetch(subscription, client))
    except Exception as fault:
        await finished.put(fault)
    await asyncio.Event().wait()
