"""The options of `recommend`, `assign` and `pair`."""

from datetime import datetime, timedelta
from typing import Annotated, cast

from blogkin.friends.settings import (
    MethodSettings,
    Names,
    When,
    WriterFilters,
    end_of,
    names_or_files,
    require_ordered,
    start_of,
)
from blogkin.library.options import LikeOptions, SourceOptions
from blogkin.validation import Option, option_group

RECENT_DAYS = 30


def _start_or_all(keyword: str, when: object) -> datetime | str:
    return "all" if when == "all" else start_of(keyword, when)


@option_group
class AllRecommendationsOptions(WriterFilters):
    """The options of `Library.all_recommendations`."""

    section = "posts on offer"

    top: Annotated[int, Option("the length of each list", least=1)] = 10
    since: Annotated[
        When,
        Option(
            f"offer posts from this date on, or all (default: {RECENT_DAYS}d)",
            "DATE",
            parse=_start_or_all,
        ),
    ] = None
    until: Annotated[
        When, Option("offer posts up to and including this date", "DATE", parse=end_of)
    ] = None
    include_private: Annotated[
        bool, Option("also offer posts from feeds that need a login or a token")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_ordered(*self.period)

    @property
    def period(self) -> tuple[datetime | None, datetime | None]:
        """Inclusive, and in UTC. With no `since`, it is the recent days before `until` or now."""
        until = cast(datetime | None, self.until)
        if self.since is not None:
            return self.since if isinstance(self.since, datetime) else None, until
        if until is None:
            return start_of("since", f"{RECENT_DAYS}d"), None
        days = min(RECENT_DAYS, until.toordinal() - 1)
        return start_of("since", until.date() - timedelta(days)), until


@option_group
class RecommendOptions(LikeOptions, AllRecommendationsOptions):
    """The options of `Library.recommend`."""


@option_group
class AssignOptions(SourceOptions, WriterFilters):
    """The options of `Library.assign`."""

    section = "limits"

    per_text: Annotated[int, Option("reviewers for each text", least=1)] = 3
    max_load: Annotated[
        int | None,
        Option("the most texts for one reviewer (default: a fifth over a fair share)", least=1),
    ] = None
    conflicts: Annotated[
        Names,
        Option(
            "id,reviewer: pairs to keep apart; an author may stand for the id",
            "FILE",
            parse=names_or_files,
        ),
    ] = None


@option_group
class PairOptions(MethodSettings, WriterFilters):
    """The options of `Library.pair`. The filters decide who takes part."""
