"""Small pieces of the messages that users read."""

import re
from collections.abc import Iterable, Sequence

_KEYWORD = re.compile(r"""`([a-z_]+)=(?:True|"([^"`]*)"|([^"`]*))`""")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun, as in "1 post" and "1,200 posts"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def keyword_list(keywords: Iterable[str]) -> str:
    """Options as a message names them, as in "`alpha=`, `beta=`"."""
    return ", ".join(f"`{keyword}=`" for keyword in keywords)


def flag(keyword: str) -> str:
    """A Python keyword as the command line spells it."""
    return f"--{keyword.replace('_', '-')}"


def with_flags(message: str) -> str:
    """A message for the command line: `max_pages=` becomes --max-pages, `by="blog"` --by blog.

    Messages name options in the Python form, so that they suit programs as they are.
    """
    return _KEYWORD.sub(
        lambda found: f"{flag(found[1])} {found[2] or found[3] or ''}".rstrip(), message
    )


def some_names(names: Sequence[str], most: int = 5) -> str:
    """The first few names, quoted, and how many more there are."""
    more = len(names) - most
    return ", ".join(map(repr, names[:most])) + f" and {more:,} more" * (more > 0)
