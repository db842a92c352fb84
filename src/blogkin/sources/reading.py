"""The one way in for everything that a user can add."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from blogkin.errors import InputError, UsageError
from blogkin.records import Post
from blogkin.sources import limits
from blogkin.sources.batch import Batch, Part, merge_batches
from blogkin.sources.collect import Collector
from blogkin.sources.dates import parse_date
from blogkin.sources.feeds.lists import subscription_for
from blogkin.sources.identity import clean_name
from blogkin.sources.json_values import text_of
from blogkin.sources.links import Link
from blogkin.sources.options import ReadOptions
from blogkin.sources.walking import path_parts

if TYPE_CHECKING:
    import polars as pl

    _Frame: TypeAlias = pl.DataFrame | pl.LazyFrame
else:
    _Frame = Iterable[Any]  # the real classes would need Polars to be imported

# A pandas frame is an iterable too, as far as types go, and pandas is not imported for it.
Source: TypeAlias = str | os.PathLike[str] | _Frame | Iterable[Any] | Batch

_BARE_ADDRESS = re.compile(r"www\.\S+|[\w.-]+\.(?:com|org|net|io|blog|dev)(?:/\S*)?")
_FRAME = "data frame"
_MAX_PART_RECORDS = 50_000


def source_parts(source: Source, options: ReadOptions | None = None) -> Iterator[Part]:
    """Picklable calls that each read one batch of a path, an address, a frame or Post records.

    Either this or a Part raises InputError if the source itself cannot be read. A bad file
    inside a folder or an archive is a Failure in a batch instead.
    """
    options = options or ReadOptions()
    if isinstance(source, str) and re.match(r"(?i)\s*(?:https?|feed)://", source):
        yield partial(subscription_for, source.strip(), options)
    elif isinstance(source, Batch):
        yield partial(merge_batches, [source])
    elif isinstance(source, str | os.PathLike):
        yield from path_parts(_path(os.fspath(source)), options)
    else:
        yield from _object_parts(source, options)


def _object_parts(source: object, options: ReadOptions) -> Iterator[Part]:
    import polars as pl

    from blogkin.sources.table.binary import from_pandas
    from blogkin.sources.table.parts import frame_parts

    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return frame_parts([source.lazy().collect()], _FRAME, _FRAME, options)
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        return frame_parts([from_pandas(source)], _FRAME, _FRAME, options)
    return _record_parts(source if isinstance(source, Iterable) else [source], options)


def _path(typed: str) -> Path:
    if not typed or "\0" in typed:
        raise InputError(f"{typed!r} is not the name of a file or folder. Check the path.")
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises on "~nobody")
    if _BARE_ADDRESS.fullmatch(typed) and not os.path.lexists(path):
        raise InputError(f"{typed}: no such file or folder. For a site, write https://{typed}")
    return path


def _record_parts(posts: Iterable[object], options: ReadOptions) -> Iterator[Part]:
    group: list[Post] = []
    size = 0
    for place, post in enumerate(posts, 1):
        if not isinstance(post, Post):
            raise UsageError(
                "A source is a path, a web address, a data frame or Post records, "
                f"not {type(post).__name__} values."
            )
        if not isinstance(post.text, str) or not clean_name(options.writer or text_of(post.writer)):
            raise InputError(f"Post {place} needs a writer's name, and a string as its text.")
        limits.check_size(len(post.text), limits.MAX_POST_BYTES, f"Post {place}", "Shorten it.")
        group.append(post)
        size += len(post.text)
        if size > limits.PART_BYTES or len(group) == _MAX_PART_RECORDS:
            yield partial(_records_batch, group, options)
            group, size = [], 0
    if group:
        yield partial(_records_batch, group, options)


def _records_batch(posts: list[Post], options: ReadOptions) -> Batch:
    collector = Collector(options)
    for post in posts:
        names = (clean_name(text_of(name)) for name in (post.writer, *_texts(post.coauthors)))
        collector.add(
            [collector.writer(name) for name in names if name or options.writer],
            post.text,
            id=text_of(post.id),
            date=parse_date(text_of(post.date)),
            title=text_of(post.title),
            url=text_of(post.url),
            comments=text_of(post.comments),
            topics=_texts(post.topics),
            links=map(Link, _texts(post.links)),
        )
    return collector.batch()


def _texts(values: object) -> list[str]:
    """Records made from a frame's rows hold None or NaN where a cell is empty."""
    is_one = isinstance(values, str) or not isinstance(values, Iterable)
    return list(map(text_of, [values] if is_one else values))  # type: ignore[call-overload]
