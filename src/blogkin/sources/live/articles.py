"""The articles behind a feed's teasers."""

import asyncio
from types import ModuleType

from blogkin.errors import InputError, import_extra
from blogkin.sources.decoding import decode
from blogkin.sources.feeds.fields import set_prose
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.feeds.parse import is_teaser
from blogkin.sources.feeds.writers import is_planet, own_page
from blogkin.sources.live.client import Access, AddressError, Client, RobotsError
from blogkin.sources.live.request import FetchError, Response
from blogkin.sources.markup import Prose, html_to_prose

MAX_ARTICLES = 200
_FAILURES_IN_A_ROW = 10


class _NoArticleError(FetchError):
    """A teaser's page was fetched, and holds no article."""


def extractor() -> ModuleType:
    return import_extra("trafilatura", "full-text")


async def fill_teasers(
    feed: Feed, feed_url: str, client: Client, access: Access
) -> tuple[str | None, bool]:
    """Put each article in its teaser's place, and mark the entries that stay teasers.

    Returns a note on those, and whether the work is done: false if another try might get more.
    """
    site = feed.home or feed_url
    from_many_sites = is_planet(feed, site)
    # What a link blog links to is somebody else's writing.
    teasers = [
        (entry, url)
        for entry in feed.public_entries
        if is_teaser(entry)
        if (
            url := entry.url
            if from_many_sites
            else own_page(entry, site) or own_page(entry, feed_url)
        )
    ]
    for entry, _ in teasers:
        entry.lacks_article = True
    failures_in_a_row, is_done = 0, True
    reason = f"at most {MAX_ARTICLES} articles are fetched for a feed"
    for entry, url in teasers[:MAX_ARTICLES]:
        try:
            await _fill(entry, url, client, access)
            failures_in_a_row = 0
        except InputError as error:
            reason = str(error).rstrip(".")
            is_done &= isinstance(error, AddressError | RobotsError | _NoArticleError)
            failures_in_a_row += 1
            if failures_in_a_row == _FAILURES_IN_A_ROW:
                break
    left = sum(entry.lacks_article for entry, _ in teasers)
    note = f"{left} of {len(teasers)} teasers were kept as they are ({reason})"
    return note if left else None, is_done


async def _fill(entry: Entry, url: str, client: Client, access: Access) -> None:
    page = await client.get(url, access, {"Accept": "text/html"})
    if "html" not in (page.response.content_type or "html").lower():
        raise _NoArticleError("not a web page")
    article = await asyncio.to_thread(_article, page.response, page.url)
    if not article.text:
        raise _NoArticleError("no article was found on the page")
    if len(article.text) > len(entry.text):
        set_prose(entry, article, page.url)
    entry.lacks_article = False


def _article(response: Response, url: str) -> Prose:
    html = decode(response.body, "the page", None, response.content_type)
    main_part = extractor().extract(
        html, url=url, output_format="html", include_comments=False, include_links=True
    )
    return html_to_prose(main_part or "")
