"""The options of each `Library` method, composed from the groups that each layer declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any, TypeAlias

from blogkin.compute.executor import Progress
from blogkin.errors import UsageError
from blogkin.friends.methods import METHODS, local_methods, takes_option
from blogkin.friends.settings import (
    ListSettings,
    MethodSettings,
    Names,
    ScoringOptions,
    names_or_files,
)
from blogkin.sources.given_table import TableLike, path_or_table, paths_or_tables
from blogkin.sources.options import ReadOptions
from blogkin.text.languages import checked_language
from blogkin.text.settings import TextSettings
from blogkin.validation import Option, Options, PathName, option_group

Notify: TypeAlias = Callable[[str], None]


@option_group
class RunOptions(TextSettings):
    """How a library's text is analysed, where the work runs, and where notes go."""

    section = "work"

    seed: Annotated[int, Option("the seed of everything random", most=2**32 - 1)] = 0
    threads: Annotated[
        int | None, Option("threads to work on (default: one for each core)", least=1)
    ] = None
    cluster: Annotated[str | None, Option("a Dask scheduler to work on, or local", "ADDRESS")] = (
        None
    )
    scratch: Annotated[
        PathName | None,
        Option("a folder for temporary files, which a cluster's workers must share", "DIR"),
    ] = None
    progress: Annotated[
        Progress | None,
        Option(
            "progress(label, total) returns a context manager, whose value is called at each step",
            python_only=True,
        ),
    ] = None
    notify: Annotated[
        Notify | None,
        Option(
            "notify(message) receives notes; by default they are warnings of the logger blogkin",
            python_only=True,
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.language:
            object.__setattr__(self, "language", checked_language(self.language))


@option_group
class LibraryOptions(RunOptions):
    """The arguments of `blogkin.open`. Only `path` may be given by position."""

    path: Annotated[
        PathName | None, Option("the library's folder, or None for memory", python_only=True)
    ] = field(default=None, kw_only=False)


@option_group
class TemporaryLibraryOptions(ReadOptions, RunOptions):
    """The options of `blogkin.read`."""


@option_group
class FriendOptions(MethodSettings, ListSettings):
    """A query for friends: the method, the length of a list, and who may be on it."""


@option_group
class LikeOptions(Options):
    """For a reader who has no posts of their own in the library."""

    like: Annotated[
        Names,
        Option(
            "in place of a writer, those whom you like: a name, or a file of names or OPML",
            "NAME_OR_FILE",
            parse=names_or_files,
        ),
    ] = None


@option_group
class OneListOptions(LikeOptions, FriendOptions):
    """The options of `Library.friends`."""


@option_group
class AllFriendsOptions(FriendOptions):
    """The options of `Library.all_friends`."""

    words: Annotated[bool, Option("add a column of shared words; the table always has it")] = False
    linked: Annotated[bool, Option("add a column that says who links to whom already")] = False


@option_group
class CommunityOptions(FriendOptions):
    """The options of `Library.communities`."""

    resolution: Annotated[float, Option("higher gives smaller circles", positive=True)] = 1.0


def _read_options(keyword: str, value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise UsageError(f"`{keyword}=` must be a dictionary of the options of `add`.")
    return ReadOptions(**value).changed()


@option_group
class SourceOptions(MethodSettings):
    """For a query that is given a source from outside the library."""

    reading: Annotated[
        Mapping[str, Any] | None,
        Option("how to read the source: options of `add`", parse=_read_options, python_only=True),
    ] = None

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(**self.reading or {})


@option_group
class WhyMatchOptions(SourceOptions):
    """The options of `Library.why_match`."""

    row: Annotated[
        str | None, Option("explain only the row of a table with this id, title or author", "ID")
    ] = None


@option_group
class MatchOptions(SourceOptions, FriendOptions):
    """The options of `Library.match`."""

    per_row: Annotated[
        bool, Option("a list for each row or document, which leaves out its authors")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mutual:
            raise UsageError("`mutual=` needs both writers in the library; use `friends`.")
        if self.strangers:
            raise UsageError("`strangers=` needs both writers in the library; use `friends`.")


@option_group
class AllMatchesOptions(MatchOptions, AllFriendsOptions):
    """The options of `Library.all_matches`."""


@option_group
class ComparisonOptions(ScoringOptions, ListSettings):
    """One query, to be put to several friend methods."""

    methods: Annotated[
        Sequence[str] | None,
        Option(
            "the methods to compare (default: all that download nothing)",
            choices=METHODS,
            flag="--method",
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.methods == ():
            raise UsageError("`methods=` is empty. Name at least one method.")

    def by_method(self) -> dict[str, FriendOptions]:
        """Each method's query, with those of the options that it takes."""
        shared = self.only(ListSettings).changed() | self.only(ScoringOptions).changed()
        return {
            method: FriendOptions(
                method=method,
                **{name: value for name, value in shared.items() if takes_option(method, name)},
            )
            for method in self.methods or local_methods()
        }


@option_group
class FriendEvaluationOptions(ComparisonOptions):
    """The options of `Library.evaluate_friends`."""

    # Long enough that 30 friends are left when those who cannot be judged are dropped.
    top: Annotated[int, Option("how far down each list to look", least=1)] = 100
    labels: Annotated[
        TableLike | None,
        Option("writer,label: a true friend shares a label", "FILE", parse=path_or_table),
    ] = None
    pairs: Annotated[
        TableLike | None, Option("a,b: the true friends", "FILE", parse=path_or_table)
    ] = None
    judgements: Annotated[
        Sequence[TableLike],
        Option("a filled sheet from each judge", "FILE", variadic=True, parse=paths_or_tables),
    ] = ()
    known: Annotated[
        TableLike | None,
        Option("a,b: pairs to drop from the lists before judging", "FILE", parse=path_or_table),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(map(bool, (self.labels, self.pairs, self.judgements))) != 1:
            raise UsageError("Give one kind of truth: `labels=`, `pairs=` or `judgements=`.")


@option_group
class SheetOptions(ComparisonOptions):
    """The options of `Library.judging_sheet`."""

    top: Annotated[int, Option("how far down each list to look", least=1)] = 30
    writers: Annotated[int, Option("how many writers to sample", least=1)] = 30
