"""The options that commands share. Each is the facade's keyword of the same name."""

from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import Any, Protocol

from blogkin.cli.call import Call
from blogkin.friends.settings import DEFAULT_MODEL, FRIEND_METHODS, STRENGTHS
from blogkin.output.formats import STREAM_FORMATS
from blogkin.profiles.settings import PROFILE_METHODS

Group = Callable[[ArgumentParser], None]
_COLUMN_ROLES = ("author", "text", "title", "date", "id", "url", "topic", "comments")


class Commands(Protocol):
    """What `add_subparsers` returns."""

    def add_parser(self, name: str, **options: Any) -> ArgumentParser: ...


def command(
    commands: Commands,
    name: str,
    run: Callable[[Call], int | None] | None,
    summary: str,
    example: str,
    *groups: Group,
) -> ArgumentParser:
    """Add a command. Options that are not given stay out of its arguments."""
    parser = commands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog=f"example:\n  {example}",
        argument_default=SUPPRESS,
        allow_abbrev=False,
        formatter_class=RawDescriptionHelpFormatter,
    )
    if run:
        parser.set_defaults(run=run)
    for group in groups:
        group(parser)
    return parser


def storing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("library").add_argument
    add("--library", metavar="DIR", help="its folder (default: $BLOGKIN_LIBRARY, else .blogkin)")
    add("--quiet", action="store_true", help="show no progress")


def working(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("work").add_argument
    add("--language", metavar="CODE", help="analyse all text as this language, such as en")
    add("--seed", type=int, metavar="N", help="for everything random (default: 0)")
    add("--threads", type=int, metavar="N", help="default: one for each core")


def reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading sources").add_argument
    add("--writer", metavar="NAME", help="give all of a source's posts to this writer")
    add("--by", choices=("author", "blog"), help="whether a writer is a byline or a whole blog")
    add("--base-url", metavar="URL", help="the site against which relative links are resolved")
    add("--date-order", choices=("dmy", "mdy"), help="how to read dates such as 03/04/2024")
    tabular(parser, _COLUMN_ROLES)
    fetching(parser)


def tabular(parser: ArgumentParser, roles: tuple[str, ...]) -> None:
    add = parser.add_argument_group("what is otherwise guessed").add_argument
    for role in roles:
        add(f"--{role}-column", metavar="NAME", help=f"a table's {role} column")
    add("--encoding", metavar="NAME", help="a file's encoding")


def fetching(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("fetching feeds").add_argument
    add("--offline", action="store_true", help="record subscriptions and fetch nothing")
    add("--full-text", action="store_true", help="fetch the articles behind teasers")
    add("--max-pages", type=int, metavar="N", help="pages of a new feed to read (default: 10)")
    add("--allow-private-hosts", action="store_true", help="follow links into a private network")


def querying(parser: ArgumentParser) -> None:
    """All that a command needs to read a library, or sources in its place."""
    storing(parser)
    parser.set_defaults(reads_only_from=True)
    add = parser.add_argument_group("analysis").add_argument
    add(
        "--from",
        dest="sources",
        action="append",
        metavar="SOURCE",
        help="read this instead of a library, and keep nothing; repeatable",
    )
    add("--min-df", type=int, metavar="N", help="drop terms in fewer posts")
    add("--max-df", type=float, metavar="SHARE", help="drop terms in a larger share of posts")
    add("--max-terms", type=int, metavar="N", help="keep only the commonest terms")
    add("--cluster", metavar="ADDRESS", help="a Dask scheduler to work on, or local")
    add("--scratch", metavar="DIR", help="where --from spools; a cluster's workers must share it")
    working(parser)
    reading(parser)


def printing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=STREAM_FORMATS, help="for standard output (default: table)")
    add("--output", metavar="FILE", help="write a file, by its extension; DIR/ gives Parquet parts")


def topical(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("topics").add_argument
    add("--topics-from", choices=("classifier", "given", "lda"), help="default: classifier")
    add("--classifier", metavar="FILE", help="one made by `topics train`, not the shipped one")
    add("--lda-topics", type=int, metavar="N", help="the topic model's size (default: 74)")
    add("--alpha", type=float, help="its prior on writers' topics (default: 50 / topics)")
    add("--beta", type=float, help="its prior on topics' words (default: 0.01)")
    add("--sweeps", type=int, metavar="N", help="its Gibbs sweeps (default: 200)")


def one_method(parser: ArgumentParser) -> None:
    parser.add_argument("--method", choices=FRIEND_METHODS, help="default: kin")


def scoring(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("scoring").add_argument
    add("--topic", help="compare only posts in this topic, such as Home/Gardening")
    add(
        "--decay",
        type=float,
        metavar="RATE",
        help="per month between two posts (default: 0.5 for two-level, else 0)",
    )
    add("--coarse", choices=("cosine", "kl"), help="how stage one compares topics")
    add("--since", metavar="DATE", help="compare only posts from this date on")
    add("--until", metavar="DATE", help="compare only posts up to and including this date")
    add("--model", help=f"for --method semantic: a name or folder (default: {DEFAULT_MODEL})")
    topical(parser)


def listing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("who is listed").add_argument
    add("--top", type=int, metavar="N", help="the length of each list (default: 10)")
    add("--active-since", metavar="DATE", help="only writers who have posted since")
    add("--min-posts", type=int, metavar="N", help="only writers with so many posts with words")
    add(
        "--among", action="append", metavar="NAME_OR_FILE", help="only these: a name, names or OPML"
    )
    add(
        "--exclude",
        action="append",
        metavar="NAME_OR_FILE",
        help="a name, or a file of names, OPML, or pairs who know each other; repeatable",
    )
    add("--mutual", action="store_true", help="only friends whose own list has the writer")
    add("--min-strength", choices=STRENGTHS, help="leave out weaker matches")
    add("--include-coauthors", action="store_true", help="let co-authors be friends")


def picking(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--method", choices=PROFILE_METHODS, help="default: coverage")
    add("--size", type=int, metavar="N", help="posts for each writer (default: 5)")
    add("--diversity", type=float, metavar="WEIGHT", help="the paper's λ, for centroid and cluster")
    add("--max-words", type=int, metavar="N", help="a budget for all of one writer's picks")


def one_or_all(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", default=None, metavar="WRITER", help="a name, site or feed"
    )
    parser.add_argument("--all", action="store_true", help="every writer")
