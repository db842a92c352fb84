"""Decides whether two rows of one writer are versions of one post. In doubt, they are not.

Rows that share an id, a link, a text or the like are candidates, found in bulk. A rule then
judges each pair. docs/library.md states the rules.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import polars as pl

from blogkin.store.rows import UNNAMED_SOURCE

_MOST_CANDIDATES = 12  # rows with one value; a larger group is split by date, then by text
_COMPARED_CHARACTERS = 2_000
_PIECE = 8  # characters; unrelated texts share a few pieces in a hundred
_ALIKE = 0.6
_DISTINCTIVE_LENGTH = 80  # characters
_DAY = 86_400_000_000
_EDGES = (8, 32)  # characters at either end of a text
_SCHEME = r"(?i)^https?://(?:www\.)?"
_TRACKING = r"[?&](?:utm_\w+|source)=[^&#]*"
_WORLDWIDE = r"(?i)^(?:https?://|tag:|urn:|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$)"
_WORD = re.compile(r"\w+")


class Version(NamedTuple):
    """A row, as the rules see it. An id or link is `reused` if its source has it on two posts."""

    row: int
    source: int
    signed: str | None
    key: str
    plain_id: str | None
    link: str | None
    date: int | None
    updated: int | None
    title: str | None
    text: str
    worldwide: bool
    id_reused: bool
    link_reused: bool


Rule = Callable[[Version, Version], bool]


def plain_address(column: str) -> pl.Expr:
    """A web address without its scheme, "www.", tracking or last slash; other text as it is."""
    cell = pl.col(column)
    plain = cell.str.replace(_SCHEME, "//").str.replace_all(_TRACKING, "").str.strip_chars_end("/")
    return pl.when(cell.str.contains(_SCHEME)).then(plain).otherwise(cell)


def is_worldwide() -> pl.Expr:
    return pl.col("id").str.contains(_WORLDWIDE).fill_null(False)


def with_identifiers(rows: pl.DataFrame, *scope: str) -> pl.DataFrame:
    """Adds the columns of `Version`. Reuse is counted within each source and `scope`."""

    def reused(name: str) -> pl.Expr:
        repeated = pl.struct("writer", "source", "signed", name, *scope).hash().is_duplicated()
        return repeated & pl.col(name).is_not_null()

    return (
        rows.with_row_index("row")
        .with_columns(plain_id=plain_address("id"), link=plain_address("url"))
        .with_columns(
            worldwide=is_worldwide(), id_reused=reused("plain_id"), link_reused=reused("link")
        )
    )


def identifiers() -> list[pl.Expr]:
    """The values by which rows become candidates."""
    return [
        pl.col("plain_id"),
        pl.col("link"),
        pl.coalesce(pl.col("text").replace("", None), "key"),
    ]


def clues() -> list[pl.Expr]:
    """Further values, for an edited post that has no id or link, or has new ones."""
    text = pl.col("text")
    values = [pl.col("date"), pl.col("title")]
    return values + [edge(length) for length in _EDGES for edge in (text.str.head, text.str.tail)]


def matches(
    rows: pl.DataFrame, values: Sequence[pl.Expr], side: str, rule: Rule
) -> list[tuple[Version, Version]]:
    """The pairs that share a value and pass the rule, likeliest first, whatever the rows' order.

    `rows` are from `with_identifiers`. A pair's first row has the lesser value in column `side`.
    """
    found = pl.concat(
        rows.lazy()
        .select("writer", "row", "date", "text", side=side, value=value)
        .filter(pl.col("value").is_not_null())
        .select("row", "side", "date", "text", group=pl.struct("writer", "value").hash(number))
        .filter(pl.col("group").is_duplicated())
        for number, value in enumerate(values)
    ).collect()
    if found.is_empty():
        return []
    crowded = pl.len().over("group") > _MOST_CANDIDATES
    for finer in ("date", "text"):
        split = pl.when(crowded).then(pl.struct("group", finer).hash()).otherwise("group")
        found = found.with_columns(group=split)
    found = found.filter(~crowded).select("row", "side", "group")
    pairs = found.join(found, "group").filter(pl.col("side") < pl.col("side_right"))
    pairs = pairs.select("row", "row_right").unique()
    involved = rows.filter(pl.col("row").is_in(pl.concat(pairs.get_columns()).implode()))
    versions = {row[0]: Version._make(row) for row in involved.select(Version._fields).iter_rows()}
    judged = ((versions[one], versions[other]) for one, other in pairs.iter_rows())
    return sorted((pair for pair in judged if rule(*pair)), key=_likeliest_first)


def _likeliest_first(pair: tuple[Version, Version]) -> tuple[object, ...]:
    a, b = pair
    agreed = [_same(a.plain_id, b.plain_id), _same(a.link, b.link), _same(a.date, b.date)]
    ties = sorted((each.key, each.date or 0, each.text, each.source) for each in pair)
    return -sum(agreed) - 2 * _same_text(a, b), ties


def repeated_in_one_reading(a: Version, b: Version) -> bool:
    """For rows with one key that a source lists at the same time."""
    if a.key.startswith("t:"):
        return True
    if _differ(a.link, b.link):
        return False
    if _differ(a.updated, b.updated) and (not _differ(a.date, b.date) or _similar(a, b)):
        return True
    if _differ(a.date, b.date):
        return _grew_or_shrank(a, b)
    named_twice = _same(a.plain_id, b.plain_id) and _same(a.link, b.link)
    return not _differ(a.title, b.title) and (
        named_twice or a.text == b.text or _grew_or_shrank(a, b)
    )


def read_again(old: Version, new: Version, *, complete: bool) -> bool:
    """For a stored row and a new one of its source, which is `complete` if it lists every post."""
    if old.signed != new.signed or of_different_frames(old, new):
        return False
    if _by_trusted_id(old, new) or _by_link(old, new) or _by_text(old, new):
        return True
    if _differ(old.date, new.date):
        return False
    if (complete and _same_text(old, new)) or (old.key == new.key and _grew_or_shrank(old, new)):
        return True
    if _differ(old.plain_id, new.plain_id) or _differ(old.link, new.link):
        return complete and _renamed_and_edited(old, new)
    if _same(old.date, new.date) or _same(old.title, new.title):
        named = _same(old.title, new.title) or _same(old.plain_id, new.plain_id)
        return (complete or named) and _alike(old.text, new.text)
    return complete and _contains(old.text, new.text)


def of_different_frames(a: Version, b: Version) -> bool:
    """Whether two rows of frames or records share an id such as "1", and nothing that bears it out.

    Frames have no name, so the next one may be an edit of the last or another table altogether.
    """
    if b.source != UNNAMED_SOURCE or b.worldwide or not _same(a.plain_id, b.plain_id):
        return False
    if _same(a.link, b.link) or not (a.text and b.text):
        return False
    if _differ(a.date, b.date):
        return not _alike(a.text, b.text)
    same_moment = _same(a.date, b.date) and bool((a.date or 0) % _DAY)
    is_update = _same(a.date, b.date) and _differ(a.updated, b.updated)
    return not (same_moment or is_update or _similar(a, b))


def _renamed_and_edited(old: Version, new: Version) -> bool:
    """For a post that has left a complete source, and one of another name that has come."""
    if _same(old.date, new.date) and _same(old.title, new.title):
        return _alike(old.text, new.text)
    shorter, longer = sorted((len(old.text), len(new.text)))
    return shorter >= max(_DISTINCTIVE_LENGTH, longer / 2) and _contains(old.text, new.text)


def read_after_migration(old: Version, new: Version) -> bool:
    """For a row whose source is not known, so that its id may be another source's."""
    if across_sources(old, new):
        return True
    if old.signed != new.signed or _differ(old.date, new.date):
        return False
    if _differ(old.plain_id, new.plain_id) or _differ(old.link, new.link):
        return False
    evidence = sum(
        map(_same, (old.plain_id, old.date, old.title), (new.plain_id, new.date, new.title))
    )
    if evidence > 1 or (evidence and not old.text):
        return True
    return (_alike if evidence else _contains)(old.text, new.text)


