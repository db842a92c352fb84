"""From the versions that sources give to the posts that a library shows.

These are pure functions of rows, which stored and temporary libraries share. What is shown
depends only on each source's latest reading, so the order of different sources never matters.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import polars as pl

from blogkin.store import matching
from blogkin.store.matching import Version, identifiers, matches, with_identifiers
from blogkin.store.rows import COLUMNS, CONTENT, UNNAMED_SOURCE, whole_text
from blogkin.store.schema import UNKNOWN_SOURCE

_KEY_SUFFIX = "\x1e"
_CUT_SHORT = r"(?i)(?:…|\.\.\.|(?:read|continue) (?:more|reading)[^\n]{0,100})\W{0,4}$"


class Reread(NamedTuple):
    """Stored versions after a reading: the `absent` that it lacks, and all the `others`."""

    others: pl.DataFrame
    absent: pl.DataFrame


def without_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """One reading's rows, with one version of each post that a source lists twice."""
    group = pl.struct("writer", "source", "signed", "key").hash()
    repeated = rows.select(group.is_duplicated()).to_series()
    if not repeated.any():
        return rows
    twice = rows.filter(repeated).unique(["writer", "source", "signed", *CONTENT], keep="first")
    twice = with_identifiers(twice)
    pairs = matches(twice, [group], "row", matching.repeated_in_one_reading)
    # Copies of a text with no id or link are one post, however many there are.
    first = pl.col("row").min().over(group)
    post = pl.when(pl.col("key").str.starts_with("t:")).then(first).otherwise(_posts_of(pairs))
    best = _best_first(twice.with_columns(post=post)).unique("post", keep="first")
    return pl.concat([rows.filter(~repeated), best.select(rows.columns)])


def after_reading(
    stored: pl.DataFrame,
    new: pl.DataFrame,
    sources: Collection[int],
    complete: Collection[int],
    moved: Mapping[int, int],
) -> Reread:
    """Let new rows replace the stored versions from the same `sources`, and inherit their refs.

    `moved` maps a source's former name to its present one.
    """
    stored = stored.with_columns(teaser=False, new=False)
    if stored.is_empty():
        return Reread(new.select(COLUMNS), stored.select(COLUMNS))
    both = pl.concat([stored, new.with_columns(new=True)])
    both = both.with_columns(unchanged=version_hash().is_duplicated())
    read = pl.col("source").is_in([*sources, *moved])
    open_rows = ~pl.col("unchanged") & (pl.col("new") | read | (pl.col("source") == UNKNOWN_SOURCE))
    both = both.with_columns(open=open_rows)
    replaced: dict[int, int] = {}  # a row that goes, and the row that stands for it
    if both.filter("open")["new"].n_unique() == 2 or moved:
        replaced = _replacements(with_identifiers(both, "new"), complete, moved)
    row = pl.col("row")
    both = both.with_row_index("row")
    if replaced:
        heir = row.replace(replaced)
        both = both.with_columns(ref=pl.col("ref").min().over(heir))
        # An heir that is stored already goes too, and leaves the ref to its stored copy.
        both = both.with_columns(ref=pl.col("ref").min().over(version_hash()))
    both = both.filter(~row.is_in(list(replaced)) & ~(pl.col("new") & pl.col("unchanged")))
    absent = pl.col("open") & ~pl.col("new") & read & ~row.is_in(list(replaced.values()))
    both = both.with_columns(absent=absent, source=pl.col("source").replace(dict(moved)))
    return Reread(both.filter(~pl.col("absent"))[COLUMNS], both.filter("absent")[COLUMNS])


def _replacements(
    rows: pl.DataFrame, complete: Collection[int], moved: Mapping[int, int]
) -> dict[int, int]:
    def rule(old: Version, new: Version) -> bool:
        if old.source == UNKNOWN_SOURCE:  # it may be a full text from elsewhere
            teaser = new.source not in complete and 2 * len(new.text) < len(old.text)
            return not teaser and matching.read_after_migration(old, new)
        if moved.get(old.source, old.source) != new.source:
            return False
        if new.row in unchanged and old.source == new.source:
            return False
        old = old._replace(source=new.source)
        return matching.read_again(old, new, complete=new.source in complete)

    unchanged = set(rows.filter("unchanged")["row"].to_list()) if moved else set()
    teasers = set(rows.filter("teaser")["row"].to_list())
    candidates = rows.filter(pl.col("open") | (pl.col("new") & bool(moved)))
    replaced, paired, taken = {}, set(), set()
    for old, new in matches(candidates, identifiers() + matching.clues(), "new", rule):
        if old.row in paired or (new.row, old.source) in taken or new.row in replaced:
            continue
        paired.add(old.row)
        taken.add((new.row, old.source))
        # Frames are all one source, so an older one or a teaser may well come from elsewhere.
        is_frame = new.source == UNNAMED_SOURCE
        stale = is_frame and 0 < (new.updated or 0) < (old.updated or 0)
        teaser = new.row in teasers or (is_frame and _is_cut_short(new))
        stale |= teaser and len(new.text) < len(old.text) and not _is_cut_short(old)
        loser, winner = (new, old) if stale else (old, new)
        if new.row not in unchanged or winner is new:
            replaced[loser.row] = winner.row
    return replaced


