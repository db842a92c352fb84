"""The byte scanner equals a regular expression."""

import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blogkin.compute.kernel import Kernel
from blogkin.compute.strings import Strings
from blogkin.text.function_words import ENGLISH
from blogkin.text.scanner import LONGEST_WORD, scan

SILENT = re.compile("[\xad\u200c\u200d\u2060\ufeff\ufe00-\ufe0f]")
# Over each character's class: Letter, Number, Mark, apostrophe, or a plus or sharp sign.
WORD = re.compile(r"[LN](?:[LNM]|'L)*")
PIECES = [
    *"abCZ09  \n'’ʼ+#-_.éÉßжあ番𠀀😀½\u0301\u093f\xad\u200d\0",
    *("the", "don't", "C++", "c#", "x" * 19, "tomatoes", "potatoes", "Atomatoes"),
]


def kind(character):
    return "'" if character in "'’ʼ" else unicodedata.category(character)[0]


def plain_counts(text):
    counts, text = Counter(), SILENT.sub("", text)
    kinds = "".join(map(kind, text))
    for found in WORD.finditer(kinds):
        word = re.sub("['’ʼ]+", "'", text[slice(*found.span())])
        word = re.sub("[A-Z]", lambda capital: capital[0].lower(), word)
        if "L" in found[0] and len(word) <= LONGEST_WORD:
            sign = r"(?:\+\+|#)" if len(word.encode()) == 1 else r"\+\+"
            if tail := re.match(f"{sign}(?![A-Za-z])", text[found.end() :]):
                word += tail[0]
            if len(word.encode()) > 1 and word not in ENGLISH:
                counts[word] += 1
    return counts


def scanned_counts(texts):
    scanned = scan(Strings.of(texts))
    words = scanned.words.split(" ")
    rows = map(scanned.counts.row, range(len(texts)))
    return [{words[column]: count for column, count in zip(*row, strict=True)} for row in rows]


@pytest.fixture(scope="module", params=["plain", "compiled"], autouse=True)
def either_way(request):
    with pytest.MonkeyPatch.context() as patch:
        plain = request.param == "plain"
        patch.setattr(Kernel, "sized", lambda loop, steps: loop.plain if plain else loop)
        yield


@settings(max_examples=50)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), min_size=1, max_size=4)
)
def test_awkward_text(texts):
    assert scanned_counts(texts) == list(map(plain_counts, texts))


@given(st.lists(st.text(st.characters(max_codepoint=0x1EFFF, codec="utf-8")), min_size=1))
def test_any_text(texts):
    assert scanned_counts(texts) == list(map(plain_counts, texts))


@pytest.mark.parametrize("text", ["class of'99er", "l'école", "the boys' 3d", "rock''n''roll'"])
def test_apostrophes(text):
    assert scanned_counts([text]) == [plain_counts(text)]


def test_more_words_than_the_first_table_holds_with_one_ending():
    text = " ".join(f"{number}sameending" for number in range(5_000))
    assert scanned_counts([text, text]) == [plain_counts(text)] * 2


def test_words_that_no_space_separates():
    text = "".join(f"{number}a++" for number in range(500))
    assert scanned_counts([text]) == [plain_counts(text)]
