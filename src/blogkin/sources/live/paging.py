"""A feed's older pages: RFC 5005, JSON Feed's `next_url`, and WordPress's `paged`."""

from collections.abc import Awaitable, Callable

import httpx

from blogkin.errors import InputError
from blogkin.sources.feeds.model import Entry, Feed
from blogkin.sources.live.request import is_missing

ReadPage = Callable[[str], Awaitable[Feed]]


async def add_older_pages(
    feed: Feed,
    feed_url: str,
    read_page: ReadPage,
    *,
    max_pages: int,
    resume_at: str | None,
    newest_known: float | None,
) -> tuple[str | None, str | None]:
    """Extend `feed` by the pages that earlier fetches did not read, up to `max_pages` in all.

    `resume_at` is the page at which the last fetch stopped. `newest_known` is the date of the
    newest entry that was seen before, in seconds since 1970, or None to read from the start.
    Returns the next page that is still unread, and a note on why it is.
    """
    is_wordpress = feed.older_page is None and "wordpress" in feed.generator.lower()

    def page_after(page: Feed, url: str) -> str | None:
        return _next_wordpress_page(url) if is_wordpress and page.entries else page.older_page

    is_catching_up = _is_all_new(feed, newest_known)
    url = page_after(feed, feed_url) if is_catching_up else resume_at
    seen = set(map(_identity, feed.entries))
    for _ in range(max_pages - 1):
        if url is None:
            break
        try:
            page = await read_page(url)
        except InputError as error:
            # WordPress does not say how many pages it has, until one is not found.
            return (None, None) if is_wordpress and is_missing(error) else (url, failed_page(error))
        new = [entry for entry in page.entries if _identity(entry) not in seen]
        feed.entries += new
        seen.update(map(_identity, new))
        if is_catching_up and not (new and _is_all_new(page, newest_known)):
            is_catching_up = False
            url = resume_at if newest_known is not None else None
        else:
            url = page_after(page, url) if new else None
    if url is None or (is_wordpress and max_pages == 1):
        return url, None
    return url, f"older posts may lie past `max_pages={max_pages}`. The next refresh goes on there"


def may_be_past_the_end(url: str) -> bool:
    """Whether the address is a guess at WordPress's next page, so that "not found" is no fault."""
    return "paged" in httpx.URL(url).params


def failed_page(error: InputError) -> str:
    return f"an older page was not read ({str(error).rstrip('.')}). The next refresh tries again"


def newest_date(feed: Feed) -> float:
    """The date of the newest entry in seconds since 1970, or 0 if no entry has a date."""
    return max((entry.date.timestamp() for entry in feed.entries if entry.date), default=0.0)


def _is_all_new(page: Feed, newest_known: float | None) -> bool:
    """Whether unseen posts may lie behind this page. An old post may be pinned at its top."""
    if newest_known is None:
        return True
    dates = [entry.date.timestamp() for entry in page.entries if entry.date]
    return bool(dates) and min(dates[len(dates) // 2 :]) > newest_known


def _next_wordpress_page(address: str) -> str:
    url = httpx.URL(address)
    number = url.params.get("paged", "")
    return str(url.copy_set_param("paged", int(number) + 1 if number.isdecimal() else 2))


def _identity(entry: Entry) -> tuple[object, ...]:
    return entry.id, entry.url, entry.date, entry.title or entry.text, entry.withdrawn
