"""Times `add` and `refresh` of 1,000 feeds on loopback, and the query that follows each.

    python benchmarks/refresh.py BLOGS LIBRARY

Each feed is a blog's latest posts, on a port of its own. Before the refresh, 50 feeds gain a post
and have another shortened. The servers run in this process, and so share the machine.
"""

import asyncio
import sys
import threading
from pathlib import Path
from xml.sax.saxutils import escape
from zlib import crc32

import polars as pl
from timing import blogkin, duration, header, row

FEEDS, CHANGED, POSTS = 1_000, 50, 15


def feed(name: str, texts: list[str]) -> bytes:
    items = (
        f"<item><guid>{number}</guid><description>{escape(text)}</description></item>"
        for number, text in enumerate(texts)
    )
    return f"<rss><channel><title>{name}</title>{''.join(items)}</channel></rss>".encode()


async def serve(bodies: list[bytes], number: int) -> asyncio.Server:
    async def answer(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        tag, status, body = b'"%d"' % crc32(bodies[number]), b"200 OK", bodies[number]
        if b"/feed.xml " not in request:
            status, body = b"404 Not Found", b""
        elif tag in request:
            status, body = b"304 Not Modified", b""
        head = b"HTTP/1.1 %s\r\nETag: %s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
        writer.write(head % (status, tag, len(body)) + body)
        writer.close()

    return await asyncio.start_server(answer, "127.0.0.1", 0)


def main(source: str, folder: str) -> None:
    text = pl.col("text").drop_nulls().str.replace_all(r"[\x00-\x1f]", " ").tail(POSTS)
    blogs = pl.read_parquet(source).group_by("author").agg(text).sort("author").head(FEEDS).rows()
    bodies = [feed(*blog) for blog in blogs]
    loop = asyncio.new_event_loop()
    servers = [loop.run_until_complete(serve(bodies, number)) for number in range(FEEDS)]
    threading.Thread(target=loop.run_forever, daemon=True).start()
    ports = (server.sockets[0].getsockname()[1] for server in servers)
    addresses = Path(f"{folder}.txt")
    addresses.write_text("".join(f"http://127.0.0.1:{port}/feed.xml\n" for port in ports))

    library = ("--library", folder)
    query = ("friends", blogs[0][0], *library)
    header("Job", "The command", "Then `friends`")
    added = blogkin("add", addresses, "--allow-private-hosts", *library)
    row(f"`add` {FEEDS:,} feeds", duration(added.seconds), duration(blogkin(*query).seconds))
    for number, (name, (first, *rest)) in enumerate(blogs[:CHANGED]):
        bodies[number] = feed(name, [first[: len(first) // 2], *rest, f"More on this: {first}"])
    refreshed = blogkin("refresh", "--allow-private-hosts", *library)
    row(
        f"`refresh`, {CHANGED} of them changed",
        duration(refreshed.seconds),
        duration(blogkin(*query).seconds),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
