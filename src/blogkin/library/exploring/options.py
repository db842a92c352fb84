"""The options of the served explorer and of the static site."""

from collections.abc import Sequence
from typing import Annotated

from blogkin.friends.settings import MethodSettings
from blogkin.library.options import FriendOptions
from blogkin.profiles.settings import ProfileSettings
from blogkin.validation import Option, PathName, option_group


@option_group
class LiveExplorerOptions(MethodSettings):
    """What a served explorer shows."""

    section = "pages"

    include_private: Annotated[
        bool, Option("also show posts from feeds that need a login or a token")
    ] = False
    title: Annotated[str | None, Option("the name at the top of each page", "TEXT")] = None
    intro: Annotated[
        str | None, Option("your introduction on the home page, as plain text", "TEXT")
    ] = None
    curation: Annotated[
        PathName | None, Option("a TOML file that pins or hides posts and friends")
    ] = None
    reading: Annotated[int, Option("posts on each reading page; 0 leaves these pages out")] = 10


@option_group
class AppOptions(LiveExplorerOptions):
    """The options of `Library.web_app`."""

    hosts: Annotated[
        Sequence[str],
        Option("names to answer to, besides localhost and IP addresses", flag="--allow-host"),
    ] = ()


@option_group
class SiteOptions(LiveExplorerOptions, FriendOptions):
    """What a static site shows. Writers whom `among` or `exclude` leave out have no page."""

    size: Annotated[int, Option('"start here" posts for each writer', least=1)] = (
        ProfileSettings.size
    )
    unhide: Annotated[
        bool, Option("go ahead without the last build's curation, among or exclude")
    ] = False
