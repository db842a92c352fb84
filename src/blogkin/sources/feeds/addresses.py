"""Web addresses: which are usable, and which mean the same."""

import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit

MAX_ADDRESS_LENGTH = 8_000

_FORMAT = r"(?:rss|atom|rdf|json|xml|feeds?)[\d._]*"
_FEED_SEGMENT = re.compile(
    rf"(?:{_FORMAT}|index|posts|default)(?:\.(?:{_FORMAT}|php))?", re.IGNORECASE
)
_FORMAT_PARAMETER = re.compile(rf"(?:feed|format|alt|type)={_FORMAT}", re.IGNORECASE)
_TRACKING_PARAMETER = re.compile(r"utm_\w+=|source=rss|redirect=false")
_NOT_IN_AN_ADDRESS = re.compile(r"[\x00-\x20\x7f-\x9f\ud800-\udfff]")
# Most links are this plain, and need no parsing to be known as valid.
_PLAIN_ADDRESS = re.compile(r"https?://([a-z0-9][a-z0-9.-]*)(?:[/?#][!-~]*)?")
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#]|$)")


def web_address(link: str | None, base: str | None = None) -> str | None:
    """`link` made absolute, or None unless it is a valid http or https address."""
    if not link or len(link := link.strip().replace(" ", "%20")) > MAX_ADDRESS_LENGTH:
        return None
    if _PLAIN_ADDRESS.fullmatch(link):
        return link
    if not link or _NOT_IN_AN_ADDRESS.search(link):
        return None
    with suppress(ValueError):
        if base and not link.startswith(("http://", "https://")):
            link = urljoin(base, link)
        parts = urlsplit(link)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return link
    return None


def written_address(text: str) -> str | None:
    """An address as people write it, which may begin with feed: or lack its scheme."""
    text = re.sub(r"^feed:(?=https?:)", "", text.strip(), flags=re.IGNORECASE)
    text = re.sub(r"^feed://", "http://", text, flags=re.IGNORECASE)
    return web_address(f"https://{text}" if _BARE_HOST.match(text) else text)


@lru_cache(maxsize=1024)
def host_of(url: str | None) -> str:
    """The host of a web address without "www.", and with its port unless that is the usual one."""
    if plain := _PLAIN_ADDRESS.fullmatch(url or ""):
        return plain[1].removeprefix("www.").rstrip(".")
    parts = urlsplit(url or "")
    host = (parts.hostname or "").removeprefix("www.").rstrip(".")
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    return host if parts.port in (None, 80, 443) else f"{host}:{parts.port}"


def is_on_site(url: str | None, site: str | None) -> bool:
    """Whether `url` is on the host of `site`, or on a subdomain of it."""
    return bool(url and site) and f".{host_of(url)}".endswith(f".{host_of(site)}")


def same_address(url: str) -> str:
    """A form in which spellings of one address agree: no scheme, login, "www." or last slash."""
    address = written_address(url)
    return _join(*_split(address)) if address else url.strip()


def feed_stem(url: str) -> str:
    """`same_address` without what only names a format: /ada/feed/ and /ada/atom.xml give /ada."""
    host, segments, parameters = _split(url)
    return _join(
        host,
        [segment for segment in segments if not _FEED_SEGMENT.fullmatch(segment)],
        [pair for pair in parameters if not _FORMAT_PARAMETER.fullmatch("=".join(pair))],
    )


def _split(url: str) -> tuple[str, list[str], list[tuple[str, str]]]:
    parts = urlsplit(url)
    parameters = sorted(parse_qsl(parts.query, keep_blank_values=True))
    return (
        host_of(url),
        [segment for segment in unquote(parts.path).split("/") if segment],
        [pair for pair in parameters if not _TRACKING_PARAMETER.match("=".join(pair))],
    )


def _join(host: str, segments: list[str], parameters: list[tuple[str, str]]) -> str:
    return "/".join([host, *segments]) + (f"?{urlencode(parameters)}" if parameters else "")
