"""Brings a store's corpus up to date, reading only the writers whose posts have changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.sparse import Arrays
from blogkin.compute.strings import Strings
from blogkin.store.cache import Cache, entry_name
from blogkin.store.post_store import PostStore
from blogkin.text.assembly import assemble
from blogkin.text.counting import WordCounts, count_block
from blogkin.text.language_detection import preload_model
from blogkin.text.settings import TextSettings

_MANY_WRITERS = 100  # among so many, some post nearly always needs the language model
_MOST_SMALL_BLOCKS = 32
_SMALL_BLOCK_CELLS = 50_000


def index_store(
    store: PostStore,
    cache: Cache,
    settings: TextSettings,
    executor: Executor,
    fallback_language: str = "en",
) -> tuple[str, Arrays]:
    """The store's current revision and the arrays of its `Corpus`, which are cached too."""
    corpus_name = entry_name("corpus", asdict(settings))
    words_name = _words_name(settings)
    with cache.building(), store.snapshot():
        revision = store.revision()
        if built_meanwhile := cache.read(revision, corpus_name):
            return revision, built_meanwhile
        writers = store.writers()
        stamps = {writer.key: writer.stamp for writer in writers}
        blocks = _reusable_counts(cache.read_any(words_name), stamps)
        if unread := stamps.keys() - _writers_in(blocks):
            if settings.language is None and len(unread) >= _MANY_WRITERS:
                preload_model()
            blocks += executor.map(
                count_block, store.blocks(unread), settings.language, label="Counting words"
            )
        cache.start(revision)
        if cache.keeps:
            cache.write(revision, words_name, _packed(blocks, stamps), lasting=True)
        arrays = assemble(blocks, writers, settings, executor, fallback_language)
        cache.keep_only(revision)  # only now are the earlier counts no longer memory-mapped
        cache.write(revision, corpus_name, arrays)
    return revision, arrays


@contextmanager
def keeping_counts(store: PostStore, cache: Cache, settings: TextSettings) -> Iterator[None]:
    """Around an erasure of the cache: put back the counts of the writers who have not changed."""
    name = _words_name(settings)
    with store.snapshot():
        revision, stamps = store.revision(), {each.key: each.stamp for each in store.writers()}
    arrays = _unchanged_counts(cache.read_any(name), stamps)
    yield
    if arrays:
        with cache.building():
            if store.revision() == revision:  # or one of these writers may have been removed since
                cache.start(revision)
                cache.write(revision, name, arrays, lasting=True)


def _unchanged_counts(earlier: Arrays | None, stamps: Mapping[str, int]) -> Arrays | None:
    """A copy that holds no word of the other writers, and no file open."""
    if not (
        blocks := [block.without_unused_words() for block in _reusable_counts(earlier, stamps)]
    ):
        return None
    arrays = _packed(blocks, {key: stamps[key] for key in sorted(_writers_in(blocks))})
    return {name: np.array(array) for name, array in arrays.items()}


def _words_name(settings: TextSettings) -> str:
    return entry_name("words", {"language": settings.language})


def _writers_in(blocks: list[WordCounts]) -> set[str]:
    return {key for block in blocks for key in block.posts["writer"].unique().to_list()}


def _packed(blocks: list[WordCounts], stamps: Mapping[str, int]) -> Arrays:
    arrays = Strings.of(stamps).pack("keys")
    arrays["stamps"] = np.fromiter(stamps.values(), np.int64)
    arrays["blocks"] = np.array([len(blocks)])
    for number, block in enumerate(blocks):
        arrays |= block.pack(f"block{number}")
    return arrays


def _reusable_counts(arrays: Arrays | None, stamps: Mapping[str, int]) -> list[WordCounts]:
    """The earlier counts of the writers whose stamps have not changed since."""
    if arrays is None:
        return []
    earlier = zip(Strings.unpack(arrays, "keys").to_list(), arrays["stamps"].tolist(), strict=True)
    stale = [key for key, stamp in earlier if stamps.get(key) != stamp]
    blocks = [
        WordCounts.unpack(arrays, f"block{number}").without(stale)
        for number in range(arrays["blocks"][0])
    ]
    return _compacted([block for block in blocks if len(block.posts)])


def _compacted(blocks: list[WordCounts]) -> list[WordCounts]:
    """Join the small blocks that many small adds leave behind."""
    small = [block for block in blocks if len(block.counts.columns) < _SMALL_BLOCK_CELLS]
    if len(small) <= _MOST_SMALL_BLOCKS:
        return blocks
    large = [block for block in blocks if len(block.counts.columns) >= _SMALL_BLOCK_CELLS]
    return [*large, WordCounts.join(small)]
