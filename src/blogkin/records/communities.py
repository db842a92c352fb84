"""Groups of writers."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Community:
    """A circle of writers, the most central first. Numbers start at 1, with the largest.

    At least half of the writers use each of `words`, and `label` joins the first few. `id`, such
    as "chess-3fa2c19b", outlasts small changes to the library, which `number` does not.
    `area` is the number of the broader area that holds the circle.
    """

    number: int
    label: str
    words: tuple[str, ...]
    writers: tuple[str, ...]
    id: str = ""
    area: int = 0
    area_label: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Area:
    """One or more related circles, by their numbers. Areas are numbered from 1, the largest."""

    number: int
    label: str
    words: tuple[str, ...]
    circles: tuple[int, ...]
    writers: tuple[str, ...]


class Communities(list[Community]):
    """A list of circles that also holds their `areas`, and the `unplaced` writers, who fit none."""

    def __init__(
        self,
        circles: Iterable[Community] = (),
        areas: Iterable[Area] = (),
        unplaced: Iterable[str] = (),
    ) -> None:
        super().__init__(circles)
        self.areas, self.unplaced = tuple(areas), tuple(unplaced)
