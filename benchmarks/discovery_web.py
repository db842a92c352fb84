"""A simulated web of blogs, with one port of 127.0.0.1 for each site.

Texts are given; the links are made up. A blog links to a median of 14 sites. A quarter of those
are hubs, and 15% have no feed. Of its links to blogs, the share `interest` goes to one of its
`NEAREST` closest blogs, and the rest to any blog, the popular ones more often.

Hubs stand for an encyclopedia, a code host, a video site, shops, news and documentation. Their
addresses have such sites' paths, and no blogroll lists them. They have no names, so `discover`
cannot pass them over as it does the real ones.

Without `cues`, nothing about any other link says what it leads to: its text is "this", its address
looks like a post's, and a blogroll holds sites without feeds too. With `cues`, addresses follow
`CUED_PATHS`, and a blogroll holds only blogs, each with twelve of its own words. Posts' words are
never changed, since that would change their scores.
"""

import asyncio
import random
import socket
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from itertools import accumulate, cycle
from math import log

MEDIAN_LINKS, NEAREST = 14, 50
HUB_LINKS, FEEDLESS_LINKS = 0.25, 0.15
HUBS, FEEDLESS = 0.03, 0.15  # sites of each kind, for each blog
SLOW, BROKEN, BLOGROLLS = 0.04, 0.04, 0.3  # shares of the blogs
HUB_FOLDERS = ("wiki/", "project/", "watch/", "products/", "news/", "docs/")
# With cues, the equally likely paths of a link to a blog, and of one to a site without a feed.
CUED_PATHS = {True: ("posts/", "posts/", "posts/", ""), False: ("posts/", "docs/", "docs/", "")}
FAULTS = ("error", "dropped", "cut short", "redirect loop")