def across_sources(a: Version, b: Version) -> bool:
    """For rows of different sources, between which an id such as "1" proves nothing by itself."""
    if (a.worldwide and _by_trusted_id(a, b)) or _by_link(a, b) or _by_text(a, b):
        return True
    if not _same(a.plain_id, b.plain_id):
        return False
    if _same_text(a, b):
        return not (_differ(a.date, b.date) and _differ(a.link, b.link))
    if _differ(a.date, b.date) or _differ(a.link, b.link):
        return False
    if _same(a.date, b.date) and (_differ(a.updated, b.updated) or _similar(a, b)):
        return True
    return _contains(a.text, b.text)


def _by_trusted_id(a: Version, b: Version) -> bool:
    if not _same(a.plain_id, b.plain_id) or a.id_reused or b.id_reused:
        return False
    if _same_text(a, b) or _same(a.link, b.link):
        return True
    differences = _differ(a.date, b.date) + _differ(a.link, b.link)
    return differences == 0 or (differences == 1 and _similar(a, b))


def _by_link(a: Version, b: Version) -> bool:
    """Posts may share a link: a link blog's lead elsewhere, and some feeds' all lead home."""
    if not _same(a.link, b.link):
        return False
    if a.link_reused or b.link_reused:
        return _same(a.date, b.date) and (_same_text(a, b) or _same(a.title, b.title))
    if _same_text(a, b):
        return True
    if _differ(a.date, b.date):
        near = abs((a.date or 0) - (b.date or 0)) < 15 * 3_600_000_000  # a time zone's error
        ids_allow = near or not _differ(a.plain_id, b.plain_id) or a.source != b.source
        return (near and _same(a.title, b.title)) or (ids_allow and _alike(a.text, b.text))
    if _differ(a.plain_id, b.plain_id) and a.source == b.source:
        return _similar(a, b)
    return _same(a.date, b.date) or not _differ(a.title, b.title) or _similar(a, b)


