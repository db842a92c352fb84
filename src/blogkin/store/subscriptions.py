"""The subscribed feeds, and the writers that each has brought."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import asdict

from blogkin.sources.feeds.addresses import same_address
from blogkin.sources.identity import Subscription
from blogkin.store.database import Database


def feed_source(subscription: Subscription) -> str:
    """The name of the source that a subscription's posts come from."""
    return f"feed:{same_address(subscription.location or subscription.url)}"


def addresses_of(subscription: Subscription) -> list[str]:
    return [*filter(None, (subscription.url, subscription.location)), *subscription.moved_from]


def subscribe(connection: sqlite3.Connection, subscriptions: Iterable[Subscription]) -> int:
    """Record or update subscriptions, and return how many are new."""
    rows = [(each.url, json.dumps(asdict(each))) for each in subscriptions]
    run = connection.executemany
    run("UPDATE subscriptions SET details = ?2 WHERE url = ?1 AND details != ?2", rows)
    return run("INSERT OR IGNORE INTO subscriptions VALUES (?, ?)", rows).rowcount


def unsubscribe(connection: sqlite3.Connection, urls: Collection[str]) -> None:
    for table in ("subscriptions", "fetched"):
        connection.executemany(f"DELETE FROM {table} WHERE url = ?", zip(urls))


def own_feeds(database: Database, key: str, keys: Collection[str]) -> list[Subscription]:
    """The subscriptions, fetched yet or not, that bring this writer's posts and no other's.

    `keys` are the writer's key and those merged into it.
    """
    fetched, named = (
        [(writer, same_address(url)) for writer, url in database.select(query)]
        for query in (
            "SELECT writer, fetched.url FROM fetched JOIN writers ON writer = key",
            "SELECT key, feed FROM writers WHERE feed NOT NULL",
        )
    )
    answered = {url for _, url in fetched}
    brought = fetched + [(writer, url) for writer, url in named if url not in answered]
    theirs = {url for writer, url in brought if writer == key}
    others = {url for writer, url in brought if writer != key}
    return [
        each
        for each in database.subscriptions()
        if each.writer in keys or same_address(each.url) in theirs - others
    ]
