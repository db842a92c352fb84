"""Commands that compare writers."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from blogkin.cli.arguments import (
    command,
    listing,
    one_method,
    one_or_all,
    printing,
    querying,
    scoring,
)
from blogkin.cli.call import Call, text_or_source
from blogkin.cli.console import say
from blogkin.errors import UnknownWriterError
from blogkin.library.options import (
    FriendOptions,
    MethodOptions,
    SourceOptions,
    list_settings,
    method_settings,
)
from blogkin.output.formats import to_json
from blogkin.output.reasons import WHY_COLUMNS, community_lines, why_lines, why_rows
from blogkin.output.result import Result, Row
from blogkin.output.xml import graphml_lines, opml_lines
from blogkin.records import Friend, Post

_COLUMNS = {"writer": str, "rank": int, "friend": str, "score": float, "strength": str}
_POST_COLUMNS = {"id": str, "date": datetime, "title": str, "url": str, "text": str}
_EDGE_COLUMNS = {"rank": int, "score": float, "strength": str}


def register(commands: Any) -> None:
    shared = (one_method, listing, scoring, printing, querying)
    parser = command(
        commands, "friends", friends, "rank the writers who are closest to one writer, or to each",
        "blogkin friends ada --exclude following.opml --output new.opml", one_or_all, *shared,
    )  # fmt: skip
    parser.add_argument("--words", action="store_true", help="add shared words to machine formats")

    parser = command(
        commands, "match", match, "find friends for a new text or for outside writers",
        "blogkin match abstract.txt --top 3", *shared,
    )  # fmt: skip
    parser.add_argument("given", metavar="SOURCE", help="a source, a quoted text, or - for stdin")

    parser = command(
        commands, "why", why, "show what two writers have in common",
        "blogkin why ada grace", one_method, scoring, printing, querying,
    )  # fmt: skip
    parser.add_argument("a", metavar="A", help="a writer, or a new text as `match` takes it")
    parser.add_argument("b", metavar="B", help="a writer")

    parser = command(
        commands, "communities", communities, "find circles of writers, named by their words",
        "blogkin communities --output circles.graphml", *shared,
    )  # fmt: skip
    parser.add_argument(
        "--resolution", type=float, help="higher gives smaller circles (default: 1)"
    )


def friends(call: Call) -> None:
    name, options = call.one_writer(), _checked(call, "opml", "graphml")
    words = call.get("words", False) or call.format == "table"
    if name is None:
        result = Result.of_frame(call.library.all_friends(words=words, **options))
    else:
        found = call.library.friends(name, **options)
        _warn_if_weak(found)
        rows = [(*_row(each), ", ".join(each.words))[: len(_COLUMNS) + words] for each in found]
        result = Result(columns=_COLUMNS | ({"words": str} if words else {}), data=rows)
    _emit_lists(call, result, f"Friends of {name or 'everyone'}")


def match(call: Call) -> None:
    options = _checked(call, "opml", "graphml")
    found = call.library.match(text_or_source(call.get("given")), reading=_reading(call), **options)
    _warn_if_weak(found)
    columns: dict[str, type] = _COLUMNS | {"words": str}
    if call.format == "table":
        columns["closest post"] = str
        rows = [(*_row(each), ", ".join(each.words), _heading(each.closest_post)) for each in found]
    else:
        columns |= _POST_COLUMNS
        rows = [
            (
                *_row(each),
                ", ".join(each.words),
                *(getattr(each.closest_post, name, None) for name in _POST_COLUMNS),
            )
            for each in found
        ]
    _emit_lists(call, Result(columns=columns, data=rows), "Matches")


def why(call: Call) -> None:
    _checked(call)
    a, b, options = call.get("a"), call.get("b"), call.options(MethodOptions)
    try:
        call.library.writer(a)
    except UnknownWriterError:
        if not (a == "-" or os.path.lexists(a) or "://" in a or len(a.split()) > 4):
            raise
        reasons = call.library.why_match(text_or_source(a), b, reading=_reading(call), **options)
    else:
        reasons = call.library.why(a, b, **options)
    about = call.about(reasons.method, [_method(call)])
    call.emit(
        Result(
            columns=WHY_COLUMNS,
            data=why_rows(reasons),
            about=about,
            text=lambda: why_lines(reasons),
        )
    )


def communities(call: Call) -> None:
    options = _checked(call, "graphml")
    circles = call.library.communities(**call.some("resolution"), **options)
    rows = [(each.number, each.label, writer) for each in circles for writer in each.writers]
    about = _about(call, {"resolution": call.get("resolution", 1.0)})

    def graph() -> Iterator[str]:
        nodes = {writer: (writer, number, label) for number, label, writer in rows}
        edges = call.library.all_friends(**options).rows()
        return _graph(about, {"community": int, "circle": str}, nodes, edges)

    columns = {"community": int, "label": str, "writer": str}
    call.emit(
        Result(
            columns=columns,
            data=rows,
            about=about,
            text=lambda: community_lines(circles),
            graphml=graph,
        )
    )


def _checked(call: Call, *special: str) -> Any:
    """The friend options, refused here if they are bad, before any source is read."""
    call.check_output(*special)
    options = call.options(FriendOptions)
    method_settings(options)
    list_settings(options)
    return options


def _reading(call: Call) -> Any:
    return call.options(SourceOptions)


def _row(friend: Friend) -> Row:
    return friend.writer, friend.rank, friend.friend, friend.score, friend.strength


def _heading(post: Post | None) -> str:
    from blogkin.output.plain import excerpt

    return excerpt(post.title or post.text, 50) if post else ""


def _warn_if_weak(found: Sequence[Friend]) -> None:
    if found and all(each.strength == "weak" for each in found):
        say("No close match: these are the nearest writers, but little stands behind them.")


def _method(call: Call) -> dict[str, object]:
    settings = method_settings(call.options(MethodOptions))
    return asdict(settings) | {"decay": settings.rate}


def _about(call: Call, *more: dict[str, object]) -> dict[str, object]:
    method, listed = _method(call), list_settings(call.options(FriendOptions))
    return call.about(str(method["method"]), [method, listed, call.some("among", "exclude"), *more])


def _emit_lists(call: Call, result: Result, title: str) -> None:
    about = _about(call)

    def opml() -> Iterator[str]:
        writers = [
            call.library.writer(name) for name in dict.fromkeys(row[2] for row in result.rows())
        ]
        if missing := [writer.name for writer in writers if not writer.feed]:
            say(f"Left out for want of a public feed: {len(missing):,}, such as {missing[0]}.")
        return opml_lines(title, writers)

    call.emit(
        replace(
            result,
            about=about,
            opml=opml,
            graphml=lambda: _graph(about, {}, {}, list(result.rows())),
        )
    )


def _graph(
    about: dict[str, object], columns: dict[str, type], nodes: dict[str, Row], lists: Iterable[Row]
) -> Iterator[str]:
    edges = [
        (writer, friend, rank, score, strength)
        for writer, rank, friend, score, strength, *_ in lists
    ]
    names = sorted({*nodes, *(name for edge in edges for name in edge[:2])})
    rows = (nodes.get(name, (name, *[None] * len(columns))) for name in names)
    described = {
        key: value if isinstance(value, str) else to_json(value) for key, value in about.items()
    }
    return graphml_lines(described, columns, rows, _EDGE_COLUMNS, edges)
