"""The static site: the served pages' templates, as files that work from any folder or host."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np
from pydantic import TypeAdapter

from blogkin.communities import has_word
from blogkin.compute.kernel import expect_large_job
from blogkin.compute.sparse import spans
from blogkin.errors import InputError, UsageError
from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.reading import ReadingPages
from blogkin.validation import PathName
from blogkin.web import listing, second_process, shapes
from blogkin.web.feeds import atom, opml
from blogkin.web.folder import LastBuild, Stage, publish
from blogkin.web.links import STATIC, StaticLinks, digest
from blogkin.web.rendering import Pages, SiteSettings
from blogkin.web.script_data import card_scripts, index_scripts, map_script
from blogkin.web.second_process import Job
from blogkin.wording import counted

Files = Iterator[tuple[str, str | bytes]]
_TOP, _BELOW = StaticLinks(), StaticLinks("../")
_WRITERS_AT_ONCE = 20_000  # many, since each batch reads its friends' posts
_WORTH_A_PROCESS = 1_000  # writers; starting one takes as long as a few hundred reading pages
_AS_BUILT: dict[str, object] = {"chosen": {}, "problem": None, "waiting": False}  # no controls


@dataclass(slots=True)
class WriterFile:
    """A writer's JSON file: what /api/writer and /api/friends give."""

    portrait: shapes.WriterOverview
    suggestions: shapes.Suggestions


def build_site(explorer: Explorer, folder: PathName, *, title: str | None = None) -> None:
    """Write or update the site in a folder. Files that it did not write are left alone."""
    folder, options = site_folder(folder), explorer.options
    last = LastBuild.read(folder)
    _require_same_hiding(folder, last, options)
    explorer.writers.hide_removed()  # the caller may have held it for a while
    with _without_garbage_collection():
        publish(folder, partial(_write, explorer, SiteSettings.of(explorer, title), last))


def site_folder(folder: PathName) -> Path:
    if not isinstance(folder, str | PathLike) or not str(folder):
        raise UsageError(
            f"`folder=` must be a folder's name, as a string or a Path; not {folder!r}."
        )
    return Path(folder).expanduser()


