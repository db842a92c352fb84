"""Commands that compare writers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    output_flags,
    query_flags,
    writer_or_all,
)
from blogkin.cli.console import say
from blogkin.cli.invocation import Invocation
from blogkin.cli.text_argument import names_a_writer, text_or_source
from blogkin.friends.settings import ListSettings, MethodSettings
from blogkin.library.options import (
    AllFriendsOptions,
    CommunityOptions,
    FriendOptions,
    LikeOptions,
    MatchOptions,
    OneListOptions,
    WhyMatchOptions,
)
from blogkin.output.formats import to_json
from blogkin.output.plain import excerpt
from blogkin.output.reasons import WHY_COLUMNS, community_lines, why_lines, why_rows
from blogkin.output.result import Result, Row
from blogkin.output.xml import graphml_lines, opml_folder_lines, opml_lines
from blogkin.records import Friend, Post, Writer
from blogkin.topics.settings import TopicOptions
from blogkin.wording import counted, some_names

_COLUMNS = {"writer": str, "rank": int, "friend": str, "score": float, "strength": str}
_WORDED_COLUMNS = _COLUMNS | {"words": str}
_POST_COLUMNS = {"id": str, "date": datetime, "title": str, "url": str, "text": str}
_CIRCLE_COLUMNS = {"community": int, "label": str, "writer": str}
_AREA_COLUMNS = {"area": int, "area_label": str}
_EDGE_COLUMNS = {"rank": int, "score": float, "strength": str}

_NAMES_TOLD = 20
_LONGEST_NAME = 4  # words; anything longer that names nobody is a text


def register(commands: Commands) -> None:
    shared = (output_flags, query_flags)

    summary = "rank the writers who are closest to one writer, or to each"
    example = "blogkin friends ada --exclude following.opml --output new.opml"
    groups = (writer_or_all, flags(LikeOptions), flags(AllFriendsOptions), *shared)
    command(commands, "friends", friends, summary, example, *groups)

    summary = "find friends for a new text or for outside writers"
    example = "blogkin match abstract.txt --top 3"
    parser = command(commands, "match", match, summary, example, flags(MatchOptions), *shared)
    parser.add_argument(
        "source", metavar="SOURCE", help="a source, a quoted text, or - for standard input"
    )
    parser.add_argument("--brief", action="store_true", help="leave out each friend's closest post")

    summary = "show what two writers have in common"
    example = "blogkin why ada grace"
    parser = command(commands, "why", why, summary, example, flags(WhyMatchOptions), *shared)
    parser.add_argument("a", metavar="A", help="a writer, or a new text as `match` takes it")
    parser.add_argument("b", metavar="B", help="a writer")

    summary = "find circles of writers, named by their words"
    example = "blogkin communities --output circles.graphml"
    own = flags(CommunityOptions)
    parser = command(commands, "communities", communities, summary, example, own, *shared)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--areas", action="store_true", help="add each circle's id and area to machine formats")
    add("--unplaced", action="store_true", help="list the writers who fit no circle instead")


def friends(call: Invocation) -> None:
    options = call.checked(OneListOptions)
    call.check_output("opml", "graphml")
    reader = call.reader()
    words = call.get("words", False) or call.format == "table"
    linked = call.get("linked", False) or call.format == "table"
    if reader is None:
        frame = call.library.all_friends(words=words, linked=linked, **options.changed())
        result = Result.of_frame(frame)
    else:
        found = call.library.friends(call.get("name"), **options.changed())
        _warn_if_weak(found)
        columns = _WORDED_COLUMNS if words else _COLUMNS
        rows = [(*_row(each)[: len(columns)], *[each.linked] * linked) for each in found]
        result = Result(columns=columns | ({"linked": str} if linked else {}), data=rows)
    _emit_lists(call, options, result, f"Friends of {reader or 'everyone'}")


def match(call: Invocation) -> None:
    options, reading = call.checked(MatchOptions), call.external_reading()
    call.check_output("opml", "graphml")
    source = text_or_source(call.get("source"))
    if call.get("brief"):
        frame = call.library.all_matches(source, words=True, reading=reading, **options.changed())
        _emit_lists(call, options, Result.of_frame(frame), "Matches")
        return
    found = call.library.match(source, reading=reading, **options.changed())
    _warn_if_weak(found)
    if call.format == "table":
        columns = _WORDED_COLUMNS | {"closest post": str}
        rows = [(*_row(each), _heading(each.closest_post)) for each in found]
    else:
        columns = _WORDED_COLUMNS | _POST_COLUMNS
        rows = [(*_row(each), *_post_cells(each.closest_post)) for each in found]
    _emit_lists(call, options, Result(columns=columns, data=rows), "Matches")


def why(call: Invocation) -> None:
    options, reading = call.checked(WhyMatchOptions), call.external_reading()
    call.check_output()
    a, b = call.get("a"), call.get("b")
    if not options.row and names_a_writer(call.library, a, most_words=_LONGEST_NAME):
        call.refuse_unused_reading(reading)
        reasons = call.library.why(a, b, **options.changed())
    else:
        reasons = call.library.why_match(text_or_source(a), b, reading=reading, **options.changed())
    about = call.about(options.method, [_scoring_record(options)])
    result = Result(columns=WHY_COLUMNS, data=why_rows(reasons), about=about)
    call.emit(replace(result, text=lambda: why_lines(reasons)))


def communities(call: Invocation) -> None:
    options = call.checked(CommunityOptions)
    call.check_output(*(() if call.get("unplaced") else ("graphml", "opml")))
    circles = call.library.communities(**options.changed())
    about = query_record(call, options, {"resolution": options.resolution})
    if call.get("unplaced"):
        if not circles.unplaced:
            say("Nobody is left without a circle.")
        names = [(writer,) for writer in circles.unplaced]
        call.emit(Result(columns={"writer": str}, data=names, about=about))
        return
    if not circles:
        say("No circles: no writers are close enough to form one.")
    elif circles.unplaced and call.format != "table":
        say(f"Left out, in no circle: {counted(len(circles.unplaced), 'writer')}. See --unplaced.")
    rows = [
        (each.number, each.label, writer, each.id, each.area, each.area_label)
        for each in circles
        for writer in each.writers
    ]

    def graph() -> Iterator[str]:
        nodes = {writer: (writer, number, label, *more) for number, label, writer, _, *more in rows}
        lists = call.library.all_friends(**call.keywords(FriendOptions)).iter_rows()
        edges = [row for row in lists if row[0] in nodes and row[2] in nodes]
        return _graph(about, {"community": int, "circle": str, **_AREA_COLUMNS}, nodes, edges)

    def opml() -> Iterator[str]:
        writers = {each.name: each for each in call.library.writers()}
        groups = [(each.label, each.writers) for each in circles]
        folders = [
            (label, [writers[name] for name in names])
            for label, names in [*groups, ("In no circle", circles.unplaced)]
        ]
        tell_left_out([writer for _, members in folders for writer in members])
        return opml_folder_lines("Circles", folders)

    columns = _CIRCLE_COLUMNS | ({"id": str, **_AREA_COLUMNS} if call.get("areas") else {})
    result = Result(columns=columns, data=[row[: len(columns)] for row in rows], about=about)
    call.emit(replace(result, text=lambda: community_lines(circles), graphml=graph, opml=opml))


def _row(each: Friend) -> Row:
    return each.writer, each.rank, each.friend, each.score, each.strength, ", ".join(each.words)


def _post_cells(post: Post | None) -> Row:
    return tuple(getattr(post, name, None) for name in _POST_COLUMNS)


def _heading(post: Post | None) -> str:
    return excerpt(post.title or post.text, 50) if post else ""


def _warn_if_weak(found: Sequence[Friend]) -> None:
    if found and all(each.strength == "weak" for each in found):
        say("No close match: these are the nearest writers, but little stands behind them.")


def _scoring_record(options: MethodSettings) -> dict[str, object]:
    """The scoring options as a result's file records them, with the topic options nested."""
    flat = asdict(options.only(MethodSettings))
    record = {name: value for name, value in flat.items() if not hasattr(TopicOptions, name)}
    return record | {"decay": options.rate, "topics": asdict(options.topics)}


def query_record(
    call: Invocation, options: FriendOptions, *more: Mapping[str, object]
) -> dict[str, object]:
    """What a result's file records of a query."""
    listing = asdict(options.only(ListSettings))
    del listing["among"], listing["exclude"]  # recorded only if they were typed
    records = [_scoring_record(options), listing, call.pick("like", "among", "exclude"), *more]
    return call.about(options.method, records)


def _emit_lists(call: Invocation, options: FriendOptions, result: Result, title: str) -> None:
    about = query_record(call, options)

    def opml() -> Iterator[str]:
        names = dict.fromkeys(friend for _, _, friend, *_ in result.rows())
        writers = list(map(call.library.writer, names))
        tell_left_out(writers)
        return opml_lines(title, writers)

    def graph() -> Iterator[str]:
        return _graph(about, {}, {}, result.rows())

    call.emit(replace(result, about=about, opml=opml, graphml=graph))


def tell_left_out(writers: Sequence[Writer]) -> None:
    if missing := [writer.name for writer in writers if not writer.feed]:
        say(f"Left out for want of a public feed: {some_names(missing, _NAMES_TOLD)}.")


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
