"""The options of `Library.discover`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, cast

from blogkin.friends.settings import Names, names_or_files, start_of
from blogkin.records import Strength
from blogkin.validation import Option, Options, option_group

_LONGEST_SILENCE = timedelta(days=2 * 365)


@option_group
class DiscoverOptions(Options):
    """Where a search of the web starts, how far it goes, and who may be listed."""

    section = "discovery"

    like: Annotated[
        Names,
        Option(
            "start from these: a name, an address, or a file of them or OPML",
            "NAME_OR_FILE",
            parse=names_or_files,
        ),
    ] = None
    sites: Annotated[int, Option("the most sites to visit", least=1, most=10_000)] = 100
    hops: Annotated[int, Option("the most links between the start and a site", least=1)] = 6
    top: Annotated[int, Option("the length of the list", least=1)] = 10
    exclude: Annotated[
        Names,
        Option(
            "not these: a name, an address, or a file of them or OPML",
            "NAME_OR_FILE",
            parse=names_or_files,
        ),
    ] = None
    active_since: Annotated[
        Any,
        Option(
            "only blogs with a post since this date (default: two years ago)",
            "DATE",
            parse=start_of,
        ),
    ] = None
    min_posts: Annotated[int, Option("only blogs with so many posts with words")] = 1
    min_strength: Annotated[Strength, Option("leave out weaker matches")] = "weak"
    add: Annotated[bool, Option("subscribe to the listed blogs, and store their posts")] = False
    allow_private_hosts: Annotated[bool, Option("follow links into a private network")] = False

    @property
    def active_from(self) -> datetime:
        """A blog whose last post is older than this is silent."""
        return cast(datetime | None, self.active_since) or datetime.now(UTC) - _LONGEST_SILENCE
