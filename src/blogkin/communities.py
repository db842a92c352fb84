"""Circles of writers: Leiden on the friend graph, with each circle named by its words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from blogkin.compute.rowops import all_group_sums, concat_per_row, merged, transposed
from blogkin.compute.selection import places_in_rows, ranked
from blogkin.compute.sparse import CSR, Array, joined, offsets, owners, spans
from blogkin.friends.evidence import FAIR, Evidence
from blogkin.friends.ranking import Lists
from blogkin.friends.spelling import as_written, posts_with
from blogkin.records import Community
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

WORDS, _LABEL_WORDS = 8, 4
_FULL_TIE = 0.3  # more closeness than this is a copied post, which must not outweigh a circle
_FEWEST_VOTES = 5
_SPELLERS = 3  # the most central writers of a circle, whose spelling names it
_QUERIES_AT_ONCE = 20_000


@dataclass(frozen=True, slots=True)
class Circles:
    """Circle i holds `writers[starts[i]:starts[i + 1]]`, the most central first; largest first."""

    starts: Array
    writers: Array
    terms: CSR
    words: tuple[tuple[str, ...], ...]


def find_circles(workspace: Workspace, lists: Lists, resolution: float) -> Circles:
    """Writers whom nothing ties to a circle are in none, and nor are those who wish to hide."""
    corpus, evidence = workspace.corpus, Evidence.of(workspace)
    lists = lists.where(np.repeat(corpus.discoverable[lists.queries], lists.friends.sizes))
    graph = _graph(workspace, evidence, lists.where(lists.strengths > 0))
    labels = _leiden(graph, resolution, workspace.seed)
    centrality = graph.where(labels[graph.columns] == np.repeat(labels, graph.sizes)).sums()
    labels = _with_followers(np.where(centrality > 0, labels, -1), lists)
    members = np.flatnonzero(labels >= 0)
    _, first, circle, sizes = np.unique(
        labels[members], return_index=True, return_inverse=True, return_counts=True
    )
    writers = members[np.lexsort((-centrality[members], first[circle], -sizes[circle]))]
    starts = offsets(np.sort(sizes)[::-1])
    terms = _telling_terms(workspace, evidence, writers, starts)
    return Circles(starts, writers, terms, _words(workspace, terms, np.split(writers, starts[1:])))


def named_circles(corpus: Corpus, circles: Circles) -> list[Community]:
    names, communities = corpus.names.to_list(), []
    for number, (start, stop) in enumerate(pairwise(circles.starts.tolist())):
        words = circles.words[number]
        writers = tuple(names[writer] for writer in circles.writers[start:stop].tolist())
        label = ", ".join(words[:_LABEL_WORDS])
        communities.append(Community(number=number + 1, label=label, words=words, writers=writers))
    return communities


def _graph(workspace: Workspace, evidence: Evidence, lists: Lists) -> CSR:
    """Symmetric ties by evidence and rank. Scores mean something else in each method."""

    def measure(span: slice) -> Array:
        return evidence.closeness(lists.queries[span], lists.friends[span], evidence)

    blocks = spans(len(lists.queries), _QUERIES_AT_ONCE)
    closeness = joined(list(workspace.executor.local.map(measure, blocks)), np.float32)
    ties = closeness.clip(FAIR, _FULL_TIE) / np.sqrt(places_in_rows(lists.friends) + 1)
    count, order = workspace.corpus.writer_count, np.argsort(lists.queries)
    sizes = np.zeros(count, np.int64)
    sizes[lists.queries] = lists.friends.sizes
    rows = lists.friends.with_values(ties)[order]
    forth = CSR(offsets(sizes), rows.columns, rows.values, count)
    return transposed(merged(concat_per_row(forth, transposed(forth))))  # which sorts each row


def _leiden(graph: CSR, resolution: float, seed: int) -> Array:
    labels = np.full(len(graph), -1)
    if len(graph.columns):
        from graspologic_native import leiden_csr

        ties = graph.starts, graph.columns, graph.values.astype(np.float64)
        _, found = leiden_csr(*ties, len(graph), resolution, iterations=2, seed=seed + 1)
        labels[list(found)] = list(found.values())
    return labels


def _with_followers(labels: Array, lists: Lists) -> Array:
    """One who has only weak ties joins the circle that holds most of their list, if one does."""
    loose = np.flatnonzero(labels[lists.queries] < 0)
    friends = lists.friends[loose]
    circles, ones = labels[friends.columns].astype(np.int32), np.ones_like(friends.values)
    votes = ranked(merged(CSR(friends.starts, circles, ones, len(labels))), 1)
    voters = owners(votes.starts)
    # In a small library, any list is full of the largest circle.
    sizes = np.bincount(labels[labels >= 0])[votes.columns]
    by_chance = friends.sizes[voters] * sizes / len(labels)
    agreed = votes.values >= np.maximum(friends.sizes[voters] / 2, _FEWEST_VOTES)
    agreed &= votes.values >= 3 * by_chance
    labels[lists.queries[loose[voters[agreed]]]] = votes.columns[agreed]
    return labels


def _telling_terms(workspace: Workspace, evidence: Evidence, writers: Array, starts: Array) -> CSR:
    """The terms that weigh much more with a circle's writers than with others, and not with one."""
    vectors, executor = evidence.signatures[writers], workspace.executor
    sums = all_group_sums(vectors, starts, executor)
    users = all_group_sums(vectors.with_values(np.ones_like(vectors.values)), starts, executor)
    merit = sums.values**1.5 / np.sqrt(evidence.totals[sums.columns]) * (1 - 0.99 / users.values)
    merits = sums.with_values(merit)
    best = [ranked(merits[slice(row, row + 1)], WORDS) for row in range(len(sums))]
    return CSR.stack(best, sums.width)


def _words(workspace: Workspace, terms: CSR, circles: list[Array]) -> tuple[tuple[str, ...], ...]:
    corpus, uses = workspace.corpus, list[Array]()
    for number in range(len(terms)):
        own = terms.row(number)[0].tolist()
        spellers = circles[number][:_SPELLERS].tolist()
        posts = [posts_with(own, corpus.counts, corpus, writer) for writer in spellers]
        uses += [np.concatenate([each[:1] for each in same]) for same in zip(*posts, strict=True)]
    words = as_written(workspace, corpus, terms.columns.tolist(), uses)
    return tuple(tuple(words[start:stop]) for start, stop in pairwise(terms.starts.tolist()))
