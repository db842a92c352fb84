"""The corpus of one post, made without Polars, whose import takes as long as a whole query.

It takes the steps of `counting` and `assembly` that apply to a lone post. A test holds the two
ways to the same result.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from blogkin.compute.sparse import CSR, offsets
from blogkin.compute.strings import Strings
from blogkin.compute.times import UNDATED
from blogkin.sources.code_marks import without_code
from blogkin.store.post_store import StoredPost
from blogkin.text import noise
from blogkin.text.corpus import Corpus
from blogkin.text.language_detection import language_tags
from blogkin.text.languages import MOST_FORMS, terms_of
from blogkin.text.scanner import scan


def corpus_of_post(
    post: StoredPost, *, name: str, key: str, language: str | None, fallback_language: str
) -> Corpus:
    """One writer with one post, whose `ref` is 0. `language` overrides detection."""
    text = _weighted_text(post)
    scanned = scan(Strings.of([text if text.isascii() else _spaced(text)]))
    tag = language or language_tags(scanned, lambda some: [text] * len(some))[0]
    tag = tag or fallback_language
    spelled = scanned.words.split(" ")
    words = [_normal_form(spelled[column]) for column in scanned.counts.columns.tolist()]
    counts: Counter[str] = Counter()
    forms = defaultdict(set)
    for word, term, count in zip(words, terms_of(words, tag), scanned.counts.values, strict=True):
        if term:
            counts[term] += int(count)
            forms[term].add(word)
    terms, main_language = sorted(counts), tag.partition("+")[0]
    columns = np.searchsorted(terms, list(counts)).astype(np.int32)
    values = np.array(list(counts.values()), np.float32)
    return Corpus(
        names=Strings.of([name]),
        keys=Strings.of([key]),
        discoverable=np.ones(1, np.bool_),
        post_starts=offsets([1]),
        twins=CSR.empty(1, 1),
        counts=CSR(offsets([len(terms)]), columns, values, len(terms)),
        refs=np.zeros(1, np.int64),
        dates=np.array([UNDATED if post.date is None else post.date]),
        bylines=np.full(1, -1, np.int32),
        lengths=scanned.lengths.astype(np.int32),
        marks=np.zeros(1, np.uint8),  # they only rank one writer's posts against each other
        post_languages=np.zeros(1, np.uint8),
        given_topics=Strings.of([post.topics or ""]),
        terms=Strings.of(terms),
        forms=Strings.of(" ".join(sorted(forms[term])[:MOST_FORMS]) for term in terms),
        post_frequency=np.ones(len(terms), np.int64),
        language=main_language,
        languages=Strings.of([main_language]),
    )


def _weighted_text(post: StoredPost) -> str:
    body = _blanked(without_code(post.text.strip()), noise.AT_END_OF_BODY)
    parts = (post.title, body, post.comments and without_code(post.comments))
    return _blanked("\n".join(filter(None, parts)), noise.ANYWHERE)


def _blanked(text: str, patterns: Iterable[tuple[str, str]]) -> str:
    for pattern, sign in patterns:
        if re.search(sign, text):
            text = re.sub(pattern, " ", text)
    return text


def _spaced(text: str) -> str:
    from blogkin.text.scripts import NEEDS_SPACING, spaced

    return spaced(text) if re.search(NEEDS_SPACING, text) else text


def _normal_form(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower().replace("i\u0307", "i")
