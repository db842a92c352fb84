"""The command that looks for blogs outside the library."""

from __future__ import annotations

from blogkin.discovery.settings import DiscoverOptions
from blogkin.library.commands.base import Commands
from blogkin.library.keywords import keyword_options
from blogkin.records.discovery import Discoveries
from blogkin.store.database import Database


class DiscoveryCommands(Commands):
    @keyword_options(DiscoverOptions).after_optional_writer
    def discover(self, writer: str | None = None, *, options: DiscoverOptions) -> Discoveries:
        """Blogs outside the library, found by following links on the web, the closest first.

        `writer` is a name or a site's address, which needs no library. Nothing but dead ends is
        stored, unless `add=True`. After Ctrl-C it returns what it has, and adds nothing.
        """
        from blogkin.library.discovering import LibraryState, discover
        from blogkin.sources.batch import Batch
        from blogkin.sources.identity import Subscription

        store = self._database() if options.add else self._store
        database = store if isinstance(store, Database) else None
        if database and self.path and not database.connections.exists:
            database, view = None, None
        else:
            view = None if self._why_empty() else self.view()
        state = LibraryState(
            view, database, self.text_settings, self._executor, self.seed, self._notify
        )
        found = discover(state, writer, options)
        if options.add and found and not found.interrupted:
            # Not as addresses, which would count as typed and so be allowed on private hosts.
            feeds = Batch(subscriptions=[Subscription(url=each.feed) for each in found])
            found.added = self.add(feeds, allow_private_hosts=options.allow_private_hosts)
        return found
