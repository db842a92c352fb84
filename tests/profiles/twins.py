"""Each method written plainly and slowly, one writer at a time, as a function of a set."""

import math
from itertools import combinations

import numpy as np
from profiles.made_up import usable_posts

from blogkin.profiles import background, coverage, kmeans, published
from blogkin.profiles.blogs import blocks_of


def cosine(a, b):
    return a @ b / math.sqrt((a @ a) * (b @ b))


def first_best(items, value):
    values = [value(item) for item in items]
    floor = max(values) - 1e-6 * abs(max(values))
    return next(item for item, own in zip(items, values, strict=True) if own >= floor)


class Twin:
    """`value` takes places in the writer's blog, and `tiers` has a number for each."""

    def __init__(self, workspace, writer, settings):
        self.workspace, self.writer, self.settings = workspace, writer, settings
        self.corpus = workspace.corpus
        self.posts = usable_posts(self.corpus, writer)
        self.library = self.corpus.counts.dense().astype(float)
        self.counts = self.library[self.posts]
        self.unit = [row / math.sqrt(row @ row) for row in self.counts]
        self.lengths = self.corpus.lengths[self.posts].tolist()
        self.places = range(len(self.posts))
        self.tiers = [0] * len(self.posts)
        self.value = getattr(self, settings.method)()

    def greedy(self):
        chosen, budget = [], self.settings.max_words or math.inf
        while len(chosen) < self.settings.size:
            left = budget - sum(self.lengths[place] for place in chosen)
            fitting = [p for p in self.places if p not in chosen and self.lengths[p] <= left]
            if not (options := fitting if fitting or chosen else self.places):
                break
            tier, so_far = min(self.tiers[place] for place in options), self.value(chosen)
            options = [place for place in options if self.tiers[place] == tier]
            gains = {place: self.value([*chosen, place]) - so_far for place in options}
            chosen.append(first_best(options, gains.get))
        return chosen

    def centroid(self):
        mean = sum(self.unit) / len(self.unit)
        return self._equation_5([cosine(post, mean) for post in self.unit])

    def cluster(self):
        k = math.ceil(math.sqrt(len(self.posts) / 2))
        labels = self._kmeans(k)
        centres = self._centres(labels)
        self.tiers = [labels.count(label) < len(labels) / k / 4 for label in labels]
        words = np.count_nonzero(self.counts, axis=1)
        return self._equation_5(
            [cosine(self.unit[p], centres[labels[p]]) * words[p] / max(words) for p in self.places]
        )

    def coverage(self):
        marks = self.corpus.marks[self.posts]
        self.tiers = [
            2 if length < coverage.STUB_WORDS else 1 if mark else 0
            for length, mark in zip(self.lengths, marks, strict=True)
        ]
        others = np.maximum(np.count_nonzero(self.counts, axis=0) - 1, 0)
        weights = (
            (np.sqrt(others) + coverage.SINGLE_POST_WEIGHT)
            * self._rarity()
            * self._burstiness() ** 2
        )
        covers = [
            row / (row + coverage.SATURATION) * min(1, coverage.LONG_POST_WORDS / length)
            for row, length in zip(self.counts, self.lengths, strict=True)
        ]
        return lambda chosen: np.sum(weights * (1 - math.prod(1 - covers[p] for p in chosen)))

    def longest(self):
        return lambda chosen: sum(np.count_nonzero(self.counts[place]) for place in chosen)

    def explained(self, chosen):
        """Each pick's share, and every term's score for it."""
        vectors = np.sqrt(self.counts * self._burstiness()) * self._rarity()
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        groups = {pick: [pick] for pick in chosen}
        for place in set(self.places) - set(chosen):
            cosines = {pick: vectors[place] @ vectors[pick] for pick in chosen}
            if any(cosines.values()):
                groups[first_best(chosen, cosines.get)].append(place)
        habits = np.sqrt(np.count_nonzero(self.counts, axis=0))
        return [
            (len(group) / len(self.posts), vectors[pick] * vectors[group].sum(axis=0) * habits)
            for pick, group in groups.items()
        ]

    def _equation_5(self, representativeness):
        weight = self.settings.diversity
        if weight is None:
            weight = published.DIVERSITY / max(self.settings.size - 1, 1)
        return lambda chosen: (
            sum(representativeness[place] for place in chosen)
            + weight
            * sum(1 - cosine(self.unit[a], self.unit[b]) for a, b in combinations(chosen, 2))
        )

    def _kmeans(self, k):
        draws = blocks_of(self.workspace, np.array([self.writer]))[1][0].draws
        centres = dict(enumerate(self.unit[place] for place in np.argsort(-draws)[:k]))
        for _ in range(kmeans.ROUNDS):
            cosines = [{c: cosine(post, centres[c]) for c in centres} for post in self.unit]
            labels = [first_best(sorted(centres), own.get) for own in cosines]
            centres = self._centres(labels)
        return labels

    def _centres(self, labels):
        return {c: sum(self.unit[p] for p in self.places if labels[p] == c) for c in set(labels)}

    def _rarity(self):
        others = np.delete(self.library, self.posts, axis=0)
        return np.log((others.any(axis=1).sum() + 1) / (np.count_nonzero(others, axis=0) + 0.5))

    def _burstiness(self):
        repeats = np.maximum(self.library - 1, 0).sum(axis=0)
        uses = self.library.sum(axis=0)
        return (repeats + background.PRIOR_REPEATS) / (uses + background.PRIOR_USES)
