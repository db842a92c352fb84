"""A whole friend method: the Jaccard index of two writers' vocabularies."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.sparse import CSR, offsets
from blogkin.friends.methods import MethodInfo

ROW = MethodInfo("jaccard", "toy_method:fit")


def vocabularies(counts, corpus):
    ends = counts.starts[corpus.post_starts]
    return [set(terms.tolist()) for terms in np.split(counts.columns, ends[1:-1])]


@dataclass(frozen=True)
class Jaccard:
    members: list

    def fold_in(self, workspace, external):
        return vocabularies(external.corpus.counts_in_terms_of(workspace.corpus), external.corpus)

    def score(self, vectors, queries, candidates):
        scores = np.array(
            [
                [len(vectors[q] & own) / len(vectors[q] | own) for own in self.members]
                for q in queries
            ],
            np.float32,
        )
        rows, columns = np.nonzero(scores)
        starts = offsets(np.count_nonzero(scores, axis=1))
        found = CSR(starts, columns.astype(np.int32), scores[rows, columns], len(self.members))
        return candidates.among(found)


def fit(workspace, settings):
    return Jaccard(vocabularies(workspace.corpus.counts, workspace.corpus))
