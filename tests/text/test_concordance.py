import random
import re

import numpy as np
import pytest

from blogkin.text import concordance
from blogkin.text.concordance import USED, Forms, find_uses
from blogkin.text.lexicon import Lexicon


@pytest.fixture(params=["plain", "compiled"])
def uses(request, monkeypatch):
    """Each use of some forms, as its words with the spaces and hyphens that join them."""
    loop, lexicon = concordance._find_uses, Lexicon()
    monkeypatch.setattr(loop, "sized", lambda _: loop.plain if request.param == "plain" else loop)

    def joined(column, word):
        text, gap = lexicon.texts[abs(word)], " -"[word < 0] * (column != USED and word != 0)
        return text + gap if column < USED else gap + text

    def find(texts, *forms, most=50):
        starts, terms = np.arange(len(texts) + 1), np.zeros(len(texts), int)
        places, rows, _ = find_uses(texts, starts, terms, Forms.of([forms]), most, lexicon)
        found = ["".join(map(joined, range(5), row)) for row in rows.tolist()]
        return list(zip(places.tolist(), found, strict=True))

    return find


@pytest.mark.parametrize(
    ("text", "form", "found"),
    [
        ("one big red Kiln fired all day", "kiln", ["big red Kiln fired all"]),
        ("kiln", "kiln", ["kiln"]),
        ("kilns, skiln, kiln2", "kiln", []),
        ("wood-fired kiln, so hot", "kiln", ["wood-fired kiln"]),
        ("a kiln x", "kiln", ["kiln"]),
        ("my kiln don’t", "kiln", ["my kiln"]),
        ("see example.org kiln https://example.org", "kiln", ["kiln"]),
        ("ο ΠΟΛΕΜΟΣ, πολεμος", "πολεμος", ["ΠΟΛΕΜΟΣ", "πολεμος"]),
        ("𞤀𞤣𞤤𞤢𞤥 𞤆𞤵𞤤𞤢𞤪", "𞤢𞤣𞤤𞤢𞤥", ["𞤀𞤣𞤤𞤢𞤥 𞤆𞤵𞤤𞤢𞤪"]),
        ("kiln " + "x" * 31, "kiln", ["kiln"]),
        ("we use C++ daily", "c++", ["we use C++ daily"]),
        ("O’Brien said", "o'brien", ["O’Brien said"]),
        ("eski İSTANBUL", "istanbul", ["eski İSTANBUL"]),
        ("😀😀 old kiln ❤️kiln", "kiln", ["old kiln", "kiln"]),
        ("Большая ПЕЧЬ и ?5GL", "печь", ["Большая ПЕЧЬ"]),  # the last word has the same low bytes
        ("भारत सरकार, भारती", "भारत", ["भारत सरकार"]),
        ("我喜欢围棋游戏", "围棋", ["围棋"]),
        ("我喜欢Rust和围棋", "rust", ["Rust"]),
    ],
)
def test_a_use_is_a_whole_word_with_the_whole_words_beside_it(uses, text, form, found):
    assert uses([text], form) == [(0, each) for each in found]


def test_uses_stay_within_their_text_and_their_limit(uses):
    texts = ["old kiln", "", "kilns new", "kiln, kiln, kilns"]
    expected = [(0, "old kiln"), (2, "kilns new"), (3, "kiln"), (3, "kiln")]
    assert uses(texts, "kiln", "kilns", most=2) == expected


def test_every_use_is_found_wherever_it_lies_in_a_long_text(uses):
    chance = random.Random(0)
    for size in (1, 2, 3, 5):
        texts = ["".join(chance.choices("aAb,", k=chance.randrange(900))) for _ in range(20)]
        form = "".join(chance.choices("ab", k=size))
        expected = [
            (number, word)
            for number, text in enumerate(texts)
            for word in re.findall(rf"\b{form}\b", text, re.I)
        ]
        assert expected and uses(texts, form, most=900) == expected
