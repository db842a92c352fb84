"""The `evaluate` commands."""

from argparse import ArgumentParser
from pathlib import Path

from blogkin.cli.arguments import (
    Commands,
    command,
    flags,
    output_flags,
    query_flags,
)
from blogkin.cli.invocation import Invocation
from blogkin.errors import InputError, UsageError
from blogkin.evaluation.profiles.settings import ProfileEvaluationOptions
from blogkin.library.options import (
    FriendEvaluationOptions,
    SheetOptions,
)
from blogkin.output.plain import table_lines
from blogkin.output.result import Result

_SHARED = (output_flags, query_flags)


def register(commands: Commands) -> None:
    summary = "run the papers' experiments on your data"
    example = "blogkin evaluate friends --labels labels.csv"
    evaluate = command(commands, "evaluate", None, summary, example)
    within = evaluate.add_subparsers(required=True, metavar="COMMAND")
    _register_friends(within)
    _register_sheet(within)
    _register_profiles(within)


def _register_friends(commands: Commands) -> None:
    summary = "score friend methods against labels, pairs or judgements"
    example = "blogkin evaluate friends --labels labels.csv --method kin --method cosine"
    groups = (flags(FriendEvaluationOptions), _plot_flag, *_SHARED)
    command(commands, "friends", friends, summary, example, *groups)


def _register_sheet(commands: Commands) -> None:
    summary = "write a blind sheet on which people judge the methods' lists"
    example = "blogkin evaluate sheet --output sheet.csv"
    command(commands, "sheet", sheet, summary, example, flags(SheetOptions), *_SHARED)


def _register_profiles(commands: Commands) -> None:
    summary = "classify blogs from the posts that each method picks"
    example = "blogkin evaluate profiles --labels labels.csv --size 3 --size 5"
    groups = (flags(ProfileEvaluationOptions), _plot_flag, *_SHARED)
    add = command(commands, "profiles", profiles, summary, example, *groups).add_argument
    add("--labels", metavar="FILE", help="writer,label; several labels are split by ;")
    add("--optimum", action="store_true", help="instead, compare greedy with brute force")


def _plot_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plot", metavar="FILE", help="also draw the results, as .png, .svg or .pdf"
    )


def friends(call: Invocation) -> None:
    from blogkin.evaluation.friends import friends_table
    from blogkin.evaluation.plots import plot_friends

    _check_outputs(call)
    options = call.keywords(FriendEvaluationOptions)
    results = call.library.evaluate_friends(**options)
    table = friends_table(results)
    lines = table_lines(table.schema.to_python(), table.rows())
    call.emit(Result.of_frame(results, about=call.about(None, [options]), text=lambda: lines))
    if plot := call.get("plot"):
        plot_friends(results, plot)


def sheet(call: Invocation) -> None:
    call.check_output()
    options = call.keywords(SheetOptions)
    frame = call.library.judging_sheet(**options)
    call.emit(Result.of_frame(frame, about=call.about(None, [options])))


def profiles(call: Invocation) -> None:
    from blogkin.evaluation.profiles.plot import plot_profiles

    _check_outputs(call)
    options = call.keywords(ProfileEvaluationOptions) | call.pick("labels")
    if call.get("optimum"):
        if options.keys() - {"methods", "sizes"} or call.get("plot"):
            raise UsageError("--optimum needs no labels, and takes only --method and --size.")
        results = call.library.greedy_against_best(**options)
    elif "labels" in options:
        results = call.library.evaluate_profiles(
            call.get("labels"), **call.keywords(ProfileEvaluationOptions)
        )
    else:
        raise UsageError("Give --labels FILE, or --optimum.")
    call.emit(Result.of_frame(results, about=call.about(None, [options])))
    if plot := call.get("plot"):
        plot_profiles(results, plot)


def _check_outputs(call: Invocation) -> None:
    from blogkin.evaluation.plots import plot_format

    call.check_output()
    if plot := call.get("plot"):
        plot_format(plot)
        if not Path(plot).absolute().parent.is_dir():
            raise InputError(f"Cannot write {plot}: the folder {Path(plot).parent} does not exist.")
