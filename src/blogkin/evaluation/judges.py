"""Labels, pairs and people, as judges of whether a suggested friend is a true one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import polars as pl

_PAIR = ["writer", "friend"]


class Judge(Protocol):
    @property
    def writers(self) -> pl.Series:
        """Those whose lists are scored, whether or not a method has a list for them."""

    def judge(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The rows of `writer, friend` that it can judge, in their order, with a `verdict`."""


@dataclass(frozen=True)
class Truth:
    """The ground truth. `known` pairs are dropped from the lists before judging."""

    judges: Sequence[Judge]
    library_size: int
    known: pl.DataFrame | None = None

    @staticmethod
    def of_labels(
        labels: Mapping[str, Iterable[str]], library_size: int, known: pl.DataFrame | None = None
    ) -> "Truth":
        """A true friend shares a label. Unlabelled writers cannot be judged."""
        rows = [(writer, label) for writer, own in labels.items() for label in own]
        table = pl.DataFrame(rows, {"writer": pl.String, "label": pl.String}, orient="row")
        return Truth([_Labels(table)], library_size, known)

    @staticmethod
    def of_pairs(
        pairs: pl.DataFrame, library_size: int, known: pl.DataFrame | None = None
    ) -> "Truth":
        """The true friends are those of `read_pairs`, and everyone else is a miss."""
        return Truth([_Pairs(pairs)], library_size, known)

    @staticmethod
    def of_judgements(
        sheets: Sequence[pl.DataFrame], library_size: int, known: pl.DataFrame | None = None
    ) -> "Truth":
        """Each sheet of `read_judgements` is a judge, of the pairs on it alone."""
        return Truth([_Sheet(sheet) for sheet in sheets], library_size, known)

    @property
    def writers(self) -> list[str]:
        """Those whose lists are scored, sorted."""
        return pl.concat([judge.writers for judge in self.judges]).unique().sort().to_list()

    def without_known(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The rows of `writer, friend` who do not already know each other, in their order."""
        if self.known is None:
            return pairs
        return pairs.join(self.known, on=_PAIR, how="anti", maintain_order="left")


@dataclass(frozen=True)
class _Table:
    table: pl.DataFrame

    @property
    def writers(self) -> pl.Series:
        return self.table["writer"].unique()


class _Sheet(_Table):
    def judge(self, pairs: pl.DataFrame) -> pl.DataFrame:
        return pairs.join(self.table, on=_PAIR, maintain_order="left")


class _Pairs(_Table):
    def judge(self, pairs: pl.DataFrame) -> pl.DataFrame:
        return _marked(pairs, self.table)


class _Labels(_Table):
    def judge(self, pairs: pl.DataFrame) -> pl.DataFrame:
        pairs = pairs.filter(pl.col("friend").is_in(self.writers.implode()))
        alike = pairs.join(self.table, on="writer").join(
            self.table, left_on=["friend", "label"], right_on=["writer", "label"], how="semi"
        )
        return _marked(pairs, alike)


def _marked(pairs: pl.DataFrame, true_pairs: pl.DataFrame) -> pl.DataFrame:
    hits = true_pairs.select(_PAIR).unique().with_columns(verdict=True)
    marked = pairs.join(hits, on=_PAIR, how="left", maintain_order="left")
    return marked.with_columns(pl.col("verdict").fill_null(False))
