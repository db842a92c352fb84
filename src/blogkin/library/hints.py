"""Names for the annotations of `Library`, which `typing.get_type_hints` must be able to resolve.

A default query must not load Polars or the topic code, nor `add` NumPy, so these modules are
imported on first use.
"""

from collections.abc import Iterable
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

__all__ = ["Source", "describe", "pl", "training", "views"]


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):  # tools that look for dunder names must not set off an import
            raise AttributeError(attribute)
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    import polars as pl

    from blogkin.library import view as views
    from blogkin.topics import describe, training

    Frame: TypeAlias = pl.DataFrame | pl.LazyFrame
else:
    Frame = Iterable[Any]  # the real classes would need Polars to be imported
    pl = _LazyModule("polars")
    describe = _LazyModule("blogkin.topics.describe")
    training = _LazyModule("blogkin.topics.training")
    views = _LazyModule("blogkin.library.view")

# A pandas frame is an Iterable.
Source: TypeAlias = str | PathLike[str] | Iterable[Any] | Frame
