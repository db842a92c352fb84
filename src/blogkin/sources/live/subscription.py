"""Fetches one subscription: its feed, the older pages and the articles behind teasers."""

import asyncio
import time
from dataclasses import replace
from typing import Literal, cast

from blogkin.errors import InputError
from blogkin.records import Failure
from blogkin.sources.batch import Batch
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.model import Feed
from blogkin.sources.feeds.parse import feed_batch, parse_feed
from blogkin.sources.feeds.repair import NotAFeedError
from blogkin.sources.feeds.tokens import Secrets, needs_secret, shown
from blogkin.sources.feeds.writers import FeedAddresses
from blogkin.sources.identity import Subscription
from blogkin.sources.live.articles import fill_teasers
from blogkin.sources.live.autodiscovery import feed_candidates, parse_page
from blogkin.sources.live.client import Access, Client, Page, parse_url
from blogkin.sources.live.paging import (
    add_older_pages,
    failed_page,
    may_be_past_the_end,
    newest_date,
)
from blogkin.sources.live.request import FetchError, is_missing
from blogkin.sources.live.throttle import retry_later_error
from blogkin.sources.options import ReadOptions


async def fetch_subscription(
    subscription: Subscription, options: ReadOptions, client: Client
) -> Batch:
    """The subscription's posts and new state, or why there are none."""
    origin = shown(subscription.url) if web_address(subscription.url) else "an address"
    try:
        if subscription.retry_at is not None and subscription.retry_at > time.time():
            raise retry_later_error(subscription.retry_at)
        return await _SubscriptionFetch(subscription, options, client, origin).run()
    except Exception as error:
        retry_at = error.retry_at if isinstance(error, FetchError) else None
        # Whatever one site sends, the others go on. A foreign message might quote a token.
        reason = (
            str(error) if isinstance(error, InputError) else f"unexpected {type(error).__name__}"
        )
        return Batch(
            subscriptions=[replace(subscription, retry_at=retry_at)],
            failures=[Failure(origin, reason)],
        )


class _SubscriptionFetch:
    def __init__(
        self, subscription: Subscription, options: ReadOptions, client: Client, origin: str
    ):
        self._subscription = subscription
        self._options = replace(
            options,
            writer=subscription.writer or options.writer,
            by=cast(Literal["author", "blog"] | None, subscription.by) or options.by,
            full_text=subscription.full_text or options.full_text,
        )
        self._client = client
        self._origin = origin
        self._access = Access(parse_url(subscription.url), subscription.typed)
        # An option given now may change what the same bytes yield, which "not modified" would hide.
        self._rereads = bool(options.full_text or options.encoding or options.date_order)
        self._older_pages: dict[str, Feed] = {}
        self._notes: list[str] = []

    async def run(self) -> Batch:
        before = self._subscription
        page, feed = await self._first_page(conditional=not self._rereads)
        if feed is None and (page.permanent_url != before.location or await self._can_resume()):
            # The first page says who the writer is.
            page, feed = await self._first_page(conditional=False)
        if feed is None:
            batch = Batch(subscriptions=[replace(before, retry_at=None)])
        else:
            batch = await self._read(page, feed)
        batch.notes += [f"{self._origin}: {note}." for note in self._notes]
        return batch

    async def _read(self, page: Page, feed: Feed) -> Batch:
        before = self._subscription
        moved_from = [before.location] if before.location not in (None, page.permanent_url) else []
        feed.title = feed.title or before.title or ""
        older_page, note = await add_older_pages(
            feed,
            page.url,
            self._older_page,
            max_pages=self._options.max_pages,
            resume_at=before.older_page,
            # An unread page of a feed that has moved may be gone from its old address.
            newest_known=None if moved_from and before.older_page else before.newest_post_at,
        )
        self._notes += filter(None, [note])
        is_whole = True
        if self._options.full_text:
            note, is_whole = await fill_teasers(feed, page.url, self._client, self._access)
            self._notes += filter(None, [note])
        addresses = FeedAddresses(before.url, page.permanent_url, page.url)
        batch = await asyncio.to_thread(feed_batch, feed, self._origin, self._options, addresses)
        secrets = Secrets([before.url, page.permanent_url, page.url])
        earlier = dict.fromkeys(filter(None, [*before.moved_from, *moved_from]))
        after = replace(
            before,
            title=secrets.hide(feed.title) or None,
            location=page.permanent_url,
            moved_from=tuple(url for url in earlier if url != page.permanent_url),
            etag=_validator(page, "ETag") if is_whole else None,
            last_modified=_validator(page, "Last-Modified") if is_whole else None,
            retry_at=None,
            older_page=older_page,
            newest_post_at=max(newest_date(feed), before.newest_post_at or 0.0),
            blogroll=tuple(dict.fromkeys(feed.blogrolls)),
            private=before.private or needs_secret(before.url, page.permanent_url),
        )
        batch.subscriptions.append(after)
        return batch

    async def _first_page(self, *, conditional: bool) -> tuple[Page, Feed | None]:
        """The newest page of the feed; no feed if `conditional` and it has not changed."""
        known = self._subscription
        if known.location is not None:
            validators = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
            headers = {name: value for name, value in validators.items() if value and conditional}
            try:
                page = await self._client.get(known.location, self._access, headers)
                return page, None if page.response.status == 304 else await read_feed_page(
                    page, self._options
                )
            except (FetchError, NotAFeedError) as error:
                is_gone = isinstance(error, NotAFeedError) or is_missing(error)
                # The site's own address may know where the feed went.
                if not is_gone or known.location == known.url:
                    raise
        return await self._discover()

    async def _can_resume(self) -> bool:
        """Whether an older page is waiting to be read, and the server now gives it or its end."""
        url = self._subscription.older_page
        if url is None or self._options.max_pages == 1:
            return False
        try:
            self._older_pages[url] = await self._older_page(url)
        except InputError as error:
            if not (is_missing(error) and may_be_past_the_end(url)):
                self._notes.append(failed_page(error))
                return False
        return True

    async def _older_page(self, url: str) -> Feed:
        if url in self._older_pages:
            return self._older_pages.pop(url)
        return await read_feed_page(await self._client.get(url, self._access), self._options)

    async def _discover(self) -> tuple[Page, Feed]:
        """The feed at the subscribed address, or the first one that the page there leads to."""
        page = await self._client.get(self._subscription.url, self._access)
        try:
            return page, await read_feed_page(page, self._options)
        except NotAFeedError:
            candidates = feed_candidates(parse_page(page.response.body, page.url))
        problems: list[InputError] = []
        for candidate in candidates:
            try:
                page = await self._client.get(candidate, self._access)
                return page, await read_feed_page(page, self._options)
            except NotAFeedError:
                continue
            except InputError as error:
                if not is_missing(error):
                    problems.append(error)
        if problems:
            raise problems[0]
        raise FetchError("not a feed, and no feed was found from it; give the feed's own address")


async def read_feed_page(page: Page, options: ReadOptions) -> Feed:
    """The feed that a server sent. Raises NotAFeedError if it is anything else."""
    body, kind = page.response.body, page.response.content_type
    return await asyncio.to_thread(parse_feed, body, "the answer", options, page.url, kind)


def _validator(page: Page, name: str) -> str | None:
    """A header's value, if it can be sent back as it is."""
    value: str = page.response.headers.get(name, "")
    return value if value and value.isascii() and value.isprintable() else None
