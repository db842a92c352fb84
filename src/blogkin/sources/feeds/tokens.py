"""Keeps passwords and paid-feed tokens out of everything that is shown or published."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from urllib.parse import SplitResult, unquote, urlsplit

from blogkin.sources.links import Link

HIDDEN = "***"

_SECRET_NAME = re.compile(
    r"token|secret|passw|signature|credential|session|jwt|e-?mail|subscriber"
    r"|(?:^|[_.-]|api|access|feed|auth|rss|user|private)(?:key|auth|sig|pass|pwd?|hmac)(?:$|[_.-])",
    re.IGNORECASE,
)
# In a feed's address, any other parameter with a long value is taken for a token.
_PUBLIC_NAMES = re.compile(
    r"(?:channel|playlist)_id|user(?:name)?|author|tags?|cat(?:egory)?(?:_name)?|(?:post_)?type"
    r"|feed|format|source|utm_\w+|q|search|lang(?:uage)?|url"
)
_BEFORE_A_TOKEN = re.compile(r"private|premium|paid|members?|subscribers?|token|key|auth|secret")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_RUN = re.compile(r"[A-Za-z0-9]{10,}")
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])")
_WORDS = r"(?:[A-Z]?[a-z]{2,20}+[-_.+ ]?)"
_WORDS_OR_HANDLE = re.compile(rf"[@~]?{_WORDS}+(?:\d{{1,4}}[-_.]?{_WORDS}*)?")
_SHORTEST_TRACEABLE = 8


class Secrets:
    """The tokens in a feed's addresses, to be taken out wherever the feed repeats them."""

    def __init__(self, feed_addresses: Iterable[str | None]) -> None:
        found = {secret for url in feed_addresses if url for secret in secrets_in(url)}
        found |= {unquote(secret) for secret in found}
        self._found = found
        self._traceable = sorted(
            (secret for secret in found if _is_traceable(secret)),
            key=lambda secret: (-len(secret), secret),
        )

    def hide(self, text: str) -> str:
        for secret in self._traceable:
            text = text.replace(secret, HIDDEN)
        return text

    def public_link(self, url: str | None) -> str | None:
        """A page's address without logins and tokens, or None if a token is part of its path."""
        if url is None or not (self._found or "@" in url or "?" in url):
            return url
        parts = _without_login(url)
        pairs = [pair for pair in parts.query.split("&") if not self._is_secret(pair)]
        link = parts._replace(query="&".join(pairs)).geturl()
        return link if self.hide(link) == link else None

    def public_links(self, links: Iterable[Link]) -> list[Link]:
        """`public_link` for each link, with no token in its context either."""
        return [
            link if url == link.url and not self._traceable else Link(url, self.hide(link.context))
            for link in links
            if (url := self.public_link(link.url))
        ]

    def public_feed(self, url: str | None) -> str | None:
        """A feed's address, if anybody may have it."""
        link = url and _without_login(url).geturl()
        return None if not link or secrets_in(link) or self.hide(link) != link else link

    def public_id(self, id: str) -> str:
        """A post's id, or a digest of it where it holds a token."""
        if self.hide(id) != id or ("@" in id and re.match(r"\w+://[^/]*:[^/]*@", id)):
            return digest(id)
        pairs = id.partition("?")[2].split("&")
        return digest(id) if any(map(self._is_secret, pairs)) else id

    def _is_secret(self, pair: str) -> bool:
        name, _, value = pair.partition("=")
        return bool(
            (value and _is_secret_name(name))
            or value in self._found
            or (self._found and (self.hide(pair) != pair or _looks_random(pair)))
        )


def secrets_in(feed_address: str) -> list[str]:
    """The parts of a feed's address that may be a password or token. In doubt, they are."""
    parts = urlsplit(feed_address)
    secrets = [parts.password or parts.username or ""]
    for before, segment in pairwise(parts.path.split("/")):
        stem = re.sub(r"\.(?:xml|rss|atom|json)$", "", segment)
        announced = _BEFORE_A_TOKEN.fullmatch(before) and len(stem) >= 6
        if announced or (_looks_random(stem) and before != "channel"):
            secrets.append(stem)
    for pair in parts.query.split("&"):
        name, equals, value = pair.partition("=")
        value = value if equals else name
        inner = unquote(value)
        if (
            _is_secret_name(name)
            or (len(value) >= _SHORTEST_TRACEABLE and not _PUBLIC_NAMES.fullmatch(name))
            or (not name.endswith("_id") and _looks_random(inner))
            or _SECRET_NAME.search(inner.partition("?")[2])
        ):
            secrets.append(value)
    return [secret for secret in secrets if secret]


def needs_secret(given: str, feed_address: str) -> bool:
    """Whether a feed took a login in the address `given`, or has a token in its own."""
    return "@" in urlsplit(given).netloc or bool(secrets_in(feed_address))


def shown(feed_address: str) -> str:
    """An address as it may appear in a message."""
    parts = _without_login(feed_address)._replace(fragment="")
    rest = parts._replace(scheme="", netloc="").geturl()
    for secret in sorted(secrets_in(parts.geturl()), key=len, reverse=True):
        rest = rest.replace(secret, HIDDEN)
    return f"{parts.scheme}://{parts.netloc}{rest}"


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def _without_login(url: str) -> SplitResult:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]) if "@" in parts.netloc else parts


@lru_cache(maxsize=256)
def _is_secret_name(name: str) -> bool:
    return _SECRET_NAME.search(name) is not None


def _is_traceable(secret: str) -> bool:
    """Whether finding `secret` in a post proves a leak. Words and short strings occur by chance."""
    return len(secret) >= _SHORTEST_TRACEABLE and not _WORDS_OR_HANDLE.fullmatch(secret)


def _looks_random(text: str) -> bool:
    """Names change between lower case, capitals and digits a few times; tokens do it often."""
    if _UUID.search(text) or re.search(r"[0-9a-f]{24}", text):
        return True
    return any(
        len(_CHANGE_OF_KIND.findall(run)) >= (4 if run.isalpha() else 3 if len(run) < 16 else 1)
        for run in _RUN.findall(text)
    ) or (len(text) >= 20 and len(_CHANGE_OF_KIND.findall(text)) >= 6)
