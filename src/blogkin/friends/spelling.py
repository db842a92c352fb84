"""Terms as their writers wrote them, since a stem such as "univers" has many spellings."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from blogkin.compute.sparse import CSR, Array
from blogkin.records import Post
from blogkin.store.post_store import StoredPost
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace

_SAMPLES = 2  # posts read for each term


def as_written(
    workspace: Workspace, library: Corpus, terms: Sequence[int], uses: Sequence[Array]
) -> list[str]:
    """The library's terms, each as it is spelled in the workspace's posts that `uses` numbers."""
    assert workspace.store is not None
    samples = [workspace.corpus.refs[posts[:_SAMPLES]].tolist() for posts in uses]
    refs = sorted({ref for sample in samples for ref in sample})
    posts = workspace.store.posts(refs) if refs else {}
    texts = {ref: _Text(post) for ref, post in posts.items()}
    return [
        _usual(_sightings(library, term, [texts[ref] for ref in sample if ref in texts]))
        for term, sample in zip(terms, samples, strict=True)
    ]


def all_spellings(library: Corpus, terms: Sequence[int], posts: Iterable[Post]) -> tuple[str, ...]:
    """Every way in which these posts spell the terms."""
    texts = list(map(_Text, posts))
    return tuple(dict.fromkeys(word for term in terms for word in _sightings(library, term, texts)))


class _Text:
    def __init__(self, post: Post | StoredPost) -> None:
        whole = "\n".join(filter(None, (post.title, post.text, post.comments)))
        self.written = unicodedata.normalize("NFC", whole)
        # "İ" alone grows in lower case, which would shift every place after it.
        self.folded = self.written.replace("İ", "i").lower().replace("’", "'")

    def sightings(self, form: str) -> Iterator[str]:
        folded, start = self.folded, self.folded.find(form)
        while start >= 0:
            stop = start + len(form)
            if not (folded[start - 1 : start].isalnum() or folded[stop : stop + 1].isalnum()):
                yield self.written[start:stop]
            start = folded.find(form, stop)


def _sightings(library: Corpus, term: int, texts: Sequence[_Text]) -> list[str]:
    """In a script without spaces no word stands alone, and the library's own spelling serves."""
    forms = library.forms[term].split(" ")
    seen = [word for form in forms for text in texts for word in text.sightings(form)]
    return seen or [
        next((form for form in forms for text in texts if form in text.folded), forms[0])
    ]


def _usual(spellings: list[str]) -> str:
    """The commonest, with a capital only if it never goes without one."""
    folded = [word.lower() for word in spellings]
    form = max(dict.fromkeys(folded), key=folded.count)
    return form if form in spellings else spellings[folded.index(form)]


def posts_with(terms: Sequence[int], counts: CSR, corpus: Corpus, writer: int) -> list[Array]:
    """For each term, the numbers of a writer's posts that use it."""
    first, stop = corpus.post_starts[writer], corpus.post_starts[writer + 1]
    starts = counts.starts[first : stop + 1]
    columns = counts.columns[starts[0] : starts[-1]]
    cells = np.flatnonzero(np.isin(columns, np.array(terms, np.int32), kind="table"))
    found, posts = columns[cells], np.searchsorted(starts, cells + starts[0], "right") + (first - 1)
    return [posts[found == term] for term in terms]
