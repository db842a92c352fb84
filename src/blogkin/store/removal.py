"""What is left of a removed writer: digests to know them by, and nothing else.

This module imports no Polars, since queries ask it about names and addresses.
"""

import sqlite3
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Literal

from blogkin.sources.feeds.addresses import same_address
from blogkin.sources.identity import site_of
from blogkin.store.database import Database

# A "blog" is the scope of a removed blog's keys. A "site" is one that no other writer had.
Kind = Literal["name", "key", "feed", "blog", "site", "name on site"]


def record_removal(
    connection: sqlite3.Connection, removal: str, marks: Mapping[Kind, Iterable[str]]
) -> None:
    """`removal` is a random token that joins the digests of one removed writer."""
    connection.executemany(
        "INSERT OR IGNORE INTO removed VALUES (?, ?)",
        [(removal_digest(kind, text), removal) for kind, texts in marks.items() for text in texts],
    )


def removed_among(database: Database, kind: Kind, texts: Iterable[str]) -> dict[str, str]:
    """The texts that belonged to a removed writer, each with the token of that removal."""
    if not (removals := dict(database.select("SELECT digest, removal FROM removed"))):
        return {}
    return {text: found for text in texts if (found := removals.get(removal_digest(kind, text)))}


def removed_addresses(database: Database, urls: Iterable[str]) -> set[str]:
    """Those web addresses that are a removed writer's site or feed."""
    sites = {url: site_of(url) or "" for url in urls}
    removed = removed_among(database, "site", sites.values())
    return {url for url in sites if sites[url] in removed}.union(
        removed_among(database, "feed", sites)
    )


def forget_removals(connection: sqlite3.Connection, removals: Iterable[str]) -> None:
    tokens = list(zip(set(removals)))
    for table in ("removed", "removed_posts"):
        connection.executemany(f"DELETE FROM {table} WHERE removal = ?", tokens)


def removal_digest(kind: Kind, text: str) -> str:
    text = same_address(text) if kind == "feed" else text
    return sha256(f"{kind}:{text}".encode(errors="surrogatepass")).hexdigest()
