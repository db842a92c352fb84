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
from blogkin.cli.invocation import Invocation
from blogkin.errors import UsageError
from blogkin.library.decision_options import RecommendOptions
from blogkin.output.result import Result


def register(commands: Commands) -> None:
    shared = (output_flags, query_flags)

    summary = "choose other people's recent posts for a writer to read"
    example = "blogkin recommend ada --since 2w --output reading.atom"
    groups = (writer_or_all, flags(RecommendOptions), *shared)
    command(commands, "recommend", recommend, summary, example, *groups)


def recommend(call: Invocation) -> None:
    from blogkin.library.recommendations import RECOMMENDATION_COLUMNS, recommendation_row
    from blogkin.output.atom import atom_lines
    from blogkin.output.decisions import reading_lines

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
