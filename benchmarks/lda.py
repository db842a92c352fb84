"""The Gibbs sampler beside tomotopy's, on the same tokens, priors and number of sweeps.

    python benchmarks/lda.py SOURCE [--sweeps 200] [--topics 74] [--threads 2]

Only sweeps are timed: not reading, compiling or the random start.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import tomotopy

from blogkin.compute.executor import Executor
from blogkin.compute.rowops import all_group_sums
from blogkin.compute.sparse import CSR
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import source_parts
from blogkin.store.cache import Cache
from blogkin.store.temporary import TemporaryStore
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.topics.lda.sampler import Sampler
from blogkin.topics.settings import LdaSettings


@dataclass(frozen=True)
class Figures:
    tokens_a_second: float
    tokens_a_cpu_second: float
    log_likelihood_a_token: float


def measure(source: str, settings: LdaSettings, threads: int = 2) -> dict[str, Figures]:
    """Each sampler's figures, with one document per writer of `source`."""
    executor = Executor(threads)
    temporary = TemporaryStore(executor)
    temporary.read(source_parts(source, ReadOptions()), executor)
    corpus = Corpus.unpack(index_store(temporary, Cache(), TextSettings(), executor)[1])
    documents = all_group_sums(corpus.counts, corpus.post_starts, executor)
    return {
        "blogkin": _blogkin(documents, settings, executor),
        "tomotopy": _tomotopy(documents, settings, threads),
    }


def _blogkin(documents: CSR, settings: LdaSettings, executor: Executor) -> Figures:
    def start(rows: CSR) -> Sampler:
        topics, beta = settings.topics, settings.beta
        return Sampler(rows, topics=topics, alpha=_alpha(settings), beta=beta, seed=0)

    def run() -> None:
        for _ in range(settings.sweeps):
            sampler.sweep(executor)

    start(documents[0:1]).sweep(executor)  # compiles
    sampler = start(documents)
    rates = _rates(run, sampler.tokens * settings.sweeps)
    return Figures(*rates, sampler.log_likelihood() / sampler.tokens)


def _tomotopy(documents: CSR, settings: LdaSettings, threads: int) -> Figures:
    model = tomotopy.LDAModel(k=settings.topics, alpha=_alpha(settings), eta=settings.beta, seed=0)
    model.optim_interval = 0  # or it would learn alpha
    words = np.array([str(term) for term in range(documents.width)], object)
    for document in np.flatnonzero(documents.sizes):
        terms, counts = documents.row(document)
        model.add_doc(np.repeat(words[terms], counts.astype(int)).tolist())
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The training result may differ")
        model.train(0, workers=threads)
        tokens = model.num_words * settings.sweeps
        rates = _rates(lambda: model.train(settings.sweeps, workers=threads), tokens)
    return Figures(*rates, model.ll_per_word)


def _alpha(settings: LdaSettings) -> float:
    return settings.alpha or 50 / settings.topics


def _rates(run: Callable[[], object], tokens: int) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    run()
    return tokens / (time.perf_counter() - wall), tokens / (time.process_time() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Gibbs sampler beside tomotopy's.")
    parser.add_argument("source")
    parser.add_argument("--sweeps", type=int, default=LdaSettings.sweeps)
    parser.add_argument("--topics", type=int, default=LdaSettings.topics)
    parser.add_argument("--threads", type=int, default=2)
    given = parser.parse_args()
    settings = LdaSettings(topics=given.topics, sweeps=given.sweeps)
    results = measure(given.source, settings, given.threads)
    print("| Sampler | Million tokens a second | A CPU second | Log-likelihood a token |")
    print("|---|---|---|---|")
    for name, found in results.items():
        print(
            f"| {name} | {found.tokens_a_second / 1e6:.1f} | {found.tokens_a_cpu_second / 1e6:.1f} "
            f"| {found.log_likelihood_a_token:.4f} |"
        )


if __name__ == "__main__":
    main()
