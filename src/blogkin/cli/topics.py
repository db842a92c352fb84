"""The `topics` commands."""

from blogkin.cli.arguments import (
    Commands,
    command,
    printing,
    querying,
    storing,
    tabular,
    topical,
    working,
)
from blogkin.cli.call import Call
from blogkin.cli.console import say
from blogkin.cli.given import names_a_writer, text_or_source
from blogkin.errors import UsageError
from blogkin.library.options import SourceOptions, TopicOptions, topic_settings
from blogkin.output.result import Result
from blogkin.wording import counted


def register(commands: Commands) -> None:
    topics = command(
        commands, "topics", None, "list, assign and train topics", "blogkin topics list"
    )
    within, shared = (
        topics.add_subparsers(required=True, metavar="COMMAND"),
        (topical, printing, querying),
    )

    summary = "list the topics with their telling words"
    command(within, "list", list_topics, summary, "blogkin topics list --topics-from lda", *shared)

    summary = "show the topics of a writer or a text"
    example = 'blogkin topics classify "My tomatoes have blight"'
    add = command(within, "classify", classify, summary, example, *shared).add_argument
    add("given", metavar="WRITER_OR_TEXT", help="a name, a file, a text, or -")
    add("--top", type=int, default=10, metavar="N", help="default: 10")

    summary = "make a classifier from a labelled table or a Curlie dump"
    example = "blogkin topics train labelled.csv --output mine.npz"
    parser = command(within, "train", train, summary, example, working, storing)
    parser.add_argument("given", metavar="SOURCE")
    parser.add_argument("--output", required=True, metavar="FILE", help="ending in .npz")
    tabular(parser, ("text", "title", "topic"))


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
    if call.get("top") < 1:
        raise UsageError("--top must be at least 1.")
    if library.revision != "empty" and names_a_writer(library, given, most_words=1):
        shares = library.writer_topics(given, **options)
    else:
        shares = library.classify(text_or_source(given), **options)
    if not shares:
        say("No topic: there is no word here that the topics know.")
    rows = [(each.topic, each.share) for each in shares[: call.get("top")]]
    call.emit(Result(columns={"topic": str, "share": float}, data=rows, about=_about(call)))


def train(call: Call) -> None:
    call.protect_inputs(output := call.get("output"))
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
