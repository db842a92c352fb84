"""`Library`: the one object that programs, the command line and the web pages talk to."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from blogkin.errors import require_web_extra
from blogkin.library.commands.arrays import ArrayCommands
from blogkin.library.commands.decisions import DecisionCommands
from blogkin.library.commands.discovery import DiscoveryCommands
from blogkin.library.commands.evaluation import EvaluationCommands
from blogkin.library.commands.friends import FriendCommands
from blogkin.library.commands.profiles import ProfileCommands
from blogkin.library.commands.topics import TopicCommands
from blogkin.library.exploring.options import AppOptions, LiveExplorerOptions, SiteOptions
from blogkin.library.hints import Source
from blogkin.library.keywords import keyword_options
from blogkin.library.options import LibraryOptions, TemporaryLibraryOptions
from blogkin.validation import PathName


@keyword_options(LibraryOptions)
def open(options: LibraryOptions) -> Library:
    """The library in a folder, which the first `add` makes; with no path, one in memory."""
    return Library(**options.changed())


@keyword_options(TemporaryLibraryOptions).after_sources
def read(*sources: Source, options: TemporaryLibraryOptions) -> Library:
    """A read-only library of some sources, which keeps nothing. The quickest way to one answer."""
    return Library._of_sources(sources, options)


class Library(
    FriendCommands,
    DecisionCommands,
    DiscoveryCommands,
    ArrayCommands,
    ProfileCommands,
    TopicCommands,
    EvaluationCommands,
):
    """Posts by many writers, and all that can be asked of them."""

    def __repr__(self) -> str:
        return f"<Library in {self.path or 'memory'}>"

    @keyword_options(SiteOptions)
    def write_site(self, folder: PathName, options: SiteOptions) -> int:
        """Write or update the explorer as static files, and return how many writers have a page."""
        require_web_extra()
        from blogkin.library.exploring.explorer import Explorer
        from blogkin.web.site import build_site, site_folder

        folder = site_folder(folder)
        explorer = Explorer(self, **options.changed())
        build_site(explorer, folder)
        return len(explorer.writers)

    @keyword_options(AppOptions)
    def web_app(self, options: AppOptions) -> Callable[..., Awaitable[None]]:
        """The explorer and its JSON API as an ASGI app, which follows the library's changes."""
        require_web_extra()
        from blogkin.library.exploring.live import LiveExplorer
        from blogkin.web.app import create_app

        live = LiveExplorer(self, **options.only(LiveExplorerOptions).changed())
        return create_app(live, hosts=options.hosts)
