"""What every reader yields. Nothing downstream knows about formats."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import polars as pl

from blogkin.records import Failure
from blogkin.sources.identity import Subscription, WriterInfo

# `writers` holds one key for each co-author, and is never empty. `text` is never null;
# other missing values are null, never "". Code blocks stay in the text, between ``` lines.
# `links` is a cell of `links.links_cell`. `source` is the file, folder or feed that was read.
POST_SCHEMA = pl.Schema(
    {
        "writers": pl.List(pl.String),
        "id": pl.String(),
        "date": pl.Datetime("us", "UTC"),
        "updated": pl.Datetime("us", "UTC"),
        "title": pl.String(),
        "url": pl.String(),
        "text": pl.String(),
        "comments": pl.String(),
        "topics": pl.String(),
        "links": pl.String(),
        "source": pl.String(),
    }
)

# A fetched post's `source` if its full text was wanted and not had. It replaces no stored text.
TEASER = "teaser"
_NO_POSTS = pl.DataFrame(schema=POST_SCHEMA)


@dataclass(kw_only=True)
class Batch:
    """Some public posts, and what the user should hear about reading them.

    `withdrawn` has what is known of the posts that their source marks as not public. It serves
    only to find stored copies, and its `writers` may be empty. `complete_sources` are those that
    list all their posts, as a folder does and a feed does not.
    Nothing is kept of `failed_sources`, even from earlier batches. `private_sources` hold posts
    that only a login or a token gives access to.
    `unsigned` has the writers named after a file or folder, each with the folder that it lies in.
    """

    posts: pl.DataFrame = field(default_factory=_NO_POSTS.clone)
    withdrawn: pl.DataFrame = field(default_factory=_NO_POSTS.clone)
    complete_sources: set[str] = field(default_factory=set)
    failed_sources: set[str] = field(default_factory=set)
    private_sources: set[str] = field(default_factory=set)
    writers: dict[str, WriterInfo] = field(default_factory=dict)
    unsigned: set[tuple[str, str]] = field(default_factory=set)
    subscriptions: list[Subscription] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def merge_batches(batches: Iterable[Batch]) -> Batch:
    merged = Batch()
    frames, withdrawn = [merged.posts], [merged.withdrawn]
    for batch in batches:
        frames.append(batch.posts)
        withdrawn.append(batch.withdrawn)
        merged.complete_sources |= batch.complete_sources
        merged.failed_sources |= batch.failed_sources
        merged.private_sources |= batch.private_sources
        merged.writers = batch.writers | merged.writers
        merged.unsigned |= batch.unsigned
        merged.subscriptions += batch.subscriptions
        merged.skipped += batch.skipped
        merged.notes += batch.notes
        merged.failures += batch.failures
    merged.posts = pl.concat(frames, rechunk=True)
    merged.withdrawn = pl.concat(withdrawn, rechunk=True)
    merged.notes = list(dict.fromkeys(merged.notes))
    return merged


# A picklable call that reads one batch, so that a thread or a cluster's worker can do the work.
Part = Callable[[], Batch]
