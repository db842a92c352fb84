"""Follows a feed to its new address, and a file or folder to its new place, with their writers."""

import os
from collections.abc import Collection
from functools import partial
from pathlib import Path

import polars as pl

from blogkin.sources.bylines import name_key
from blogkin.sources.identity import WriterInfo, member_of, scope_of
from blogkin.store.editor import Editor
from blogkin.store.rows import ROW_SCHEMA
from blogkin.store.schema import UNKNOWN_SOURCE
from blogkin.store.staging import Staging

_SAMPLED_POSTS = 20  # of each writer
_SAMPLED_WRITERS = 30  # to tell whether a source has moved at all
_KEYS_READ = "SELECT DISTINCT coalesce(signed, writer) FROM {} WHERE writer = ? AND source = ?"
_SAMPLE = {"writer": pl.String, "date": pl.Int64, "title": pl.String, "text": pl.String}


def follow_feed(editor: Editor, url: str, keys: Collection[str], sources: Collection[int]) -> None:
    """Move the writers that a subscription brought to the scope of the `keys` that it has now.

    `sources` are its former and present source.
    """
    scopes = set(filter(None, map(scope_of, keys)))
    if len(scopes) != 1:
        return
    (scope,), former = scopes, set()
    select = editor.database.select
    for (writer,) in select("SELECT writer FROM fetched WHERE url = ?", url):
        keys_read = _keys_read(editor, writer, sources)
        is_merged = select("SELECT 1 FROM aliases WHERE writer = ? LIMIT 1", writer)
        former |= keys_read or (set() if is_merged else {writer})  # format 1 kept no sources
    moving = sorted(key for key in former if scope_of(key) not in (None, scope))
    for old in moving:
        move_writer(editor, old, f"{scope}\x1f{member_of(old)}", sources, lasting=True)


def move_writer(
    editor: Editor, old: str, new: str, sources: Collection[int], *, lasting: bool
) -> None:
    """Make these sources' posts by `old` the posts of `new`, as if they had been read so."""
    aliases = editor.aliases()
    from_writer, to_writer = aliases.get(old, old), aliases.get(new, new)
    # A writer that the user merged into another stays merged.
    kept, joined = (from_writer, to_writer) if old in aliases else (to_writer, from_writer)
    if kept != joined:
        chosen = editor.database.select("SELECT chosen_name FROM writers WHERE key = ?", joined)
        editor.merge(kept, joined, lasting=lasting or old in aliases)
        query = "UPDATE writers SET chosen_name = coalesce(chosen_name, ?) WHERE key = ?"
        editor.connection.executemany(query, [(name, kept) for (name,) in chosen])
    is_moved = pl.col("source").is_in([*sources, UNKNOWN_SOURCE]) & (
        pl.coalesce("signed", "writer") == old
    )
    editor.rewrite([kept], partial(_signed, which=is_moved, key=None if new == kept else new))


def follow_files(editor: Editor, staging: Staging) -> dict[int, int]:
    """Map each stored source that is gone from the disk to the new source that has its posts.

    Writers whose keys went with the old place, or with format 1, are moved too.
    """
    stored = dict(editor.database.select("SELECT source, path FROM sources"))
    new = [source for source in staging.paths if source not in stored]
    if not new:
        return {}
    moved = {}
    for source, path in stored.items():
        if path and source not in staging.sources and _is_gone(path):
            keys = writers_of(editor, [source])
            found = _found_again(editor, staging, source, keys[:_SAMPLED_WRITERS], new)
            if len(found):
                moved[source] = found["source"].mode().sort()[0]
                _keep_merged(editor, staging, source, keys, moved[source])
                _move_writers(editor, staging, source, keys, [moved[source]])
    # Format 1 had no site in some keys, and another address in others.
    names = {name_key(info.name) for info in staging.infos.values()}
    blogs = {(member_of(key), info.name, info.site) for key, info in staging.infos.items()}
    migrated = [
        key
        for key, info in editor.infos(writers_of(editor, [UNKNOWN_SOURCE])).items()
        if name_key(key) in names or (key.endswith("\x1f") and ("", info.name, info.site) in blogs)
    ]
    _move_writers(editor, staging, UNKNOWN_SOURCE, migrated, new)
    return moved


