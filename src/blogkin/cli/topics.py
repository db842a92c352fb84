"""The `topics` commands."""

import os
from typing import Any

from blogkin.cli.arguments import command, printing, querying, reading, storing, topical, working
from blogkin.cli.call import Call, text_or_source
from blogkin.cli.console import counted, say
from blogkin.errors import UnknownWriterError
from blogkin.library.options import SourceOptions, TopicOptions, topic_settings
from blogkin.output.result import Result


def register(commands: Any) -> None:
    topics = command(
        commands, "topics", None, "list, assign and train topics", "blogkin topics list"
    )
    commands = topics.add_subparsers(required=True, metavar="COMMAND")
    command(
        commands, "list", list_topics, "list the topics with their telling words",
        "blogkin topics list --topics-from lda", topical, printing, querying,
    )  # fmt: skip

    parser = command(
        commands, "classify", classify, "show the topics of a writer or a text",
        'blogkin topics classify "My tomatoes have blight"', topical, printing, querying,
    )  # fmt: skip
    parser.add_argument("given", metavar="WRITER_OR_TEXT", help="a name, a file, a text, or -")
    parser.add_argument("--top", type=int, default=10, metavar="N", help="default: 10")

    parser = command(
        commands, "train", train, "make a classifier from a labelled table or a Curlie dump",
        "blogkin topics train labelled.csv --output mine.npz", reading, working, storing,
    )  # fmt: skip
    parser.add_argument("given", metavar="SOURCE")
    parser.add_argument("--output", required=True, metavar="FILE", help="ending in .npz")


def list_topics(call: Call) -> None:
    call.check_output()
    found = call.library.topics(**call.options(TopicOptions))
    rows = [(each.topic, each.posts, ", ".join(each.words)) for each in found]
    call.emit(
        Result(columns={"topic": str, "posts": int, "words": str}, data=rows, about=_about(call))
    )


def classify(call: Call) -> None:
    call.check_output()
    given, options, library = call.get("given"), call.options(TopicOptions), call.library
    has_writers, shares = library.revision != "empty" and given != "-", None
    is_file = given == "-" or os.path.lexists(given)
    try:
        shares = library.writer_topics(given, **options) if has_writers else None
    except UnknownWriterError:
        if not (is_file or " " in given.strip()):
            raise
    if shares is None:
        shares = library.classify(text_or_source(given) if is_file else given, **options)
    if not shares:
        say("No topic: there is no word here that the topics know.")
    rows = [(each.topic, each.share) for each in shares[: max(call.get("top"), 0)]]
    call.emit(Result(columns={"topic": str, "share": float}, data=rows, about=_about(call)))


def train(call: Call) -> None:
    output = call.get("output")
    report = call.library.train_topics(call.get("given"), output, **call.options(SourceOptions))
    for note in report.notes:
        say(note)
    say(
        f"Wrote {output} ({report.size / 1e6:.1f} MB): {counted(report.topics, 'topic')} from "
        f"{counted(report.texts, 'text')}, with {counted(report.features, 'feature')}.\n"
        f"Accuracy on {counted(report.held_out, 'held-out text')}: {report.accuracy:.1%}"
    )


def _about(call: Call) -> dict[str, object]:
    settings = topic_settings(call.options(TopicOptions))
    return call.about(settings.source, [settings])
