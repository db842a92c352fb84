"""The articles behind a feed's teasers."""

import asyncio
from types import ModuleType

from blogkin.errors import InputError, import_extra
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.parse import is_teaser
from blogkin.sources.feeds.writers import is_planet, own_page
from blogkin.sources.files import decode
from blogkin.sources.live.request import FetchError
from blogkin.sources.live.web import Visitor, Web
from blogkin.sources.markup import html_to_text

MAX_ARTICLES = 200
_FAILURES_IN_A_ROW = 10


def extractor() -> ModuleType:
    return import_extra("trafilatura", "full-text")


async def fill_teasers(feed: Feed, feed_url: str, web: Web, visitor: Visitor) -> list[str]:
    """Put each article in its teaser's place, and return remarks on those that stay teasers."""
    site = feed.home or feed_url
    from_many_sites = is_planet(feed, site)
    # What a link blog links to is somebody else's writing.
    teasers = [
        (entry, url)
        for entry in feed.entries
        if is_teaser(entry) and not entry.is_draft
        if (
            url := entry.url
            if from_many_sites
            else own_page(entry, site) or own_page(entry, feed_url)
        )
    ]
    filled = failures_in_a_row = 0
    reason = f"at most {MAX_ARTICLES} articles are fetched for a feed"
    for entry, url in teasers[:MAX_ARTICLES]:
        try:
            await _fill(entry, url, web, visitor)
            filled, failures_in_a_row = filled + 1, 0
        except InputError as error:
            reason = str(error).rstrip(".")
            failures_in_a_row += 1
            if failures_in_a_row == _FAILURES_IN_A_ROW:
                break
    left = len(teasers) - filled
    return [f"{left} of {len(teasers)} teasers were kept as they are ({reason})"] if left else []


async def _fill(entry: Entry, url: str, web: Web, visitor: Visitor) -> None:
    answer = (await web.get(url, visitor, {"Accept": "text/html"})).answer
    if "html" not in answer.headers.get("Content-Type", "html").lower():
        raise FetchError("not a web page")
    text = await asyncio.to_thread(_article_text, answer.body)
    if not text:
        raise FetchError("no article was found on the page")
    entry.text = max(entry.text, text, key=len)


def _article_text(page: bytes) -> str:
    html = decode(page, "the page", None)
    return html_to_text(
        extractor().extract(html, output_format="html", include_comments=False) or ""
    )
