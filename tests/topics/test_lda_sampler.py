import itertools
import math
from collections import Counter

import numba
import numpy as np
import pytest
from corpora import csr_of

from blogkin.compute.executor import Executor
from blogkin.topics.lda.draw import draw_topic
from blogkin.topics.lda.folding import fold_in
from blogkin.topics.lda.sampler import Sampler, shard_count

ONE_THREAD = Executor(1)


def planted(topics, documents=200, length=100):
    """Documents, their true shares, and the true topics: ten words each."""
    random = np.random.default_rng(0)
    phi = np.kron(np.eye(topics), np.full(10, 0.1))
    theta = random.dirichlet(np.full(topics, 0.1), documents)
    return csr_of(random.multinomial(length, theta @ phi)), theta, phi


def run(documents, sweeps, executor=ONE_THREAD, **options):
    sampler = Sampler(documents, **{"alpha": 0.1, "beta": 0.01, "seed": 0, **options})
    for _ in range(sweeps):
        sampler.sweep(executor)
    return sampler


def log_joint(by_document, by_term, alpha, beta):
    """Griffiths and Steyvers's P(z) P(w | z)."""
    total = 0
    for rows, prior in ((by_document, alpha), (by_term.T, beta)):
        for row in rows:
            total += math.lgamma(len(row) * prior) - math.lgamma(sum(row) + len(row) * prior)
            total += sum(math.lgamma(count + prior) - math.lgamma(prior) for count in row)
    return total


def test_draws_follow_the_odds_across_several_vectors():
    draw = numba.njit(lambda *arguments: draw_topic(*arguments))
    random = np.random.default_rng(0)
    counts = random.integers(9, size=(2, 48), dtype=np.int32)
    weights = np.pad(random.random(37, np.float32), (0, 11))
    odds = (counts[1] + 0.5) * weights
    odds[20] = 3
    sums, uniforms = np.empty(48, np.float32), (np.arange(20_000) + 0.5) / 20_000
    drawn = [draw(counts, 1, 0.5, weights, 20, 3.0, sums, uniform) for uniform in uniforms]
    assert np.bincount(drawn, minlength=48) / 20_000 == pytest.approx(odds / odds.sum(), abs=1e-4)


@pytest.mark.parametrize("shards", [1, 4])
def test_planted_topics_are_recovered(shards):
    documents, theta, phi = planted(5)
    sampler = run(documents, 100, topics=5, shards=shards)
    overlap = phi @ sampler.term_topics / sampler.term_topics.sum(axis=0) * 10
    found = overlap.argmax(axis=1)
    assert sorted(found) == list(range(5))
    assert overlap.max(axis=1).min() > 0.98
    assert np.abs(sampler.document_topics[:, found] / 100 - theta).mean() < 0.03


def test_one_shard_samples_the_exact_posterior():
    tokens, alpha, beta = [(0, 0), (0, 0), (0, 1), (1, 1), (1, 2)], 0.7, 0.3
    exact = Counter()
    for topics in itertools.product(range(2), repeat=len(tokens)):
        by_document, by_term = np.zeros((2, 2), int), np.zeros((3, 2), int)
        for (document, term), topic in zip(tokens, topics, strict=True):
            by_document[document, topic] += 1
            by_term[term, topic] += 1
        state = (*by_document[:, 0], *by_term[:, 0])
        exact[state] += math.exp(log_joint(by_document, by_term, alpha, beta))
    sampler = run(csr_of([[2, 1, 0], [0, 1, 1]]), 10, topics=2, alpha=alpha, beta=beta)
    seen = Counter()
    for _ in range(40_000):
        sampler.sweep(ONE_THREAD)
        seen[(*sampler.document_topics[:, 0], *sampler.term_topics[:, 0])] += 1
    assert seen.keys() == exact.keys()
    gaps = [seen[state] / seen.total() - exact[state] / exact.total() for state in exact]
    assert np.abs(gaps).sum() / 2 < 0.02


def test_the_log_likelihood_is_the_joint_probability():
    sampler = run(planted(3, 20)[0], 2, topics=4)
    expected = log_joint(sampler.document_topics, sampler.term_topics, 0.1, 0.01)
    assert sampler.log_likelihood() == pytest.approx(expected)


def test_the_seed_decides_and_the_threads_do_not():
    documents = planted(8, 400, 400)[0]
    one, four, reseeded = (
        run(documents, 3, Executor(threads), topics=20, shards=4, seed=seed)
        for threads, seed in ((1, 0), (4, 0), (1, 1))
    )
    assert np.array_equal(one.term_topics, four.term_topics)
    assert np.array_equal(one.document_topics, four.document_topics)
    assert not np.array_equal(one.term_topics, reseeded.term_topics)


def test_no_token_is_lost_among_empty_shards():
    counts = np.array([[0, 0, 0], [900, 0, 1], [0, 0, 0], [2, 0, 0], [0, 0, 0]])
    sampler = run(csr_of(counts), 3, topics=17, shards=8)
    assert sampler.document_topics.min() == sampler.term_topics.min() == 0
    assert np.array_equal(sampler.document_topics.sum(axis=1), counts.sum(axis=1))
    assert np.array_equal(sampler.term_topics.sum(axis=1), counts.sum(axis=0))


def test_shards_grow_with_the_corpus():
    assert [shard_count(10**power) for power in (0, 5, 6, 7, 12)] == [1, 1, 2, 8, 32]


def test_folding_in_is_near_the_exact_posterior_mean():
    phi, alpha = np.random.default_rng(0).dirichlet(np.full(4, 0.5), 3).T, 0.7
    terms, expected, total = [0, 0, 0, 1, 2, 2, 3], np.zeros(3), 0
    for topics in itertools.product(range(3), repeat=len(terms)):
        counts = np.bincount(topics, minlength=3) + alpha
        weight = phi[terms, topics].prod() * math.prod(map(math.gamma, counts))
        expected += weight * counts / counts.sum()
        total += weight
    found = fold_in(csr_of([np.bincount(terms)]), phi, alpha, ONE_THREAD)
    assert found[0] == pytest.approx(expected / total, abs=0.02)
