from typing import NamedTuple

from blogkin.sources.links import Link


class Prose(NamedTuple):
    """What a reader sees, one line a block, and the links that they could follow."""

    text: str
    links: tuple[Link, ...] = ()