@dataclass(eq=False)
class Site:
    name: str
    posts: list[str]
    is_blog: bool = True
    has_feed: bool = True
    hub_folder: str | None = None
    fault: str | None = None
    slow: bool = False
    blogroll: str | None = None  # "opml" or "section"
    links: list["Site"] = field(default_factory=list)
    url: str = ""

    @property
    def tagline(self):
        words = self.posts[0].split()
        return escape(" ".join(words[len(words) // 2 :][:12]))


def make_sites(texts, nearest, interest, seed):
    """Sites by name: the blogs of `texts` first. `nearest` lists each one's closest blogs."""
    chance = random.Random(seed)
    blogs = {name: Site(name, posts) for name, posts in texts.items()}
    for blog in blogs.values():
        luck = chance.random()
        blog.slow = luck < SLOW
        blog.fault = chance.choice(FAULTS) if luck > 1 - BROKEN else None
        blog.blogroll = chance.choice(("opml", "section")) if chance.random() < BLOGROLLS else None
    everything = [post for posts in texts.values() for post in posts]
    hubs = [
        Site(f"hub {number}", chance.sample(everything, 15), False, number % 2 == 1, folder)
        for number, folder in zip(range(max(2, int(HUBS * len(blogs)))), cycle(HUB_FOLDERS))
    ]
    feedless = [
        Site(f"site {number}", chance.sample(everything, 3), False, has_feed=False)
        for number in range(int(FEEDLESS * len(blogs)))
    ]
    by_fame = chance.sample(list(blogs.values()), len(blogs))
    hub_fame, blog_fame = _falling(len(hubs), 1.0), _falling(len(blogs), 0.7)

    def target(site):
        kind, follows, pick = chance.random(), chance.random() < interest, chance.random()
        (hub,), (famous,) = (
            chance.choices(hubs, cum_weights=hub_fame),
            chance.choices(by_fame, cum_weights=blog_fame),
        )
        if kind < HUB_LINKS:
            return hub
        if kind < HUB_LINKS + FEEDLESS_LINKS:
            return feedless[int(pick * len(feedless))]
        close = nearest.get(site.name, [])[:NEAREST]
        return blogs[close[int(pick * len(close))]] if follows and close else famous

    for site in [*blogs.values(), *hubs]:
        count = min(round(chance.lognormvariate(log(MEDIAN_LINKS), 0.7)), 100)
        targets = {each.name: each for each in (target(site) for _ in range(count))}
        site.links = [each for each in targets.values() if each is not site]
    return {site.name: site for site in [*blogs.values(), *hubs, *feedless]}


def _falling(count, power):
    return list(accumulate(place**-power for place in range(1, count + 1)))


class SimulatedWeb:
    """Serves `sites` within a `with` block. Answers take `delay` seconds, or `slow` more."""

    def __init__(self, sites, *, cues=False, delay=0.0, slow=0.0):
        self.sites, self.cues, self.delay, self.slow = sites, cues, delay, slow
        self.contacted = set()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()

    def __enter__(self):
        listeners = [socket.create_server(("127.0.0.1", 0)) for _ in self.sites]
        for site, listener in zip(self.sites.values(), listeners, strict=True):
            site.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        self._thread = threading.Thread(target=self._run, args=(listeners,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def _run(self, listeners):
        async def serve():
            servers = [
                await asyncio.start_server(
                    lambda *io, site=site: self._answer(site, *io), sock=each
                )
                for site, each in zip(self.sites.values(), listeners, strict=True)
            ]
            await self._stop.wait()
            for server in servers:
                server.close()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())

    async def _answer(self, site, reader, writer):
        try:
            path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
            self.contacted.add(site.name)
            await asyncio.sleep(self.delay + self.slow * site.slow)
            if site.fault != "dropped":
                status, body = self._page(site, path)
                data = body.encode()
                head = f"HTTP/1.1 {status} -\r\nContent-Length: {len(data)}\r\nLocation: {path}"
                writer.write(f"{head}\r\n\r\n".encode() + data)
                await writer.drain()
        except (ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            pass
        finally:
            writer.close()

    def _page(self, site, path):
        if site.fault in ("error", "redirect loop"):
            return 500 if site.fault == "error" else 302, ""
        listable = [
            each for each in site.links if each.is_blog or not (self.cues or each.hub_folder)
        ]
        listed = listable[: len(listable) // 2] if site.blogroll else []
        entries = [(each.url, each.tagline * self.cues) for each in listed]
        if path == "/feed.xml" and site.has_feed:
            feed = self._feed(site, [each for each in site.links if each not in listed])
            return 200, feed[: len(feed) // 2] if site.fault else feed
        if path == "/.well-known/recommendations.opml" and site.blogroll == "opml":
            outlines = "".join(f'<outline htmlUrl="{url}" text="{text}"/>' for url, text in entries)
            return 200, f"<opml><body>{outlines}</body></opml>"
        if path != "/" and not path.startswith(("/posts/", "/docs/", f"/{site.hub_folder}")):
            return 404, ""
        head = '<link rel="alternate" type="application/rss+xml" href="/feed.xml">' * site.has_feed
        items = "".join(f'<li><a href="{url}">this</a> {text}' for url, text in entries)
        section = f"<h2>Blogroll</h2><ul>{items}</ul>" * (site.blogroll == "section")
        return 200, f"<!doctype html><html><head>{head}</head><body>{section}</body></html>"

    def _feed(self, site, links):
        chance = random.Random(site.name)
        posts = [escape(post).split(" ") for post in site.posts]
        for target in links:
            number, words = chance.randrange(len(target.posts)), chance.choice(posts)
            folder = chance.choice(CUED_PATHS[target.is_blog]) if self.cues else "posts/"
            folder = target.hub_folder or folder
            anchor = f'<a href="{target.url}{folder and folder + str(number)}">this</a>'
            words.insert(chance.randrange(len(words) + 1), anchor)
        now = datetime.now(UTC)
        items = "".join(
            f"<item><link>{site.url}posts/{number}</link>"
            f"<pubDate>{format_datetime(now - timedelta(days=7 * number + 1))}</pubDate>"
            f"<description>{escape('<p>' + ' '.join(words))}</description></item>"
            for number, words in enumerate(posts)
        )
        channel = f"<title>{site.name}</title><link>{site.url}</link>{items}"
        return f'<rss version="2.0"><channel>{channel}</channel></rss>'
