"""Which of a library's writers stand behind some texts from outside it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from blogkin.compute.products import times_sparse
from blogkin.compute.sparse import CSR
from blogkin.friends.copies import copies
from blogkin.friends.exclusions import Exclusions
from blogkin.friends.matrix import incidence
from blogkin.library.names import fold
from blogkin.text.corpus import Corpus

_BETWEEN_NAMES = re.compile(r"[,;&/|\n]|\s(?:and|und|et)\s")
_AFTER_NAME = re.compile(r"\(.*?\)|<.*?>")  # an affiliation or an e-mail address


def authors_and_partners(
    texts: Corpus, bylines: Sequence[Iterable[str]], library: Corpus, *, coauthors: bool
) -> CSR:
    """Writers of `texts` × library writers: those named in each byline, and those who already
    have one of its posts; with `coauthors`, also whoever has written with any of them.

    A byline holds names or keys. When in doubt a name matches, since a reviewer who is passed
    over costs less than an author who reviews their own text.
    """
    known: dict[object, set[int]] = defaultdict(set)
    for number, names in enumerate(
        zip(library.names.to_list(), library.keys.to_list(), strict=True)
    ):
        known[names[1]].add(number)
        known[name_parts(names[0])].add(number)
    authors = [
        {number for name in names for form in name_forms(name) for number in known.get(form, ())}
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
    used, columns = np.unique(found.columns, return_inverse=True)
    by_used = CSR(found.starts, columns.astype(np.int32), found.values, len(used))
    return times_sparse(by_used, rules.excluded(used))


def name_forms(cell: str) -> list[object]:
    """What to look up for a key, one name, or several names that a table's reader left whole."""
    bare = _AFTER_NAME.sub("", cell)
    parts = [*bare.split(";"), *_BETWEEN_NAMES.split(bare)]
    return [cell, *(name_parts(part) for part in parts if part.strip())]


def name_parts(name: str) -> frozenset[str]:
    """The same for "Ada Lee", "Lee, Ada" and "Ada Lee (Oxford)"."""
    return frozenset(re.findall(r"\w+", fold(_AFTER_NAME.sub("", name))) or [name])
