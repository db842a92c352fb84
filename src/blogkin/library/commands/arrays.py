"""The numbers behind the lists, for analysis elsewhere."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from blogkin.compute.sparse import Array
from blogkin.errors import UsageError
from blogkin.friends.settings import MethodSettings, Names, names_or_files
from blogkin.library.commands.base import Commands
from blogkin.library.filters import named_writers
from blogkin.library.keywords import keyword_options
from blogkin.library.options import FriendOptions
from blogkin.records import Matrix
from blogkin.validation import Option, option_group


@option_group
class VectorOptions(MethodSettings):
    """The options of `Library.vectors`."""

    writers: Annotated[
        Names, Option("whose rows, in this order (default: all)", parse=names_or_files)
    ] = None


@option_group
class ScoreOptions(VectorOptions):
    """The options of `Library.scores`."""

    others: Annotated[
        Names, Option("whose columns, in this order (default: all)", parse=names_or_files)
    ] = None


class ArrayCommands(Commands):
    @keyword_options(VectorOptions)
    def vectors(self, options: VectorOptions) -> Matrix:
        """Writers × axes: the dense vectors of `kin` or `semantic`, to cluster or to plot.

        Their dot products are one part of the scores. A writer with no words has zeros.
        """
        if options.method not in ("kin", "semantic"):
            raise UsageError('Only `method="kin"` and `method="semantic"` have vectors.')
        rows = self._numbers(options.writers)
        vectors = self._search(options.only(FriendOptions)).queries.vectors
        values = np.zeros((len(rows), 0), np.float32) if vectors is None else vectors.dense[rows]
        axes = tuple(f"axis_{axis}" for axis in range(values.shape[1]))
        return Matrix(rows=self._names(rows.tolist()), columns=axes, values=values)

    @keyword_options(ScoreOptions)
    def scores(self, options: ScoreOptions) -> Matrix:
        """A block of the score matrix, whatever the filters. NaN means nothing in common."""
        from blogkin.friends.matrix import MOST_SCORES, score_matrix

        rows, columns = self._numbers(options.writers), self._numbers(options.others)
        if len(rows) * len(columns) > MOST_SCORES:
            raise UsageError(
                f"{len(rows):,} × {len(columns):,} is more than the limit of {MOST_SCORES:,} "
                "scores. Ask for a block, with `writers=` or `others=`."
            )
        search = self._search(options.only(FriendOptions))
        values = score_matrix(search.scorer, search.queries, rows, columns)
        return Matrix(
            rows=self._names(rows.tolist()), columns=self._names(columns.tolist()), values=values
        )

    def _numbers(self, names: Names) -> Array:
        view = self.view()
        return np.arange(view.corpus.writer_count) if names is None else named_writers(view, names)

    def _names(self, numbers: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.view().corpus.names.__getitem__, numbers))
