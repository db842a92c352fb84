"""A best-first crawl in rounds: visit some sites, score them, follow the closest ones' links."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from blogkin.discovery.frontier import Candidate, Frontier
from blogkin.discovery.pool import Pool
from blogkin.discovery.settings import DiscoverOptions
from blogkin.discovery.visit import Blog, Mention, Skip, Target, Visit, visit
from blogkin.records.discovery import Ending
from blogkin.sources.blog_addresses import BlogIndex
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.limits import MB
from blogkin.sources.live.background import background_loop, wait_briefly
from blogkin.sources.live.client import Client
from blogkin.sources.live.fetch import FEEDS_AT_ONCE
from blogkin.sources.live.request import new_transport

MAX_ANSWER_BYTES = 10 * MB
# After this long a round is scored once half of it is in. The slow sites join a later round.
ROUND_SECONDS = 1.2
_ROUNDS, _SMALLEST_ROUND = 8, 4


class Visitor(Protocol):
    """Begins a visit in the background."""

    def __call__(self, target: Target, *, blogroll_only: bool = False) -> Future[Visit]: ...


class Unwanted(Protocol):
    """The sites that a crawl must not visit, and the blogs that it must not list."""

    def among(self, urls: Collection[str]) -> set[str]: ...

    def includes(self, blog: Blog) -> bool: ...


@contextmanager
def visitor(*, allow_private_hosts: bool) -> Iterator[Visitor]:
    """Visits still under way at the end are cancelled. The transport keeps no connection open."""
    client = Client(
        new_transport(), allow_private_hosts=allow_private_hosts, max_bytes=MAX_ANSWER_BYTES
    )
    with background_loop() as submit:

        def begin(target: Target, *, blogroll_only: bool = False) -> Future[Visit]:
            return submit(visit(client, target, blogroll_only=blogroll_only))

        yield begin


def visit_all(
    begin: Callable[[Target], Future[Visit]], targets: Sequence[Target], advance: Callable[[], None]
) -> list[Visit]:
    """The visits of some sites, in their order."""
    begun: list[Future[Visit]] = []
    running: set[Future[Visit]] = set()
    while running or len(begun) < len(targets):
        new = list(map(begin, targets[len(begun) : len(begun) + FEEDS_AT_ONCE - len(running)]))
        begun += new
        running.update(new)
        wait_briefly(running)
        for future in [each for each in running if each.done()]:
            running.remove(future)
            advance()
    return [future.result() for future in begun]


class Crawl:
    """One search from the `starts`, who are writers in `pool`, by their keys.

    `paths` has, for each writer whose links are followed, the keys that lead from a start to them.
    `found` has the blogs that may be listed, and `dead_ends` why the other homes gave none.
    """

    def __init__(
        self,
        pool: Pool,
        starts: Collection[str],
        unwanted: Unwanted,
        begin: Visitor,
        options: DiscoverOptions,
    ) -> None:
        self._pool, self._starts, self._unwanted = pool, starts, unwanted
        self._begin, self._options = begin, options
        self._read = BlogIndex[str]()
        self._frontier = Frontier(self._avoided, allow_private_hosts=options.allow_private_hosts)
        self._running: dict[Future[Visit], Callable[[Visit], None]] = {}
        self._closeness: Mapping[str, float] = {}
        self._too_far: list[Mention] = []
        self.paths: dict[str, tuple[str, ...]] = {key: (key,) for key in starts}
        self.found: dict[str, Blog] = {}
        self.dead_ends: dict[str, Skip] = {}
        self.visited = 0

    @property
    def skipped(self) -> Counter[Skip]:
        skipped = Counter(self.dead_ends.values())
        return skipped + Counter({Skip.PRIVATE: len(self._frontier.private_hosts)})

    @property
    def ending(self) -> Ending:
        """Why `run` returned."""
        if self.visited >= self._options.sites:
            return "sites"
        return "hops" if self._frontier.has_new(self._too_far) else "links"

    def follow(self, key: str, mentions: Sequence[Mention]) -> None:
        """Add the links of a writer who is in `paths`."""
        [writer] = self._pool.store.writers([key])
        self._read.add(key, writer.url, writer.feed)
        if home := web_address(writer.url):
            self._frontier.note_blog(None, home)
        if len(self.paths[key]) <= self._options.hops:
            self._frontier.add(key, mentions)
        else:
            self._too_far += mentions

    def read_blogroll(self, key: str, target: Target, *, counts: bool) -> None:
        """Begin to fetch the blogroll of a library's writer, who is in `paths`."""
        future = self._begin(target, blogroll_only=True)
        self._running[future] = lambda visit: self.follow(key, visit.mentions)
        self.visited += counts

    def run(self, advance: Callable[[], None]) -> None:
        """Go on until the budget is spent or no link is left. If it raises, its finds stay."""
        budget = self._options.sites
        size = min(max(budget // _ROUNDS, _SMALLEST_ROUND), FEEDS_AT_ONCE)
        begun = list(self._running)
        while True:
            self._finish(begun, advance)
            count = min(size, budget - self.visited, FEEDS_AT_ONCE - len(self._running))
            begun = self._begin_round(count) if count > 0 else []
            if not (begun or self._running):
                return

    def _begin_round(self, count: int) -> list[Future[Visit]]:
        self._closeness = self._pool.closeness(self._starts)
        words = self._pool.telling_words(self._starts)
        begun = []
        for candidate in self._frontier.take(count, self._closeness, words):
            begun.append(self._begin(candidate.target()))
            self._running[begun[-1]] = partial(self._take_in, candidate)
            self.visited += 1
        return begun

    def _finish(self, begun: Sequence[Future[Visit]], advance: Callable[[], None]) -> None:
        """Wait for a round or, if there is none, for any slow visit. Take in all that are done."""
        deadline = time.monotonic() + ROUND_SECONDS
        try:
            while waiting := [each for each in begun or self._running if not each.done()]:
                if begun and 2 * len(waiting) <= len(begun) and time.monotonic() > deadline:
                    break
                if not begun and len(waiting) < len(self._running):
                    break
                wait_briefly(waiting)
        finally:
            # In the order in which they began, so that the quicker server is not preferred.
            for future in [each for each in self._running if each.done()]:
                self._running.pop(future)(future.result())
                advance()

    def _take_in(self, candidate: Candidate, visit: Visit) -> None:
        if (blog := visit.blog) is None:
            self.dead_ends[candidate.home] = visit.skip or Skip.FAILED
            return
        home = blog.info.url or candidate.home
        self._frontier.note_blog(candidate, home)
        if blog.key in self._pool.store or self._unwanted.includes(blog):
            self.dead_ends[home] = Skip.KNOWN
            return
        linker = min(
            candidate.mentions, key=lambda key: (len(self.paths[key]), -self._closeness.get(key, 0))
        )
        self.paths[blog.key] = (*self.paths[linker], blog.key)
        self._pool.add_blog(blog)
        if blog.is_planet:
            self.dead_ends[home] = Skip.PLANET
        elif blog.last_post and blog.last_post < self._options.active_from:
            self.dead_ends[home] = Skip.SILENT
        elif blog.info.feed is None:  # its address holds a token, so it cannot be passed on
            self.dead_ends[home] = Skip.NO_FEED
        else:
            self.found[blog.key] = blog
        self.follow(blog.key, visit.mentions)

    def _avoided(self, urls: Collection[str]) -> set[str]:
        return self._unwanted.among(urls) | set(filter(self._read.owners, urls))