def replaced_exports(
    editor: Editor, staging: Staging, moved: Collection[int], *, prune: bool
) -> dict[int, int]:
    """Map each stored export that is still on the disk to a staged export of the same blog.

    Only `prune` says that the staged one replaces it. Without that, there is just a note.
    """
    replaced = {}
    staged = {key for key in staging.writer_keys() if key in staging.infos and scope_of(key)}
    query = "SELECT source, path FROM source_writers JOIN sources USING (source)"
    stored = editor.database.select_among(query, "writer", staged if staging.complete else ())
    scopes = set(map(scope_of, staged))
    for source, path in sorted(set(stored)):
        if not path or source in staging.sources or source in moved:
            continue
        keys = writers_of(editor, [source])
        keys_read = (each for key in keys for each in _keys_read(editor, key, [source]))
        if not scopes.issuperset(map(scope_of, keys_read)):  # a saved feed, merged with the export
            continue
        sample = keys[:_SAMPLED_WRITERS]
        found = _found_again(editor, staging, source, sample, list(staging.complete))
        if found.is_empty():
            continue
        if prune:
            replaced[source] = found["source"].mode().sort()[0]
        else:
            staging.tally.notes[
                f"{path}, added earlier, has many of the same posts, and its text and posts stay. "
                "If this is a newer export of that blog, add it with `prune=True` to replace it."
            ] = None
    return replaced


def recredited(editor: Editor, staging: Staging) -> dict[int, str]:
    """The ref and writer of each format 1 post that is now read under another writer.

    Format 1 took a byline of two people for one name, and a site's subfolder for a blog.
    """
    if not (keys := writers_of(editor, [UNKNOWN_SOURCE])):
        return {}
    schema = {name: ROW_SCHEMA[name] for name in ("writer", "ref", "id", "date", "title", "source")}
    rows = editor.database.select_among(f"SELECT {', '.join(schema)} FROM posts", "writer", keys)
    old = pl.DataFrame(rows, schema, orient="row").filter(source=UNKNOWN_SOURCE)
    names = {key: name_key(info.name) for key, info in staging.infos.items()}
    found: dict[int, str] = {}
    for block in staging.blocks():
        new = block().select(*schema).with_columns(name=pl.col("writer").replace(names))
        end = pl.col("id").str.split("/").list.last()
        pairs = old.with_columns(end=end).join(
            new.with_columns(end=end).drop_nulls("end"), ["end", "date", "title"], nulls_equal=True
        )
        id, new_id, byline = pl.col("id"), pl.col("id_right"), pl.col("writer").str.to_lowercase()
        name = pl.col("name").str.to_lowercase()
        in_byline = (
            (id == new_id)
            & byline.str.contains(r" and | & | und | et |[,;]")
            & byline.str.contains(name, literal=True)
        )
        in_subfolder = id.str.contains(r"^[^:]+/") & new_id.str.ends_with("/" + id)
        pairs = pairs.filter(pl.col("writer") != pl.col("writer_right"), in_byline | in_subfolder)
        found.update(pairs.select("ref", "writer").rows())
    return found


def writers_of(editor: Editor, sources: Collection[int]) -> list[str]:
    rows = editor.database.select_among("SELECT writer FROM source_writers", "source", sources)
    return sorted({key for (key,) in rows})


def deleted_inside(editor: Editor, staging: Staging) -> set[int]:
    """The stored sources that lay inside a folder or archive which was read without them."""
    folders = {staging.paths[source] for source in staging.complete}
    stored = editor.database.select("SELECT source, path FROM sources WHERE path NOT NULL")
    return {
        source
        for source, path in (stored if folders else ())
        if source not in staging.sources
        and not folders.isdisjoint(map(str, Path(path).parents))
        and not os.path.lexists(path)
    }


