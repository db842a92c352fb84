"""The command that looks for blogs outside the library."""

from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime

from blogkin.cli.arguments import Commands, command, flags, output_flags, query_flags
from blogkin.cli.console import say, tell_stored
from blogkin.cli.invocation import Invocation
from blogkin.discovery.settings import DiscoverOptions
from blogkin.errors import UsageError
from blogkin.output.plain import excerpt, one_line
from blogkin.output.result import Result, Row
from blogkin.output.xml import opml_lines
from blogkin.records import Writer
from blogkin.records.discovery import Discoveries, Discovery
from blogkin.wording import counted

_COLUMNS = {
    **{"writer": str, "rank": int, "friend": str, "score": float, "strength": str, "words": str},
    **{"url": str, "feed": str, "via": str},
    **{"post_title": str, "post_url": str, "post_date": datetime},
}
_ENDINGS = {
    "sites": "Stopped at --sites {sites}. A larger number may find more.",
    "hops": "Stopped at --hops {hops}. A larger number reaches more sites.",
    "links": "No more links lead to new sites. Start from several blogs, such as those that you "
    "read: --like ADDRESS --like ADDRESS, or --like FILE.opml.",
}
_INTERRUPTED = 130
_SHARED_FLAG = "allow_private_hosts"  # --from has it too


def register(commands: Commands) -> None:
    summary = "find blogs outside the library, by following links on the web"
    example = "blogkin discover https://example.org/ --output new.opml"
    own = [each.name for each in fields(DiscoverOptions) if each.name != _SHARED_FLAG]
    groups = (flags(DiscoverOptions, *own), output_flags, query_flags)
    parser = command(commands, "discover", discover, summary, example, *groups)
    parser.add_argument(
        "name", nargs="?", default=None, metavar="WRITER", help="a name, or any blog's address"
    )


def discover(call: Invocation) -> int:
    options = call.checked(DiscoverOptions)
    if call.get("offline"):
        raise UsageError("discover needs the web; leave out --offline.")
    call.check_output("opml")
    if not call.get("sources"):
        call.arguments.pop(_SHARED_FLAG, None)
    found = call.library.discover(call.get("name"), **options.changed())
    _tell_search(found, options)
    settings = {"sites": options.sites, "hops": options.hops, "top": options.top}
    filters = call.pick("like", "exclude", "active_since", "min_posts", "min_strength")
    call.emit(
        Result(
            columns=_COLUMNS,
            data=list(map(_row, found)),
            about=call.about("kin", [settings, filters]),
            text=lambda: _lines(found, shows_writer=options.like is not None),
            opml=lambda: opml_lines("Discovered blogs", map(_as_writer, found)),
        )
    )
    if found.added:
        tell_stored(found.added)
    return _INTERRUPTED if found.interrupted else 0


def _tell_search(found: Discoveries, options: DiscoverOptions) -> None:
    if found.interrupted:
        say(f"Stopped early. These are the best so far{', and none was added' * options.add}.")
    say(f"Visited {counted(found.visited, 'site')}, and scored {counted(found.scored, 'blog')}.")
    for reason, count in found.skipped.items():
        say(f"Skipped {count:,}: {reason}")
    if not found.interrupted:
        say(_ENDINGS[found.ended].format(sites=options.sites, hops=options.hops))
    if found.scored and not found:
        say("None is listed: each shares too little with the start, or is filtered out.")
    if found and all(each.strength == "weak" for each in found):
        say("No close match: these are the nearest blogs, but little stands behind them.")


def _row(each: Discovery) -> Row:
    post = each.closest_post
    return (
        *(each.writer, each.rank, each.friend, each.score, each.strength, ", ".join(each.words)),
        *(each.url, each.feed, " > ".join(each.via)),
        *((post.title or excerpt(post.text, 60), post.url, post.date) if post else [None] * 3),
    )


def _lines(found: Discoveries, *, shows_writer: bool) -> Iterator[str]:
    """A few lines for each blog, since its addresses would not fit in a table."""
    for each in found:
        like = f", like {each.writer}" * shows_writer
        yield one_line(f"{each.rank}. {each.friend} ({each.score:.3f}, {each.strength}{like})")
        yield f"   site:  {each.url}"
        yield f"   words: {', '.join(each.words)}"
        if post := each.closest_post:
            yield f"   start: {excerpt(post.title or post.text, 60)}  {post.url or ''}".rstrip()
        yield f"   via:   {one_line(' > '.join(each.via))}"


def _as_writer(each: Discovery) -> Writer:
    return Writer(name=each.friend, posts=0, first=None, last=None, url=each.url, feed=each.feed)
