"""Finds the authors, among a library's writers, of texts from outside it."""

from collections.abc import Iterable, Sequence

import numpy as np

from blogkin.compute.products import times_sparse
from blogkin.compute.sparse import CSR
from blogkin.friends.copies import copies
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.matrix import incidence
from blogkin.library.person_names import NameIndex
from blogkin.text.corpus import Corpus


def authors_and_partners(
    texts: Corpus, bylines: Sequence[Iterable[str]], library: Corpus, *, coauthors: bool
) -> CSR:
    """Writers of `texts` × library writers: those named in each byline, and those who already
    have one of its posts; with `coauthors`, also whoever has written with any of them.

    A byline holds names or keys.
    """
    known, keys = (
        writers_by_name(library),
        {key: at for at, key in enumerate(library.keys.to_list())},
    )
    authors = [
        {number for name in names for number in (*known.find(name), keys.get(name, -1))} - {-1}
        for names in bylines
    ]
    posts, originals = copies(texts.counts_in_terms_of(library), library)
    for text, author in zip(
        texts.post_writers[posts], library.post_writers[originals], strict=True
    ):
        authors[text].add(int(author))
    found = incidence(authors, library.writer_count)
    if not coauthors:
        return found
    everyone = np.arange(library.writer_count, dtype=np.int32)
    rules = Exclusions(everyone, len(everyone), None, library.coauthors, library.twins)
    by_used, used = found.without_empty_columns()
    return times_sparse(by_used, rules.excluded(used))


def writers_by_name(library: Corpus) -> NameIndex:
    """Writers' numbers under any usual form of their names."""
    return NameIndex((name, number) for number, name in enumerate(library.names.to_list()))
