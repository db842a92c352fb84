import numpy as np
import pytest

from blogkin.compute.sparse import CSR
from blogkin.compute.strings import Strings
from blogkin.text import post_words as module


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    ("text", "forms", "words"),
    [
        ("The universe expands", ["university universe"], ["universe"]),
        ("Rye is good, and rye keeps", ["rye"], ["rye"]),
        ("MySQL and SQL", ["sql", "mysql"], ["SQL", "MySQL"]),
        (
            "on machine learning in Rust",
            ["learning", "rust", "machine"],
            ["machine learning", "Rust"],
        ),
        ("in Österreich, die Straße", ["straße", "österreich"], ["Straße", "Österreich"]),
        ("écart, carté, “Cart”", ["cart"], ["Cart"]),
        ("我喜欢Rust和围棋游戏", ["围棋", "rust"], ["围棋", "Rust"]),
        ("cafe\u0301 and tea", ["café cafés", "tea", "mug"], ["café", "tea", "mug"]),
        ("no terms", [], []),
    ],
)
def test_terms_are_shown_as_the_post_has_them(text, forms, words, compiled, monkeypatch):
    monkeypatch.setattr(
        module._find, "sized", lambda _: module._find if compiled else module._find.plain
    )
    columns = np.tile(np.arange(len(forms), dtype=np.int32), 2)
    terms = CSR(np.arange(3) * len(forms), columns, columns, len(forms))
    found, starts = module.post_words(
        Strings.of(["", text]), np.array([1, 1]), terms, Strings.of(forms)
    )
    assert found.to_list() == words * 2
    assert starts.tolist() == [0, len(words), 2 * len(words)]


def test_rows_that_share_a_text_may_seek_any_number_of_terms_in_it():
    forms = [f"w{number}" for number in range(150)]
    columns = np.arange(150, dtype=np.int32)
    terms = CSR(np.arange(0, 151, 5), columns, columns, 150)
    text = Strings.of([", ".join(forms).upper()])
    found, _ = module.post_words(text, np.zeros(30, int), terms, Strings.of(forms))
    assert found.to_list() == [form.upper() for form in forms]
