"""One visit to a site: its feed's first page, its wish not to be listed, and its blogroll."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import Enum
from typing import NamedTuple

from blogkin.discovery import pages
from blogkin.discovery.not_blogs import chance_of_blog, is_feed_of_changes, is_file
from blogkin.errors import InputError
from blogkin.sources.batch import Batch
from blogkin.sources.blog_addresses import blog_home, is_shared_host, place_of
from blogkin.sources.feeds.addresses import host_of, same_address, web_address
from blogkin.sources.feeds.lists import listed_blogs
from blogkin.sources.feeds.model import Feed
from blogkin.sources.feeds.parse import feed_batch
from blogkin.sources.feeds.repair import NotAFeedError
from blogkin.sources.feeds.writers import FeedAddresses, is_planet
from blogkin.sources.identity import WriterInfo
from blogkin.sources.links import Link, links_in_cell
from blogkin.sources.live.autodiscovery import WebPage, feed_candidates, named_feeds, parse_page
from blogkin.sources.live.client import (
    Access,
    Client,
    Page,
    PrivateHostError,
    RobotsError,
    parse_url,
)
from blogkin.sources.live.request import FetchError, is_missing
from blogkin.sources.live.subscription import read_feed_page
from blogkin.sources.options import ReadOptions

VISIT_SECONDS = 15.0
MOST_POSTS = 100
_MOST_LISTS = 3
_ENOUGH_SITES, _MOST_POST_PAGES = 10, 10  # a typed start that links to fewer has its pages read
_WELL_KNOWN_LIST = "/.well-known/recommendations.opml"
_NOINDEX_IN_FEED = re.compile(rb"<\w+:meta\b(?=[^<>]*robots)[^<>]*noindex")
_AS_ONE_BLOG = ReadOptions(by="blog")


class Skip(Enum):
    """Why a site is not listed."""

    NO_FEED = "no feed"
    FAILED = "no usable answer"
    PRIVATE = "on a private host (`allow_private_hosts=True` allows that)"
    UNWILLING = "robots.txt or noindex"
    NOT_A_BLOG = "a feed of commits, releases or comments"
    PLANET = "a planet"
    SILENT = "silent for long (see `active_since=`)"
    KNOWN = "known, removed or excluded"


class Mention(NamedTuple):
    """A link, in a post or in a blogroll. An OPML blogroll also gives the blog's `feed`."""

    url: str
    context: str = ""
    in_blogroll: bool = False
    feed: str | None = None

    @property
    def addresses(self) -> tuple[str, ...]:
        return (self.url, self.feed) if self.feed else (self.url,)


class Target(NamedTuple):
    """A site to visit. `first` is an address that may lead to its feed better than `home` does.

    A `start` was named by the user, so it is read whatever it says of indexing. If it was
    `typed`, it may be private. `lists` are its blogrolls, where they are known already.
    """

    home: str
    first: str | None = None
    start: bool = False
    typed: bool = False
    lists: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Blog:
    """A feed that was read, as one writer."""

    key: str
    info: WriterInfo
    batch: Batch
    last_post: datetime | None
    is_planet: bool


@dataclass(slots=True)
class Visit:
    """What a visit found. Without a `blog`, `skip` and `reason` say why."""

    blog: Blog | None = None
    mentions: list[Mention] = field(default_factory=list)
    skip: Skip | None = None
    reason: str = ""


class _SkipError(Exception):
    def __init__(self, skip: Skip) -> None:
        self.skip = skip


async def visit(client: Client, target: Target, *, blogroll_only: bool = False) -> Visit:
    """Never raises, and but for a start, ends within `VISIT_SECONDS`."""
    found = Visit()
    try:
        async with asyncio.timeout(None if target.start else VISIT_SECONDS):
            reader = _SiteReader(client, target, found)
            await (reader.read_blogroll() if blogroll_only else reader.read())
    except _SkipError as stop:
        return Visit(skip=stop.skip, reason=stop.skip.value)
    except Exception as error:  # whatever one site sends, the others go on
        if found.blog is None:
            found.skip = _skip_for(error)
            found.reason = str(error) if isinstance(error, InputError) else found.skip.value
    return found


def mentions_in(cells: Iterable[str | None]) -> list[Mention]:
    """The links of some posts, from their cells of links."""
    return [Mention(*link) for cell in cells for link in links_in_cell(cell)]


