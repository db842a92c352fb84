"""Which language a post is in, and how that language's words become terms.

A post's tag is a language code, two of them joined by "+" for a mixed post, or "" if uncertain.
"""

import re
from collections.abc import Sequence

from blogkin.errors import UsageError
from blogkin.text.function_words import function_words

UNCERTAIN = ""
_SAMPLE_CHARACTERS, _SAMPLE_PIECES = 2000, 5
_SECOND_LANGUAGE_PERCENT = 10
_UNREADABLE = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe-\U0010ffff]")
_ISO_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}
_STEMMED_AS = {"nn": "no", "hr": "sr", "bs": "sr"}
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll|quest)'")
_ELIDING = {"fr", "it", "ca"}


def detect(text: str) -> str:
    import pycld2

    sample = _sample(text)
    if not (sample.isascii() and sample.isprintable()):
        sample = _UNREADABLE.sub(" ", sample)
    reliable, _, guesses = pycld2.detect(sample, isPlainText=True)
    codes = [
        _ISO_CODES.get(code, code)
        for _, code, percent, _ in guesses
        if percent >= _SECOND_LANGUAGE_PERCENT and code != "un" and not code.startswith("xx")
    ]
    return "+".join(codes[:2]) if reliable else UNCERTAIN


def _sample(text: str) -> str:
    """Pieces from all over a long post, since a translation usually follows the original."""
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    size = _SAMPLE_CHARACTERS // _SAMPLE_PIECES
    starts = ((len(text) - size) * piece // (_SAMPLE_PIECES - 1) for piece in range(_SAMPLE_PIECES))
    return " ".join(text[start : start + size] for start in starts)


def checked_language(code: str) -> str:
    """The code in its usual form, if it names a language."""
    import pycld2

    plain = re.split("[-_]", code.lower())[0]
    if plain not in {_ISO_CODES.get(known, known) for _, known in pycld2.LANGUAGES}:
        raise UsageError(f"--language takes an ISO 639-1 code such as en or de, not {code!r}.")
    return plain


def terms_of(words: Sequence[str], tag: str) -> list[str | None]:
    """Each lower-case word's stem, or None for a function word."""
    import Stemmer

    language, *others = tag.split("+")
    if _ELIDING & {language, *others}:
        words = [_ELISION.sub("", word) for word in words]
    try:
        stems = Stemmer.Stemmer(_STEMMED_AS.get(language, language), 0).stemWords(words)
    except KeyError:  # not a Snowball language
        stems = list(words)
    dropped = function_words(language).union(*map(function_words, others))
    if not dropped:
        return list(stems)
    return [None if word in dropped else stem for word, stem in zip(words, stems, strict=True)]
