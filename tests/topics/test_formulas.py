"""Each formula against a plain twin."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from corpora import csr_of
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.svm import LinearSVC

from blogkin.compute.executor import Executor
from blogkin.topics import bayes, features
from blogkin.topics.assign import top_topics
from blogkin.topics.fragments import common_fragments
from blogkin.topics.platt import fit_sigmoid, fit_sigmoids, sigmoid
from blogkin.topics.svm import fit_svms

seeds = pytest.mark.parametrize("seed", range(4))


def labelled(seed, texts=200, terms=30, topics=5):
    random = np.random.default_rng(seed)
    labels = random.integers(topics, size=texts)
    counts = random.poisson(random.gamma(0.4, 0.6, (topics, terms))[labels])
    counts[:, 0], counts[:, 1] = 1, 0
    return counts, labels, np.eye(topics)[labels]


def entropy(labels):
    return -sum(n / len(labels) * math.log(n / len(labels)) for n in Counter(labels).values())


@seeds
def test_information_gain(seed):
    counts, labels, members = labelled(seed)
    plain = [
        entropy(labels) - has.mean() * entropy(labels[has]) - (~has).mean() * entropy(labels[~has])
        for has in counts.T > 0
    ]
    uses = features.uses_by_topic(csr_of(counts), csr_of(members))
    assert features.information_gain(uses, members.sum(axis=0)) == pytest.approx(plain, abs=1e-5)


@seeds
def test_specificity(seed):
    counts, _, members = labelled(seed)
    prior, plain = members.mean(axis=0), []
    for has in counts.T > 0:
        spread = (members[has].sum(axis=0) + 3 * prior) / (has.sum() + 3)
        plain.append(sum(p * math.log(p / q) for p, q in zip(spread, prior, strict=True)))
    uses = features.uses_by_topic(csr_of(counts), csr_of(members))
    assert features.specificity(uses, members.sum(axis=0)) == pytest.approx(plain, abs=1e-5)


def test_fragments():
    def pieces(term):
        return Counter(f" {term} "[i : i + n] for n in (3, 4, 5) for i in range(len(term) + 3 - n))

    random = np.random.default_rng(0)
    terms = ["".join(random.choice(list("abя語"), size)) for size in random.integers(1, 8, 150)]
    known, uses = terms[:100], random.integers(1, 9, 100)
    term_numbers = map(pieces, known)
    common = [piece for piece, count in sum(term_numbers, Counter()).items() if count >= 5]
    counts = np.array([[pieces(term)[piece] for piece in common] for term in terms])
    plain = counts * np.log1p(uses.sum() / (uses @ counts[:100]))
    plain /= np.maximum(np.linalg.norm(plain, axis=1, keepdims=True), 1e-9)
    vectors = common_fragments(known, uses).of(terms).dense()
    assert vectors.shape == plain.shape and len(common) > 10
    np.testing.assert_allclose(vectors @ vectors.T, plain @ plain.T, atol=1e-5)


@seeds
def test_expected_sums(seed):
    counts, _, _ = labelled(seed)
    weights = np.random.default_rng(seed).normal(size=(30, 5)).astype(np.float32)
    biases = np.array([-np.inf, 0, 1, -1, 0], np.float32)
    plain = counts.T @ softmax(2.5 * (counts @ weights + biases), axis=1)
    np.testing.assert_allclose(
        bayes.expected_sums(csr_of(counts), weights, biases), plain, atol=1e-3
    )


@seeds
def test_most_telling_terms(seed):
    counts, _, _ = labelled(seed)
    random = np.random.default_rng(seed)
    numbers = np.maximum(random.permutation(30) - 8, -1).astype(np.int32)
    importance = random.integers(1, 4, 22).astype(np.float32)
    kept = features.top_terms(csr_of(counts), numbers, importance, 4)
    for text, row in enumerate(counts):
        known = [(numbers[term], row[term]) for term in np.flatnonzero(row) if numbers[term] >= 0]
        best = sorted(known, key=lambda cell: -cell[1] * importance[cell[0]])[:4]
        assert list(zip(*kept.row(text), strict=True)) == best


@seeds
@pytest.mark.parametrize("gap", [1, 12])
def test_platt_scaling(seed, gap):
    random = np.random.default_rng(seed)
    positive = random.random(150) < 0.2
    scores = (random.normal(size=150) + gap * positive - 1).astype(np.float32)
    high, low = (positive.sum() + 1) / (positive.sum() + 2), 1 / ((~positive).sum() + 2)

    def chance(score, line):
        return 1 / (1 + math.exp(-line[0] * float(score) - line[1]))

    def loss(line):
        return -sum(
            target * math.log(chance(score, line)) + (1 - target) * math.log1p(-chance(score, line))
            for score, target in zip(scores, np.where(positive, high, low), strict=True)
        )

    plain = minimize(loss, [0, 0], method="Nelder-Mead", tol=1e-9).x
    fitted = fit_sigmoid(scores, positive)
    assert fitted == pytest.approx(plain, abs=1e-5)
    assert sigmoid(scores, *fitted) == pytest.approx([chance(s, plain) for s in scores], abs=1e-5)


def test_a_topic_with_no_held_out_text_can_still_be_chosen():
    random = np.random.default_rng(0)
    positive = random.random((200, 3)) < [0.5, 0.3, 0]
    scores = (random.normal(size=(200, 3)) + 2 * positive - 1).astype(np.float32)
    slopes, intercepts = fit_sigmoids(scores, positive, Executor(1))
    assert (slopes[0], intercepts[0]) == pytest.approx(fit_sigmoid(scores[:, 0], positive[:, 0]))
    assert sigmoid(np.array([[-1.0, -1, 1]]), slopes, intercepts).argmax() == 2


def plain_top(chances):
    ranked = sorted((t for t, chance in enumerate(chances) if chance), key=lambda t: -chances[t])
    for place, (topic, following) in enumerate(pairwise(ranked[:3]), 1):
        if chances[topic] > 2 * chances[following]:
            return ranked[:place]
    return ranked[:3]


@seeds
@pytest.mark.parametrize("topics", [2, 7])
def test_top_topics(seed, topics):
    random = np.random.default_rng(seed)
    # Eighths give ties, zeros and ratios of exactly two.
    eighths = random.choice([0, 0, 1, 2, 4, 7], (300, topics)) / 8
    chances = np.vstack([eighths, random.random((300, topics)) ** 5]).astype(np.float32)
    top = top_topics(chances)
    assert [top.row(post)[0].tolist() for post in range(600)] == list(map(plain_top, chances))


def test_svms_equal_scikit_learns_on_any_number_of_threads():
    counts, labels, members = labelled(0, texts=900, terms=60, topics=70)
    vectors = csr_of(counts).unit()
    (weights, biases), again = (
        fit_svms(vectors, csr_of(members), cost=0.4, tolerance=1e-5, seed=0, executor=Executor(n))
        for n in (1, 3)
    )
    peer = LinearSVC(C=0.4, tol=1e-8, random_state=0).fit(vectors.dense(), labels)
    np.testing.assert_allclose(weights, peer.coef_.T, atol=1e-4)
    np.testing.assert_allclose(biases, peer.intercept_, atol=1e-4)
    assert np.array_equal(weights, again[0]) and np.array_equal(biases, again[1])
