"""From the sources that a user names to parts, without Polars, so that reading can start first."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from blogkin.compute.executor import Executor
from blogkin.compute.forking import run_ahead
from blogkin.sources.batch import Part
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import Source, source_parts


def parts_of(
    sources: Sequence[Source], options: ReadOptions, executor: Executor
) -> AbstractContextManager[Iterator[Part]]:
    """All the sources' parts. Where it is safe, other processes start on them at once."""
    sources = unlisted(sources)
    _check_paths(sources, options)
    parts = (part for source in sources for part in source_parts(source, options))
    is_local = executor is executor.local and all(map(_is_path, sources))
    return run_ahead(parts, executor.workers if is_local else 1)


def unlisted(sources: Iterable[Source]) -> list[Source]:
    """A list of paths is several sources, but a list of posts is one."""
    found: list[Source] = []
    for source in sources:
        if isinstance(source, list | tuple) and all(map(_is_path, source)):
            found += source
        else:
            found.append(source)
    return found


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def _paths(sources: Sequence[Source]) -> Iterator[tuple[Source, str]]:
    return (
        (source, os.path.expanduser(source))  # noqa: PTH111 (Path's own raises on "~nobody")
        for source in sources
        if isinstance(source, str | os.PathLike)
    )


def _check_paths(sources: Sequence[Source], options: ReadOptions) -> None:
    """Refuse a mistyped path or address before the sources ahead of it are read."""
    for source, path in _paths(sources):
        if not os.path.exists(path):  # noqa: PTH110 (Path's own raises on a long address)
            next(source_parts(source, options))()


def parquet_files(sources: Sequence[Source]) -> list[Path]:
    """The files that workers open for themselves."""
    places = [
        Path(path).resolve() for _, path in _paths(unlisted(sources)) if os.path.lexists(path)
    ]
    found = (file for place in places for file in (place, *place.glob("**/*.parquet")))
    return [file for file in found if file.suffix == ".parquet"]
