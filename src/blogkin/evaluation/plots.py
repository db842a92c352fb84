"""The friends experiment as a picture, and the saving of any figure."""

from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from blogkin.errors import InputError, UsageError, import_extra
from blogkin.evaluation.friends import PRECISIONS
from blogkin.store.whole_files import replacing

FORMATS = ("png", "svg", "pdf")
_PANELS = (PRECISIONS, ("hit rate", "hub share", "coverage"))
_TITLES = {"hub share": "hub share (lower is better)"}
_ROOM_FOR_FIGURES = 1.25


def plot_format(path: str | PathLike[str]) -> str:
    """The format that a file's name asks for. Call it before the work, to fail early."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise UsageError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
    import_extra("matplotlib.figure", "evaluate")
    return kind


def save_figure(figure: Any, path: str | PathLike[str]) -> None:
    """Write a figure whole or not at all, in the format of the file's extension."""
    kind = plot_format(path)
    try:
        with replacing(Path(path)) as scratch:
            figure.savefig(scratch, format=kind, dpi=150)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Choose another place for the plot."
        ) from error


def plot_friends(results: pl.DataFrame, path: str | PathLike[str]) -> None:
    """Draw the results of `evaluate_friends`: a panel a measure, and a bar a method."""
    methods = results["method"].unique(maintain_order=True).to_list()
    size = (11, 2 + 0.6 * len(methods))
    figure = import_extra("matplotlib.figure", "evaluate").Figure(size, layout="constrained")
    grid = figure.subplots(len(_PANELS), len(PRECISIONS), sharey=True)
    for panels, measures in zip(grid, _PANELS, strict=True):
        for panel, measure in zip(panels, measures, strict=True):
            # The precisions share a scale, so that they can be compared by eye.
            alike = PRECISIONS if measure in PRECISIONS else (measure,)
            ends = results.filter(pl.col("measure").is_in(alike))
            reach = ends.select(pl.max_horizontal("value", "high").max()).item()
            _draw_bars(panel, results.filter(measure=measure), reach or 1)
            panel.set_title(_TITLES.get(measure, measure), loc="left", fontsize=11)
        panels[0].set_yticks(range(len(methods)), methods, parse_math=False)
    grid[0][0].invert_yaxis()
    writers = results.filter(measure=PRECISIONS[0])["writers"][0]
    figure.supxlabel(f"Lines show 95% bootstrap intervals over {writers:,} writers.", fontsize=9)
    save_figure(figure, path)


def _draw_bars(panel: Any, rows: pl.DataFrame, reach: float) -> None:
    panel.barh(range(len(rows)), rows["value"].to_list(), height=0.65, color="#7fa8cf")
    for place, (value, low, high) in enumerate(rows.select("value", "low", "high").iter_rows()):
        if low is not None:
            panel.hlines(place, low, high, color="#1c2b39")
        panel.text(max(value, high or 0) + 0.02 * reach, place, f"{value:.3f}", va="center")
    panel.set_xlim(0, reach * _ROOM_FOR_FIGURES)
    panel.set_xticks([tick for tick in panel.get_xticks() if tick <= min(1, panel.get_xlim()[1])])
    panel.spines[["top", "right"]].set_visible(False)
    panel.tick_params(axis="y", length=0)
