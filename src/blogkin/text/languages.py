"""Which language a post is in, and how that language's words become terms.

A post's tag is a language code, two of them joined by "+" for a mixed post, or "" if uncertain.
"""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from blogkin.errors import UsageError
from blogkin.text.function_words import function_words

UNCERTAIN = ""
_PIECE_CHARACTERS, _MOST_PIECES = 160, 5
_LEAST_PROBABILITY = 0.4
_STEMMED_AS = {"nn": "no", "hr": "sr", "bs": "sr"}
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll|quest)'")
_ELIDING = {"fr", "it", "ca"}
_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de
dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id
ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu
lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu
rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr
ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""

_loading = threading.Lock()


def detect(text: str) -> str:
    """A text's tag: the one or two languages of most of its sampled pieces."""
    with _loading:
        identifier = _identifier()
    guesses = map(identifier.classify, _pieces(text))
    votes = Counter(code for code, probability in guesses if probability >= _LEAST_PROBABILITY)
    return "+".join(code for code, _ in votes.most_common(2))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    # The rest are dialects and creoles, which have no stemmer and take votes from their parents.
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


def _pieces(text: str) -> list[str]:
    """Pieces from all over a post, since a translation usually follows the original."""
    count = min(round(len(text) / _PIECE_CHARACTERS), _MOST_PIECES)
    if count < 2:
        return [text]
    step = (len(text) - _PIECE_CHARACTERS) // (count - 1)
    return [text[start : start + _PIECE_CHARACTERS] for start in range(0, count * step, step)]


def checked_language(code: object) -> str:
    """The ISO 639-1 code in a language tag such as "de-AT"."""
    plain = re.split("[-_]", str(code).lower())[0]
    if plain not in _ISO_639_1.split():
        raise UsageError(f"`language=` takes an ISO 639-1 code such as en or de, not {code!r}.")
    return "no" if plain == "nb" else plain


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
