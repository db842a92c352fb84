from collections import Counter

import pytest
from corpora import library_of, posts_of


@pytest.fixture
def words():
    """The words that count in one writer's texts, or in the first writer of some posts."""

    def counted(texts, **options):
        plain = isinstance(texts, str) or isinstance(texts[0], str)
        corpus = library_of(posts_of(a=texts) if plain else texts, **options).view().corpus
        rows, found = corpus.counts[slice(*corpus.post_starts[:2])], Counter()
        for term, count in zip(rows.columns.tolist(), rows.values.tolist(), strict=True):
            found[corpus.word(term)] += int(count)
        return found

    return counted
