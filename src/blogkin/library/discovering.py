"""A search of the web from some writers: sets up the crawl, and lists what it found."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.discovery.crawl import Crawl, Visitor, visit_all, visitor
from blogkin.discovery.pool import Pool
from blogkin.discovery.settings import DiscoverOptions
from blogkin.discovery.visit import Mention, Skip, Target, Visit, mentions_in
from blogkin.errors import InputError, UnknownWriterError, UsageError
from blogkin.friends.ranking import ResolvedFilters
from blogkin.library.discovery_lists import Named, UnwantedBlogs, read_names
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions
from blogkin.library.view import View
from blogkin.records.discovery import Discoveries, Discovery
from blogkin.sources.blog_addresses import blog_home
from blogkin.sources.feeds.addresses import host_of, same_address, web_address
from blogkin.sources.feeds.tokens import shown
from blogkin.store.database import Database
from blogkin.store.post_store import StoredWriter
from blogkin.store.rows import digest
from blogkin.store.subscriptions import addresses_of
from blogkin.text.settings import TextSettings

# The model is fitted after every round, so a large library takes part by a sample: so many
# writers, each with about as many posts as a stranger's feed shows.
_SAMPLED_WRITERS, _SAMPLED_POSTS = 200, 30
_START_POSTS = 500
_FRIENDS = 20  # in the library, whose links are followed
_BLOGROLL_SHARE = 0.15  # of the budget, at most, goes to the sites of the library's own writers


@dataclass(frozen=True, slots=True)
class LibraryState:
    """A library as a search needs it. It may have no posts (`view`), and no `database` yet."""

    view: View | None
    database: Database | None
    text_settings: TextSettings
    executor: Executor
    seed: int
    notify: Callable[[str], None]


def discover(library: LibraryState, writer: str | None, options: DiscoverOptions) -> Discoveries:
    """The closest blogs that links lead to. Ctrl-C during the crawl gives those found so far."""
    named = _starts(library, writer, options)
    unwanted = UnwantedBlogs(library.view, library.database, options)
    search, interrupted = _Search(library, options), False
    with visitor(allow_private_hosts=options.allow_private_hosts) as begin:
        crawl = search.prepare(named, unwanted, begin)
        try:
            with library.executor.progress("Visiting sites", options.sites) as advance:
                crawl.run(advance)
        except KeyboardInterrupt:
            interrupted = True
    answered = crawl.found or set(crawl.dead_ends.values()) - {Skip.FAILED, Skip.PRIVATE}
    unwanted.remember(crawl.dead_ends, was_online=bool(answered))
    return Discoveries(
        search.listed(crawl),
        visited=crawl.visited,
        scored=len(crawl.found),
        skipped={skip.value: count for skip, count in crawl.skipped.most_common()},
        ended="interrupted" if interrupted else crawl.ending,
    )


def _starts(library: LibraryState, writer: str | None, options: DiscoverOptions) -> Named:
    if (writer is None) == (options.like is None):
        raise UsageError("Name one writer or address, or give `like=`, but not both.")
    named = read_names(library.view, options.like if writer is None else writer)
    unknown = [
        name for name in named.names if not web_address(f"https://{name}") or "." not in name
    ]
    if unknown and (named.members or named.sites):
        library.notify(f"Some names are not in the library, such as {unknown[0]!r}.")
    elif unknown and library.view:
        library.view.number(unknown[0])  # raises, with the nearest names
    elif unknown:
        raise UnknownWriterError(
            f"No writer is called {unknown[0]!r}, since the library holds no posts. "
            "Give a site's address, such as https://example.org/."
        )
    if not (named.members or named.sites):
        raise InputError("Nobody to start from. Give a writer's name, or a site's address.")
    return named


class _Search:
    """Fills a pool with the starts and the library's writers, and lists the blogs added to it."""

    def __init__(self, library: LibraryState, options: DiscoverOptions) -> None:
        self._library, self._options = library, options
        self._pool = Pool(library.text_settings, library.executor, library.seed)
        self._starts: list[str] = []
        view = library.view
        self._numbers = {key: n for n, key in enumerate(view.corpus.keys.to_list())} if view else {}

    def prepare(self, named: Named, unwanted: UnwantedBlogs, begin: Visitor) -> Crawl:
        """A crawl that has the links of the starts, and of their friends in the library."""
        members, sites = self._members_and_sites(named)
        fetched = self._read_sites(sites, begin, is_all=not members)
        self._add_members([*members, *(fetched.keys() & self._numbers.keys())], _START_POSTS)
        for visit in fetched.values():
            assert visit.blog
            self._pool.add_blog(visit.blog)
        self._starts = list(dict.fromkeys([*members, *fetched]))
        corpus = self._pool.workspace.corpus
        if not corpus.usable.any():
            raise InputError(f"{corpus.names[0]!r} has no posts with words to match.")
        friends = self._add_library()
        crawl = Crawl(self._pool, self._starts, unwanted, begin, self._options)
        for key, visit in fetched.items():
            crawl.follow(key, visit.mentions)
        crawl.paths |= {key: (start, key) for key, start in friends.items()}
        linkers = [*(key for key in self._starts if key in self._numbers), *friends]
        for key in linkers:
            crawl.follow(key, self._stored_links(key))
        self._read_blogrolls(crawl, [key for key in linkers if key not in fetched])
        return crawl

    def listed(self, crawl: Crawl) -> list[Discovery]:
        if not crawl.found:
            return []
        workspace = self._pool.workspace
        corpus, keys = workspace.corpus, workspace.corpus.keys.to_list()
        # A blog that is mirrored at another address is listed once, and a known one not at all.
        allowed = np.array([key in self._numbers for key in keys])
        numbers = {key: number for number, key in enumerate(keys)}
        for number in map(numbers.__getitem__, crawl.found):
            allowed[number] = not allowed[corpus.twins[np.array([number])].columns].any()
        allowed &= [key in crawl.found for key in keys]
        options = self._options
        listing = FriendOptions(
            top=options.top, min_posts=options.min_posts, min_strength=options.min_strength
        )
        search = FriendSearch(View(workspace), listing, filters=ResolvedFilters(allowed))
        listed = []
        for each in search.like(self._pool.numbers(self._starts), closest=True):
            blog = crawl.found[keys[corpus.names.find(each.friend)]]
            listed.append(
                Discovery(
                    writer=each.writer,
                    rank=each.rank,
                    friend=each.friend,
                    score=each.score,
                    strength=each.strength,
                    words=each.words,
                    url=blog.info.url or "",
                    feed=blog.info.feed or "",
                    via=tuple(corpus.names[numbers[key]] for key in crawl.paths[blog.key][:-1]),
                    closest_post=each.closest_post,
                )
            )
        return listed

    def _members_and_sites(self, named: Named) -> tuple[list[str], list[Target]]:
        """The starts in the library, by key, and the sites of the others."""
        if (view := self._library.view) is None:
            return [], named.sites
        keys = {
            same_address(url): writer.key
            for writer in view.store.writers()
            for url in filter(None, (writer.url, writer.feed))
        }
        members, sites = {view.corpus.keys[number] for number in named.members}, []
        for site in named.sites:
            if key := keys.get(same_address(site.first or site.home)):
                members.add(key)
            else:
                sites.append(site)
        return sorted(members), sites

    def _read_sites(self, sites: list[Target], begin: Visitor, *, is_all: bool) -> dict[str, Visit]:
        """The visits that found a blog, by its key. If these are all the starts, one must."""
        if not sites:
            return {}
        with self._library.executor.progress("Reading the start", len(sites)) as advance:
            visits = visit_all(begin, sites, advance)
        problems = [
            f"{shown(site.home)}: {visit.reason.rstrip('.')}."
            for site, visit in zip(sites, visits, strict=True)
            if visit.blog is None
        ]
        if is_all and len(problems) == len(sites):
            raise InputError(f"Cannot start from {problems[0]}")
        if problems:
            self._library.notify(
                f"Not read: {len(problems):,} of the starts, such as {problems[0]}"
            )
        return {visit.blog.key: visit for visit in visits if visit.blog}

    def _add_library(self) -> dict[str, str]:
        """Add the starts' friends and a sample of the rest. Returns each friend's closest start."""
        if (view := self._library.view) is None or self._numbers.keys() <= set(self._starts):
            return {}
        starts = self._pool.workspace
        lists = FriendSearch(view, FriendOptions(top=_FRIENDS), starts).ranked(
            np.arange(starts.corpus.writer_count)
        )
        friends: dict[str, str] = {}
        queries = np.repeat(lists.queries, lists.friends.sizes)
        for cell in np.argsort(-lists.friends.values, kind="stable").tolist():
            key = view.corpus.keys[lists.friends.columns[cell]]
            if len(friends) < _FRIENDS and key not in self._starts:
                friends.setdefault(key, starts.corpus.keys[queries[cell]])
        others = sorted(
            self._numbers.keys() - friends.keys() - set(self._starts),
            key=lambda key: digest(f"{self._library.seed} {key}"),
        )
        self._add_members([*friends, *others][:_SAMPLED_WRITERS], _SAMPLED_POSTS)
        return {key: start for key, start in friends.items() if key in self._pool.store}

    def _add_members(self, keys: Collection[str], most_posts: int) -> None:
        """Add some of the library's writers to the pool, with their latest posts."""
        if (view := self._library.view) is None or not keys:
            return
        corpus, refs = view.corpus, {}
        for key in keys:
            posts, _ = corpus.posts_of(np.array([self._numbers[key]]))
            refs[key] = corpus.refs[posts[-most_posts:]].tolist()
        stored = view.store.posts([ref for own in refs.values() for ref in own])
        for writer in view.store.writers(keys):
            name = corpus.names[self._numbers[writer.key]]
            own = (stored[ref] for ref in refs[writer.key] if ref in stored)
            self._pool.add(writer._replace(name=name), own)

    def _stored_links(self, key: str) -> list[Mention]:
        assert self._library.view
        return mentions_in(cell for _, _, cell in self._library.view.store.links([key]))

    def _read_blogrolls(self, crawl: Crawl, keys: Iterable[str]) -> None:
        """The library does not store blogrolls. That of the first start is outside the budget."""
        left = int(_BLOGROLL_SHARE * self._options.sites)
        for place, writer in enumerate(self._pool.store.writers(list(keys))):
            is_free = place == 0 and writer.key in self._starts
            if (is_free or left) and (target := self._site_of(writer)):
                crawl.read_blogroll(writer.key, target, counts=not is_free)
                left -= not is_free

    def _site_of(self, writer: StoredWriter) -> Target | None:
        feed = web_address(writer.feed)
        if not (home := web_address(writer.url) or (feed and blog_home(feed))):
            return None
        database = self._library.database
        for subscription in database.subscriptions() if database and feed else ():
            if same_address(feed or "") in map(same_address, addresses_of(subscription)):
                # Only the host that the user typed may be private, whatever home the feed names.
                typed = subscription.typed and host_of(subscription.url) == host_of(home)
                first = subscription.url if typed else None
                return Target(home, first, typed=typed, lists=subscription.blogroll)
        return Target(home)
