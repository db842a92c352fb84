"""A trained topic classifier: its file, and the probabilities that it gives to posts."""

import io
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np

from blogkin.compute.kernel import kernel
from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import csr_arrays, read_only
from blogkin.compute.sparse import CSR, Array, ranges, reciprocal, run_numbers
from blogkin.compute.strings import Strings
from blogkin.errors import InputError
from blogkin.store.whole_files import replacing
from blogkin.topics.features import extended, sublinear_tf, top_terms
from blogkin.topics.fragments import Fragments
from blogkin.topics.platt import sigmoid

SHIPPED = Path(__file__).parent / "default" / "classifier.npz"
_FORMAT = 2
_PER_TERM = ("term_weights", "specificity")
_WEIGHTS = ("steps", "step_sizes")
_PER_TOPIC = ("biases", "slopes", "intercepts")
_PRODUCTS_PER_STEP = 16  # NumPy does about this many in the time of one plain step
_FEW_TERMS = 1_000  # are found sooner by bisection than the vocabulary is decoded


@dataclass(frozen=True)
class Columns:
    """A corpus's terms, and the classifier's number for each, or -1."""

    terms: Strings
    numbers: Array


@dataclass(frozen=True, kw_only=True)
class Classifier:
    """Linear SVMs with Platt's sigmoids. A term's SVM weights are its `steps` × its step size.

    In a post much longer than the training texts, the many everyday words would outvote the few
    that name its subject, so only its `most_terms` most specific and most used terms are read.
    A post no longer than that needs every clue, so its unknown terms count by their `fragments`.
    """

    names: tuple[str, ...]
    most_terms: int
    # For each term, in alphabetical order.
    terms: Strings
    words: Strings
    term_weights: Array
    specificity: Array
    fragments: Fragments
    # For each term, and then for each fragment.
    steps: Array  # int8, a column for each topic
    step_sizes: Array
    # For each topic.
    biases: Array
    slopes: Array
    intercepts: Array

    def columns_for(self, terms: Strings) -> Columns:
        texts = terms.to_list()
        if len(texts) < _FEW_TERMS:
            return Columns(terms, self.terms.find_all(texts))
        return Columns(terms, np.fromiter(map(self._numbers.get, texts, repeat(-1)), np.int32))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms.to_list())}

    def scores(self, counts: CSR, columns: Columns) -> tuple[Array, Array]:
        """The SVMs' scores, posts × topics, and which posts have a known term."""
        frequencies = sublinear_tf(counts)
        read = top_terms(frequencies, columns.numbers, self.specificity, self.most_terms)
        known = read.with_values(read.values * self.term_weights[read.columns])
        unknown, spellings = self._unknown(frequencies, columns)
        vectors = extended(known, times_sparse(unknown, spellings))
        vectors = vectors.scaled(reciprocal(np.hypot(known.norms(), unknown.norms())))
        scaled = vectors.with_values(vectors.values * self.step_sizes[vectors.columns])
        scores = _product(scaled, self.steps)
        scores += self.biases
        return scores, read.sizes > 0

    def _unknown(self, frequencies: CSR, columns: Columns) -> tuple[CSR, CSR]:
        """Short posts × their unknown terms, weighted as rare ones, and those terms × fragments."""
        sizes = np.where(frequencies.sizes <= self.most_terms, frequencies.sizes, 0)
        firsts = frequencies.starts[:-1]
        short = frequencies.at(ranges(firsts, firsts + sizes))
        cells = short.where(columns.numbers[short.columns] < 0)
        unknown, terms = cells.without_empty_columns()
        spellings = self.fragments.of([columns.terms[term] for term in terms.tolist()])
        return unknown.with_values(unknown.values * self.term_weights.max()), spellings

    def probabilities(self, counts: CSR, columns: Columns) -> Array:
        """Posts × topics. A post with no known term has a row of zeros."""
        scores, known = self.scores(counts, columns)
        probabilities = sigmoid(scores, self.slopes, self.intercepts)
        probabilities[~known] = 0
        return probabilities

    def telling_words(self, topic: int, count: int) -> tuple[str, ...]:
        """The words that speak most for a topic, the common ones before the rare."""
        importance = (self.steps[:, topic] * self.step_sizes)[: len(self.terms)] / self.term_weights
        useful = np.flatnonzero(importance > 0)
        best = useful[np.argsort(-importance[useful], kind="stable")[:count]]
        return tuple(self.words[term] for term in best)

    def save(self, path: Path) -> None:
        arrays = {name: getattr(self, name) for name in (*_WEIGHTS, *_PER_TERM, *_PER_TOPIC)}
        arrays |= {"format": np.array(_FORMAT), "most_terms": np.array(self.most_terms)}
        arrays |= {"fragments": self.fragments.hashes, "fragment_weights": self.fragments.weights}
        texts = {"names": Strings.of(self.names), "terms": self.terms, "words": self.words}
        for name, strings in texts.items():
            arrays |= strings.pack(name)
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)


