"""The static site: the served pages' templates, as files that work from any folder or host."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import cast

from pydantic import TypeAdapter

from blogkin.compute.sparse import spans
from blogkin.errors import InputError
from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.options import SiteOptions
from blogkin.library.exploring.reading import ReadingPages
from blogkin.library.exploring.records import Suggestions, WriterOverview
from blogkin.validation import PathName
from blogkin.web import second_process
from blogkin.web.feeds import atom, opml
from blogkin.web.folder import LastBuild, publish
from blogkin.web.links import STATIC, StaticLinks, digest
from blogkin.web.rendering import Pages, SiteSettings
from blogkin.web.script_data import map_script, search_scripts
from blogkin.wording import counted

Files = Iterator[tuple[str, str]]
_TOP, _BELOW = StaticLinks(), StaticLinks("../")
_WRITERS_AT_ONCE = 20_000  # many, since each batch reads its friends' posts
_WORTH_A_PROCESS = 1_000  # writers; starting one takes as long as a few hundred reading pages
_AS_BUILT: dict[str, object] = {"chosen": {}, "problem": None, "waiting": False}  # no controls


@dataclass(frozen=True, kw_only=True)
class WriterFile:
    """A writer's JSON file: what /api/writer and /api/friends give."""

    portrait: WriterOverview
    suggestions: Suggestions


def build_site(explorer: Explorer, folder: PathName, *, title: str | None = None) -> None:
    """Write or update the site in a folder. Files that it did not write are left alone."""
    folder, options = Path(folder).expanduser(), explorer.options
    last = LastBuild.read(folder)
    _require_same_hiding(folder, last, options)
    present = [card.id for card in explorer.communities.cards()]
    earlier = sorted(set(last.communities).difference(present))
    moved = {old: card for old in earlier if (card := explorer.communities.find(old))}
    build = LastBuild(
        Path(options.curation).name if explorer.is_curated and options.curation else None,
        [*present, *moved],
        options.among is not None,
        _excluded(options),
    )
    settings = SiteSettings.of(explorer, title)
    pages = Pages(_BELOW, settings)
    with _start_reading(explorer, settings) as reading:
        files = chain(
            _home(explorer, Pages(_TOP, settings)),
            _writers(explorer, pages),
            _search(explorer, pages),
            _communities(explorer, pages),
            ((_TOP.community(old), pages.render("moved", community=moved[old])) for old in moved),
            _with_progress(explorer, reading) if options.reading else (),
        )
        publish(folder, ((name, text.encode()) for name, text in files), build)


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


def _start_reading(explorer: Explorer, settings: SiteSettings) -> AbstractContextManager[Files]:
    """The reading pages, which are nearly half of the work, on another core if that pays."""
    if not settings.has_reading:
        return nullcontext(iter(()))
    make = partial(_reading, replace(explorer.reading), settings)
    is_large = len(explorer.writers) >= _WORTH_A_PROCESS
    if is_large and explorer.has_spare_core and explorer.is_in_folder:
        return second_process.started(make)
    return nullcontext(make())


def _reading(reading: ReadingPages, settings: SiteSettings) -> Files:
    writers, pages = reading.writers, Pages(_BELOW, settings)
    everyone = writers.alphabetical().tolist()
    for reader, found in zip(everyone, reading.of(everyone), strict=True):
        yield _TOP.reading(writers.names[reader]), pages.reading(reading, reader, found)
        yield _TOP.atom(writers.names[reader]), atom(writers, reader, found)


def _with_progress(explorer: Explorer, reading: Files) -> Files:
    with explorer.progress("Writing reading pages", 2 * len(explorer.writers)) as advance:
        for file in reading:
            yield file
            advance()


def _search(explorer: Explorer, pages: Pages) -> Files:
    scripts = search_scripts(explorer, _BELOW)
    prefix = f"search/{digest(''.join(scripts.values()).encode())}-"
    yield from ((f"{prefix}{name}.js", script) for name, script in scripts.items())
    for page in range(1, explorer.search().pages + 1):
        found = explorer.search("", page)
        yield _TOP.writers(page), pages.render("writers", query="", found=found, index=prefix)


def _communities(explorer: Explorer, pages: Pages) -> Files:
    for card in explorer.communities.cards():
        for page in range(1, explorer.community(card.number).members.pages + 1):
            found = explorer.community(card.number, page)
            yield (
                _TOP.community(card.id, page),
                pages.render("community", page=found, by_number=False),
            )
    for page in range(1, explorer.unplaced().pages + 1):
        yield _TOP.unplaced(page), pages.render("unplaced", found=explorer.unplaced(page))


def _writers(explorer: Explorer, pages: Pages) -> Files:
    everyone, as_json = explorer.writers.alphabetical().tolist(), TypeAdapter(WriterFile).dump_json
    unlinked = []
    with explorer.progress("Writing pages", len(everyone)) as advance:
        for span in spans(len(everyone), _WRITERS_AT_ONCE):
            some = everyone[span]
            for overview, friends in zip(
                explorer.overviews(some), explorer.friend_lists(some), strict=True
            ):
                name, both = (
                    overview.writer.name,
                    WriterFile(portrait=overview, suggestions=friends),
                )
                html = pages.render("writer", overview=overview, suggestions=friends, **_AS_BUILT)
                yield _TOP.writer(name), html
                yield _TOP.json(name), as_json(both).decode()
                yield _TOP.opml(name), opml(name, friends)
                yield _TOP.embed(name), pages.render("embed", name=name, suggestions=friends)
                if not (overview.writer.url or any(each.post.url for each in overview.start_here)):
                    unlinked.append(name)
                advance()
    if unlinked:
        explorer.notify(
            f"No link leads from the pages of {counted(len(unlinked), 'writer')}, such as "
            f"{unlinked[0]!r}, to their blog or posts, since their source gave no web addresses. "
            "Add it again with a column of links, or with the site's address."
        )
