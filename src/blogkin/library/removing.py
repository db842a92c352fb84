"""Removing writers, posts and feeds, with care that a repeated command takes nothing else."""

from collections.abc import Callable

import polars as pl

from blogkin.errors import InputError, UnknownWriterError
from blogkin.library.names import find_writer, resolve, tidy
from blogkin.sources.feeds.addresses import same_address
from blogkin.store.cache import Cache
from blogkin.store.database import Database
from blogkin.store.editor import editing
from blogkin.store.matching import plain_address
from blogkin.store.namesakes import doubles_of
from blogkin.store.post_store import full_name, unique_names
from blogkin.store.removal import removed_among
from blogkin.store.scrubbing import request_scrub, scrub
from blogkin.store.subscriptions import addresses_of, unsubscribe
from blogkin.wording import counted


def remove_writer(
    database: Database, cache: Cache, typed: str, notify: Callable[[str], None]
) -> int:
    scrub(database, cache)  # finishes an interrupted removal, even if this one is refused
    with editing(database, cache) as editor:
        name, writers = tidy(typed), database.writers()
        repeated = bool(removed_among(database, "name", [name]))
        try:
            key, shown = resolve(name, writers, exactly=True)
        except UnknownWriterError:
            if repeated and all(writer.name != name for writer in writers):
                return 0
            raise
        in_full = full_name(database.writers([key])[0])
        if repeated and name != in_full:  # a namesake has come by the short name since
            raise UnknownWriterError(
                f"{name!r} was removed before. To remove {in_full!r} too, give that name in full.",
                (in_full,),
            )
        ((joint,),) = database.select(
            "SELECT count(byline) FROM posts WHERE writer = ?1"
            " AND byline IN (SELECT byline FROM posts WHERE writer != ?1)",
            key,
        )
        doubles = [unique_names(writers)[other] for other in doubles_of(database, [key])[key]]
        gone = editor.remove(key, {name, shown})
    for other in doubles:
        notify(f"{other!r} has some of the same posts, and stays in the library.")
    if joint:
        notify(f"Co-authors keep their own copies of the posts written with {shown} ({joint:,}).")
    return gone


def remove_post(database: Database, cache: Cache, post: str, writer: str | None) -> int:
    """Erase the one post with this link, id or title, and return how many copies went."""
    scrub(database, cache)
    with editing(database, cache) as editor:
        keys = None if writer is None else [find_writer(database, writer, exactly=True)[0]]
        found = _posts_called(database, tidy(post), keys)
        if found.is_empty():
            raise InputError(
                f"No post has the link, id or title {post!r}. `blogkin posts` lists them."
            )
        joint = found.select("byline", "key").drop_nulls().rows()
        if not _is_one_post(found):
            names = unique_names(database.writers())
            by = ", ".join(sorted(repr(names[key]) for key in found["writer"].unique())[:8])
            raise InputError(
                f"{post!r} fits {counted(len(found), 'post')}, by {by}. Name the writer too, or "
                "give the post's link, id or title, whichever is its own."
            )
        query = "SELECT ref FROM posts WHERE byline = ? AND key = ?"
        refs = [ref for pair in joint for (ref,) in database.select(query, *pair)]
        return editor.remove_posts(database.rows_at([*found["ref"], *refs]))


def _is_one_post(found: pl.DataFrame) -> bool:
    """One post may be stored for each of its co-authors, and for a planet that carries it."""

    def agree(*names: str) -> bool:
        return found[names[0]].null_count() == 0 and found.n_unique(names) == 1

    one_each = found["writer"].is_unique().all()
    return one_each and (len(found) == 1 or agree("byline", "key") or agree("url", "title"))


def _posts_called(database: Database, name: str, keys: list[str] | None) -> pl.DataFrame:
    """The posts with this link, else those with this id, else those with this title."""
    columns = {"ref": pl.Int64, "byline": pl.Int64}
    columns |= dict.fromkeys(("writer", "key", "id", "url", "title"), pl.String)  # type: ignore[arg-type]
    rows = database.select_among(f"SELECT {', '.join(columns)} FROM posts", "writer", keys)
    posts = pl.DataFrame(rows, columns, orient="row")
    posts = posts.with_columns(
        pl.col("id", "url", "title").str.normalize("NFC"), wanted=pl.lit(name)
    )
    for column in ("url", "id", "title"):
        if len(found := posts.filter(plain_address(column) == plain_address("wanted"))):
            break
    return found


def remove_feed(database: Database, cache: Cache, address: str) -> None:
    from blogkin.sources.feeds.tokens import shown

    with editing(database, cache) as editor:
        wanted = same_address(tidy(address))
        urls = [
            each.url
            for each in database.subscriptions()
            if wanted in map(same_address, [*addresses_of(each), shown(each.url)])
        ]
        if not urls:
            # The address is not repeated, since it may hold a password.
            raise InputError(
                "No subscription has that address. `blogkin subscriptions` lists them."
            )
        unsubscribe(editor.connection, urls)
        request_scrub(editor.connection)  # an address may hold a password
