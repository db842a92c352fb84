"""Commands that change a library or list what it holds."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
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
from blogkin.cli.friends import tell_left_out
from blogkin.cli.invocation import Invocation
from blogkin.errors import UsageError
from blogkin.library.collection_options import AddOptions, WriterListOptions
from blogkin.output.result import Result
from blogkin.output.xml import opml_lines
from blogkin.records import AddReport
from blogkin.sources.options import FetchOptions
from blogkin.wording import counted, flag

POST_COLUMNS = {"writer": str, "id": str, "date": datetime, "title": str, "url": str, "text": str}
_FEED_COLUMNS = {"feed": str, "writer": str, "fetched": datetime, "last": datetime, "status": str}


def register(commands: Commands) -> None:
    parser = command(
        commands, "add", add, "store the posts of files, folders, archives, feeds and sites",
        "blogkin add posts.csv export.zip subscriptions.opml",
        flags(AddOptions), _notes_flag, library_flags, work_flags,
    )  # fmt: skip
    parser.add_argument("given", nargs="+", metavar="SOURCE")

    command(
        commands, "refresh", refresh, "fetch the subscribed feeds again",
        "blogkin refresh --library my-library",
        flags(FetchOptions), _notes_flag, library_flags, work_flags,
    )  # fmt: skip

    parser = command(
        commands, "remove", remove, "erase a writer, or one post, for good",
        "blogkin remove ada", library_flags,
    )  # fmt: skip
    parser.add_argument("name", nargs="?", default=None, metavar="WRITER")
    parser.add_argument(
        "--post", metavar="POST", help="erase only the post with this link, id or title"
    )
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

    parser = command(
        commands, "rename", rename, "choose the name that a writer is shown by",
        'blogkin rename "Gatsby Starter Blog" "Ada L."', library_flags,
    )  # fmt: skip
    parser.add_argument("name", metavar="WRITER")
    parser.add_argument("new_name", metavar="NAME", help="the name to show")

    command(
        commands, "subscriptions", subscriptions, "list the subscribed feeds and their state",
        "blogkin subscriptions --format csv", output_flags, library_flags,
    )  # fmt: skip

    command(
        commands, "writers", writers, "list the writers",
        "blogkin writers --active-since 2025 --sort last",
        flags(WriterListOptions), output_flags, query_flags,
    )  # fmt: skip

    parser = command(
        commands, "posts", posts, "list one writer's posts, or everyone's",
        "blogkin posts ada --output ada.jsonl", output_flags, query_flags,
    )  # fmt: skip
    parser.add_argument("name", nargs="?", default=None, metavar="WRITER")


def _notes_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--all-notes", action="store_true", help="show every note, however many")


def add(call: Invocation) -> int:
    return _status(call, call.collection.add(*call.get("given"), **call.keywords(AddOptions)))


def refresh(call: Invocation) -> int:
    return _status(call, call.collection.refresh(**call.keywords(FetchOptions)))


def _status(call: Invocation, report: AddReport) -> int:
    """A dead feed among live ones is the web's usual state; a bad file is bad input."""
    tell_stored(report, all_notes=call.get("all_notes", False))
    if call.get("language"):
        say("--language is not stored: give it to the commands that analyse the text.")
    return int(bool(report.failed_files or (report.failed_feeds and not report.feeds_read)))


def remove(call: Invocation) -> None:
    name, post = call.get("name"), call.get("post")
    if post is not None and call.get("feed"):
        raise UsageError("Give --post or --feed, not both.")
    if post is not None:
        copies = call.library.remove_post(post, name)
        say("Removed the post" + (f", which {copies:,} writers had." if copies > 1 else "."))
        return
    if name is None:
        raise UsageError("Name a writer, an address with --feed, or a post with --post.")
    if call.get("feed"):
        call.library.unsubscribe(name)
        say("Unsubscribed. The feed's posts stay.")
        return
    gone = call.library.remove(name)
    say(f"Removed {name} and {counted(gone, 'post')}." if gone else f"{name} was removed before.")


def merge(call: Invocation) -> None:
    call.library.merge(call.get("kept"), call.get("joined"))
    say(f"The posts of {call.get('joined')} now belong to {call.get('kept')}.")


def rename(call: Invocation) -> None:
    call.library.rename(call.get("name"), call.get("new_name"))
    say(f"{call.get('name')} is now shown as {call.get('new_name')}.")


def subscriptions(call: Invocation) -> None:
    call.check_output()
    rows = [
        (each.feed, _listed(each.writers), each.fetched, each.last, each.status)
        for each in call.library.feeds()
    ]
    call.emit(Result(columns=_FEED_COLUMNS, data=rows, about=call.about()))


def writers(call: Invocation) -> None:
    from blogkin.library.listing import WRITER_COLUMNS

    call.check_output("opml")
    _note_unused_options(call)
    options = call.checked(WriterListOptions)
    found = call.library.writers(**options.changed())

    def opml() -> Iterator[str]:
        tell_left_out(found)
        return opml_lines("Writers", found)

    call.emit(
        Result(
            columns={name: kind for name, kind in WRITER_COLUMNS.items() if name != "discoverable"},
            data=[(w.name, w.posts, w.first, w.last, w.url, w.feed) for w in found],
            about=call.about(),
            opml=opml,
        )
    )


def posts(call: Invocation) -> None:
    call.check_output()
    _note_unused_options(call)
    columns = POST_COLUMNS | {"comments": str, "topic": str, "coauthors": str}
    if call.format != "table":  # `text_format` has a file read back exactly as it was written
        columns |= {"links": str, "text_format": str}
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
            " ".join(post.links) or None,
            "plain",
        )[: len(columns)]
        for post in call.library.posts(call.get("name"))
    )
    call.emit(Result(columns=columns, data=rows, about=call.about()))


def _listed(names: tuple[str, ...]) -> str | None:
    """Names as one cell that reads back as the same names."""
    if any(";" in name for name in names):
        return json.dumps(names, ensure_ascii=False)
    return "; ".join(names) or None


def _note_unused_options(call: Invocation) -> None:
    if unused := call.pick("language", "seed", "min_df", "max_df", "max_terms"):
        say(f"{', '.join(map(flag, unused))}: no effect, since this command analyses no text.")
