"""Keeps a removed writer out, under whichever key or in whichever format they come again."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Collection, Mapping

import polars as pl

from blogkin.sources.bylines import name_key
from blogkin.sources.identity import WriterInfo, member_of, scope_of, scoped_key
from blogkin.store.database import Database
from blogkin.store.post_store import StoredWriter
from blogkin.store.removal import Kind, forget_removals, record_removal, removed_among
from blogkin.store.withdrawal import digests_of, post_digests

_HELD_BY_OTHERS = """SELECT source, key, id, date, title, url, text FROM posts
WHERE writer != ?1 AND (
    text IN (SELECT text FROM posts WHERE writer = ?1)
    OR url IN (SELECT url FROM posts WHERE writer = ?1)
    OR id IN (SELECT id FROM posts WHERE writer = ?1 AND length(id) > 12))"""


def block_writer(
    database: Database,
    connection: sqlite3.Connection,
    writer: StoredWriter,
    rows: pl.DataFrame,
    marks: Mapping[Kind, Collection[str]],
) -> None:
    """Record how to recognise a writer who is about to be removed, given all their `rows`.

    `marks` has their names, keys and feeds.
    """
    removal = secrets.token_hex(8)
    others = [each for each in database.writers() if each.key != writer.key]
    scopes = set(filter(None, map(scope_of, marks["key"])))
    scopes -= {scope_of(each.key) for each in others}
    blogs = [scope for scope in scopes if scoped_key(scope) in marks["key"]]
    sites = [writer.site] if writer.site else []
    record_removal(connection, removal, marks)
    record_removal(
        connection,
        removal,
        {
            "key": map(scoped_key, scopes),  # a blog's only author, as `by="blog"` would key them
            "blog": blogs,
            "site": set(sites) - {each.site for each in others},
            "name on site": [scoped_key(site, name) for name in marks["name"] for site in sites],
        },
    )
    # What another writer has too, as a co-author does, counts only under this writer's name.
    columns = rows.select("source", "key", "id", "date", "title", "url", "text").schema
    shared = pl.DataFrame(database.select(_HELD_BY_OTHERS, writer.key), columns, orient="row")
    found = post_digests(rows, dated_ids=False)
    own = found.filter("distinctive").join(post_digests(shared), "digest", "anti")["digest"]
    named = (_under_name(found.with_columns(name=pl.lit(name_key(name)))) for name in marks["name"])
    connection.executemany(
        "INSERT OR IGNORE INTO removed_posts VALUES (?, ?)",
        [(each, removal) for each in pl.concat([own, *named]).to_list()],
    )


class Blocklist:
    """Filters the rows of one reading. With `restore` it lifts the removals instead."""

    def __init__(
        self,
        database: Database,
        connection: sqlite3.Connection,
        infos: Mapping[str, WriterInfo],
        *,
        restore: bool,
    ) -> None:
        self._database, self._connection = database, connection
        self._infos, self._restore = infos, restore
        self._is_needed = bool(database.select("SELECT 1 FROM removed LIMIT 1"))

    def admitted(self, rows: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
        """The rows that are not a removed writer's. `stored` has the same writers' stored rows."""
        if not self._is_needed:
            return rows
        keys = set(rows["writer"].unique().to_list()).difference(
            stored["writer"].unique().to_list()
        )
        posts = self._removed_posts(rows)
        writers = self._removed_writers(keys, posts)
        if self._restore:
            forget_removals(self._connection, [*writers.values(), *posts["removal"].unique()])
            return rows
        for key, removal in writers.items():  # they stay out when the old posts have left the feed
            record_removal(self._connection, removal, {"key": [key]})
        is_removed = pl.int_range(pl.len()).is_in(posts["place"].cast(pl.Int64).implode())
        return rows.filter(~is_removed & ~pl.col("writer").is_in(list(writers)))

    def _removed_posts(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The `place`, `writer` and `removal` of each removed post, and whether it is `named`."""
        removed = pl.DataFrame(
            self._database.select("SELECT digest, removal FROM removed_posts"),
            {"digest": pl.Int64, "removal": pl.String},
            orient="row",
        )
        names = {key: name_key(self._name(key)) for key in rows["writer"].unique().to_list()}
        found = post_digests(rows if len(removed) else rows.clear())
        found = found.with_columns(writer=rows["writer"].gather(found["place"]))
        found = found.with_columns(name=pl.col("writer").replace(names))
        by_name = found.with_columns(digest=_under_name(found), named=True)
        return pl.concat([found.with_columns(named=False), by_name]).join(removed, "digest")

    def _removed_writers(self, keys: Collection[str], posts: pl.DataFrame) -> dict[str, str]:
        """Which of these new writers were removed, each with the token of that removal."""
        infos = {key: self._infos[key] for key in keys if key in self._infos}
        sites = {key: info.site for key, info in infos.items() if info.site}
        # A site may have other writers, so it takes a removed post or its only author to be sure.
        on_site = Counter(map(scope_of, self._infos))
        sure = set(posts["writer"].to_list())
        sure |= {key for key, site in sites.items() if scope_of(key) == site and on_site[site] == 1}
        tests: list[tuple[Kind, dict[str, str]]] = [
            ("key", {key: key for key in keys}),
            # Format 1 recorded keys with the name as it was written.
            (
                "key",
                {key: key.replace(name_key(info.name), info.name) for key, info in infos.items()},
            ),
            ("key", {key: f"{scope_of(key)}\x1f{info.name}" for key, info in infos.items()}),
            ("blog", {key: scope for key in keys if (scope := scope_of(key))}),
            (
                "name on site",
                {key: scoped_key(site, infos[key].name) for key, site in sites.items()},
            ),
            ("site", {key: site for key, site in sites.items() if key in sure}),
            # The feed of a blog whose only author was removed.
            ("key", {key: scoped_key(site) for key, site in sites.items() if not member_of(key)}),
        ]
        named = posts.filter(pl.col("named") & pl.col("writer").is_in(list(keys)))
        blocked = dict(named.select("writer", "removal").iter_rows())
        for kind, texts in tests:
            removed = removed_among(self._database, kind, texts.values())
            blocked |= {key: removed[text] for key, text in texts.items() if text in removed}
        return blocked

    def _name(self, key: str) -> str:
        return self._infos[key].name if key in self._infos else key


def _under_name(found: pl.DataFrame) -> pl.Series:
    """A digest of each `digest` together with a writer's `name`."""
    return digests_of(found.select(pl.concat_str("digest", "name", separator=" ")).to_series())
