"""A post's outgoing links, and the one cell of text that holds them."""

from collections.abc import Iterable
from typing import NamedTuple

_MOST_LINKS = 500
_LONGEST_URL, _LONGEST_CONTEXT = 2_000, 200


class Link(NamedTuple):
    """`context` is the link's own text, with a few of the words around it."""

    url: str
    context: str = ""


def links_cell(links: Iterable[Link], post_url: str | None = None) -> str | None:
    """A line of `url<TAB>context` for each distinct web link. Relative links are not outgoing."""
    contexts: dict[str, str] = {}
    for url, context in links:
        url = "".join(url.split()).partition("#")[0]
        url = f"https:{url}" if url.startswith("//") else url
        is_web = url[:8].lower().startswith(("http://", "https://"))
        if is_web and url != post_url and len(url) <= _LONGEST_URL and len(contexts) < _MOST_LINKS:
            contexts.setdefault(url, " ".join(context.split())[:_LONGEST_CONTEXT])
    return "\n".join(f"{url}\t{context}" for url, context in contexts.items()) or None


def links_in_cell(cell: str | None) -> list[Link]:
    return [Link(*line.split("\t", 1)) for line in cell.split("\n")] if cell else []
