"""Language tags, and how a language's words become terms.

A post's tag is a language code, two of them joined by "+" for a mixed post, or "" if uncertain.
"""

import re
from collections.abc import Sequence

from blogkin.errors import UsageError
from blogkin.text.function_words import ENGLISH, function_words

UNCERTAIN = ""
MOST_FORMS = 12  # the written forms that are kept for each term
_STEMMED_AS = {"nn": "no", "hr": "sr", "bs": "sr"}
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|[a-z]{1,3}ll|quest)'")
_ELIDING = {"fr", "it", "ca"}
_DOTLESS_I = {"tr", "az"}
_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de
dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id
ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu
lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu
rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr
ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""


def checked_language(code: object) -> str:
    """The ISO 639-1 code in a language tag such as "de-AT"."""
    plain = re.split("[-_]", str(code).lower())[0]
    if plain not in _ISO_639_1.split():
        raise UsageError(f"`language=` takes an ISO 639-1 code such as en or de, not {code!r}.")
    return "no" if plain == "nb" else plain


def terms_of(words: Sequence[str], tag: str) -> list[str | None]:
    """Each lower-case word's stem, or None for a function word or a single letter."""
    import Stemmer

    language, *others = tag.split("+")
    if _ELIDING & {language, *others}:
        words = [_ELISION.sub("", word) for word in words]
    try:
        stems = Stemmer.Stemmer(_STEMMED_AS.get(language, language), 0).stemWords(words)
    except KeyError:  # not a Snowball language
        stems = list(words)
    if _DOTLESS_I & {language, *others}:
        # Words are lower-cased before their language is known, so "I" became "i" and not "ı".
        stems = [stem.replace("ı", "i") for stem in stems]
    dropped = function_words(language).union(ENGLISH, *map(function_words, others))
    return [
        None if word in dropped or (len(word) == 1 and not _is_whole_word(word)) else stem
        for word, stem in zip(words, stems, strict=True)
    ]


def _is_whole_word(character: str) -> bool:
    from blogkin.text.scripts import NEEDS_SPACING

    return re.match(NEEDS_SPACING, character) is not None
