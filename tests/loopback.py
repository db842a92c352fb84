"""A web server on this machine, for tests of fetching.

with Loopback() as server:
    url = server.serve("/feed.xml", rss(item("Rye")))
    ...
    assert server.bodies_sent() == ["/feed.xml"]
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import quoteattr


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Hit:
    path: str
    headers: dict
    status: int | None = None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hit = Hit(self.path, dict(self.headers))
        self.server.hits.append(hit)
        route = self.server.routes.get(self.path, Reply(status=404))
        with suppress(ConnectionError):
            reply = route(self) if callable(route) else route
            if reply is not None:
                hit.status = reply.status
                self.send(reply)

    def send(self, reply):
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    """`routes` maps a path and query to a Reply, or to a function of the request handler.

    Such a function returns a Reply, or None once it has written the answer itself.
    """

    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes: dict[str, Reply | Callable] = {}
        self.hits: list[Hit] = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.server_port}{path}"

    def route(self, path, reply):
        self.routes[path] = reply
        return self.url(path)

    def serve(self, path, body):
        """Serve `body` with an ETag, answer 304 to whoever has it, and return its address."""
        body = body.encode() if isinstance(body, str) else body
        etag = f'"{sha1(body).hexdigest()}"'

        def reply(request):
            if request.headers["If-None-Match"] == etag:
                return Reply(status=304)
            return Reply(body, headers={"ETag": etag})

        return self.route(path, reply)

    def redirect(self, path, target, status=302):
        return self.route(path, Reply(status=status, headers={"Location": target}))

    def paths(self):
        """What was asked for, robots.txt aside."""
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]

    def bodies_sent(self):
        return [hit.path for hit in self.hits if hit.status == 200]


def item(title, text=None, link=None, more=""):
    """An RSS item whose id is its title."""
    link = f"<link>{link}</link>" if link else ""
    return (
        f"<item><title>{title}</title><guid isPermaLink='false'>{title}</guid>{link}"
        f"<description>{text or f'All about {title}.'}</description>{more}</item>"
    )


def rss(*items, title="Crumbs", home=None, own=None, more=""):
    home = f"<link>{home}</link>" if home else ""
    own = f"<atom:link rel='self' href={quoteattr(own)}/>" if own else ""
    return (
        "<rss version='2.0' xmlns:atom='http://www.w3.org/2005/Atom'"
        " xmlns:dc='http://purl.org/dc/elements/1.1/'"
        " xmlns:content='http://purl.org/rss/1.0/modules/content/'>"
        f"<channel><title>{title}</title>{home}{own}{more}{''.join(items)}</channel></rss>"
    ).encode()


def opml(urls):
    outlines = "".join(f"<outline xmlUrl={quoteattr(url)}/>" for url in urls)
    return f"<opml version='2.0'><body>{outlines}</body></opml>".encode()
