"""How common words are in each language at large, from the wordfreq package."""

import gzip
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgpack
import polars as pl

from blogkin.text.languages import terms_of

_RAREST = 5e-6  # rarer words count as unknown, which spares stemming most of a list
_LIST_CODES = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}

# Dates, citations, greetings and sales talk name no subject, though they are too rare for their
# frequency to show it. A word whose stem is also a subject ("foster", "leverage") is not here.
_NO_SUBJECT = {
    "en": """monday tuesday wednesday thursday friday saturday sunday january february march april
        june july august september october november december et al ibid guys cheers hello thanks
        seamless seamlessly effortless effortlessly crucial pivotal paramount delve hinder ensure
        streamline comprehensive invaluable showcase unleash furthermore
        moreover""",
}


@lru_cache(maxsize=4)
def term_frequencies(language: str) -> pl.DataFrame:
    """Each common `term` and its `frequency` in running text; no rows if the language has no list.

    A word that never names a subject has a frequency of 1.
    """
    words, shares = [], []
    for step, alike in enumerate(_bins(_LIST_CODES.get(language, language))):
        if (share := 10 ** (-step / 100)) >= _RAREST:
            words += alike
            shares += [share] * len(alike)
    for word in _NO_SUBJECT.get(language, "").split():
        words.append(word)
        shares.append(1.0)
    columns = {"term": terms_of(words, language), "frequency": shares}
    listed = pl.DataFrame(columns, {"term": pl.String, "frequency": pl.Float64})
    return listed.drop_nulls().group_by("term", maintain_order=True).sum()


def _bins(code: str) -> list[list[str]]:
    """A list's words, in one bin for each hundredth of a power of ten, the commonest first.

    This reads wordfreq's "cBpack" files itself, since importing it takes a fifth of a second.
    """
    package = find_spec("wordfreq")
    assert package and package.origin
    path = Path(package.origin).with_name("data") / f"small_{code}.msgpack.gz"
    return list(msgpack.loads(gzip.decompress(path.read_bytes()))[1:]) if path.exists() else []