def _is_cut_short(version: Version) -> bool:
    return bool(re.search(_CUT_SHORT, version.text[-200:]))


def version_hash() -> pl.Expr:
    """Equal for rows that are the same version from the same source, within this process."""
    return pl.struct("writer", "source", "signed", *CONTENT).hash()


def grouped(versions: pl.DataFrame) -> pl.DataFrame:
    """Adds `post`, a number that the versions of one post share. A source has one of them."""
    side = pl.struct("source", "signed").hash()
    mixed = versions.select(side.n_unique().over("writer") > 1).to_series()
    if not mixed.any():
        return versions.with_row_index("post")
    rows = with_identifiers(versions).with_columns(side=side)
    pairs = matches(rows.filter(mixed), identifiers(), "side", matching.across_sources)
    return rows.select(*versions.columns, post=_posts_of(pairs, one_per_source=True))


def _posts_of(pairs: Iterable[tuple[Version, Version]], *, one_per_source: bool = False) -> pl.Expr:
    """For each `row`, the first row of the group that the pairs link it to."""
    groups: dict[int, list[Version]] = {}
    for pair in pairs:
        one, other = (groups.get(each.row, [each]) for each in pair)
        sources = {(each.source, each.signed) for each in one + other}
        if one is not other and not (one_per_source and len(sources) < len(one) + len(other)):
            joined = one + other
            groups.update((each.row, joined) for each in joined)
    firsts = {row: group[0].row for row, group in groups.items()}
    return pl.col("row").replace(firsts) if firsts else pl.col("row")


def choose(versions: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """From `grouped` versions, the one that each post shows, and the rest.

    The one shown has the post's `ref`, and a `key` that none of the writer's other posts has.
    """
    several = versions["post"].is_duplicated()
    shown, rest = versions, versions.clear()
    if several.any():
        ranked = _best_first(versions.filter(several))
        ranked = ranked.with_columns(ref=pl.col("ref").min().over("post"))
        first = ranked["post"].is_first_distinct()
        shown = pl.concat([versions.filter(~several), ranked.filter(first)])
        rest = ranked.filter(~first).with_columns(ref=pl.lit(None, pl.Int64))
    return _with_unique_keys(shown.select(COLUMNS)), rest.select(COLUMNS)


def _best_first(rows: pl.DataFrame) -> pl.DataFrame:
    """Within each `post`: the later updated version, else the fuller. A teaser comes last."""
    length = whole_text().str.len_chars()
    teaser = pl.col("text").str.contains(_CUT_SHORT) & (length < length.max().over("post"))
    rows = rows.with_columns(cut_short=teaser)
    updated = pl.when(~pl.col("cut_short")).then("updated")
    return rows.sort(
        ~pl.col("cut_short"),
        (updated == updated.max().over("post")).fill_null(True),
        length,
        -pl.col("date"),
        *(pl.col(name).alias(f"by {name}") for name in (*CONTENT, "source", "signed")),
        descending=True,
        nulls_last=True,
    ).drop("cut_short")


def plain_keys(rows: pl.DataFrame) -> pl.DataFrame:
    """Stored rows with the keys that they were read with."""
    return rows.with_columns(pl.col("key").str.replace(rf"{_KEY_SUFFIX}\d+$", ""))


def _with_unique_keys(rows: pl.DataFrame) -> pl.DataFrame:
    clashing = rows.select(pl.struct("writer", "key").hash().is_duplicated()).to_series()
    if not clashing.any():
        return rows
    number = pl.int_range(pl.len()).over("writer", "key").cast(pl.String)
    numbered = rows.filter(clashing).sort(*CONTENT, "source", "signed")
    numbered = numbered.with_columns(key=pl.col("key") + _KEY_SUFFIX + number)
    return pl.concat([rows.filter(~clashing), numbered])
