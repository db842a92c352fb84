"""Small blogs, each on a server of its own on this machine."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape

import pytest
from loopback import Loopback, item, rss

import blogkin

SUBJECTS = {
    "bread": "sourdough rye flour starter crumb crust oven dough yeast loaf levain baguette",
    "stars": "telescope nebula eyepiece galaxy comet orbit aperture eclipse planet quasar mirror",
    "bikes": "derailleur saddle gravel pedal sprocket tyre frame climb brake spoke chain peloton",
}
FEED_LINK = '<link rel="alternate" type="application/rss+xml" href="feed.xml">'


class Blog:
    """`links` go in its posts, `head` and `body` on its pages. `folder` ends with a slash."""

    def __init__(self, server, name, subject, links=(), *, folder="/", head="", body="", **feed):
        self.server, self.name, self.folder = server, name, folder
        self.url, self.feed = server.url(folder), server.url(f"{folder}feed.xml")
        self.post = f"{self.url}post0"
        page = f"<!doctype html><html><head>{FEED_LINK}{head}</head><body>{body}</body></html>"
        for path in (folder, f"{folder}post0"):
            server.serve(path, page)
        self.write(subject, links, **feed)

    def write(self, subject, links=(), *, days_old=1, more=""):
        words, chance = SUBJECTS[subject].split(), random.Random(self.name)
        anchors = [f'<p><a href="{getattr(each, "post", each)}">this</a>' for each in links]
        date = format_datetime(datetime.now(UTC) - timedelta(days=days_old))
        items = [
            item(
                f"{self.name} on {chance.choice(words)} {number}",
                escape(
                    "<p>"
                    + " ".join(f"the {word} and" for word in chance.choices(words, k=12))
                    + "".join(anchors[number::3])
                ),
                f"{self.url}post{number}",
                f"<pubDate>{date}</pubDate>",
            )
            for number in range(3)
        ]
        self.server.serve(
            f"{self.folder}feed.xml", rss(*items, title=self.name, home=self.url, more=more)
        )


@pytest.fixture
def new_server():
    servers = []

    def start():
        servers.append(Loopback().__enter__())
        return servers[-1]

    yield start
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(Loopback.__exit__, servers))


@pytest.fixture
def blog(new_server):
    return lambda *given, server=None, **more: Blog(server or new_server(), *given, **more)


@pytest.fixture
def library(tmp_path):
    with ExitStack() as stack:
        yield stack.enter_context(blogkin.open(tmp_path / "library"))


@pytest.fixture
def discover(library):
    def run(start=None, **options):
        options = {"allow_private_hosts": True} | options
        return library.discover(getattr(start, "url", start), **options)

    return run
