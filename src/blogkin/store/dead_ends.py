"""Addresses that led to no blog, remembered for a while and only by their digests."""

import time
from collections.abc import Iterable

from blogkin.store.database import Database
from blogkin.store.removal import removal_digest


def record_dead_ends(database: Database, urls: Iterable[str], seconds: float) -> None:
    """Remember these addresses for so long, and forget those whose time is up."""
    now = time.time()
    rows = [(removal_digest("feed", url), now + seconds) for url in urls]
    with database.connections.writing() as connection:
        connection.execute("DELETE FROM dead_ends WHERE expires <= ?", [now])
        connection.executemany("INSERT OR REPLACE INTO dead_ends VALUES (?, ?)", rows)


def dead_ends_among(database: Database, urls: Iterable[str]) -> set[str]:
    """Those of the addresses that are remembered as dead ends, however they are spelt."""
    digests = {url: removal_digest("feed", url) for url in urls}
    rows = database.select_among("SELECT * FROM dead_ends", "digest", digests.values())
    current = {digest for digest, expires in rows if expires > time.time()}
    return {url for url, digest in digests.items() if digest in current}
