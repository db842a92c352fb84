"""The pieces from which generators make a post's web address."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import quote, urlsplit

# What new sites are set up with. Two such sites would give different posts one address.
_PLACEHOLDER_HOST = re.compile(
    r"(?:www\.)?(?:example\.(?:com|org|net)|yoursite\.com)|localhost|127\.0\.0\.1|0\.0\.0\.0"
)


def is_web_address(text: str) -> bool:
    try:
        address = urlsplit(text)
        return address.scheme in ("http", "https") and bool(address.hostname)
    except ValueError:
        return False


def is_real_site(text: str) -> bool:
    """Whether an address from a site's settings is a public one, with no login in it."""
    if not is_web_address(text) or "@" in urlsplit(text).netloc:
        return False
    return not _PLACEHOLDER_HOST.fullmatch(urlsplit(text).hostname or "")


def under(base: str, path: str) -> str:
    """The address of a path below a site's own address, which may itself have a path."""
    path = re.sub(r"/(?:\.?/)+", "/", f"/{path}")
    path = re.sub(r"/index\.html$", "/", path)
    return base.rstrip("/") + quote(path, safe="/%:@!$&'()*+,;=~?#", errors="replace")


def filled(pattern: str, placeholder: str, values: Mapping[str, str | None]) -> str | None:
    """A pattern with its placeholders replaced; None if any has no known value.

    `placeholder` is a regular expression whose first group is the name.
    """
    pieces = re.split(placeholder, pattern)
    names = pieces[1::2]
    if any(values.get(name) is None for name in names):
        return None
    pieces[1::2] = [values[name] for name in names]
    return "".join(pieces)


def date_values(date: datetime | None, **formats: str) -> dict[str, str]:
    """A date in each `strftime` format. A leading "-" drops leading zeros."""
    if date is None:
        return {}
    values = {}
    for name, form in ({"year": "%Y", "month": "%m", "day": "%d"} | formats).items():
        text = date.strftime(form.removeprefix("-"))
        values[name] = str(int(text)) if form.startswith("-") else text
    return values


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def ascii_letters(text: str) -> str | None:
    """Text without accents; None if other letters remain, since each tool spells those its way."""
    plain = without_accents(text).replace("ß", "ss")
    return None if any(c.isalpha() and not c.isascii() for c in plain) else plain


def ascii_slug(text: str) -> str | None:
    """Lower-case letters and digits, with a hyphen for each run of anything else."""
    plain = ascii_letters(text)
    return None if plain is None else re.sub(r"[^a-z0-9]+", "-", plain.lower()).strip("-")
