"""The blogs that a search of the web starts from, and those that it must leave out."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from blogkin.discovery.settings import DiscoverOptions
from blogkin.discovery.visit import Blog, Skip, Target
from blogkin.errors import InputError, LibraryError, UnknownWriterError
from blogkin.friends.settings import Names, names_or_files
from blogkin.library.name_lists import given_entries, is_opml, read_entries
from blogkin.library.names import fold
from blogkin.library.view import View
from blogkin.sources.blog_addresses import BlogIndex, blog_home
from blogkin.sources.feeds.addresses import web_address, written_address
from blogkin.sources.feeds.lists import listed_blogs
from blogkin.sources.files import disk_file
from blogkin.sources.given_table import GivenTable
from blogkin.store.database import Database
from blogkin.store.dead_ends import dead_ends_among, record_dead_ends
from blogkin.store.removal import removed_addresses, removed_among
from blogkin.store.subscriptions import addresses_of

_DAY = 86_400.0
_DAYS_REMEMBERED = {
    Skip.FAILED: 1,
    Skip.UNWILLING: 7,
    Skip.NO_FEED: 30,
    Skip.NOT_A_BLOG: 30,
    Skip.SILENT: 30,
}
_FILE_NAME = re.compile(r"(?!\w+://).*\.(?:opml|txt|[ct]sv|jsonl?|parquet)|[^/]*\.xml", re.I)
_DEEPEST_HOME = 4  # segments of a path


@dataclass(slots=True)
class Named:
    """What some names, addresses and files stand for.

    `members` are numbers in the library. `sites` are outside it, and so are `names`.
    """

    members: set[int] = field(default_factory=set)
    sites: list[Target] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


def read_names(view: View | None, items: Names) -> Named:
    """A writer's name goes before a file, and a file before an address."""
    named = Named()
    for item in names_or_files("like", items) if items is not None else ():
        text = str(item)
        if isinstance(item, GivenTable):
            _read_table(view, item, named)
        elif isinstance(item, str) and view and (number := view.corpus.names.find(text)) >= 0:
            named.members.add(number)
        elif isinstance(item, os.PathLike) or os.path.isfile(text):  # noqa: PTH113
            _read_table(view, Path(text), named)
        elif not _add_member(view, text, named):
            if _FILE_NAME.fullmatch(text):
                raise InputError(f"{text}: no such file. Check the path.")
            _add_outsider(text, named, typed=True)
    return named


def _read_table(view: View | None, source: Path | GivenTable, named: Named) -> None:
    def are_known(cells: Iterable[str]) -> list[bool]:
        return [
            bool(written_address(cell) or (view and view.corpus.names.find(cell) >= 0))
            for cell in cells
        ]

    if isinstance(source, GivenTable):
        entries = given_entries(source, are_known)
    elif is_opml(file := disk_file(source)):
        blogs = listed_blogs(file.read(), file.origin)
        named.sites += [Target(home, feed, start=True) for home, feed, _ in blogs]
        return
    else:
        entries = read_entries(file, are_known)
    for cell in dict.fromkeys(cell for entry in entries for cell in entry):
        # Addresses are matched with the library's later, all at once.
        if "://" in cell or not _add_member(view, cell, named):
            _add_outsider(cell, named, typed=False)


def _add_member(view: View | None, name: str, named: Named) -> bool:
    with suppress(UnknownWriterError):
        if view:
            named.members.add(view.number(name))
            return True
    return False


def _add_outsider(text: str, named: Named, *, typed: bool) -> None:
    if address := written_address(text):
        named.sites.append(Target(address, start=True, typed=typed))
    if "://" not in text:  # a blog may be named like a host
        named.names.append(text)


class UnwantedBlogs:
    """The library's own blogs, subscriptions, removed writers, exclusions and dead ends."""

    def __init__(
        self, view: View | None, database: Database | None, options: DiscoverOptions
    ) -> None:
        self._database = database
        self._skips_silent = options.active_since is None
        self._blogs = BlogIndex[bool]()
        writers = view.store.writers() if view else []
        self._keys = {writer.key for writer in writers}
        for writer in writers:
            self._blogs.add(True, writer.url, writer.feed)
        for subscription in database.subscriptions() if database else ():
            for address in addresses_of(subscription):
                self._blogs.add(True, None, address)
        excluded = read_names(view, options.exclude)
        self._names = set(map(fold, excluded.names))
        for site in excluded.sites:
            self._blogs.add(True, site.home, site.first or site.home)

    def among(self, urls: Collection[str]) -> set[str]:
        """Those of the addresses that must not be visited."""
        unwanted = self._barred(urls)
        if self._database:
            silent = {_as_silent(url): url for url in urls if self._skips_silent}
            dead = dead_ends_among(self._database, [*urls, *silent])
            unwanted |= {silent.get(url, url) for url in dead}
        return unwanted

    def includes(self, blog: Blog) -> bool:
        """Whether a blog is unwanted, now that its name and its true addresses are known."""
        info = blog.info
        return bool(
            blog.key in self._keys
            or fold(info.name) in self._names
            or self._barred([*filter(None, map(web_address, (info.url, info.feed)))])
            or (self._database and removed_among(self._database, "key", [blog.key]))
            or (self._database and removed_among(self._database, "name", [info.name]))
        )

    def remember(self, dead_ends: Mapping[str, Skip], *, was_online: bool) -> None:
        """Keep later searches from the same dead ends. With no network, a failure says nothing."""
        if self._database is None:
            return
        for skip, days in _DAYS_REMEMBERED.items():
            homes = [home for home, reason in dead_ends.items() if reason is skip]
            if skip is Skip.SILENT:
                homes = list(map(_as_silent, homes)) if self._skips_silent else []
            if homes and (was_online or skip is not Skip.FAILED):
                with suppress(LibraryError):  # a read-only library only costs some visits
                    record_dead_ends(self._database, homes, days * _DAY)

    def _barred(self, urls: Collection[str]) -> set[str]:
        barred = set(filter(self._blogs.owners, urls))
        if self._database:
            homes = {
                url: {url, *(blog_home(url, depth) for depth in range(_DEEPEST_HOME))}
                for url in urls
            }
            removed = removed_addresses(self._database, set().union(*homes.values()))
            barred |= {url for url, own in homes.items() if not removed.isdisjoint(own)}
        return barred


def _as_silent(home: str) -> str:
    """A silent blog is a dead end only for a search that skips those."""
    return f"{home}?silent"
