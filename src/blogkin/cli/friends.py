"""Commands that compare writers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime

from blogkin.cli.arguments import (
    Commands,
    command,
    listing,
    one_method,
    one_or_all,
    printing,
    querying,
    scoring,
)
from blogkin.cli.call import Call
from blogkin.cli.console import say
from blogkin.cli.given import names_a_writer, text_or_source
from blogkin.library.options import FriendOptions, MethodOptions, list_settings, method_settings
from blogkin.output.formats import to_json
from blogkin.output.plain import excerpt
from blogkin.output.reasons import WHY_COLUMNS, community_lines, why_lines, why_rows
from blogkin.output.result import Result, Row
from blogkin.output.xml import graphml_lines, opml_lines
from blogkin.records import Friend, Post

_COLUMNS = {"writer": str, "rank": int, "friend": str, "score": float, "strength": str}
_WORDED_COLUMNS = _COLUMNS | {"words": str}
_POST_COLUMNS = {"id": str, "date": datetime, "title": str, "url": str, "text": str}
_EDGE_COLUMNS = {"rank": int, "score": float, "strength": str}

_LONGEST_NAME = 4  # words; anything longer that names nobody is a text


def register(commands: Commands) -> None:
    shared = (one_method, listing, scoring, printing, querying)

    summary = "rank the writers who are closest to one writer, or to each"
    example = "blogkin friends ada --exclude following.opml --output new.opml"
    add = command(commands, "friends", friends, summary, example, one_or_all, *shared).add_argument
    add("--words", action="store_true", help="add shared words to machine formats")

    summary = "find friends for a new text or for outside writers"
    example = "blogkin match abstract.txt --top 3"
    add = command(commands, "match", match, summary, example, *shared).add_argument
    add("given", metavar="SOURCE", help="a source, a quoted text, or - for standard input")

    summary, groups = (
        "show what two writers have in common",
        (one_method, scoring, printing, querying),
    )
    add = command(commands, "why", why, summary, "blogkin why ada grace", *groups).add_argument
    add("a", metavar="A", help="a writer, or a new text as `match` takes it")
    add("b", metavar="B", help="a writer")

    summary = "find circles of writers, named by their words"
    example = "blogkin communities --output circles.graphml"
    add = command(commands, "communities", communities, summary, example, *shared).add_argument
    add("--resolution", type=float, help="higher gives smaller circles (default: 1)")


def friends(call: Call) -> None:
    name, options = call.one_writer(), _checked(call, "opml", "graphml")
    words = call.get("words", False) or call.format == "table"
    if name is None:
        result = Result.of_frame(call.library.all_friends(words=words, **options))
    else:
        found = call.library.friends(name, **options)
        _warn_if_weak(found)
        columns = _WORDED_COLUMNS if words else _COLUMNS
        result = Result(columns=columns, data=[_row(each)[: len(columns)] for each in found])
    _emit_lists(call, result, f"Friends of {name or 'everyone'}")


def match(call: Call) -> None:
    options, reading = _checked(call, "opml", "graphml"), call.outsider_options()
    found = call.library.match(text_or_source(call.get("given")), reading=reading, **options)
    _warn_if_weak(found)
    if call.format == "table":
        columns = _WORDED_COLUMNS | {"closest post": str}
        rows = [(*_row(each), _heading(each.closest_post)) for each in found]
    else:
        columns = _WORDED_COLUMNS | _POST_COLUMNS
        rows = [(*_row(each), *_post_cells(each.closest_post)) for each in found]
    _emit_lists(call, Result(columns=columns, data=rows), "Matches")


def why(call: Call) -> None:
    _checked(call)
    a, b, options = call.get("a"), call.get("b"), call.options(MethodOptions)
    reading = call.outsider_options()
    if names_a_writer(call.library, a, most_words=_LONGEST_NAME):
        call.refuse_idle_reading(reading)
        reasons = call.library.why(a, b, **options)
    else:
        reasons = call.library.why_match(text_or_source(a), b, reading=reading, **options)
    about = call.about(reasons.method, [_method(call)])
    result = Result(columns=WHY_COLUMNS, data=why_rows(reasons), about=about)
    call.emit(replace(result, text=lambda: why_lines(reasons)))


def communities(call: Call) -> None:
    options = _checked(call, "graphml")
    circles = call.library.communities(**call.some("resolution"), **options)
    if not circles:
        say("No circles: no writers are close enough to form one.")
    rows = [(each.number, each.label, writer) for each in circles for writer in each.writers]
    about = _about(call, {"resolution": call.get("resolution", 1.0)})

    def graph() -> Iterator[str]:
        nodes = {writer: (writer, number, label) for number, label, writer in rows}
        lists = call.library.all_friends(**options).iter_rows()
        edges = [row for row in lists if row[0] in nodes and row[2] in nodes]
        return _graph(about, {"community": int, "circle": str}, nodes, edges)

    result = Result(columns={"community": int, "label": str, "writer": str}, data=rows, about=about)
    call.emit(replace(result, text=lambda: community_lines(circles), graphml=graph))


def _checked(call: Call, *special: str) -> FriendOptions:
    """The friend options, refused here if they are bad, before any source is read."""
    call.check_output(*special)
    options = call.options(FriendOptions)
    method_settings(options)
    list_settings(options)
    return options


def _row(each: Friend) -> Row:
    return each.writer, each.rank, each.friend, each.score, each.strength, ", ".join(each.words)


def _post_cells(post: Post | None) -> Row:
    return tuple(getattr(post, name, None) for name in _POST_COLUMNS)


def _heading(post: Post | None) -> str:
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
        names = dict.fromkeys(friend for _, _, friend, *_ in result.rows())
        writers = list(map(call.library.writer, names))
        if missing := [writer.name for writer in writers if not writer.feed]:
            say(f"Left out for want of a public feed: {len(missing):,}, such as {missing[0]}.")
        return opml_lines(title, writers)

    def graph() -> Iterator[str]:
        return _graph(about, {}, {}, result.rows())

    call.emit(replace(result, about=about, opml=opml, graphml=graph))


def _graph(
    about: Mapping[str, object],
    columns: dict[str, type],
    nodes: dict[str, Row],
    lists: Iterable[Row],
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
