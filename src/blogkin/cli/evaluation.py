"""The `evaluate` commands."""

from argparse import ArgumentParser
from pathlib import Path

from blogkin.cli.arguments import Commands, command, listing, printing, querying, scoring
from blogkin.cli.call import Call
from blogkin.errors import InputError, UsageError
from blogkin.friends.settings import FRIEND_METHODS
from blogkin.library.options import FriendOptions
from blogkin.output.plain import table_lines
from blogkin.output.result import Result
from blogkin.profiles.settings import PROFILE_METHODS

_FRIEND_GROUPS = (listing, scoring, printing, querying)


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
    parser = command(commands, "friends", friends, summary, example, *_FRIEND_GROUPS)
    _methods(parser, FRIEND_METHODS, "all but semantic")
    add = parser.add_argument
    add("--labels", metavar="FILE", help="writer,label: a true friend shares a label")
    add("--pairs", metavar="FILE", help="a,b: the true friends")
    add("--judgements", action="extend", nargs="+", metavar="FILE", help="a filled sheet a judge")
    add("--known", metavar="FILE", help="a,b: pairs to drop from the lists before judging")
    add("--plot", metavar="FILE", help="also draw the results, as .png, .svg or .pdf")


def _register_sheet(commands: Commands) -> None:
    summary = "write a blind sheet on which people judge the methods' lists"
    example = "blogkin evaluate sheet --output sheet.csv"
    parser = command(commands, "sheet", sheet, summary, example, *_FRIEND_GROUPS)
    _methods(parser, FRIEND_METHODS, "all but semantic")
    parser.add_argument("--writers", type=int, metavar="N", help="the sample's size (default: 30)")


def _register_profiles(commands: Commands) -> None:
    summary = "classify blogs from the posts that each method picks"
    example = "blogkin evaluate profiles --labels labels.csv --size 3 --size 5"
    parser = command(commands, "profiles", profiles, summary, example, printing, querying)
    _methods(parser, PROFILE_METHODS, "all")
    add = parser.add_argument
    add("--labels", metavar="FILE", help="writer,label; several labels are split by ;")
    add(
        "--size", dest="sizes", action="append", type=int, metavar="N", help="default: 3, 5, 10, 30"
    )
    add("--splits", type=int, metavar="N", help="random halvings to average over (default: 10)")
    add("--min-posts", type=int, metavar="N", help="only writers with so many posts with words")
    add("--classes", type=int, metavar="N", help="only the largest labels")
    add("--optimum", action="store_true", help="instead, compare greedy with brute force")
    add("--plot", metavar="FILE", help="also draw the results, as .png, .svg or .pdf")


def _methods(parser: ArgumentParser, choices: tuple[str, ...], default: str) -> None:
    parser.add_argument(
        "--method",
        dest="methods",
        action="append",
        choices=choices,
        help=f"repeatable (default: {default})",
    )


def friends(call: Call) -> None:
    from blogkin.evaluation.friends import friends_table
    from blogkin.evaluation.plots import plot_friends

    _check_outputs(call)
    truth = call.some("labels", "pairs", "judgements", "known")
    options = {**call.some("methods"), **truth, **call.options(FriendOptions)}
    results = call.library.evaluate_friends(**options)
    table = friends_table(results)
    lines = table_lines(table.schema.to_python(), table.rows())
    call.emit(Result.of_frame(results, about=call.about(None, [options]), text=lambda: lines))
    if plot := call.get("plot"):
        plot_friends(results, plot)


def sheet(call: Call) -> None:
    call.check_output()
    options = {**call.some("methods", "writers"), **call.options(FriendOptions)}
    frame = call.library.judging_sheet(**options)
    call.emit(Result.of_frame(frame, about=call.about(None, [options])))


def profiles(call: Call) -> None:
    from blogkin.evaluation.profiles.plot import plot_profiles

    _check_outputs(call)
    options = call.some("methods", "sizes", "labels", "splits", "min_posts", "classes")
    if call.get("optimum"):
        if options.keys() - {"methods", "sizes"} or call.get("plot"):
            raise UsageError("--optimum needs no labels, and takes only --method and --size.")
        results = call.library.greedy_against_best(**options)
    elif "labels" in options:
        results = call.library.evaluate_profiles(**options)
    else:
        raise UsageError("Give --labels FILE, or --optimum.")
    call.emit(Result.of_frame(results, about=call.about(None, [options])))
    if plot := call.get("plot"):
        plot_profiles(results, plot)


def _check_outputs(call: Call) -> None:
    from blogkin.evaluation.plots import plot_format

    call.check_output()
    if plot := call.get("plot"):
        plot_format(plot)
        if not Path(plot).absolute().parent.is_dir():
            raise InputError(f"Cannot write {plot}: the folder {Path(plot).parent} does not exist.")
