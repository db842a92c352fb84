"""From counts and topics to a classifier, and how it does on texts that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import column_counts, renumbered
from blogkin.compute.sparse import Array, Rows
from blogkin.compute.strings import Strings
from blogkin.topics import features
from blogkin.topics.classifier import Classifier
from blogkin.topics.platt import fit_sigmoids
from blogkin.topics.svm import fit_svms

MOST_FEATURES = 60_000
_COST = 0.4
_TOLERANCE = 0.2
_BAYES_SHARE = 0.2
_BAYES_SMOOTHING = 0.1
_STEPS = 31  # on each side of zero; finer weights only make the file larger
_FOLDS = 10
_ENOUGH_HELD_OUT = 5000
_FEWEST_TERMS_READ = 12


@dataclass(frozen=True)
class Examples:
    """Texts as term `counts`, the topics that they were `given`, and those with their parents."""

    names: tuple[str, ...]
    terms: Strings
    words: Strings
    counts: Rows
    given: Rows
    positives: Rows

    def only(self, texts: Array) -> "Examples":
        return replace(
            self,
            counts=self.counts[texts],
            given=self.given[texts],
            positives=self.positives[texts],
        )

    @property
    def finest(self) -> Array:
        """Which topics have none below them."""
        parents = {name.rpartition("/")[0].casefold() for name in self.names}
        return np.array([name.casefold() not in parents for name in self.names])


@dataclass(frozen=True)
class Fitted:
    """`accuracy` is the share of `held_out` texts whose best-scoring finest topic is right."""

    classifier: Classifier
    held_out: int
    accuracy: float
    calibrated: bool


def fit_classifier(examples: Examples, seed: int, executor: Executor) -> Fitted:
    """Fit on all the examples, with sigmoids from a tenth held out, or from each tenth if few."""
    order = np.random.default_rng(seed).permutation(len(examples.counts))
    folds = np.array_split(order, min(_FOLDS, len(order)))
    folds = folds[: -(-_ENOUGH_HELD_OUT // len(folds[0]))]
    held_out_scores = []
    with executor.progress("Training", len(folds) + 1) as advance:
        for fold in folds:
            rest = examples.only(np.delete(np.arange(len(order)), fold))
            model, columns = _fit_linear(rest, seed, executor)
            held_out_scores.append(model.scores(examples.counts[fold], columns)[0])
            advance()
        model, columns = _fit_linear(examples, seed, executor)
        advance()
    scores = np.concatenate(held_out_scores)
    truth = examples.positives[np.concatenate(folds)].dense() > 0
    finest = examples.finest
    right = truth[:, finest][np.arange(len(truth)), scores[:, finest].argmax(axis=1)]
    judged = truth[:, finest].any(axis=1)
    slopes, intercepts = fit_sigmoids(scores, truth, executor)
    if not (calibrated := bool((slopes > 0).all())):
        # Texts that share hardly a word say nothing about each other when held out.
        own_scores = model.scores(examples.counts[np.concatenate(folds)], columns)[0]
        slopes, intercepts = fit_sigmoids(own_scores, truth, executor)
    model = replace(model, slopes=slopes, intercepts=intercepts)
    held_out = int(judged.sum())
    return Fitted(model, held_out, int(right.sum()) / max(held_out, 1), calibrated)


def _fit_linear(examples: Examples, seed: int, executor: Executor) -> tuple[Classifier, Array]:
    """A classifier that lacks only its sigmoids, and its column for each of the examples' terms."""
    uses = features.uses_by_topic(examples.counts, examples.given)
    topic_sizes = column_counts(examples.given)
    used = np.flatnonzero(uses.sizes)
    gains = features.information_gain(uses[used], topic_sizes)
    chosen = np.sort(used[np.argsort(-gains, kind="stable")[:MOST_FEATURES]])
    columns = np.full(examples.counts.width, -1, np.int32)
    columns[chosen] = np.arange(len(chosen))
    counts = renumbered(examples.counts, columns, len(chosen))
    rarity = 1 + np.log((len(counts) + 1) / (column_counts(counts) + 1)).astype(np.float32)
    vectors = features.weighted(features.damped(counts), rarity)
    weights, biases = fit_svms(
        vectors, examples.positives, cost=_COST, tolerance=_TOLERANCE, seed=seed, executor=executor
    )
    weights += _BAYES_SHARE * _log_ratios(vectors, examples)
    step_sizes = np.maximum(np.abs(weights).max(axis=1), 1e-9) / _STEPS
    terms, words = examples.terms.to_list(), examples.words.to_list()
    model = Classifier(
        names=examples.names,
        most_terms=max(_FEWEST_TERMS_READ, int(np.quantile(counts.sizes, 0.99))),
        terms=Strings.of(terms[term] for term in chosen.tolist()),
        words=Strings.of(words[term] for term in chosen.tolist()),
        term_weights=rarity,
        specificity=features.specificity(uses[chosen], topic_sizes),
        steps=np.rint(weights / step_sizes[:, None]).astype(np.int8),
        step_sizes=step_sizes,
        biases=biases,
        slopes=np.ones_like(biases),
        intercepts=np.zeros_like(biases),
    )
    return model, columns


def _log_ratios(vectors: Rows, examples: Examples) -> Array:
    """log P(term | topic) / P(term), as naive Bayes has them.

    An SVM learns nothing from texts that it already gets right, so it underrates their rarer
    words. A small share of these ratios makes up for that.
    """
    chances = features.sums_by_topic(vectors, examples.positives).dense() + _BAYES_SMOOTHING
    chances /= chances.sum(axis=0, dtype=np.float64).astype(np.float32)
    chances /= chances.mean(axis=1, keepdims=True, where=examples.finest)
    ratios: Array = np.log(chances, out=chances)
    return ratios
