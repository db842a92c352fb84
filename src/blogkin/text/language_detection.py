"""Language identification in bulk, with py3langid's naive Bayes model over byte n-grams.

py3langid's own loop is Python, and takes a millisecond a post. This applies the same model to many
texts at once, without the GIL. A test holds the two to the same answers.
"""

import io
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.compute.products import times_dense
from blogkin.compute.rowops import merged, read_only
from blogkin.compute.sparse import CSR, Array, spans
from blogkin.compute.strings import Strings
from blogkin.text.function_words import FOREIGN_SIGNS, normalised
from blogkin.text.languages import UNCERTAIN
from blogkin.text.scanner import Scanned

_PIECE_CHARACTERS, _MOST_PIECES = 160, 5
_LEAST_PROBABILITY = 0.4
_PIECES_AT_ONCE = 2_000

# The model takes half a second to load, so it sees only the posts whose words leave a doubt.
_SURELY_ENGLISH = 0.3  # a share of English function words that no other language comes near
_LIKELY_ENGLISH = 0.15  # enough where there is no sign at all of another language
_SHORT_POST_WORDS = 12
# The first UTF-8 bytes of Greek, Cyrillic, Arabic, Indic, East Asian and other letters.
_STARTS_OTHER_SCRIPT = np.isin(np.arange(256), [*range(0xCE, 0xE1), *range(0xE3, 0xEF), 0xF0])

_loading = threading.Lock()


def language_tags(scanned: Scanned, texts_at: Callable[[Array], list[str]]) -> list[str]:
    """Each scanned text's tag. A short text with no sign of any language is uncertain."""
    counts, spelling = scanned.counts, scanned.spelling
    wide = np.flatnonzero(spelling > 0x7F)
    wide_words = np.searchsorted(np.flatnonzero(spelling == ord(" ")), wide)
    accented, foreign = np.zeros((2, counts.width), np.bool_)
    accented[wide_words] = foreign[wide_words[_STARTS_OTHER_SCRIPT[spelling[wide]]]] = True
    foreign[: len(FOREIGN_SIGNS)] = True
    signs = counts.where(foreign.take(counts.columns)).sizes
    share = scanned.function_words / np.maximum(scanned.lengths, 1)
    is_long = scanned.lengths >= _SHORT_POST_WORDS
    english = np.where(
        is_long,
        ((share >= _SURELY_ENGLISH) & (signs < 2)) | ((share >= _LIKELY_ENGLISH) & (signs == 0)),
        (share >= _SURELY_ENGLISH) & (signs == 0) & (scanned.function_words > 2),
    )
    doubtful = np.flatnonzero(~english & (counts.sizes > 0))
    own = counts[doubtful]
    has_accents = own.where(accented[own.columns]).sizes > 0
    doubtful = doubtful[is_long[doubtful] | (signs[doubtful] > 0) | has_accents]
    tags = np.array([UNCERTAIN, "en"], object)[english.astype(np.intp)]
    tags[doubtful] = detect(texts_at(doubtful))
    return list(tags)


def detect(texts: Sequence[str]) -> list[str]:
    """Each text's tag: the one or two languages of most of its sampled pieces, or ""."""
    pieces = list(map(_pieces, texts))
    every = [piece for own in pieces for piece in own]
    codes = (code for span in spans(len(every), _PIECES_AT_ONCE) for code in classify(every[span]))
    votes = (Counter(filter(None, islice(codes, len(own)))) for own in pieces)
    return ["+".join(code for code, _ in own.most_common(2)) for own in votes]


def _pieces(text: str) -> list[str]:
    """Pieces from all over a post, since a translation usually follows the original."""
    count = min(round(len(text) / _PIECE_CHARACTERS), _MOST_PIECES)
    if count < 2:
        return [text]
    step = (len(text) - _PIECE_CHARACTERS) // (count - 1)
    return [text[start : start + _PIECE_CHARACTERS] for start in range(0, count * step, step)]


def classify(texts: Sequence[str]) -> list[str]:
    """Each text's likeliest language, or "" where no language is likely enough."""
    model = _loaded_model()
    encoded = Strings.of(normalised(text.lower() if text.isupper() else text) for text in texts)
    features = np.empty(len(encoded.data), np.int32)
    _walk.sized(len(features))(read_only(encoded.data), encoded.starts, *model.automaton, features)
    ones = np.ones(len(features), np.float32)
    counts = merged(CSR(encoded.starts, features, ones, len(model.log_likelihoods)))
    damped = counts.with_values(np.log1p(counts.values))
    scores = times_dense(damped, model.log_likelihoods, Executor(1))
    # The temperature, √bytes, keeps probabilities comparable between short and long texts.
    scores = (scores + model.log_priors) / np.sqrt(np.maximum(np.diff(encoded.starts), 1))[:, None]
    probabilities = np.exp(scores - scores.max(axis=1, keepdims=True)) @ model.languages_of_classes
    likely = probabilities.max(axis=1) >= _LEAST_PROBABILITY * probabilities.sum(axis=1)
    best = probabilities.argmax(axis=1)
    return list(np.where(likely & (counts.sizes > 0), model.languages[best], "").tolist())


def preload_model() -> None:
    """Start to unpack the model on another thread, which needs no GIL."""
    threading.Thread(target=_loaded_model, daemon=True).start()


def _loaded_model() -> "_Model":
    with _loading:
        return _model()


def unload_model() -> None:
    """Free the model's 65 MB. It is loaded again on demand."""
    _model.cache_clear()


@dataclass(frozen=True, slots=True)
class _Model:
    """A language may have several classes, as Serbian has one for each of its alphabets."""

    automaton: tuple[Array, Array, Array]  # transitions, each state's row of them, its feature
    log_likelihoods: Array  # features × classes
    log_priors: Array
    languages: Array
    languages_of_classes: Array  # classes × languages, of 0 and 1


@cache
def _model() -> _Model:
    import lzma

    from py3langid.langid import MODEL_DIR, MODEL_FILE

    # py3langid's own loader unpacks to a temporary file, which a full disk would refuse.
    with np.load(io.BytesIO(lzma.decompress((MODEL_DIR / MODEL_FILE).read_bytes()))) as arrays:
        classes = arrays["classes"]
        # Longer codes are dialects and creoles, which take votes from their parent languages.
        languages = np.unique(classes[np.strings.str_len(classes) == 2])
        return _Model(
            automaton=(arrays["nextmove"].ravel(), arrays["nextmove_row"], arrays["out_feat"]),
            log_likelihoods=arrays["ptc"],
            log_priors=np.where(np.isin(classes, languages), arrays["pc"], -np.inf),
            languages=languages,
            languages_of_classes=(classes[:, None] == languages).astype(np.float32),
        )


@kernel
def _walk(
    data: Array, starts: Array, transitions: Array, rows: Array, features: Array, found: Array
) -> None:
    """Write to `found` the feature that ends at each byte of each text, or -1."""
    for text in range(len(starts) - 1):
        state = 0
        for at in range(starts[text], starts[text + 1]):
            state = int(transitions[int(rows[state]) << 8 | int(data[at])])
            found[at] = features[state]
