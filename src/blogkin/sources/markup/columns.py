"""Whole columns of values. Only cells with markup or an address leave Polars."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import polars as pl

from blogkin.compute.frames import patched
from blogkin.sources.code_marks import without_code
from blogkin.sources.links import links_cell
from blogkin.sources.markup.prose import bare_links
from blogkin.sources.markup.values import SIGNS_OF_MARKUP, title_text, value_to_prose

# Every sign of markup has one of these. Each is a search that the regex engine does with SIMD,
# so the three take a seventh of the time of their union.
_QUICK_SIGNS = (r"[&<\\]", r"[$\]{]", "##|```|import |export ")


def column_to_prose(cells: pl.Series) -> pl.DataFrame:
    """`value_to_prose` of each cell, as the columns `text` and `links` (see `links_cell`)."""
    texts, places = _with_markup(cells)
    proses = [value_to_prose(cell) for cell in cells.gather(places)]
    # A plain cell needs no parser for its addresses.
    plain = patched(texts.str.contains("://"), places, False).arg_true()
    found = [prose.links for prose in proses]
    found += [tuple(bare_links(without_code(text))) for text in texts.gather(plain)]
    links = pl.Series([links_cell(each) for each in found], dtype=pl.String)
    return pl.DataFrame(
        {
            "text": patched(texts, places, [prose.text for prose in proses]),
            "links": patched(cells.clear(len(cells)), pl.concat([places, plain]), links),
        }
    )


def plain_text(cells: pl.Series) -> pl.Series:
    """The text of `value_to_prose` for each cell."""
    texts, places = _with_markup(cells)
    return patched(texts, places, [value_to_prose(cell).text for cell in cells.gather(places)])


def title_column(cells: pl.Series) -> pl.Series:
    """`title_text` of each cell that has markup."""
    texts, places = _with_markup(cells)
    return patched(texts, places, [title_text(cell) for cell in cells.gather(places)])


def _with_markup(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The cells with `&nbsp;` as a space, and the places of those that need more than that."""
    places = _has_any(cells, _QUICK_SIGNS).arg_true()
    if places.is_empty():
        return cells, places
    marked = cells.gather(places)
    spaced = marked.str.replace_all("&nbsp;", " ")  # quicker as a pattern than as a literal
    is_hard = _has_any(spaced, SIGNS_OF_MARKUP)
    # In code, `&nbsp;` is meant as written.
    is_hard |= (spaced.str.len_bytes() < marked.str.len_bytes()) & marked.str.contains("`|~~~")
    return patched(cells, places, spaced), places.filter(is_hard)


def _has_any(cells: pl.Series, patterns: Iterable[str]) -> pl.Series:
    return reduce(or_, map(cells.str.contains, patterns))
