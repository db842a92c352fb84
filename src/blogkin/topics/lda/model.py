"""The topic model: latent Dirichlet allocation, with all of a writer's posts as one document."""

from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import all_group_sums, column_counts, renumbered
from blogkin.compute.sparse import CSR, Array, Arrays, offsets
from blogkin.compute.strings import Strings
from blogkin.errors import UsageError
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace
from blogkin.topics.lda.folding import fold_in
from blogkin.topics.settings import LdaSettings

_NAME_WORDS = 3
# Words are ranked by their count in the topic over this power of their count in all topics,
# or the words that everyone uses would name every topic.
_COMMONNESS = 0.4
_AVERAGED_SHARE = 0.1  # of the sweeps, at the end
_LEAST_PRIOR, _MOST_PRIOR = 1e-9, 1e9  # so that their product fits in single precision


@dataclass(frozen=True)
class TopicModel:
    """Learned topics, the largest first. `names[0]` starts with the number 1.

    `theta` is writers by topics, all positive, and its rows sum to 1; a writer without words has
    equal shares. `term_topics` counts each of the corpus's terms in each topic.
    """

    corpus: Corpus
    theta: Array
    term_topics: CSR
    names: tuple[str, ...]
    alpha: float
    beta: float

    def words(self, topic: int, count: int = 10) -> list[str]:
        """The words that tell most about a topic, as they are usually written."""
        return _telling_words(self.corpus, self.term_topics, self._term_sizes, topic, count)

    def counts_of(self, corpus: Corpus) -> CSR:
        """A corpus's posts in the model's columns, without the terms that it has no column for."""
        if corpus.terms is self.corpus.terms:
            return corpus.counts
        columns = self.corpus.terms.find_all(corpus.terms.to_list())
        return renumbered(corpus.counts, columns, len(self.corpus.terms))

    def fold_in(self, counts: CSR, executor: Executor) -> Array:
        """Each row's topic shares under these topics, or zeros if it has no word they know.

        A row's shares depend on that row and the model alone.
        """
        learned = self.term_topics
        needed = np.flatnonzero((column_counts(counts) > 0) & (learned.sizes > 0))
        columns = np.full(counts.width, -1, np.int32)
        columns[needed] = np.arange(len(needed))
        totals = np.bincount(learned.columns, learned.values, learned.width)
        phi = learned[needed].dense()
        phi += self.beta
        phi /= totals + self.beta * np.count_nonzero(learned.sizes)
        return fold_in(renumbered(counts, columns, len(needed)), phi, self.alpha, executor)

    @cached_property
    def _term_sizes(self) -> Array:
        return self.term_topics.sums()


def topic_model(workspace: Workspace, settings: LdaSettings) -> TopicModel:
    """The workspace's topic model, which is sampled on first use and then kept."""
    alpha = 50 / settings.topics if settings.alpha is None else settings.alpha
    if not all(_LEAST_PRIOR <= prior <= _MOST_PRIOR for prior in (alpha, settings.beta)):
        raise UsageError(
            f"The topic model's alpha and beta must be from {_LEAST_PRIOR:g} to {_MOST_PRIOR:g}."
        )
    key = {**asdict(settings), "alpha": alpha, "seed": workspace.seed}
    arrays = workspace.built("lda", key, lambda: _learn(workspace, settings, alpha))
    return TopicModel(
        corpus=workspace.corpus,
        theta=arrays["theta"],
        term_topics=CSR.unpack(arrays, "term_topics"),
        names=tuple(Strings.unpack(arrays, "names").to_list()),
        alpha=alpha,
        beta=settings.beta,
    )


def _learn(workspace: Workspace, settings: LdaSettings, alpha: float) -> Arrays:
    from blogkin.topics.lda.sampler import Sampler

    corpus, executor = workspace.corpus, workspace.executor
    # One sweep's counts are a noisy draw, so the writers' are averaged over the last few.
    averaged = max(1, int(settings.sweeps * _AVERAGED_SHARE))
    theta = np.full((corpus.writer_count, settings.topics), alpha * averaged, np.float64)
    with executor.progress("Learning topics", settings.sweeps) as advance:
        sampler = Sampler(
            all_group_sums(corpus.counts, corpus.post_starts, executor),
            topics=settings.topics,
            alpha=alpha,
            beta=settings.beta,
            seed=workspace.seed,
        )
        for left in reversed(range(settings.sweeps)):
            sampler.sweep(executor)
            if left < averaged:
                theta += sampler.document_topics
            advance()
    order = np.argsort(-sampler.document_topics.sum(axis=0), kind="stable")
    theta = np.take(theta / theta.sum(axis=1, keepdims=True), order, axis=1)
    term_topics = _sparse(sampler.term_topics, np.argsort(order))
    names = Strings.of(_names(corpus, term_topics))
    return {"theta": theta, **term_topics.pack("term_topics"), **names.pack("names")}


def _sparse(counts: Array, new_columns: Array) -> CSR:
    rows, columns = np.nonzero(counts)
    starts = offsets(np.bincount(rows, minlength=len(counts)))
    values = counts[rows, columns].astype(np.float32)
    return CSR(starts, new_columns[columns].astype(np.int32), values, counts.shape[1])


def _names(corpus: Corpus, term_topics: CSR) -> list[str]:
    digits, term_sizes = max(2, len(str(term_topics.width))), term_topics.sums()
    names = []
    for topic in range(term_topics.width):
        words = _telling_words(corpus, term_topics, term_sizes, topic, _NAME_WORDS)
        names.append(" ".join([f"{topic + 1:0{digits}}", *words]))
    return names


def _telling_words(
    corpus: Corpus, term_topics: CSR, term_sizes: Array, topic: int, count: int
) -> list[str]:
    cells = np.flatnonzero(term_topics.columns == topic)
    terms = np.searchsorted(term_topics.starts, cells, side="right") - 1
    relevance = term_topics.values[cells] / term_sizes[terms] ** _COMMONNESS
    return [corpus.word(term) for term in terms[np.argsort(-relevance, kind="stable")[:count]]]
