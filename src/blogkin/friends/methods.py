"""The table of friend methods.

To add a method, write a module whose `fit(workspace, settings)` returns a `method.Method`, and add
a row here. The command line, the explorer, the evaluation and the contract tests read this table.
"""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from blogkin.friends.method import Method
    from blogkin.friends.settings import MethodSettings
    from blogkin.text.workspace import Workspace


@dataclass(frozen=True)
class MethodInfo:
    """What the rest of blogkin knows of a method without importing it."""

    name: str
    loader: str  # "module:function"; the function takes a Workspace and MethodSettings
    options: tuple[str, ...] = ()  # the keywords it takes that other methods refuse
    default_decay: float = 0.0  # per month
    compares_topics: bool = False  # so it is fitted on all topics, even when one is asked for
    fits_lda: bool = False
    downloads: bool = False  # so it runs only when the library's owner names it

    def fit(self, workspace: Workspace, settings: MethodSettings) -> Method[Any]:
        module, function = self.loader.split(":")
        fitted: Method[Any] = attrgetter(function)(import_module(module))(workspace, settings)
        return fitted


_ROWS = (
    MethodInfo("kin", "blogkin.friends.kin.method:Kin.fit", ("decay",)),
    MethodInfo(
        "semantic", "blogkin.friends.methods:_fit_semantic", ("decay", "model"), downloads=True
    ),
    MethodInfo("cosine", "blogkin.friends.cosine:Cosine.fit"),
    MethodInfo("lda", "blogkin.friends.divergence:Lda.fit", fits_lda=True),
    MethodInfo(
        "coarse-count", "blogkin.friends.coarse:Coarse.fit", ("coarse",), compares_topics=True
    ),
    MethodInfo(
        "coarse-sum", "blogkin.friends.coarse:Coarse.fit", ("coarse",), compares_topics=True
    ),
    MethodInfo(
        "two-level",
        "blogkin.friends.two_level:TwoLevel.fit",
        ("decay", "coarse"),
        default_decay=0.5,  # as in the paper
        compares_topics=True,
    ),
)
METHODS = {row.name: row for row in _ROWS}


def local_methods() -> tuple[str, ...]:
    """The methods that download nothing: those that are offered and evaluated by default."""
    return tuple(name for name, info in METHODS.items() if not info.downloads)


def methods_taking(keyword: str) -> tuple[str, ...]:
    """The methods whose row lists this option. None does if every method takes it."""
    return tuple(name for name, info in METHODS.items() if keyword in info.options)


def takes_option(method: str, keyword: str) -> bool:
    return keyword in METHODS[method].options or not methods_taking(keyword)


def _fit_semantic(workspace: Workspace, settings: MethodSettings) -> Method[Any]:
    from blogkin.friends.kin.method import Kin
    from blogkin.friends.semantic.meaning import embeddings

    return Kin.fit(workspace, settings, embeddings(str(settings.model)))
