"""Guards against two writers becoming one because their names agree, and one becoming two."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

import polars as pl

from blogkin.errors import InputError
from blogkin.sources.identity import scope_of
from blogkin.store.database import Database
from blogkin.store.matching import overlap
from blogkin.store.post_store import unique_names
from blogkin.store.rows import UNNAMED_SOURCE, whole_text

if TYPE_CHECKING:
    from blogkin.store.tally import Tally

_COMPARED_POSTS = 20
_ALIKE = 0.2
_MOST_ON_A_SITE = 50
_SHARE_A_LINK = """SELECT 1 FROM posts WHERE writer = ?
    AND url IN (SELECT url FROM posts WHERE writer = ?) LIMIT 1"""


def claim_names(homes: dict[str, str], unsigned: Iterable[tuple[str, str]]) -> None:
    """Record where each name comes from in this run, and refuse a second place."""
    for name, home in sorted(unsigned):
        if homes.setdefault(name, home) != home:
            raise InputError(
                f"{homes[name]} and {home} each hold a file or folder called {name!r} whose posts "
                "name no author, so they would become one writer. Give a folder that holds both, "
                "rename one, or say whose they are with `writer=`."
            )


def check_joining(
    tally: Tally, stored: pl.DataFrame, new: pl.DataFrame, moved: Collection[int]
) -> None:
    """Refuse or note rows that a file's name gives to a writer who was stored from elsewhere."""
    if not tally.unsigned or stored.is_empty():
        return
    for name in sorted(tally.unsigned.keys() & set(stored["writer"].unique().to_list())):
        old, rows = stored.filter(writer=name), new.filter(writer=name)
        if rows.is_empty() or old["source"].is_in([*rows["source"].unique(), *moved]).any():
            continue
        old, rows = (each.select("key", text=whole_text()) for each in (old, rows))
        pairs = rows.join(old, "key").sort(pl.all()).head(_COMPARED_POSTS)
        if pairs.is_empty():
            tally.notes[
                f"Posts that name no author went to {name!r}, who was in the library already. "
                "For another writer's file or folder of that name, give `writer=`."
            ] = None
        elif not any(
            key.startswith("u:") or overlap(*texts) >= _ALIKE or not any(texts)
            for key, *texts in pairs.iter_rows()
        ):
            raise InputError(
                f"Posts that name no author would go to {name!r}, after their file or folder, but "
                f"that writer has other posts with the same ids, such as {pairs['key'][0][2:]!r}. "
                "Nothing was stored. Give `writer=` with a new name to keep them apart, or with "
                "that name if they are the same writer's."
            )


def note_several_sites(tally: Tally, versions: pl.DataFrame) -> None:
    """Point out a name that two tables share, where their posts lie on different sites."""
    if versions["source"].n_unique() < 2 or versions["url"].is_null().all():
        return
    host = pl.col("url").str.extract(r"(?i)^https?://(?:www\.)?([^/?#]+)")
    by_name = ~pl.col("writer").str.contains("\x1f") & pl.col("signed").is_null()
    sites = (
        versions.filter(by_name & (pl.col("source") != UNNAMED_SOURCE))
        .select("writer", "source", host=host)
        .drop_nulls()
        .unique()
        .filter(pl.len().over("writer", "source") == 1)
        .group_by("writer")
        .agg(pl.col("host").unique().sort())
        .filter(pl.col("host").list.len() > 1)
    )
    for name, (one, other, *_) in sites.sort("writer").iter_rows():
        tally.notes[
            f"{name!r} has posts on {one} and on {other}, from different files, and is one writer. "
            "If they are two people, give each a name of their own in the files."
        ] = None


def doubles_of(database: Database, keys: Collection[str]) -> dict[str, list[str]]:
    """For each writer, the others of their site with the same posts, as a feed has an export's."""
    writers = [each for each in database.writers(keys) if each.site]
    on_site: dict[str | None, list[str]] = defaultdict(list)
    sites = {each.site for each in writers}
    for site, key in database.select_among("SELECT site, key FROM writers", "site", sites):
        on_site[site].append(key)
    doubles: dict[str, list[str]] = defaultdict(list)
    for each in writers:
        for other in on_site[each.site][:_MOST_ON_A_SITE]:
            is_elsewhere = scope_of(other) != scope_of(each.key)
            if is_elsewhere and database.select(_SHARE_A_LINK, each.key, other):
                doubles[each.key].append(other)
    return doubles


def note_doubles(tally: Tally, database: Database, new_keys: Collection[str]) -> None:
    doubles = doubles_of(database, new_keys)
    pairs = {(min(key, other), max(key, other)) for key in doubles for other in doubles[key]}
    names = unique_names(database.writers()) if pairs else {}
    for one, other in sorted(pairs):
        tally.notes[
            f"{names[one]!r} and {names[other]!r} have some of the same posts. If they are one "
            "writer, `blogkin merge` joins them and keeps each post once."
        ] = None
