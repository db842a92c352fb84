"""What a site's robots.txt allows."""

import re

from protego import Protego

from blogkin.sources.live.request import ROBOT_NAME

_MAX_BYTES = 512_000
# RFC 9309 matches the whole name, which ends at a character that a name cannot hold.
_OWN_GROUP = re.compile(
    rf"^[ \t]*user[ -]?agent[ \t]*:[ \t]*{ROBOT_NAME}(?![\w-]).*", re.IGNORECASE | re.MULTILINE
)


class Robots:
    """The rules of the groups that name blogkin, else those of the group for every robot."""

    def __init__(self, body: bytes = b"") -> None:
        lines = body[:_MAX_BYTES].decode("utf-8-sig", errors="replace").splitlines()
        text, own_groups = _OWN_GROUP.subn(f"User-agent: {ROBOT_NAME}", "\n".join(lines))
        # Asked for "blogkin", Protego would also apply a group for "blog".
        self._agent = ROBOT_NAME if own_groups else "*"
        self._rules = Protego.parse(text)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, self._agent)

    @property
    def crawl_delay(self) -> float:
        """The seconds asked for between requests."""
        return self._rules.crawl_delay(self._agent) or 0.0
