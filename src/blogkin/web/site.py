"""The static site: the served pages' templates, as files that work from any folder or host."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from pydantic import TypeAdapter

from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.records import Suggestions, WriterOverview
from blogkin.validation import PathName
from blogkin.web.folder import publish
from blogkin.web.links import StaticLinks
from blogkin.web.rendering import STATIC, Pages, data_script, map_script, opml

Files = Iterator[tuple[str, str]]
_TOP, _BELOW = StaticLinks(), StaticLinks("../")


@dataclass(frozen=True, kw_only=True)
class WriterFile:
    """A writer's JSON file: what /api/writer and /api/friends give."""

    portrait: WriterOverview
    suggestions: Suggestions


def build_site(explorer: Explorer, folder: PathName, *, title: str | None = None) -> None:
    """Write or update the site in a folder. Files that it did not write are left alone."""
    title = title or explorer.title
    pages = Pages(_BELOW, title)
    with explorer.progress("Writing pages", len(explorer.writers)) as advance:
        files = chain(
            [(_TOP.home, Pages(_TOP, title).home(explorer))],
            _assets(explorer),
            _lists(explorer, pages),
            _writers(explorer, pages, advance),
        )
        publish(Path(folder).expanduser(), ((name, text.encode()) for name, text in files))


def _assets(explorer: Explorer) -> Files:
    for path in sorted(STATIC.iterdir()):
        yield _TOP.asset(path.name), path.read_text("utf-8")
    yield _TOP.map_data, map_script(explorer, _TOP)
    searched = [
        (name, _BELOW.writer(name), " ".join(words), " ".join(topics))
        for name, words, topics in explorer.subjects()
    ]
    yield _TOP.asset("search-data.js"), data_script("blogkinWriters", searched)


def _lists(explorer: Explorer, pages: Pages) -> Files:
    for page in range(1, explorer.search().pages + 1):
        yield _TOP.writers(page), pages.render("writers", query="", found=explorer.search("", page))
    for card in explorer.communities.cards():
        for page in range(1, explorer.community(card.number).members.pages + 1):
            html = pages.render("community", page=explorer.community(card.number, page))
            yield _TOP.community(card.number, page), html


def _writers(explorer: Explorer, pages: Pages, advance: Callable[[], None]) -> Files:
    as_json = TypeAdapter(WriterFile).dump_json
    for number in explorer.writers.alphabetical().tolist():
        name = explorer.writers.names[number]
        overview, suggestions = explorer.overview(name), explorer.friends(name)
        html = pages.render(
            "writer",
            overview=overview,
            suggestions=suggestions,
            chosen={},
            problem=None,
            waiting=False,
        )
        yield _TOP.writer(name), html
        yield (
            _TOP.json(name),
            as_json(WriterFile(portrait=overview, suggestions=suggestions)).decode(),
        )
        yield _TOP.opml(name), opml(name, suggestions)
        advance()
