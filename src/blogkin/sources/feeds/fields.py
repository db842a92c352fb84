"""The values that all feed formats share: bodies, dates and people."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from blogkin.sources.bylines import split_bylines
from blogkin.sources.dates import DateOrder, known_date, read_date
from blogkin.sources.feeds.addresses import web_address
from blogkin.sources.feeds.model import Entry
from blogkin.sources.links import Link
from blogkin.sources.markup import Prose, title_text, value_to_prose

# A body as the feed gives it, and what turns it into prose.
Body = tuple[str, Callable[[str], Prose]]


def plain_to_prose(text: str) -> Prose:
    """Text that is stated to be plain. It may mention <p>, but a closing tag gives HTML away."""
    is_mention = "</" not in text and "`" not in text
    return value_to_prose(text.replace("<p>", "`<p>`") if is_mention else text)


def set_body(entry: Entry, bodies: Iterable[Body], base: str | None) -> None:
    """Give the entry its fullest body, since either its summary or its content may be a teaser.

    The body's relative links lead from `base`.
    """
    best = Prose("")
    longest_first = sorted(((raw.strip(), to_prose) for raw, to_prose in bodies), key=_shortness)
    for raw, copies in groupby(longest_first, itemgetter(0)):
        # Markup only shrinks, so a body that is no longer than the best text need not be parsed.
        if len(raw) > len(best.text):
            *_, (_, to_prose) = copies
            prose = to_prose(raw)
            best = prose if len(prose.text) > len(best.text) or not any(best) else best
    set_prose(entry, best, base)


def _shortness(body: Body) -> int:
    return -len(body[0])


def set_prose(entry: Entry, prose: Prose, base: str | None) -> None:
    entry.text = prose.text.strip()
    entry.links = [
        link if url == link.url else Link(url, link.context)
        for link in prose.links
        if not link.url.startswith("#") and (url := web_address(link.url, base))
    ]


def set_dates(entry: Entry, published: str, updated: str, order: DateOrder | None) -> None:
    first = read_date(published, order)
    last = first if updated == published else read_date(updated, order)
    entry.updated = known_date(last)
    entry.date = entry.updated if first is last else known_date(first) or entry.updated
    if first is None and last is None:
        entry.unread_date = published or updated


def people(bylines: Iterable[str]) -> list[str]:
    """The names in bylines that may hold entities or tags."""
    return list(_people(tuple(bylines)))


# A feed repeats the same few bylines and tags on every entry.
@lru_cache(maxsize=256)
def _people(bylines: tuple[str, ...]) -> list[str]:
    return split_bylines(map(title_text, bylines))


@lru_cache(maxsize=1024)
def tag_text(tag: str) -> str:
    """A category or tag as plain text."""
    return title_text(tag)
