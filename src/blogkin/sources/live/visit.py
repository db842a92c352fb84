"""Everything that one subscription needs: its feed, the older pages and the articles."""

import asyncio
import re
import time
from dataclasses import replace
from typing import Literal, cast

import httpx

from blogkin.errors import InputError
from blogkin.records import Failure
from blogkin.sources.batch import Batch
from blogkin.sources.feeds.addresses import feed_stem, web_address
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.parse import feed_batch, parse_feed
from blogkin.sources.feeds.repair import NotAFeedError
from blogkin.sources.feeds.tokens import Secrets, shown
from blogkin.sources.feeds.writers import Fetched
from blogkin.sources.identity import Subscription
from blogkin.sources.live.articles import fill_teasers
from blogkin.sources.live.discovery import feed_candidates
from blogkin.sources.live.pacing import asked_to_wait
from blogkin.sources.live.request import FetchError
from blogkin.sources.live.web import Page, Visitor, Web, parse_url
from blogkin.sources.options import ReadOptions

_GONE = (404, 410)


async def visit(subscription: Subscription, options: ReadOptions, web: Web) -> Batch:
    """The subscription's posts and new state, or why there are none."""
    origin = shown(subscription.url) if web_address(subscription.url) else "an address"
    try:
        if subscription.retry_at is not None and subscription.retry_at > time.time():
            raise asked_to_wait(subscription.retry_at)
        return await _Visit(subscription, options, web, origin).run()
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


class _Visit:
    def __init__(self, subscription: Subscription, options: ReadOptions, web: Web, origin: str):
        self._subscription = subscription
        self._options = replace(
            options,
            writer=subscription.writer or options.writer,
            by=cast(Literal["author", "blog"] | None, subscription.by) or options.by,
            full_text=subscription.full_text or options.full_text,
        )
        self._web = web
        self._origin = origin
        self._visitor = Visitor(parse_url(subscription.url), subscription.typed)
        self._remarks: list[str] = []

    async def run(self) -> Batch:
        before = self._subscription
        page, feed = await self._current()
        if feed is None:
            return Batch(subscriptions=[replace(before, retry_at=None)])
        feed.title = feed.title or before.title or ""
        if before.location is None:
            await self._add_older_pages(feed, page)
        elif feed_stem(before.location) != feed_stem(page.lasting_url):
            self._remarks.append("the feed has moved. If its writer now shows twice, merge the two")
        if self._options.full_text:
            self._remarks += await fill_teasers(feed, page.url, self._web, self._visitor)
        fetched = Fetched(before.url, page.lasting_url, page.url)
        batch = await asyncio.to_thread(feed_batch, feed, self._origin, self._options, fetched)
        batch.notes += [f"{self._origin}: {remark}." for remark in self._remarks]
        secrets = Secrets([before.url, page.lasting_url, page.url])
        after = replace(
            before,
            title=secrets.hide(feed.title) or None,
            location=page.lasting_url,
            etag=_validator(page, "ETag"),
            last_modified=_validator(page, "Last-Modified"),
            retry_at=None,
        )
        batch.subscriptions.append(after)
        return batch

    async def _current(self) -> tuple[Page, Feed | None]:
        """The newest page of the feed; no feed if it has not changed."""
        known = self._subscription
        if known.location is not None:
            asked = {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
            headers = {name: value for name, value in asked.items() if value}
            try:
                page = await self._web.get(known.location, self._visitor, headers)
                return page, None if page.answer.status == 304 else await self._parse(page)
            except (FetchError, NotAFeedError) as error:
                is_gone = isinstance(error, NotAFeedError) or error.status in _GONE
                # The site's own address may know where the feed went.
                if not is_gone or known.location == known.url:
                    raise
        return await self._discover()

    async def _discover(self) -> tuple[Page, Feed]:
        page = await self._web.get(self._subscription.url, self._visitor)
        try:
            return page, await self._parse(page)
        except NotAFeedError:
            candidates = feed_candidates(page.answer.body, page.url)
        problems: list[InputError] = []
        for candidate in candidates:
            try:
                page = await self._web.get(candidate, self._visitor)
                return page, await self._parse(page)
            except NotAFeedError:
                continue
            except InputError as error:
                if not (isinstance(error, FetchError) and error.status in _GONE):
                    problems.append(error)
        if problems:
            raise problems[0]
        raise FetchError("not a feed, and no feed was found from it; give the feed's own address")

    async def _parse(self, page: Page) -> Feed:
        body = page.answer.body
        return await asyncio.to_thread(parse_feed, body, "the answer", self._options, page.url)

    async def _add_older_pages(self, feed: Feed, first: Page) -> None:
        is_wordpress = feed.older_page is None and re.search(r"wordpress", feed.generator, re.I)
        seen = set(map(_mark, feed.entries))
        url = feed.older_page
        for number in range(2, self._options.max_pages + 1):
            if is_wordpress and feed.entries:
                url = str(httpx.URL(first.url).copy_set_param("paged", number))
            if url is None:
                return
            try:
                older = await self._parse(await self._web.get(url, self._visitor))
            except InputError as error:
                # WordPress does not say how many pages it has, until one is not found.
                if not (is_wordpress and isinstance(error, FetchError) and error.status in _GONE):
                    self._remarks.append(f"page {number} was not read ({str(error).rstrip('.')})")
                return
            new = [entry for entry in older.entries if _mark(entry) not in seen]
            if not new:
                return
            feed.entries += new
            seen.update(map(_mark, new))
            url = older.older_page
        if url or (is_wordpress and self._options.max_pages > 1):
            self._remarks.append(f"older posts may lie past --max-pages {self._options.max_pages}")


def _mark(entry: Entry) -> tuple[object, ...]:
    return entry.id, entry.url, entry.date, entry.title or entry.text


def _validator(page: Page, name: str) -> str | None:
    """A header's value, if it can be sent back as it is."""
    value: str = page.answer.headers.get(name, "")
    return value if value and value.isascii() and value.isprintable() else None
