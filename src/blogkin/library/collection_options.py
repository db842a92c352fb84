"""The options of the `Library` methods that change a library or list what it holds."""

from typing import Annotated, Literal

from blogkin.friends.settings import When, start_of
from blogkin.sources.options import ReadOptions
from blogkin.validation import Option, Options, option_group


@option_group
class AddOptions(ReadOptions):
    """The options of `Library.add`."""

    restore: Annotated[bool, Option("let removed writers and posts back in")] = False
    prune: Annotated[
        bool, Option("erase the stored posts that an export, folder or table no longer holds")
    ] = False


@option_group
class WriterListOptions(Options):
    """The options of `Library.writers`."""

    active_since: Annotated[
        When, Option("only writers who have posted since this date", "DATE", parse=start_of)
    ] = None
    inactive_since: Annotated[
        When, Option("only writers whose last post is older than this", "DATE", parse=start_of)
    ] = None
    min_posts: Annotated[int, Option("only writers with so many posts")] = 1
    sort: Annotated[
        Literal["name", "posts", "first", "last"],
        Option("by name, most posts, earliest first post or latest last post"),
    ] = "name"
