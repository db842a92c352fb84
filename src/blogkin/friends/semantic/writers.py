"""Each writer's mean embedding, from a bounded number of their posts, which are embedded once."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

import numpy as np
from xxhash import xxh3_64_intdigest

from blogkin.compute.sparse import Array, Arrays, spans, unit_rows
from blogkin.friends.semantic.encoder import ENCODING, Excerpt, embed, load_encoder
from blogkin.friends.semantic.model import Model
from blogkin.store.post_store import Block
from blogkin.text.workspace import Workspace
from blogkin.wording import counted

MOST_POSTS = 64  # for each writer; their mean hardly moves with more
WINDOWS_PER_WRITER = 4  # shared among the posts of one who has few; others get one for each post
_CHARACTERS_PER_TOKEN = 16  # a generous bound, which saves tokenising a whole long post
_TEXTS_AT_ONCE = 64


def writer_vectors(workspace: Workspace, model: Model) -> Array:
    """Writers × dimensions: the unit mean of each one's posts, or zeros if none can be read."""
    corpus = workspace.corpus
    posts = _readable_posts(workspace, model)
    writer_of = dict(
        zip(corpus.refs[posts].tolist(), corpus.post_writers[posts].tolist(), strict=True)
    )
    chosen: dict[int, list[int]] = {}
    excerpts, present = dict[int, Excerpt](), set[int]()
    for openings in workspace.executor.local.map(_openings, _blocks(workspace), model):
        present.update(map(_text_hash, openings.values()))
        by_writer: dict[int, set[str]] = {}
        for ref in openings.keys() & writer_of.keys():
            by_writer.setdefault(writer_of[ref], set()).add(openings[ref])
        for writer, texts in by_writer.items():
            own = _sample(texts, model)
            chosen[writer] = list(own)
            excerpts |= own
    known = _embedded(workspace, model, excerpts, present)
    width = len(next(iter(known.values())) if known else embed([Excerpt("a")], model)[0])
    sums = np.zeros((corpus.writer_count, width), np.float32)
    for writer, keys in chosen.items():
        sums[writer] = np.sum([known[key] for key in keys], axis=0, dtype=np.float32)
    return unit_rows(sums)


def _readable_posts(workspace: Workspace, model: Model) -> Array:
    """To an English model all German posts are alike, whatever they are about."""
    corpus, readable = workspace.corpus, workspace.corpus.usable
    if model.english_only:
        readable = readable & (corpus.post_languages == corpus.languages.find("en"))
        if foreign := int(np.count_nonzero(corpus.usable & ~readable)):
            workspace.notify(
                f"{model.name} reads only English, so only shared words count for "
                f"{counted(foreign, 'post')}. Give `model=` a multilingual one."
            )
    return np.flatnonzero(readable)


def _blocks(workspace: Workspace) -> Iterable[Block]:
    """All the posts. The store of a lone text can only give posts by their refs."""
    import polars as pl

    corpus, store = workspace.corpus, workspace.store
    assert store is not None
    if len(corpus.refs) != 1:
        return store.blocks(corpus.keys.to_list())
    posts = store.posts(corpus.refs.tolist())
    rows = [(ref, 0, 0, 0, post.title, post.text, post.comments) for ref, post in posts.items()]
    schema = dict.fromkeys(("ref", "writer", "date", "key"), pl.Int64())
    texts = dict.fromkeys(("title", "text", "comments"), pl.String())
    return [lambda: pl.DataFrame(rows, {**schema, **texts}, orient="row")]


def _openings(block: Block, model: Model) -> dict[int, str]:
    """The start of each post's cleaned text, by its ref."""
    from blogkin.text.cleaning import weighted_text

    posts = block().sort("writer", "date", "key", nulls_last=True)
    length = WINDOWS_PER_WRITER * model.tokens * _CHARACTERS_PER_TOKEN
    texts = weighted_text(posts).str.replace_all(r"\s+", " ").str.strip_chars().str.head(length)
    return dict(zip(posts["ref"].to_list(), texts.to_list(), strict=True))


def _text_hash(text: str) -> int:
    """A hash whose last byte is free for the number of windows."""
    return xxh3_64_intdigest(text.encode()) & ~0xFF


def _sample(texts: set[str], model: Model) -> dict[int, Excerpt]:
    """One writer's excerpts by their cache keys.

    The lowest hashes are a fair sample of all the writer's years, and one more post changes at
    most one of them.
    """
    windows = max(1, WINDOWS_PER_WRITER // len(texts))
    hashed = sorted((_text_hash(text), text) for text in texts)[:MOST_POSTS]
    length = windows * model.tokens * _CHARACTERS_PER_TOKEN
    return {key | windows: Excerpt(text[:length], windows) for key, text in hashed}


def _embedded(
    workspace: Workspace, model: Model, excerpts: Mapping[int, Excerpt], present: set[int]
) -> dict[int, Array]:
    """Vectors by key, at least of these excerpts. One stays cached while its text is present."""
    # Unlike other entries' names it holds no version, so that an upgrade embeds nothing anew.
    described = repr((ENCODING, model.identity)).encode()
    name = f"embeddings-{blake2b(described, digest_size=8).hexdigest()}"
    kept = workspace.cache.read_any(name)
    cached = dict(zip(kept["hashes"].tolist(), kept["vectors"], strict=True)) if kept else {}
    known = {key: vector for key, vector in cached.items() if key & ~0xFF in present}
    try:
        if new := sorted(excerpts.keys() - known.keys()):
            _announce(workspace, model, [excerpts[key] for key in new])
            keys = [new[span] for span in spans(len(new), _TEXTS_AT_ONCE)]
            batches = [[excerpts[key] for key in some] for some in keys]
            done = workspace.executor.local.map(embed, batches, model, label="Embedding posts")
            for some, vectors in zip(keys, done, strict=True):
                known.update(zip(some, vectors, strict=True))
    finally:  # an interrupted run goes on where it stopped
        if known.keys() != cached.keys():
            arrays: Arrays = {
                "hashes": np.fromiter(known, np.uint64),
                "vectors": np.array(list(known.values()), np.float16),
            }
            workspace.cache.write(workspace.revision, name, arrays, lasting=True)
    return known


def _announce(workspace: Workspace, model: Model, excerpts: list[Excerpt]) -> None:
    """Say what will be left out of the texts that are about to be embedded."""
    encoder = load_encoder(model)  # once, and not by each thread
    if model.pooling is None:
        workspace.notify(f"{model.name} does not say how to pool its tokens; taking their mean.")
    cuts = []
    if any(map(encoder.cuts, excerpts)):
        most = max(each.windows for each in excerpts) * model.tokens
        least = min(each.windows for each in excerpts) * model.tokens
        tokens = f"{least}" + f" to {most}" * (most > least)
        cuts.append(f"the first {tokens} tokens of a long text")
    if prolific := int(np.count_nonzero(workspace.corpus.usable_posts > MOST_POSTS)):
        cuts.append(f"a sample of {MOST_POSTS} posts for {counted(prolific, 'writer')} with more")
    if cuts:
        workspace.notify(f"The model reads only {', and '.join(cuts)}. Shared words count in full.")