@kernel
def _add_products(starts: Array, columns: Array, values: Array, dense: Array, sums: Array) -> None:
    for row in range(len(starts) - 1):
        total = sums[row]
        for cell in range(starts[row], starts[row + 1]):
            value, addend = values[cell], dense[columns[cell]]
            for lane in range(len(total)):
                total[lane] += value * np.float32(addend[lane])


def _product(rows: CSR, dense: Array) -> Array:
    """Sparse × dense. Both ways add in the same order, and so agree to the last bit."""
    sums = np.zeros((len(rows), dense.shape[1]), np.float32)
    steps = len(rows.columns) * dense.shape[1] // _PRODUCTS_PER_STEP
    if _add_products.sized(steps) is _add_products.plain:
        np.add.at(sums, run_numbers(rows.starts), rows.values[:, None] * dense[rows.columns])
    else:
        _add_products(*csr_arrays(rows), read_only(dense), sums)
    return sums


def load_classifier(path: Path | None) -> Classifier:
    """The classifier in a file, or the shipped one."""
    return _parsed(*_version(path))


def fingerprint(path: Path | None) -> str:
    """A digest of a classifier file's content."""
    return _digest(*_version(path))


def _version(path: Path | None) -> tuple[Path, object]:
    path = Path(path or SHIPPED)
    try:
        status = path.stat()
    except OSError as error:
        raise _unreadable(path, error) from error
    return path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> InputError:
    return InputError(
        f"{path}: cannot be read: {error.strerror}. Give a file made by `blogkin topics train`."
    )


@lru_cache(4)
def _digest(path: Path, version: object) -> str:
    from xxhash import xxh3_128_hexdigest

    return xxh3_128_hexdigest(_content(path))


@lru_cache(4)
def _parsed(path: Path, version: object) -> Classifier:
    import zipfile
    import zlib

    try:
        with np.lib.npyio.NpzFile(io.BytesIO(_content(path))) as arrays:
            if arrays["format"] > _FORMAT:
                raise InputError(f"{path}: made by a newer blogkin. Upgrade, or train it again.")
            if arrays["format"] < _FORMAT:
                raise InputError(f"{path}: made by an older blogkin. Train it again.")
            return _checked(
                Classifier(
                    names=tuple(Strings.unpack(arrays, "names").to_list()),
                    terms=Strings.unpack(arrays, "terms"),
                    words=Strings.unpack(arrays, "words"),
                    fragments=Fragments(arrays["fragments"], arrays["fragment_weights"]),
                    most_terms=int(arrays["most_terms"]),
                    **{name: arrays[name] for name in (*_WEIGHTS, *_PER_TERM, *_PER_TOPIC)},
                )
            )
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{path}: not a topic classifier, or damaged. Make one with `blogkin topics train`."
        ) from error


def _checked(model: Classifier) -> Classifier:
    """Refuse a classifier whose arrays do not fit: compiled loops do not check bounds."""
    terms, topics = len(model.terms), len(model.names)
    rows = terms + len(model.fragments)
    if not (
        model.most_terms > 0
        and len(model.words) == terms
        and model.fragments.weights.shape == model.fragments.hashes.shape
        and model.steps.shape == (rows, topics)
        and model.step_sizes.shape == (rows,)
        and all(getattr(model, name).shape == (terms,) for name in _PER_TERM)
        and all(getattr(model, name).shape == (topics,) for name in _PER_TOPIC)
    ):
        raise ValueError("arrays of different sizes")
    return model
