"""The profiles experiment as a picture."""

from os import PathLike
from typing import Any

import polars as pl

from blogkin.errors import import_extra
from blogkin.evaluation.plots import save_figure

_MEASURES = {"micro_f1": "Micro-F1", "macro_f1": "Macro-F1"}
_MARKERS = "osD^vP"
_NUDGE = 0.03  # between the methods at one size, so that their error bars stay apart


def plot_profiles(frame: pl.DataFrame, path: str | PathLike[str]) -> None:
    """Draw the results of `evaluate_profiles`: a panel a measure, and a line a method."""
    figure = import_extra("matplotlib.figure", "evaluate").Figure((10, 4.2), layout="constrained")
    panels = figure.subplots(1, len(_MEASURES))
    for panel, (measure, title) in zip(panels, _MEASURES.items(), strict=True):
        _draw(panel, frame, measure)
        panel.set_title(title, loc="left", fontsize=11)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.supxlabel(
        f"{frame['writers'][0]:,} writers in {frame['classes'][0]:,} classes. "
        "Bars show one standard deviation over the splits.",
        fontsize=9,
    )
    save_figure(figure, path)


def _draw(panel: Any, frame: pl.DataFrame, measure: str) -> None:
    sized = frame.drop_nulls("size")
    sizes = sized["size"].unique().sort().to_list()
    methods = sized.partition_by("method", maintain_order=True)
    for number, rows in enumerate(methods):
        nudge = _NUDGE * (number - (len(methods) - 1) / 2)
        panel.errorbar(
            [sizes.index(size) + nudge for size in rows["size"]],
            rows[measure].to_list(),
            rows[f"{measure}_sd"].fill_null(0).to_list(),
            label=rows["method"][0],
            marker=_MARKERS[number % len(_MARKERS)],
            markersize=4,
            elinewidth=0.6,
        )
    for value in frame.filter(method="all")[measure]:
        panel.axhline(value, color="#1c2b39", linestyle="--", linewidth=1, label="all posts")
    panel.set_xticks(range(len(sizes)), map(str, sizes))
    panel.set_xlabel("posts picked")
    panel.spines[["top", "right"]].set_visible(False)
