"""Commands that change a library or list what it holds."""

import json
from datetime import datetime

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    library_flags,
    output_flags,
    query_flags,
    work_flags,
)
from blogkin.cli.console import say, tell_stored
from blogkin.cli.invocation import Invocation
from blogkin.library.listing import WRITER_COLUMNS
from blogkin.library.options import AddOptions
from blogkin.output.result import Result
from blogkin.output.xml import opml_lines
from blogkin.records import AddReport
from blogkin.sources.options import FetchOptions
from blogkin.wording import counted, flag

POST_COLUMNS = {"writer": str, "id": str, "date": datetime, "title": str, "url": str, "text": str}


def register(commands: Commands) -> None:
    parser = command(
        commands, "add", add, "store the posts of files, folders, archives, feeds and sites",
        "blogkin add posts.csv export.zip subscriptions.opml",
        flags(AddOptions), library_flags, work_flags,
    )  # fmt: skip
    parser.add_argument("given", nargs="+", metavar="SOURCE")

    command(
        commands, "refresh", refresh, "fetch the subscribed feeds again",
        "blogkin refresh --library my-library", flags(FetchOptions), library_flags, work_flags,
    )  # fmt: skip

    parser = command(
        commands, "remove", remove, "erase a writer for good", "blogkin remove ada", library_flags
    )
    parser.add_argument("name", metavar="WRITER")
    parser.add_argument(
        "--feed", action="store_true", help="WRITER is an address: stop fetching it, keep its posts"
    )

    parser = command(
        commands,
        "merge",
        merge,
        "join two names of one writer",
        'blogkin merge ada "Ada L."',
        library_flags,
    )
    parser.add_argument("kept", metavar="A", help="the name to keep")
    parser.add_argument("joined", metavar="B", help="the name whose posts go to A")

    command(
        commands, "writers", writers, "list the writers",
        "blogkin writers --format csv", output_flags, query_flags,
    )  # fmt: skip

    parser = command(
        commands, "posts", posts, "list one writer's posts, or everyone's",
        "blogkin posts ada --output ada.jsonl", output_flags, query_flags,
    )  # fmt: skip
    parser.add_argument("name", nargs="?", default=None, metavar="WRITER")


def add(call: Invocation) -> int:
    return _status(call, call.library.add(*call.get("given"), **call.keywords(AddOptions)))


def refresh(call: Invocation) -> int:
    return _status(call, call.library.refresh(**call.keywords(FetchOptions)))


def _status(call: Invocation, report: AddReport) -> int:
    """A dead feed among live ones is the web's usual state; a bad file is bad input."""
    tell_stored(report)
    if call.get("language"):
        say("--language is not stored: give it to the commands that analyse the text.")
    return int(bool(report.failed_files or (report.failed_feeds and not report.feeds_read)))


def remove(call: Invocation) -> None:
    name = call.get("name")
    if call.get("feed"):
        call.library.unsubscribe(name)
        say("Unsubscribed. The feed's posts stay.")
        return
    gone = call.library.remove(name)
    say(f"Removed {name} and {counted(gone, 'post')}." if gone else f"{name} was removed before.")


def merge(call: Invocation) -> None:
    call.library.merge(call.get("kept"), call.get("joined"))
    say(f"The posts of {call.get('joined')} now belong to {call.get('kept')}.")


def writers(call: Invocation) -> None:
    call.check_output("opml")
    _note_idle_analysis(call)
    found = call.library.writers()
    call.emit(
        Result(
            columns={name: kind for name, kind in WRITER_COLUMNS.items() if name != "discoverable"},
            data=[(w.name, w.posts, w.first, w.last, w.url, w.feed) for w in found],
            about=call.about(),
            opml=lambda: opml_lines("Writers", found),
        )
    )


def posts(call: Invocation) -> None:
    call.check_output()
    _note_idle_analysis(call)
    rows = (
        (
            post.writer,
            post.id,
            post.date,
            post.title,
            post.url,
            post.text,
            post.comments,
            ";".join(post.topics) or None,
            _listed(post.coauthors),
        )
        for post in call.library.posts(call.get("name"))
    )
    columns = POST_COLUMNS | {"comments": str, "topic": str, "coauthors": str}
    call.emit(Result(columns=columns, data=rows, about=call.about()))


def _listed(names: tuple[str, ...]) -> str | None:
    """Names as one cell that reads back as the same names."""
    if any(";" in name for name in names):
        return json.dumps(names, ensure_ascii=False)
    return "; ".join(names) or None


def _note_idle_analysis(call: Invocation) -> None:
    if idle := call.pick("language", "seed", "min_df", "max_df", "max_terms"):
        say(f"{', '.join(map(flag, idle))}: no effect, since this command analyses no text.")
