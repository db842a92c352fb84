"""One post counted without Polars is the post as a library counts it."""

from dataclasses import fields

import numpy as np
import pytest

import blogkin
from blogkin.compute.sparse import CSR
from blogkin.compute.strings import Strings
from blogkin.text.single_post import corpus_of_post

TEXTS = [
    "",
    "the of and",
    "Gardens, GARDEN and gardening: the garden's C++ shed in 3D, by ann@example.org",
    "See HTTPS://example.org/rye?x=1 or www.example.org\n```\nfn main() {}\n```\nfor \\emph rye",
    "Rye bread… Continue reading →",
    "Rye is sour. The post Rye appeared first on Ada's blog.",
    "Ich habe die Tomaten auf dem Balkon gepflanzt, und das ist nicht schwer",
    "J'ai planté des tomates sur le balcon, et c'est l'été qu'il leur faut",
    "ＰＹＴＨＯＮ and ﬁsh in İstanbul, ΟΔΟΣ, à la cafe\u0301 ＴＨＥ sour\xaddough 🍞",
    "用Python写爬虫，我每天在阳台种番茄",
    "We watched the comet until the clouds came. " * 6 + "Я чиню велосипед на улице, и это " * 6,
]


def plain(value):
    if isinstance(value, Strings):
        return value.to_list()
    if isinstance(value, CSR):
        return value.dense().tolist()
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("language", [None, "de"])
@pytest.mark.parametrize("text", TEXTS)
def test_both_ways_agree(text, language):
    post = blogkin.Post(writer="ada", text=text, title="Two notes", comments="Lovely `<b>` jam")
    with blogkin.read([post], language=language) as library:
        view = library.view()
        (stored,) = view.store.posts(view.corpus.refs.tolist()).values()
    single = corpus_of_post(
        stored, name="ada", key="ada", language=language, fallback_language="en"
    )
    for name in {each.name for each in fields(single)} - {"refs", "marks"}:
        assert plain(getattr(single, name)) == plain(getattr(view.corpus, name)), name
