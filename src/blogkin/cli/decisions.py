"""Commands that turn scores into decisions."""

from dataclasses import asdict, replace

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    output_flags,
    query_flags,
    writer_or_all,
)
from blogkin.cli.console import say
from blogkin.cli.friends import query_record
from blogkin.cli.invocation import Invocation
from blogkin.cli.text_argument import text_or_source
from blogkin.errors import UsageError
from blogkin.library.decision_options import AssignOptions, PairOptions, RecommendOptions
from blogkin.library.options import FriendOptions
from blogkin.output.decisions import assignment_lines, reading_lines
from blogkin.output.result import Result

_SCORE_COLUMNS = {"score": float, "strength": str, "words": str}
_ASSIGNMENT_COLUMNS = {"id": str, "title": str, "reviewer": str, **_SCORE_COLUMNS, "flag": str}
_PAIR_COLUMNS = {"a": str, "b": str, **_SCORE_COLUMNS}


def register(commands: Commands) -> None:
    shared = (output_flags, query_flags)

    summary = "choose other people's recent posts for a writer to read"
    example = "blogkin recommend ada --since 2w --output reading.atom"
    groups = (writer_or_all, flags(RecommendOptions), *shared)
    command(commands, "recommend", recommend, summary, example, *groups)

    summary = "choose reviewers for each text, best in total within a limit on each one's load"
    example = "blogkin assign submissions.csv --among committee.txt --output reviews.csv"
    parser = command(commands, "assign", assign, summary, example, flags(AssignOptions), *shared)
    parser.add_argument(
        "source", metavar="SOURCE", help="a table or folder of texts, or one as `match` takes it"
    )

    summary = "give everyone one partner to meet"
    example = "blogkin pair --exclude round1.csv --output round2.csv"
    command(commands, "pair", pair, summary, example, flags(PairOptions), *shared)


def recommend(call: Invocation) -> None:
    from blogkin.library.recommendations import RECOMMENDATION_COLUMNS, recommendation_row
    from blogkin.output.atom import atom_lines

    options = call.checked(RecommendOptions)
    call.check_output("atom")
    if call.format == "atom" and call.get("all"):
        raise UsageError("A feed is for one reader. Name a writer, or use --like.")
    if (reader := call.reader()) is None:
        result = Result.of_frame(call.library.all_recommendations(**options.changed()))
    else:
        found = call.library.recommend(call.get("name"), **options.changed())
        if found and all(each.strength == "weak" for each in found):
            say("No close match: these are the nearest posts. An earlier --since offers more.")
        result = Result(
            columns=RECOMMENDATION_COLUMNS,
            data=list(map(recommendation_row, found)),
            text=lambda: reading_lines(found, names_reader=bool(options.like)),
            atom=lambda: atom_lines(f"Reading for {reader}", reader, found),
        )
    since, until = options.period
    settings = asdict(options) | {"since": since, "until": until}
    call.emit(replace(result, about=call.about("kin", [settings])))


def assign(call: Invocation) -> None:
    options, reading = call.checked(AssignOptions), call.external_reading()
    call.check_output()
    source = text_or_source(call.get("source"))
    found = call.library.assign(source, reading=reading, **options.changed())
    rows = [
        (
            each.id,
            each.title,
            each.reviewer,
            each.score,
            each.strength,
            ", ".join(each.words),
            each.flag,
        )
        for each in found
    ]
    limits = {"per_text": options.per_text, "max_load": options.max_load}
    about = query_record(call, options.only(FriendOptions), limits, call.pick("conflicts"))
    result = Result(columns=_ASSIGNMENT_COLUMNS, data=rows, about=about)
    call.emit(replace(result, text=lambda: assignment_lines(found)))


def pair(call: Invocation) -> None:
    options = call.checked(PairOptions)
    call.check_output()
    rows = [
        (each.a, each.b, each.score, each.strength, ", ".join(each.words))
        for each in call.library.pair(**options.changed())
    ]
    about = query_record(call, options.only(FriendOptions))
    call.emit(Result(columns=_PAIR_COLUMNS, data=rows, about=about))