def _by_text(a: Version, b: Version) -> bool:
    if a.key == b.key and a.key.startswith("t:"):
        return True
    if not _same_text(a, b) or _differ(a.date, b.date):
        return False
    return _same(a.title, b.title) or not (
        _differ(a.plain_id, b.plain_id) or _differ(a.link, b.link)
    )


def _same(one: object, other: object) -> bool:
    return one is not None and one == other


def _differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


def _same_text(a: Version, b: Version) -> bool:
    return a.text == b.text and (bool(a.text) or _same(a.title, b.title))


def _similar(a: Version, b: Version) -> bool:
    return _same(a.title, b.title) or _alike(a.text, b.text)


def _alike(one: str, other: str) -> bool:
    return overlap(one, other) >= _ALIKE or _contains(one, other)


def overlap(one: str, other: str) -> float:
    """The share of the shorter text's pieces that the longer has too, from 0 to 1."""
    shorter, longer = sorted((one, other), key=len)
    starts = range(0, min(len(shorter), _COMPARED_CHARACTERS) - _PIECE + 1, 2)
    pieces = [shorter[start : start + _PIECE] for start in starts] or [shorter]
    longer = longer[: 4 * _COMPARED_CHARACTERS]
    return sum(piece in longer for piece in pieces) / len(pieces) if shorter else 0.0


def _contains(one: str, other: str) -> bool:
    """Whether the shorter text is the longer with some words left out."""
    shorter, longer = sorted((_WORD.findall(text) for text in (one, other)), key=len)
    rest = iter(longer)
    return bool(shorter) and all(word in rest for word in shorter)


def _grew_or_shrank(a: Version, b: Version) -> bool:
    return bool(a.text and b.text) and (a.text.startswith(b.text) or b.text.startswith(a.text))
