"""Where each page is: on the server, and among a static site's files."""

import re
import unicodedata
from base64 import b32encode
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote, urlencode

STATIC = Path(__file__).with_name("static")
_RESERVED = re.compile(r"index|con|prn|aux|nul|(com|lpt)\d")
_LONGEST_STEM = 40


@lru_cache(100_000)
def file_stem(name: str) -> str:
    """A file name that is safe and unique on any disk, and depends on this name alone."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9]+", "-", plain)[:_LONGEST_STEM].strip("-")
    if stem == name and stem.isalnum() and not _RESERVED.fullmatch(stem):
        return stem
    digest = b32encode(blake2b(name.encode(), digest_size=8).digest()).decode()
    return f"{stem or 'writer'}-{digest.rstrip('=').lower()}"


def digest(content: bytes) -> str:
    """For the address of a file that changes, so that no browser keeps showing an earlier one."""
    return blake2b(content, digest_size=6).hexdigest()


@cache
def _asset_file(name: str) -> str:
    stem, _, suffix = name.partition(".")
    return f"{stem}-{digest((STATIC / name).read_bytes())}.{suffix}"


class ServedLinks:
    """Names go in the query, where no character of theirs has a meaning."""

    served = True
    home, match, docs = "/", "/match", "/docs"

    def asset(self, name: str) -> str:
        return f"/static/{name}"

    def writers(self, page: int = 1, query: str = "") -> str:
        return _address("/writers", q=query, page=page if page > 1 else None)

    def community(self, identifier: str, page: int = 1) -> str:
        return _address(f"/communities/{quote(identifier)}", page=page if page > 1 else None)

    def unplaced(self, page: int = 1) -> str:
        return _address("/unplaced", page=page if page > 1 else None)

    def reading(self, name: str) -> str:
        return _address("/reading", name=name)

    def atom(self, name: str) -> str:
        return _address("/api/reading.atom", name=name)

    def embed(self, name: str) -> str:
        return _address("/embed", name=name)

    def writer(self, name: str, **options: object) -> str:
        return _address("/writer", name=name, **options)

    def opml(self, name: str, **options: object) -> str:
        return _address("/api/friends.opml", name=name, **options)

    def json(self, name: str, **options: object) -> str:
        return _address("/api/friends", name=name, **options)

    def why(self, a: str, b: str, **options: object) -> str:
        return _address("/why", a=a, b=b, **options)


@dataclass(frozen=True, eq=False)  # hashed by identity, which is quick
class StaticLinks:
    """Relative links to files, from a page whose way to the site's top is `root`."""

    root: str = ""
    served = False

    @property
    def home(self) -> str:
        return f"{self.root}index.html"

    def asset(self, name: str) -> str:
        return f"{self.root}static/{_asset_file(name)}"

    def writers(self, page: int = 1, query: str = "") -> str:
        return f"{self.root}lists/writers-{page}.html"

    def community(self, identifier: str, page: int = 1) -> str:
        stem = identifier if re.fullmatch("[a-z0-9-]+", identifier) else file_stem(identifier)
        return f"{self.root}communities/{stem}{f'-{page}' if page > 1 else ''}.html"

    def unplaced(self, page: int = 1) -> str:
        return f"{self.root}lists/unplaced-{page}.html"

    def reading(self, name: str) -> str:
        return f"{self.root}reading/{file_stem(name)}.html"

    def atom(self, name: str) -> str:
        return f"{self.root}reading/{file_stem(name)}.atom"

    def embed(self, name: str) -> str:
        return f"{self.root}embed/{file_stem(name)}.html"

    def writer(self, name: str) -> str:
        return f"{self.root}writers/{file_stem(name)}.html"

    def opml(self, name: str) -> str:
        return f"{self.root}writers/{file_stem(name)}.opml"

    def json(self, name: str) -> str:
        return f"{self.root}writers/{file_stem(name)}.json"


Links = ServedLinks | StaticLinks


def _address(path: str, **values: object) -> str:
    query = urlencode({key: value for key, value in values.items() if value not in (None, "")})
    return f"{path}?{query}" if query else path
