"""Serves a `Graph` of discovery_links.py from one port of 127.0.0.1.

Its hosts' names end in ".test", which is reserved. While it runs, the fetcher takes every name for
127.0.0.1, so no request leaves this machine.
"""

import asyncio
import re
import socket
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from unittest.mock import patch

_PAGES = ("/", "/page", "/a-b-c", "/posts/1", "/docs/1", "/wiki/1")


async def _loopback(host):
    return ["127.0.0.1"]


class SimulatedWeb:
    """Runs within a `with` block. Answers take `delay` seconds, and a slow site's `slow` more."""

    def __init__(self, graph, interest, *, delay=0.0, slow=0.0):
        self.graph, self.interest, self.delay, self.slow = graph, interest, delay, slow
        self.contacted = set()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._names = patch("blogkin.sources.live.client.look_up", _loopback)

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self._port = listener.getsockname()[1]
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()
        self._names.start()
        return self

    def __exit__(self, *_):
        self._names.stop()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def url(self, site):
        return f"http://{site.host}:{self._port}/"

    def links(self, site):
        return self.graph.links(site, self.interest)

    def _run(self, listener):
        async def serve():
            server = await asyncio.start_server(self._answer, sock=listener)
            await self._stop.wait()
            server.close()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())

    async def _answer(self, reader, writer):
        try:
            request = (await reader.readuntil(b"\r\n\r\n")).decode()
            path, host = request.split()[1], re.search(r"\nHost: ([^:]+)", request)[1]
            site = self.graph.by_host[host]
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
        if path == "/feed.xml" and site.posts:
            feed = self._feed(site)
            return 200, feed[: len(feed) // 2] if site.fault else feed
        listed = [self.url(each.target) for each in self.links(site) if each.post is None]
        if path == "/.well-known/recommendations.opml" and site.blogroll == "opml":
            outlines = "".join(f'<outline htmlUrl="{url}"/>' for url in listed)
            return 200, f"<opml><body>{outlines}</body></opml>"
        if path not in _PAGES:
            return 404, ""
        feed = '<link rel="alternate" type="application/rss+xml" href="/feed.xml">'
        items = "".join(f'<li><a href="{url}">this</a>' for url in listed)
        section = f"<h2>Blogroll</h2><ul>{items}</ul>" * (site.blogroll == "section")
        head = feed * bool(site.posts)
        return 200, f"<!doctype html><html><head>{head}</head><body>{section}</body></html>"

    def _feed(self, site):
        posts, url = [escape(post).split(" ") for post in site.posts], self.url(site)
        for link in self.links(site):
            if link.post is not None:
                anchor = f'<a href="{self.url(link.target)}{link.path}">{link.text}</a>'
                posts[link.post][link.word] += f" {anchor}"
        now = datetime.now(UTC)
        items = "".join(
            f"<item><link>{url}posts/{number}</link>"
            f"<pubDate>{format_datetime(now - timedelta(days=7 * number + 1))}</pubDate>"
            f"<description>{escape('<p>' + ' '.join(words))}</description></item>"
            for number, words in enumerate(posts)
        )
        channel = f"<title>{site.name}</title><link>{url}</link>{items}"
        return f'<rss version="2.0"><channel>{channel}</channel></rss>'
