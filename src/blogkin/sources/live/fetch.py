"""Fetches many subscriptions at once, and hands over each as it finishes."""

import asyncio
from collections import defaultdict
from collections.abc import Generator, Sequence

from blogkin.sources.batch import Batch
from blogkin.sources.feeds.addresses import host_of, web_address
from blogkin.sources.identity import Subscription
from blogkin.sources.live.articles import extractor
from blogkin.sources.live.background import background_loop, wait_briefly
from blogkin.sources.live.client import Client
from blogkin.sources.live.request import new_transport
from blogkin.sources.live.subscription import fetch_subscription
from blogkin.sources.options import ReadOptions

FEEDS_AT_ONCE = 24
# Feeds that queue for one host must not take every slot from the other hosts.
_FEEDS_PER_HOST = 4


def fetch_feeds(
    subscriptions: Sequence[Subscription], options: ReadOptions
) -> Generator[Batch, None, None]:
    """One batch for each subscription, with its new state and its posts or its failure."""
    if options.offline or not subscriptions:
        yield from (Batch(subscriptions=[subscription]) for subscription in subscriptions)
        return
    if options.full_text or any(subscription.full_text for subscription in subscriptions):
        extractor()
    finished: asyncio.Queue[Batch | Exception] = asyncio.Queue(maxsize=1)
    with background_loop() as submit:
        submit(_fetch_all(subscriptions, options, finished))
        for _ in subscriptions:
            taken = submit(finished.get())
            while not taken.done():
                wait_briefly([taken])
            if isinstance(result := taken.result(), Exception):
                raise result
            yield result


async def _fetch_all(
    subscriptions: Sequence[Subscription],
    options: ReadOptions,
    finished: asyncio.Queue[Batch | Exception],
) -> None:
    """Put every result, or the fault that ended the work, in `finished`."""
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