def _is_gone(path: str) -> bool:
    """A member of an archive is there as long as the archive is."""
    return not os.path.lexists(path) and not any(map(os.path.isfile, Path(path).parents))


def _keys_read(editor: Editor, writer: str, sources: Collection[int]) -> set[str]:
    """The keys that these sources gave to a writer's posts, before any merge."""
    return {
        key
        for source in sources
        for table in ("posts", "other_versions")
        for (key,) in editor.database.select(_KEYS_READ.format(table), writer, source)
    }


def _new_keys(
    editor: Editor, staging: Staging, source: int, keys: list[str], new: list[int]
) -> list[tuple[str, str]]:
    """Each of these writers whose posts in `source` are one staged writer's, and that writer."""
    pairs = _found_again(editor, staging, source, keys, new).select("writer", "new_writer").unique()
    one_to_one = pl.col("writer").is_unique() & pl.col("new_writer").is_unique()
    return pairs.filter(one_to_one).sort("writer").rows()


def _keep_merged(editor: Editor, staging: Staging, source: int, keys: list[str], new: int) -> None:
    """Extend the user's merges to the keys that a renamed source gives its writers."""
    merged = sorted(set(staging.aliases.values()).intersection(keys))
    for writer, key in _new_keys(editor, staging, source, merged, [new]):
        if key != writer and not editor.infos([key]):
            editor.merge(writer, key)
            is_moved = pl.col("source") == source
            editor.rewrite([writer], partial(_signed, which=is_moved, key=key))
            staging.add_aliases({key: writer})


def _signed(rows: pl.DataFrame, which: pl.Expr, key: str | None) -> pl.DataFrame:
    return rows.with_columns(signed=pl.when(which).then(pl.lit(key, pl.String)).otherwise("signed"))


def _move_writers(
    editor: Editor, staging: Staging, source: int, keys: list[str], new: list[int]
) -> None:
    if not keys:
        return
    staged = set(staging.writer_keys())
    unread = [key for key in keys if key not in staged]
    for old, key in _new_keys(editor, staging, source, unread, new):
        theirs = editor.database.select("SELECT source FROM source_writers WHERE writer = ?", old)
        if {each for (each,) in theirs} <= {source, UNKNOWN_SOURCE}:
            move_writer(editor, old, key, [source], lasting=False)
            if editor.infos([key]):
                editor.set_info(key, staging.infos.get(key, WriterInfo(name=key)), None)


def _found_again(
    editor: Editor, staging: Staging, source: int, keys: list[str], new: list[int]
) -> pl.DataFrame:
    """Samples of these writers' posts with the `new_writer` and `source` that have them now.

    Unless half of all the samples are found, there are none.
    """
    query = f"SELECT {', '.join(_SAMPLE)} FROM {{}} WHERE writer = ? AND source = ? LIMIT ?"
    rows = [
        row
        for key in keys
        for table in ("posts", "other_versions")
        for row in editor.database.select(query.format(table), key, source, _SAMPLED_POSTS)
    ]
    samples = pl.DataFrame(rows, _SAMPLE, orient="row").with_row_index("sample")
    found = [samples.clear().with_columns(new_writer=pl.lit(""), source=pl.lit(0, pl.Int64))]
    for block in staging.blocks() if rows else ():
        staged = block().filter(pl.col("source").is_in(new))
        staged = staged.select("date", "title", "text", "source", new_writer="writer")
        for value in ("text", "title"):  # a title is enough where the text was edited
            known = (pl.col(value) != "") & (pl.col("date").is_not_null() | (value == "text"))
            joined = samples.filter(known).join(staged, ["date", value], nulls_equal=True)
            found.append(joined.select(found[0].columns))
    all_found = pl.concat(found)
    return all_found if 2 * all_found["sample"].n_unique() >= len(rows) else all_found.clear()
