"""Lists of writers, a page at a time: everyone, a community, or the results of a search."""

from collections.abc import Sequence
from dataclasses import dataclass

from blogkin.errors import UsageError
from blogkin.library.exploring.explorer import Explorer, NoSuchPageError
from blogkin.records import Community
from blogkin.web.search import SearchIndex

PAGE_SIZE, MOST_QUERY_CHARACTERS = 60, 200
_CARD_WORDS = 6


class ChangedCommunityError(NoSuchPageError):
    """An earlier `id` fits a present community only in part."""

    def __init__(self, successor: Community) -> None:
        super().__init__(f"This community has changed. The nearest now is {successor.label!r}.")
        self.successor = successor


@dataclass(slots=True)
class WriterCard:
    """A writer in a list, with their telling words and the numbers of their community and area.

    In the results of a search, `matches` say where each of its words was found.
    """

    name: str
    posts: int
    words: tuple[str, ...]
    community: int | None
    area: int | None
    matches: tuple[str, ...] = ()


@dataclass(slots=True)
class WriterList:
    """One page of a list of `total` writers, from 1. If `partial`, none fits all of a search."""

    total: int
    page: int
    pages: int
    writers: list[WriterCard]
    partial: bool = False


def search(explorer: Explorer, query: str = "", page: int = 1) -> WriterList:
    """Writers by name, address or subject, the best first; for an empty query, everyone."""
    if len(query) > MOST_QUERY_CHARACTERS:
        raise UsageError(f"A search has {MOST_QUERY_CHARACTERS} characters at most.")
    if not query.strip():
        return _page(explorer, explorer.writers.alphabetical().tolist(), page)
    found = explorer.derived(SearchIndex.of).find(query)
    listed = _page(explorer, found.writers.tolist(), page)
    for result, card in enumerate(listed.writers, (page - 1) * PAGE_SIZE):
        card.matches = found.matches(result)
    listed.partial = found.partial
    return listed


def named(explorer: Explorer, names: Sequence[str], page: int = 1) -> WriterList:
    return _page(explorer, [explorer.writers.numbers[name] for name in names], page)


def find_community(explorer: Explorer, key: str) -> Community:
    """By the last part of its address: its number, or a present or earlier `id`."""
    if found := explorer.communities.find(int(key) if is_number(key) else key):
        return found
    if successor := explorer.communities.successor(key):
        raise ChangedCommunityError(successor)
    raise NoSuchPageError(
        "There is no community at this address. Communities form and dissolve as writers "
        "come and go."
    )


def is_number(key: str) -> bool:
    return key.isascii() and key.isdecimal() and len(key) < 10


def page_count(total: int) -> int:
    return max(1, -(-total // PAGE_SIZE))


def cards(explorer: Explorer, writers: list[int]) -> list[WriterCard]:
    found = []
    for writer, words in zip(writers, explorer.subjects.words(writers), strict=True):
        name, posts = explorer.writers.names[writer], explorer.writers.post_counts[writer]
        circle = explorer.communities.of(name)
        numbers = (circle.number, circle.area) if circle else (None, None)
        found.append(WriterCard(name, posts, words[:_CARD_WORDS], *numbers))
    return found


def _page(explorer: Explorer, writers: list[int], page: int) -> WriterList:
    if not 1 <= page <= (pages := page_count(len(writers))):
        raise NoSuchPageError(f"There is no page {page}: this list ends at page {pages}.")
    shown = cards(explorer, writers[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    return WriterList(len(writers), page, pages, shown)
