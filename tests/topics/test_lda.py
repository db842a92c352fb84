import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import all_group_sums
from blogkin.compute.sparse import CSR
from blogkin.errors import UsageError
from blogkin.evaluation.truth import read_labels
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import source_parts
from blogkin.store.cache import Cache, FolderCache
from blogkin.store.temporary import TemporaryStore
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace
from blogkin.topics.lda.model import topic_model
from blogkin.topics.lda.sampler import Sampler
from blogkin.topics.settings import LdaSettings

THEMES = [
    ["baking", "flour", "starter", "ovens", "crust"],
    ["telescope", "nebula", "comets", "orbit", "galaxy"],
    ["bishop", "gambit", "pawns", "endgame", "rook"],
]
SETTINGS = LdaSettings(topics=3, alpha=0.1, sweeps=50)
EXECUTOR = Executor(2)


def corpus_of(source):
    temporary = TemporaryStore(EXECUTOR)
    temporary.read(source_parts(source, ReadOptions()), EXECUTOR)
    return Corpus.unpack(index_store(temporary, Cache(), TextSettings(language="en"), EXECUTOR)[1])


def written(folder, posts):
    path = folder / "posts.csv"
    path.write_text("author,text\n" + "".join(f"{writer},{text}\n" for writer, text in posts))
    return corpus_of(path)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Four writers a theme, the first theme the wordiest, and last a writer without words."""
    random = np.random.default_rng(0)
    posts = [
        (f"w{theme}{writer}", " ".join(random.choice(words, 40 - 10 * theme)))
        for theme, words in enumerate(THEMES)
        for writer in range(4)
    ]
    return written(tmp_path_factory.mktemp("lda"), [*posts, ("zed", "and the")])


@pytest.fixture(scope="module")
def model(corpus):
    return topic_model(Workspace(corpus), SETTINGS)


def test_topics_are_named_by_written_words_largest_first(model):
    for topic, words in enumerate(THEMES):
        assert set(model.words(topic, 5)) == set(words)
        assert model.names[topic] == " ".join([f"0{topic + 1}", *model.words(topic, 3)])


def test_theta_holds_each_writers_shares(model):
    assert model.theta.sum(axis=1) == pytest.approx(1)
    assert model.theta[:12] == pytest.approx(np.repeat(np.eye(3), 4, axis=0), abs=0.03)
    assert model.theta[12] == pytest.approx(1 / 3)


def test_outsiders_are_folded_in(model, tmp_path):
    posts = [("a", "comet orbits aardvark"), ("b", "aardvark"), ("c", "gambit flour pawn oven")]
    counts = model.counts_of(written(tmp_path, posts))
    assert counts.sizes.tolist() == [2, 0, 4]
    shares = model.fold_in(counts, EXECUTOR)
    expected = [np.array([0.1, 2.1, 0.1]) / 2.3, np.zeros(3), np.array([2.1, 0.1, 2.1]) / 4.3]
    assert shares == pytest.approx(np.array(expected), abs=0.01)


def test_a_row_folds_in_the_same_alone_and_in_any_order(model, corpus):
    together = model.fold_in(model.counts_of(corpus), EXECUTOR)
    for number, expected in enumerate(together):
        row = corpus.counts[number : number + 1]
        row = CSR(row.starts, row.columns[::-1], row.values[::-1], row.width)
        assert np.array_equal(model.fold_in(row, Executor(1))[0], expected)
    assert model.fold_in(corpus.counts[0:0], EXECUTOR).shape == (0, 3)


def test_words_left_out_of_the_corpus_are_unknown(corpus):
    narrowed = topic_model(Workspace(corpus.only(np.arange(13) < 4)), SETTINGS)
    shares = narrowed.fold_in(narrowed.counts_of(corpus), EXECUTOR)
    assert shares.sum(axis=1) == pytest.approx([1] * 4 + [0] * 9)


def test_a_corpus_without_words_has_unique_empty_topics(tmp_path):
    empty = topic_model(Workspace(written(tmp_path, [("a", "the"), ("b", "and")])), SETTINGS)
    assert empty.names == ("01", "02", "03")
    assert not empty.fold_in(empty.counts_of(empty.corpus), EXECUTOR).any()


def test_priors_work_up_to_their_limits(corpus):
    for prior in (1e-9, 1e9):
        model = topic_model(Workspace(corpus), replace(SETTINGS, alpha=prior, beta=prior))
        assert model.fold_in(corpus.counts, EXECUTOR)[:12].sum(axis=1) == pytest.approx(1)
    with pytest.raises(UsageError, match="alpha and beta"):
        topic_model(Workspace(corpus), replace(SETTINGS, beta=1e40))


def test_the_model_is_kept_for_its_seed(corpus, tmp_path, monkeypatch):
    def fresh(seed):
        return Workspace(corpus, seed=seed, cache=FolderCache(tmp_path))

    first = topic_model(fresh(0), SETTINGS)
    monkeypatch.setitem(sys.modules, "blogkin.topics.lda.sampler", None)
    again = topic_model(fresh(0), SETTINGS)
    assert np.array_equal(again.theta, first.theta)
    assert (again.names, again.words(1)) == (first.names, first.words(1))
    for seed, settings in ((1, SETTINGS), (0, replace(SETTINGS, beta=0.1))):
        with pytest.raises(ImportError):
            topic_model(fresh(seed), settings)


def test_reading_a_model_back_needs_only_numpy():
    code = (
        "import sys, blogkin.topics.lda.model; print({'numba', 'polars', 'scipy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.fixture(scope="module")
def usenet(shared):
    return corpus_of(shared / "data" / "usenet.parquet")


def test_usenet_posters_are_near_their_newsgroup(shared, usenet):
    theta = topic_model(Workspace(usenet, EXECUTOR), LdaSettings()).theta
    names = usenet.names.to_list()
    labels = read_labels(shared / "data" / "truth" / "usenet-labels.csv", names)
    groups = np.array([min(labels[name]) for name in names])
    divergence = (theta * np.log(theta)).sum(axis=1, keepdims=True) - theta @ np.log(theta).T
    nearest = np.argsort(divergence + divergence.T, axis=1)[:, 1:11]
    assert (groups[nearest] == groups[:, None]).mean() >= 0.59


def test_many_shards_keep_up_with_tomotopy(usenet):
    tomotopy = pytest.importorskip("tomotopy")
    documents = all_group_sums(usenet.counts, usenet.post_starts, EXECUTOR)
    peer = tomotopy.LDAModel(k=74, alpha=50 / 74, eta=0.01, seed=0)
    peer.optim_interval = 0
    for terms, counts in map(documents.row, np.flatnonzero(documents.sizes)):
        peer.add_doc(list(map(str, np.repeat(terms, counts.astype(int)).tolist())))
    peer.train(40, workers=1)
    sampler = Sampler(documents, topics=74, alpha=50 / 74, beta=0.01, seed=0, shards=16)
    for _ in range(40):
        sampler.sweep(Executor(1))
    assert sampler.log_likelihood() / sampler.tokens == pytest.approx(peer.ll_per_word, rel=0.01)
