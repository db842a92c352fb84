"""Removing writers and feeds, with care that a repeated command takes nobody else."""

from collections.abc import Callable

from blogkin.errors import InputError, UnknownWriterError
from blogkin.library.names import resolve, tidy
from blogkin.sources.feeds.addresses import same_address
from blogkin.store.cache import Cache
from blogkin.store.database import Database
from blogkin.store.editor import editing
from blogkin.store.post_store import full_name
from blogkin.store.removal import removed_among, scrub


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
        gone = editor.remove(key, {name, shown})
    if joint:
        notify(f"Co-authors keep their own copies of the posts written with {shown} ({joint:,}).")
    return gone


def remove_feed(database: Database, cache: Cache, address: str) -> None:
    with editing(database, cache) as editor:
        wanted = same_address(tidy(address))
        urls = [each.url for each in database.subscriptions() if same_address(each.url) == wanted]
        if not urls:
            # The address is not repeated, since it may hold a password.
            raise InputError("No subscription has that address. Give it as it was added.")
        editor.unsubscribe(urls)
