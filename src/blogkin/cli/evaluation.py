"""The `evaluate` commands."""

from typing import Any

from blogkin.cli.arguments import command, listing, printing, querying, scoring
from blogkin.cli.call import Call
from blogkin.errors import UsageError
from blogkin.friends.settings import FRIEND_METHODS
from blogkin.library.options import FriendOptions
from blogkin.output.plain import table_lines
from blogkin.output.result import Result
from blogkin.profiles.settings import PROFILE_METHODS


def register(commands: Any) -> None:
    evaluate = command(
        commands, "evaluate", None, "run the papers' experiments on your data",
        "blogkin evaluate friends --labels labels.csv",
    )  # fmt: skip
    commands = evaluate.add_subparsers(required=True, metavar="COMMAND")
    shared = (listing, scoring, printing, querying)

    parser = command(
        commands, "friends", friends, "score friend methods against labels, pairs or judgements",
        "blogkin evaluate friends --labels labels.csv --method kin --method cosine", *shared,
    )  # fmt: skip
    _methods(parser, FRIEND_METHODS, "all but semantic")
    add = parser.add_argument
    add("--labels", metavar="FILE", help="writer,label: a true friend shares a label")
    add("--pairs", metavar="FILE", help="a,b: the true friends")
    add("--judgements", action="extend", nargs="+", metavar="FILE", help="a filled sheet a judge")
    add("--known", metavar="FILE", help="a,b: pairs to drop from the lists before judging")
    add("--plot", metavar="FILE", help="also draw the results, as .png, .svg or .pdf")

    parser = command(
        commands, "sheet", sheet, "write a blind sheet on which people judge the methods' lists",
        "blogkin evaluate sheet --output sheet.csv", *shared,
    )  # fmt: skip
    _methods(parser, FRIEND_METHODS, "all but semantic")
    parser.add_argument("--writers", type=int, metavar="N", help="the sample's size (default: 30)")

    parser = command(
        commands, "profiles", profiles, "classify blogs from the posts that each method picks",
        "blogkin evaluate profiles --labels labels.csv --size 3 --size 5", printing, querying,
    )  # fmt: skip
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


def _methods(parser: Any, choices: tuple[str, ...], default: str) -> None:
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
    options = call.some("methods", "labels", "pairs", "judgements", "known") | call.options(
        FriendOptions
    )
    results = call.library.evaluate_friends(**options)
    table = friends_table(results)
    lines = table_lines(table.schema.to_python(), table.rows())
    call.emit(Result.of_frame(results, about=call.about(None, [options]), text=lambda: lines))
    if plot := call.get("plot"):
        plot_friends(results, plot)


def sheet(call: Call) -> None:
    call.check_output()
    frame = call.library.judging_sheet(
        **call.some("methods", "writers"), **call.options(FriendOptions)
    )
    call.emit(Result.of_frame(frame, about=call.about()))


def profiles(call: Call) -> None:
    from blogkin.evaluation.profiles_plot import plot_profiles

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
