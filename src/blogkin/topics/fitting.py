"""From counts and topics to a classifier, and how it does on texts that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import column_counts, renumbered
from blogkin.compute.strings import Strings
from blogkin.topics import features
from blogkin.topics.classifier import Classifier, Columns
from blogkin.topics.examples import Examples
from blogkin.topics.fragments import common_fragments
from blogkin.topics.platt import fit_sigmoids
from blogkin.topics.weights import fit_weights

MOST_FEATURES = 60_000
_STEPS = 7  # on each side of zero; finer weights only make the file larger
_FOLDS = 10
_ENOUGH_HELD_OUT = 5000
_FEWEST_TERMS_READ = 12


@dataclass(frozen=True)
class Fitted:
    """`accuracy` is the share of `held_out` texts whose best-scoring finest topic is right.

    A text with no known term gets no topic, and so counts as wrong.
    """

    classifier: Classifier
    held_out: int
    accuracy: float
    calibrated: bool


def fit_classifier(examples: Examples, seed: int, executor: Executor) -> Fitted:
    """Fit on all the examples, with sigmoids from a tenth held out, or from each tenth if few."""
    order = np.random.default_rng(seed).permutation(len(examples.counts))
    folds = np.array_split(order, min(_FOLDS, len(order)))
    folds = folds[: -(-_ENOUGH_HELD_OUT // len(folds[0]))]
    outcomes = []
    with executor.progress("Training", len(folds) + 1) as advance:
        for fold in folds:
            rest = examples.only(np.delete(np.arange(len(order)), fold))
            model, columns = _fit_linear(rest, seed, executor)
            outcomes.append(model.scores(examples.counts[fold], columns))
            advance()
        model, columns = _fit_linear(examples, seed, executor)
        advance()
    scores, known = map(np.concatenate, zip(*outcomes, strict=True))
    truth = examples.positives[np.concatenate(folds)].dense() > 0
    finest = examples.finest
    right = known & truth[:, finest][np.arange(len(truth)), scores[:, finest].argmax(axis=1)]
    judged = truth[:, finest].any(axis=1)
    slopes, intercepts = fit_sigmoids(scores, truth, executor)
    if not (calibrated := bool((slopes > 0).all())):
        # Texts that share hardly a word say nothing about each other when held out.
        own_scores = model.scores(examples.counts[np.concatenate(folds)], columns)[0]
        slopes, intercepts = fit_sigmoids(own_scores, truth, executor)
    model = replace(model, slopes=slopes, intercepts=intercepts)
    held_out = int(judged.sum())
    return Fitted(model, held_out, int(right.sum()) / max(held_out, 1), calibrated)


def _fit_linear(examples: Examples, seed: int, executor: Executor) -> tuple[Classifier, Columns]:
    """A classifier that lacks only its sigmoids, and its numbers for the examples' terms."""
    uses = features.uses_by_topic(examples.counts, examples.given)
    topic_sizes = column_counts(examples.given)
    used = np.flatnonzero(uses.sizes)
    gains = features.information_gain(uses[used], topic_sizes)
    chosen = np.sort(used[np.argsort(-gains, kind="stable")[:MOST_FEATURES]])
    numbers = np.full(examples.counts.width, -1, np.int32)
    numbers[chosen] = np.arange(len(chosen))
    counts = renumbered(examples.counts, numbers, len(chosen))
    users = column_counts(counts)
    rarity = 1 + np.log((len(counts) + 1) / (users + 1)).astype(np.float32)
    vectors = features.weighted(features.sublinear_tf(counts), rarity)
    terms, words = examples.terms.to_list(), examples.words.to_list()
    terms = [terms[term] for term in chosen.tolist()]
    fragments = common_fragments(terms, users)
    weights, biases = fit_weights(vectors, fragments.of(terms), examples, seed, executor)
    step_sizes = np.maximum(np.abs(weights).max(axis=1), 1e-9) / _STEPS
    model = Classifier(
        names=examples.names,
        most_terms=max(_FEWEST_TERMS_READ, int(np.quantile(counts.sizes, 0.99))),
        terms=Strings.of(terms),
        words=Strings.of(words[term] for term in chosen.tolist()),
        term_weights=rarity,
        specificity=features.specificity(uses[chosen], topic_sizes),
        fragments=fragments,
        steps=np.rint(weights / step_sizes[:, None]).astype(np.int8),
        step_sizes=step_sizes,
        biases=biases,
        slopes=np.ones_like(biases),
        intercepts=np.zeros_like(biases),
    )
    return model, Columns(examples.terms, numbers)
