"""How common words are in each language at large, from the wordfreq package."""

from collections import defaultdict
from functools import lru_cache

from blogkin.text.languages import terms_of

_RAREST = 5e-6  # rarer words count as unknown, which spares stemming most of a list
_LIST_CODES = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}

# These name no subject, though they are too rare for their frequency to show it.
_DATES_AND_CITATIONS = {
    "en": """monday tuesday wednesday thursday friday saturday sunday january february march april
        june july august september october november december et al ibid""",
}


@lru_cache(maxsize=4)
def term_frequencies(language: str) -> dict[str, float]:
    """Each common term's share of the running words of a language; empty if it has no list."""
    import wordfreq

    path = wordfreq.available_languages("small").get(_LIST_CODES.get(language, language))
    words, shares = [], []
    # A list holds one bin of words for each hundredth of a power of ten, the commonest first.
    for step, alike in enumerate(wordfreq.read_cBpack(path) if path else []):
        if (share := 10 ** (-step / 100)) >= _RAREST:
            words += alike
            shares += [share] * len(alike)
    for word in _DATES_AND_CITATIONS.get(language, "").split():
        words.append(word)
        shares.append(1.0)
    frequencies: dict[str, float] = defaultdict(float)
    for term, share in zip(terms_of(words, language), shares, strict=True):
        if term:
            frequencies[term] += share
    return dict(frequencies)
