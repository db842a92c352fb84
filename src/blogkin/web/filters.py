"""The templates' filters."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache

from markupsafe import Markup

from blogkin.web import fragments
from blogkin.wording import counted

_METHOD_SUMMARIES = {
    "kin": "Compares the subjects that each writer keeps coming back to.",
    "semantic": "Adds a language model, which sees one subject in different words.",
    "cosine": "Compares how often each of them uses every word.",
    "lda": "Learns topics from these blogs, and compares each writer's mix of them.",
    "coarse-count": "Compares how many posts they have in each broad topic.",
    "coarse-sum": "Compares how strongly their posts lean to each broad topic.",
    "two-level": "Compares broad topics first, and then posts within the shared ones.",
}


def _as_markup(fragment: Callable[..., str]) -> Callable[..., Markup]:
    return lambda *values: Markup(fragment(*values))


def _paragraphs(text: str) -> list[str]:
    lines = "\n".join(map(str.strip, text.splitlines()))
    return list(filter(str.strip, lines.split("\n\n")))


@lru_cache(2_000)
def _periods(starts: tuple[str, ...], months: int) -> list[str]:
    """Periods by their first months, such as 2024-07, or only their years if they are that long."""
    return [
        year if months >= 12 else f"{date(2000, int(month), 1):%b} {year}"
        for year, _, month in (start.rpartition("-") for start in starts)
    ]


FILTERS: dict[str, Callable[..., object]] = {
    "counted": counted,
    "day": lru_cache(8)(fragments.day),
    "method_summary": lambda name: _METHOD_SUMMARIES.get(name, ""),
    "months": fragments.months,
    "paragraphs": _paragraphs,
    "periods": _periods,
    **{each.__name__: _as_markup(each) for each in fragments.FRAGMENTS},
}
