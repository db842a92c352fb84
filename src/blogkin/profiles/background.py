"""Library-wide term statistics, against which one writer's terms stand out."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.rowops import BLOCK_CELLS
from blogkin.compute.sparse import Array, Arrays, spans
from blogkin.profiles.blogs import Blogs
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

# Added to a term's repeats and to its uses, so that a term seen once or twice counts as ordinary.
PRIOR_REPEATS, PRIOR_USES = 0.5, 3


@dataclass(frozen=True)
class Background:
    """`burstiness` is the share of a term's uses that repeat it within a post.

    A post comes back to its subject, while "probably" and "yesterday" pass once.
    `word_weights`, by term, favours some when a pick's words are chosen, and changes no pick.
    """

    posts: int
    post_frequency: Array
    burstiness: Array
    word_weights: Array | None = None

    @staticmethod
    def of(workspace: Workspace) -> "Background":
        corpus = workspace.corpus
        arrays = workspace.built("burstiness", {}, lambda: _burstiness(corpus))
        posts = int(np.count_nonzero(corpus.usable))
        return Background(posts, corpus.post_frequency, arrays["burstiness"])

    def idf(self, blogs: Blogs) -> Array:
        """For each (writer, term) pair, the term's IDF over the other writers' posts."""
        writer_terms = blogs.writer_terms
        others = (self.posts - blogs.sizes + 1).astype(np.float32).take(writer_terms.writers)
        uses = (self.post_frequency.take(writer_terms.terms) - writer_terms.posts).astype(
            np.float32
        )
        idf: Array = np.log(others / (uses + 0.5))
        return idf


def _burstiness(corpus: Corpus) -> Arrays:
    counts = corpus.counts
    uses = np.zeros(counts.width)
    for cells in spans(len(counts.columns), BLOCK_CELLS):
        uses += np.bincount(counts.columns[cells], counts.values[cells], counts.width)
    shares = (uses - corpus.post_frequency + PRIOR_REPEATS) / (uses + PRIOR_USES)
    return {"burstiness": shares.astype(np.float32)}
