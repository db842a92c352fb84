"""The `topics` commands."""

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    library_flags,
    output_flags,
    query_flags,
    work_flags,
)
from blogkin.cli.console import say
from blogkin.cli.invocation import Invocation
from blogkin.cli.text_argument import names_a_writer, text_or_source
from blogkin.errors import UsageError
from blogkin.output.result import Result
from blogkin.sources.options import ReadOptions
from blogkin.topics.settings import TopicOptions
from blogkin.wording import counted


def register(commands: Commands) -> None:
    topics = command(
        commands, "topics", None, "list, assign and train topics", "blogkin topics list"
    )
    within, shared = (
        topics.add_subparsers(required=True, metavar="COMMAND"),
        (flags(TopicOptions), output_flags, query_flags),
    )

    summary = "list the topics with their telling words"
    command(within, "list", list_topics, summary, "blogkin topics list --topics-from lda", *shared)

    summary = "show the topics of a writer or a text"
    example = 'blogkin topics classify "My tomatoes have blight"'
    add = command(within, "classify", classify, summary, example, *shared).add_argument
    add("source", metavar="WRITER_OR_TEXT", help="a name, a file, a text, or -")
    add("--top", type=int, default=10, metavar="N", help="default: 10")

    summary = "make a classifier from a labelled table or a Curlie dump"
    example = "blogkin topics train labelled.csv --output mine.npz"
    columns = flags(ReadOptions, "text_column", "title_column", "topic_column", "encoding")
    parser = command(within, "train", train, summary, example, columns, work_flags, library_flags)
    parser.add_argument("source", metavar="SOURCE")
    parser.add_argument("--output", required=True, metavar="FILE", help="ending in .npz")


def list_topics(call: Invocation) -> None:
    call.check_output()
    found = call.library.topics(**call.keywords(TopicOptions))
    rows = [(each.topic, each.posts, ", ".join(each.words)) for each in found]
    call.emit(
        Result(columns={"topic": str, "posts": int, "words": str}, data=rows, about=_about(call))
    )


def classify(call: Invocation) -> None:
    call.check_output()
    argument, options, library = call.get("source"), call.keywords(TopicOptions), call.library
    if call.get("top") < 1:
        raise UsageError("--top must be at least 1.")
    if library.revision != "empty" and names_a_writer(library, argument, most_words=1):
        shares = library.writer_topics(argument, **options)
    else:
        shares = library.classify(text_or_source(argument), **options)
    if not shares:
        say("No topic: there is no word here that the topics know.")
    rows = [(each.topic, each.share) for each in shares[: call.get("top")]]
    call.emit(Result(columns={"topic": str, "share": float}, data=rows, about=_about(call)))


def train(call: Invocation) -> None:
    call.protect_inputs(output := call.get("output"))
    report = call.library.train_topics(call.get("source"), output, **call.keywords(ReadOptions))
    for note in report.notes:
        say(note)
    say(
        f"Wrote {output} ({report.size / 1e6:.1f} MB): {counted(report.topics, 'topic')} from "
        f"{counted(report.texts, 'text')}, with {counted(report.features, 'feature')}.\n"
        f"Accuracy on {counted(report.held_out, 'held-out text')}: {report.accuracy:.1%}"
    )


def _about(call: Invocation) -> dict[str, object]:
    settings = call.checked(TopicOptions).topics
    return call.about(settings.source, [settings])
