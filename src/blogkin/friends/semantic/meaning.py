"""The view that `semantic` adds to `kin`: sentence embeddings of each writer's profile."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from hashlib import blake2b

import numpy as np

from blogkin.compute.neighbours import nearest
from blogkin.compute.products import times_dense
from blogkin.compute.sparse import Array, Arrays, owners, spans, unit_rows
from blogkin.friends.kin.fitting import Meaning
from blogkin.friends.kin.recipe import Recipe
from blogkin.friends.semantic.encoder import ENCODING, embed, load_encoder
from blogkin.friends.semantic.model import Model, find_model
from blogkin.store.post_store import Block
from blogkin.text.workspace import Workspace

WEIGHT = 1.0
PROFILE_SIZE = 5
NEIGHBOURS = 10
_HALF_CENTRED = 10  # writers: the mean of a very few is their subject, not a background
_TEXTS_AT_ONCE = 16


def embeddings(model: str) -> Meaning:
    return Embeddings(find_model(model))


@dataclass(frozen=True, slots=True)
class Embeddings:
    model: Model
    weight: float = WEIGHT

    @property
    def key(self) -> Mapping[str, object]:
        return {**_identity(self.model), "weight": self.weight, "neighbours": NEIGHBOURS}

    def vectors(self, library: Workspace, writers: Workspace) -> Array:
        """An outsider is not blended, so that a text's scores depend on that text alone."""
        members = cache(lambda: writer_vectors(library, self.model))
        count = int(np.count_nonzero(library.corpus.usable_posts))

        def build() -> Arrays:
            centre = members().sum(axis=0, dtype=np.float64) / (count + _HALF_CENTRED)
            return {"centre": centre.astype(np.float32)}

        # What all the library's writers have in common would make hubs.
        centre = library.built("meaning", _identity(self.model), build)["centre"]
        own = members() if writers is library else writer_vectors(writers, self.model)
        centred: Array = unit_rows(own - centre) * own.any(axis=1, keepdims=True)
        return _blended(centred, Recipe(count).fade, library) if writers is library else centred


def _blended(vectors: Array, share: float, workspace: Workspace) -> Array:
    """A few posts are a noisy sample of a writer's interests; their neighbours steady it."""
    blended, executor = vectors.copy(), workspace.executor
    for writers, near in nearest(vectors, NEIGHBOURS, workspace.seed, executor):
        near = near.where(near.values > 0)
        shares = near.with_values(np.full(len(near.values), share / NEIGHBOURS))
        blended[writers] += times_dense(shares, vectors, executor.local)
    return unit_rows(blended)


def _identity(model: Model) -> dict[str, object]:
    """What a text's vector depends on. Two names for the same files share their vectors."""
    return {**asdict(model), "name": None}


def _entry_name(model: Model) -> str:
    """Unlike other entries' names it holds no version, so that an upgrade embeds nothing anew."""
    described = repr((ENCODING, _identity(model)))
    return f"embeddings-{blake2b(described.encode(), digest_size=8).hexdigest()}"


def writer_vectors(workspace: Workspace, model: Model) -> Array:
    """The direction of each writer's profile, or zeros for one who has no words."""
    from blogkin.profiles.select import select_posts
    from blogkin.profiles.settings import ProfileSettings

    corpus = workspace.corpus
    everyone, settings = np.arange(corpus.writer_count), ProfileSettings(size=PROFILE_SIZE)
    picks = select_posts(workspace, everyone, settings, explain=False)
    posts = _post_vectors(workspace, corpus.refs[picks.posts], model)
    sums = np.zeros((corpus.writer_count, posts.shape[1]), np.float32)
    np.add.at(sums, owners(picks.starts), posts)
    return unit_rows(sums)


def _post_vectors(workspace: Workspace, refs: Array, model: Model) -> Array:
    """Vectors are kept by their text's hash, for as long as the library holds that text."""
    assert workspace.store is not None
    name = _entry_name(model)
    kept = workspace.cache.read_any(name)
    known = dict(zip(kept["hashes"].tolist(), kept["vectors"], strict=True)) if kept else {}
    wanted, hashes, texts = frozenset(refs.tolist()), dict[int, int](), dict[int, str]()
    blocks = workspace.store.blocks(workspace.corpus.keys.to_list())
    for hashed, picked in workspace.executor.local.map(_clean_texts, blocks, wanted):
        hashes |= hashed
        texts |= {key: text for key, text in picked.items() if key not in known}
    before, current = set(known), set(hashes.values())
    known = {key: vector for key, vector in known.items() if key in current}
    try:
        _embed_into(known, texts, workspace, model)
    finally:  # an interrupted run goes on where it stopped
        if known.keys() != before:
            arrays: Arrays = {
                "hashes": np.fromiter(known, np.uint64),
                "vectors": np.array(list(known.values()), np.float16),
            }
            workspace.cache.write(workspace.revision, name, arrays, lasting=True)
    # For a post that was removed meanwhile.
    blank = np.zeros_like(next(iter(known.values())) if known else embed(["a"], model)[0])
    vectors = [known.get(hashes.get(ref, -1), blank) for ref in refs.tolist()]
    return np.array(vectors, np.float32).reshape(len(refs), len(blank))


def _clean_texts(block: Block, wanted: frozenset[int]) -> tuple[dict[int, int], dict[int, str]]:
    """The hash of each post's cleaned text by its ref, and the wanted texts by their hashes."""
    from xxhash import xxh3_64_intdigest

    from blogkin.text.cleaning import weighted_text

    posts = block().sort("writer", "date", "key", nulls_last=True)
    cleaned = (" ".join(text.split()) for text in weighted_text(posts).to_list())
    texts = dict(zip(posts["ref"].to_list(), cleaned, strict=True))
    hashes = {ref: xxh3_64_intdigest(text.encode()) for ref, text in texts.items()}
    return hashes, {hashes[ref]: text for ref, text in texts.items() if ref in wanted}


def _embed_into(
    known: dict[int, Array], texts: Mapping[int, str], workspace: Workspace, model: Model
) -> None:
    if not texts:
        return
    load_encoder(model)  # once, and not by each thread
    if model.pooling is None:
        workspace.notify(f"{model.name} does not say how to pool its tokens; taking their mean.")
    keys, values, cuts = list(texts), list(texts.values()), spans(len(texts), _TEXTS_AT_ONCE)
    batches = [values[cut] for cut in cuts]
    done = workspace.executor.local.map(embed, batches, model, label="Embedding posts")
    for cut, vectors in zip(cuts, done, strict=True):
        known.update(zip(keys[cut], vectors, strict=True))