def _skip_for(error: Exception) -> Skip:
    if isinstance(error, PrivateHostError):
        return Skip.PRIVATE
    return Skip.UNWILLING if isinstance(error, RobotsError) else Skip.FAILED


class _SiteReader:
    """Fills in `found` as it goes, so that a slow blogroll does not cost the blog."""

    def __init__(self, client: Client, target: Target, found: Visit) -> None:
        self._client, self._target, self._found = client, target, found
        self._access = Access(parse_url(target.first or target.home), target.typed)
        self._home, self._lists = target.home, list(target.lists)
        self._answers: dict[str, Page | InputError] = {}
        self._pages: dict[str, WebPage] = {}
        self._noindex: set[str] = set()  # pages that said so, by `same_address`

    async def read(self) -> None:
        page, feed = await self._find_feed()
        self._home, self._lists = self._home_of(feed, page.url), feed.blogrolls
        directives = pages.robots_directives(page.response) | await self._home_directives()
        if not self._target.start:
            if is_feed_of_changes(feed, page.url):
                raise _SkipError(Skip.NOT_A_BLOG)
            if _asks_for_no_index(page):
                raise _SkipError(Skip.UNWILLING)
        feed.entries = [
            each for each in feed.entries if same_address(each.url or "") not in self._noindex
        ]
        blog = await asyncio.to_thread(_blog, feed, page, self._target, self._home)
        self._found.blog = blog
        if self._target.start or "nofollow" not in directives:
            self._found.mentions = mentions_in(blog.batch.posts["links"])
            if blog.is_planet:
                posts = blog.batch.posts.select("url", "title").drop_nulls("url").iter_rows()
                self._found.mentions += [Mention(url, title or "", True) for url, title in posts]
            await self.read_blogroll()
        if self._target.typed and self._linked_sites() < _ENOUGH_SITES:
            await self._read_post_pages(blog)

    async def read_blogroll(self) -> None:
        lists = list(self._lists)
        with suppress(InputError):
            answer, page = await self._web_page(self._home)
            if (
                "nofollow" in pages.robots_directives(answer.response, page)
                and not self._target.start
            ):
                return
            blogroll = await asyncio.to_thread(pages.blogroll_of, page, answer.response)
            self._add_blogroll(blogroll.links)
            lists += blogroll.lists
        # On a host with many blogs, the well-known address is not this blog's.
        if not place_of(blog_home(self._home)).segments:
            lists += filter(None, [web_address(_WELL_KNOWN_LIST, self._home)])
        for url in list(dict.fromkeys(lists))[:_MOST_LISTS]:
            with suppress(InputError):
                await self._read_list(url)

    def _linked_sites(self) -> int:
        urls = filter(None, (web_address(each.url) for each in self._found.mentions))
        return len(
            {blog_home(url) for url in urls if chance_of_blog(url)} - {blog_home(self._home)}
        )

    async def _read_post_pages(self, blog: Blog) -> None:
        """A feed of teasers has lost its posts' links, and a search needs some to begin."""
        urls = [
            url
            for url in filter(None, map(web_address, blog.batch.posts["url"]))
            if host_of(url) == host_of(self._home) and not is_file(url)
        ]
        async with asyncio.timeout(VISIT_SECONDS):
            for url in urls[:_MOST_POST_PAGES]:
                with suppress(InputError):
                    _, page = await self._web_page(url)
                    links = await asyncio.to_thread(pages.listed_links, page)
                    self._found.mentions += [Mention(*link) for link in links]

    async def _read_list(self, url: str) -> None:
        answer = await self._get(url)
        if b"<opml" in answer.response.body[:4096].lower():
            blogs = await asyncio.to_thread(listed_blogs, answer.response.body, "a blogroll")
            self._found.mentions += [
                Mention(home, words, True, feed)
                for home, feed, words in blogs[: pages.MOST_IN_A_BLOGROLL]
            ]
        elif not url.endswith(".opml") and answer.url != self._home:  # not an error page
            _, page = await self._web_page(url)
            self._add_blogroll(await asyncio.to_thread(pages.listed_links, page))

    def _add_blogroll(self, links: Iterable[Link]) -> None:
        self._found.mentions += [Mention(url, context, True) for url, context in links]

    async def _find_feed(self) -> tuple[Page, Feed]:
        """The linked page comes first: on a host with many blogs, only it knows which is meant."""
        target = self._target
        if target.first and target.first != target.home:
            with suppress(InputError):
                if found := await self._feed_from(target.first, guess=False):
                    return found
        if found := await self._feed_from(target.home, guess=True):
            return found
        _, front = await self._web_page(target.home)
        if folder := pages.blog_folder(front):
            with suppress(InputError):
                if found := await self._feed_from(folder, guess=False):
                    return found
        raise _SkipError(Skip.NO_FEED)

    async def _feed_from(self, url: str, *, guess: bool) -> tuple[Page, Feed] | None:
        answer = await self._get(url)
        with suppress(NotAFeedError):
            return answer, await read_feed_page(answer, _AS_ONE_BLOG)
        _, page = await self._web_page(url)
        if "noindex" in pages.robots_directives(answer.response, page) and not self._target.start:
            if guess:
                raise _SkipError(Skip.UNWILLING)
            self._noindex.update(map(same_address, (url, answer.url)))
            return None
        problem = None
        for candidate in feed_candidates(page) if guess else named_feeds(page):
            try:
                answer = await self._get(candidate)
                return answer, await read_feed_page(answer, _AS_ONE_BLOG)
            except InputError as error:
                if not (isinstance(error, NotAFeedError) or is_missing(error)):
                    problem = problem or error
        if problem:
            raise problem
        return None

    def _home_of(self, feed: Feed, feed_url: str) -> str:
        """The feed's word is taken for a page on a host that this visit has been led to."""
        claim = web_address(feed.home)
        answers = [each.url for each in self._answers.values() if isinstance(each, Page)]
        hosts = set(map(host_of, [self._home, *answers]))
        if claim and claim != feed_url and host_of(claim) in hosts:
            return self._home if is_shared_host(place_of(claim)) else claim
        if self._home not in self._pages and self._home in self._answers:  # it was the feed
            return claim if claim and claim != feed_url else blog_home(feed_url)
        return self._home

    async def _home_directives(self) -> set[str]:
        """What the home page says to robots. Raises if it may not be listed, or cannot be asked."""
        try:
            answer, page = await self._web_page(self._home)
        except FetchError as error:
            if self._target.start or is_missing(error):
                return set()
            raise
        directives = pages.robots_directives(answer.response, page)
        if "noindex" in directives and not self._target.start:
            raise _SkipError(Skip.UNWILLING)
        return directives

    async def _web_page(self, url: str) -> tuple[Page, WebPage]:
        answer = await self._get(url)
        if url not in self._pages:
            self._pages[url] = await asyncio.to_thread(parse_page, answer.response.body, answer.url)
        return answer, self._pages[url]

    async def _get(self, url: str) -> Page:
        """No address is asked for twice."""
        url = url if url.count("/") > 2 else f"{url}/"
        if url not in self._answers:
            try:
                self._answers[url] = page = await self._client.get(url, self._access)
                self._answers.setdefault(page.url, page)
            except InputError as error:
                self._answers[url] = error
        if isinstance(answer := self._answers[url], InputError):
            raise answer
        return answer


def _asks_for_no_index(feed: Page) -> bool:
    """SEO plugins send "noindex, follow" with every feed, to keep only the XML out of searches."""
    directives = pages.robots_directives(feed.response)
    in_header = "noindex" in directives and "follow" not in directives
    return in_header or bool(_NOINDEX_IN_FEED.search(feed.response.body[:8192]))


def _blog(feed: Feed, page: Page, target: Target, home: str) -> Blog:
    now = datetime.now(UTC)
    entries = sorted(feed.public_entries, key=lambda entry: entry.date or now, reverse=True)
    feed = replace(feed, entries=entries[:MOST_POSTS])
    given = target.home if target.start else page.permanent_url
    batch = feed_batch(
        feed, "a feed", _AS_ONE_BLOG, FeedAddresses(given, page.permanent_url, page.url)
    )
    if not batch.writers:
        raise FetchError("its feed has no posts")
    [(key, info)] = batch.writers.items()
    if not target.start and (home != feed.home or info.url is None):
        info = replace(info, url=home)
    dates = batch.posts["date"].drop_nulls().to_list()
    return Blog(key, info, batch, max(dates, default=None), is_planet(feed, feed.home or page.url))
