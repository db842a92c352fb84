"""Word boundaries for scripts that do not mark them with spaces."""

import re

from blogkin.text.function_words import function_words, normalised

_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
    "\u3005\u3040-\u30ff\uff66-\uff9f"  # kana
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"  # Han
)
_HANGUL = "\u1100-\u11ff\uac00-\ud7a3"
NEEDS_SPACING = f"[{_UNSPACED}{_HANGUL}]"

_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_HANGUL_RUN = re.compile(f"[{_HANGUL}]+")
_KANA_ENDING = re.compile("[\u3040-\u309f]{1,2}")
_PARTICLES = "에서|에게|한테|으로|부터|까지|처럼|보다|입니다|이다|[은는이가을를의에와과도로만들]"
# Most particles are also the last syllable of some noun, so they must leave two behind.
_KOREAN_WORD = re.compile(f"(.)(?:[은는을를]|에서|으로)|(..+?)(?:{_PARTICLES})*")


def spaced(text: str) -> str:
    """The text with spaces between its words, and without these scripts' function words."""
    return _HANGUL_RUN.sub(_without_particles, _UNSPACED_RUN.sub(_split, normalised(text)))


def _split(run: re.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    chinese, japanese, thai = map(function_words, ("zh", "ja", "th"))
    words = [
        word
        for word in WordBreaker(run[0], "en")
        if not (word in chinese or word in japanese or word in thai or _KANA_ENDING.fullmatch(word))
    ]
    return f" {' '.join(words)} "


def _without_particles(run: re.Match[str]) -> str:
    parts = _KOREAN_WORD.fullmatch(run[0])
    word = (parts[1] or parts[2]) if parts else run[0]
    return " " if function_words("ko") & {run[0], word} else f" {word} "
