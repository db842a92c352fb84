"""Signs that a post is a poor place to start reading, as bits."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

ROUND_UP, ABOUT_PAGE, MID_SERIES, TEASER = 1, 2, 4, 8

_ROUND_UP_TITLE = (
    r"(?i)\b(?:round-?up|link ?(?:dump|fest|list|log|roll)|reading list|week ?notes?)\b"
    r"|^links?\b|\blinks(?: for| of| from|:| #?\d|$)|\b(?:weekly|monthly) (?:links|digest|recap)"
    r"|^(?:this|last) (?:week|month)(?:['’]?s| in)\b|\b(?:newsletter|digest)(?: issue)? #?\d"
)
_ABOUT_TITLE = (
    r"(?i)^(?:about(?: me| us| this (?:blog|site))?|contact(?: me| us)?|now|uses|colophon|imprint"
    r"|impressum|privacy policy|hello,? world|welcome(?: to my \w+)?|archives?|blogroll)\W*$"
)
_ABOUT_URL = r"(?i)/(?:about|about-me|contact|now|uses|colophon|privacy)(?:/|\.html?)?$"
_LATER_PART = (
    r"(?i)\b(?:part|pt\.?|teil|partie|parte|chapter|episode)\s*#?"
    r"(?:[2-9]|[1-9]\d+|ii|iii|iv|v|vi|vii|viii|ix|x|two|three|four|five|six|seven|eight|nine|ten)\b"
    r"|[(\[](?:[2-9]|[1-9]\d+) ?(?:/|of) ?\d+[)\]]|\bcont(?:inued|'d)\W*$"
)
_TEASER_TAIL = r"(?:\[(?:…|\.\.\.)\]|…|(?i-u:continue reading).*|(?i-u:read more)[ -/:-@»→]*)\s*$"
_LINKS_IN_ROUND_UP, _BYTES_PER_LINK = 4, 250


def marks() -> pl.Expr:
    """The bits of each post. An untitled post is judged by its first words."""
    import polars as pl

    text, title = pl.col("text"), pl.col("title")
    heading = pl.coalesce(title, text.str.head(40))
    links = text.str.count_matches("://")  # quicker as a pattern than as a literal
    # Polars would count the links anew for a second use.
    mostly_links = links >= (text.str.len_bytes() // _BYTES_PER_LINK + 1).clip(_LINKS_IN_ROUND_UP)
    signs = {
        ROUND_UP: heading.str.contains(_quick(_ROUND_UP_TITLE)) | mostly_links,
        ABOUT_PAGE: title.str.contains(_ABOUT_TITLE) | pl.col("url").str.contains(_ABOUT_URL),
        MID_SERIES: heading.str.contains(_quick(_LATER_PART)),
        TEASER: text.str.tail(80).str.contains(_TEASER_TAIL),
    }
    return pl.sum_horizontal(sign.fill_null(False) * bit for bit, sign in signs.items()).cast(
        pl.UInt8
    )


def _quick(pattern: str) -> str:
    """With ASCII word boundaries. Unicode ones send the regex engine down its slow path."""
    return pattern.replace(r"\b", r"(?-u:\b)")