def _write(
    explorer: Explorer, settings: SiteSettings, last: LastBuild, stage: Stage
) -> tuple[list[str], LastBuild]:
    # These jobs need no friend lists, so a second process can start on them at once.
    lists = replace(explorer.reading) if settings.has_reading else None  # a copy with no model
    jobs: list[Job] = [
        partial(_add_reading, lists, settings, stage),
        partial(_add_index, explorer, stage),
    ]
    is_large = len(explorer.writers) >= _WORTH_A_PROCESS and explorer.is_in_folder
    is_shared = is_large and explorer.workspace.executor.local.workers > 1
    with second_process.started(jobs) if is_shared else nullcontext(jobs) as (reading, index):
        if is_large:
            expect_large_job()
        pages, present = Pages(_BELOW, settings), [each.id for each in explorer.communities.all()]
        moved = dict(_moved(explorer, pages, sorted(set(last.communities).difference(present))))
        files = chain(
            _writers(explorer, pages),
            _communities(explorer, pages),
            ((_TOP.community(old), page) for old, page in moved.items()),
            _home(explorer, Pages(_TOP, settings)),
        )
        names = stage.add(files)
        cards, card_files = _search_parts(card_scripts(explorer, _BELOW))
        names += stage.add(card_files)
        prefix, index_names = index()
        names += stage.add(_lists(explorer, pages, prefix, cards)) + index_names + reading()
    options = explorer.options
    curation = Path(options.curation).name if explorer.is_curated and options.curation else None
    return names, LastBuild(
        curation, [*present, *moved], options.among is not None, _excluded(options)
    )


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """A large site makes millions of objects and next to no cycles, so it would only cost time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _excluded(options: SiteOptions) -> int:
    return len(cast(tuple[object, ...], options.exclude or ()))


def _require_same_hiding(folder: Path, last: LastBuild, options: SiteOptions) -> None:
    """A forgotten option must not publish what the last build left out."""
    forgotten = ["`among=`"] * (last.among and options.among is None)
    if _excluded(options) < last.excluded:
        forgotten.append(
            f"{counted(last.excluded, 'name or file', 'names or files')} in `exclude=`"
        )
    if last.curation and not options.curation:
        forgotten.append(f"`curation=` ({last.curation})")
    if forgotten and not options.unhide:
        raise InputError(
            f"{folder} was last built with {' and '.join(forgotten)}, so this build could publish "
            "what that one left out. Give the same again, or `unhide=True` to publish it."
        )


def _home(explorer: Explorer, pages: Pages) -> Files:
    script = map_script(explorer, _TOP)
    address = f"static/map-data-{digest(script.encode())}.js"
    yield _TOP.home, pages.home(explorer, address)
    yield address, script
    for path in sorted(STATIC.iterdir()):
        yield _TOP.asset(path.name), path.read_text("utf-8")


def _add_reading(reading: ReadingPages | None, settings: SiteSettings, stage: Stage) -> list[str]:
    return stage.add(_reading(reading, Pages(_BELOW, settings))) if reading else []


def _reading(reading: ReadingPages, pages: Pages) -> Files:
    writers, progress = reading.writers, reading.view.workspace.executor.progress
    everyone = np.flatnonzero(writers.shown).tolist()
    with progress("Writing reading pages", len(everyone)) as advance:
        for reader, found in zip(everyone, reading.of(everyone), strict=True):
            yield _TOP.reading(writers.names[reader]), pages.reading(reading, reader, found)
            yield _TOP.atom(writers.names[reader]), atom(writers, reader, found)
            advance()


def _add_index(explorer: Explorer, stage: Stage) -> tuple[str, list[str]]:
    prefix, files = _search_parts(index_scripts(explorer))
    return prefix, stage.add(files)


def _search_parts(scripts: dict[str, str]) -> tuple[str, Files]:
    """Files named after the content of them all, and the start of their names."""
    encoded = {name: script.encode() for name, script in scripts.items()}
    prefix = f"search/{digest(b''.join(encoded.values()))}-"
    return prefix, ((f"{prefix}{name}.js", script) for name, script in encoded.items())


def _lists(explorer: Explorer, pages: Pages, index: str, cards: str) -> Files:
    for page in _pages(len(explorer.writers)):
        found = listing.search(explorer, "", page)
        shown = {"found": found, "index": index, "card_parts": cards}
        yield _TOP.writers(page), pages.render("writers", query="", **shown)


def _communities(explorer: Explorer, pages: Pages) -> Files:
    communities = explorer.communities.all()
    for each in communities:
        for page in _pages(len(each.writers)):
            yield _TOP.community(each.id, page), pages.community(explorer, each, page)
    for page in _pages(len(communities.unplaced)):
        yield _TOP.unplaced(page), pages.unplaced(explorer, page)


def _moved(explorer: Explorer, pages: Pages, earlier: list[str]) -> Iterator[tuple[str, bytes]]:
    """A page for each earlier `id` that still leads somewhere.

    An `id` holds a word, which may be of a post that is hidden now, so pages must still show it.
    """
    for old in earlier:
        if same := explorer.communities.find(old):
            yield old, pages.moved(same, is_same=True)
        elif guess := explorer.communities.successor(old):
            members = [explorer.writers.numbers[name] for name in guess.writers]
            if has_word(old, chain(guess.words, *explorer.subjects.words(members))):
                yield old, pages.moved(guess, is_same=False)


def _pages(writers: int) -> range:
    return range(1, listing.page_count(writers) + 1)


def _writers(explorer: Explorer, pages: Pages) -> Files:
    writers, as_json, unlinked = explorer.writers, TypeAdapter(WriterFile).dump_json, []
    everyone = np.flatnonzero(writers.shown).tolist()
    batches = (explorer.pages(everyone[span]) for span in spans(len(everyone), _WRITERS_AT_ONCE))
    with explorer.workspace.executor.progress("Writing pages", len(everyone)) as advance:
        for portrait, found in chain.from_iterable(batches):
            name, shown = portrait.writer.name, {"found": found, "writers": writers}
            data = WriterFile(shapes.overview(portrait), shapes.suggestions(found, writers))
            yield _TOP.writer(name), pages.render("writer", portrait=portrait, **shown, **_AS_BUILT)
            yield _TOP.json(name), as_json(data)
            yield _TOP.opml(name), opml(name, data.suggestions)
            yield _TOP.embed(name), pages.render("embed", name=name, **shown)
            if not portrait.has_links:
                unlinked.append(name)
            advance()
    if unlinked:
        explorer.workspace.notify(
            f"No link leads from the pages of {counted(len(unlinked), 'writer')}, such as "
            f"{unlinked[0]!r}, to their blog or posts, since their source gave no web addresses. "
            "Add it again with a column of links, or with the site's address."
        )
