"""How friends are scored, and who may be one."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from numbers import Integral
from os import PathLike
from typing import Annotated, Any, Literal, TypeAlias, cast

from blogkin.errors import UsageError
from blogkin.friends.methods import METHODS, MethodInfo, methods_taking, takes_option
from blogkin.records import Strength, Writer
from blogkin.sources.given_table import GivenTable, as_pair, whole_table
from blogkin.topics.settings import TopicOptions
from blogkin.validation import Option, Options, PathName, option_group

When: TypeAlias = str | date | None
Names: TypeAlias = PathName | Iterable[Any] | None

STRENGTHS: tuple[Strength, ...] = ("weak", "fair", "strong")
DEFAULT_MODEL = "all-MiniLM-L6-v2"
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")
_AGE = re.compile(r"(\d+) ?([dwmy])", re.IGNORECASE)


def start_of(keyword: str, when: object) -> datetime:
    """The first instant of a year, month or day, in UTC. A full time stands for itself.

    An age, such as 7d, 2w, 6m or 1y, means the day that long ago, so it is the same all day.
    """
    return _instant(keyword, when, at_end=False)


def end_of(keyword: str, when: object) -> datetime:
    """The last instant of a year, month or day, in UTC. A full time stands for itself."""
    return _instant(keyword, when, at_end=True)


def require_ordered(since: datetime | None, until: datetime | None) -> None:
    if since and until and since > until:
        raise UsageError("`since=` is later than `until=`.")


def _instant(keyword: str, when: object, *, at_end: bool) -> datetime:
    try:
        if age := _AGE.fullmatch(str(when).strip()):
            when = _day_before(datetime.now(UTC).date(), int(age[1]), age[2].lower())
        if period := _PERIOD.fullmatch(str(when).strip()):
            year, month, day = period.groups()
            if not at_end:
                return datetime(int(year), int(month or 1), int(day or 1), tzinfo=UTC)
            last_day = day or _days_in(int(year), int(month or 12))
            return datetime.combine(date(int(year), int(month or 12), int(last_day)), time.max, UTC)
        exact = datetime.fromisoformat(str(when).strip())
        return exact.astimezone(UTC) if exact.tzinfo else exact.replace(tzinfo=UTC)
    except (ValueError, OverflowError) as error:
        raise UsageError(
            f"`{keyword}=` takes a date such as 2024, 2024-05 or 2024-05-31, "
            f"or an age such as 7d, 2w or 6m; not {when!r}."
        ) from error


def _day_before(today: date, count: int, unit: str) -> date:
    if unit in "dw":
        return today - timedelta(days=count * (7 if unit == "w" else 1))
    months = today.year * 12 + today.month - 1 - count * (12 if unit == "y" else 1)
    year, month = divmod(months, 12)
    return date(year, month + 1, min(today.day, _days_in(year, month + 1)))


def _days_in(year: int, month: int) -> int:
    from calendar import monthrange

    return monthrange(year, month)[1]


def names_or_files(keyword: str, value: object) -> tuple[PathName | GivenTable, ...]:
    """Names, paths and tables, as a tuple. Pairs are gathered into one table.

    A table's numbered writers may be numbers.
    """
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    if table := whole_table(keyword, value):
        return (table,)
    found: list[PathName | GivenTable] = []
    pairs = []
    for item in cast(Iterable[Any], value) if several else (value,):
        if isinstance(item, str | PathLike | Integral) and not isinstance(item, bool):
            found.append(item if isinstance(item, PathLike) else str(item))
        elif isinstance(item, Writer):
            found.append(item.name)
        elif table := whole_table(keyword, item):
            found.append(table)
        elif pair := as_pair(item):
            pairs.append(pair)
        else:
            raise UsageError(
                f"`{keyword}=` takes a name, a path, a pair, a frame, a dictionary, or a list of "
                f"them; not {item!r}."
            )
    return (*found, GivenTable(keyword, None, tuple(pairs))) if pairs else tuple(found)


@option_group
class ScoringOptions(TopicOptions):
    """All that a score depends on, apart from the method."""

    section = "scoring"

    topic: Annotated[
        str | None, Option("compare only posts in this topic, such as Home/Gardening", "PATH")
    ] = None
    decay: Annotated[
        float | None,
        Option("discount two posts by this rate per month apart (default: the method's)", "RATE"),
    ] = None
    coarse: Annotated[
        Literal["cosine", "kl"], Option("how the coarse methods and two-level compare topics")
    ] = "cosine"
    since: Annotated[
        When, Option("compare only posts from this date on", "DATE", parse=start_of)
    ] = None
    until: Annotated[
        When, Option("compare only posts up to and including this date", "DATE", parse=end_of)
    ] = None
    model: Annotated[PathName, Option("the semantic method's embedding model", "NAME_OR_DIR")] = (
        DEFAULT_MODEL
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        require_ordered(*self.period)

    @property
    def period(self) -> tuple[datetime | None, datetime | None]:
        """`since` and `until` as they were parsed: inclusive, and in UTC."""
        return cast(datetime | None, self.since), cast(datetime | None, self.until)


@option_group
class MethodSettings(ScoringOptions):
    """All that a score depends on."""

    method: Annotated[str, Option("how writers are compared", choices=METHODS)] = "kin"

    def __post_init__(self) -> None:
        super().__post_init__()
        for keyword, value in self.changed().items():
            # A decay of 0 is what a method without one does anyway.
            if value and not takes_option(self.method, keyword):
                raise UsageError(
                    f'`{keyword}=` has no effect on `method="{self.method}"`. '
                    f"It goes with {', '.join(methods_taking(keyword))}."
                )

    @property
    def method_info(self) -> MethodInfo:
        return METHODS[self.method]

    @property
    def rate(self) -> float:
        """The decay in force, per month."""
        return self.method_info.default_decay if self.decay is None else self.decay

    def unused(self, *, shows_topics: bool = False) -> list[str]:
        """The keywords that were set, but cannot change this method's result."""
        info = self.method_info
        assigns = shows_topics or info.compares_topics or self.topic is not None
        return self.unused_topic_options(assigns_topics=assigns, fits_lda=info.fits_lda)


@option_group
class WriterFilters(Options):
    """Which writers may be in a result."""

    section = "who is listed"

    active_since: Annotated[
        When, Option("only writers who have posted since this date", "DATE", parse=start_of)
    ] = None
    min_posts: Annotated[int, Option("only writers with so many posts with words")] = 1
    among: Annotated[
        Names,
        Option(
            "only these writers: a name, or a file of names or OPML",
            "NAME_OR_FILE",
            parse=names_or_files,
        ),
    ] = None
    exclude: Annotated[
        Names,
        Option(
            "not these: a name, or a file of names, OPML, or pairs who know each other",
            "NAME_OR_FILE",
            parse=names_or_files,
        ),
    ] = None
    min_strength: Annotated[Strength, Option("leave out weaker matches")] = "weak"
    strangers: Annotated[bool, Option("leave out writers who link to each other already")] = False
    include_coauthors: Annotated[bool, Option("let co-authors be friends")] = False

    @property
    def active_from(self) -> datetime | None:
        """`active_since` as it was parsed, in UTC."""
        return cast(datetime | None, self.active_since)


@option_group
class ListSettings(WriterFilters):
    """How long a list is, and who may be on it."""

    section = WriterFilters.section

    top: Annotated[int, Option("the length of each list", least=1)] = 10
    mutual: Annotated[bool, Option("only friends whose own list has the writer")] = False
