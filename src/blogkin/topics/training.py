"""Makes a classifier file from labelled texts."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor, single_threaded_blas
from blogkin.compute.sparse import CSR
from blogkin.compute.strings import Strings
from blogkin.errors import InputError, UsageError
from blogkin.sources.collect import TOPIC_SEPARATOR
from blogkin.sources.options import ReadOptions
from blogkin.text.cleaning import weighted_text
from blogkin.text.language_detection import detect
from blogkin.text.languages import UNCERTAIN, checked_language
from blogkin.text.vocabulary import term_counts
from blogkin.topics import paths
from blogkin.topics.examples import Examples
from blogkin.topics.fitting import fit_classifier
from blogkin.topics.labelled import labelled_texts

MOST_TOPICS = 2000
_LEVELS = 2
_FEW_TEXTS = 10
_LANGUAGE_SAMPLE = 2000
_ONE_LANGUAGE_SHARE = 0.95


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainingReport:
    """What was trained. `topics` counts both levels, and `size` is the file's, in bytes.

    `accuracy` is the share of the `held_out` texts for which the best of the finest topics was
    right, by a classifier trained without them.
    """

    topics: int
    texts: int
    features: int
    held_out: int
    accuracy: float
    size: int
    notes: tuple[str, ...] = ()


def train_classifier(
    source: Path,
    output: Path,
    *,
    options: ReadOptions,
    language: str | None,
    seed: int,
    executor: Executor,
) -> TrainingReport:
    """Train on a labelled table or a Curlie dump, and write the classifier to `output`."""
    _check_output(output)
    language = checked_language(language) if language else None
    table = labelled_texts(source, options)
    examples = _examples(table, source, language)
    with single_threaded_blas():
        fitted = fit_classifier(examples, seed, executor)
    try:
        fitted.classifier.save(output)
    except OSError as error:
        raise InputError(f"{output}: cannot be written: {error.strerror}.") from error
    notes = _notes(len(table), examples)
    if not fitted.calibrated:
        notes.append("The texts share too few words to learn probabilities from. Add more texts.")
    return TrainingReport(
        topics=len(examples.names),
        texts=len(examples.counts),
        features=len(fitted.classifier.terms),
        held_out=fitted.held_out,
        accuracy=fitted.accuracy,
        size=output.stat().st_size,
        notes=tuple(notes),
    )


def _check_output(output: Path) -> None:
    if output.suffix.lower() != ".npz":
        raise UsageError(f"A classifier is an .npz file, so the output cannot be {output}.")
    if not output.parent.is_dir():
        raise InputError(f"{output}: its folder does not exist. Create it, or choose another.")


def _examples(table: pl.DataFrame, source: Path, language: str | None) -> Examples:
    # Sorted, so that the order of rows does not matter; merged, so that no copy is held out.
    table = table.filter(pl.col("topic").str.contains(r"[^\s/;]"), pl.col("text") != "")
    table = table.group_by("text").agg(pl.col("topic").str.join(TOPIC_SEPARATOR)).sort("text")
    if table.is_empty():
        raise InputError(f"{source}: no row has both a topic and a text. Fill in both columns.")
    nothing = pl.lit(None, pl.String)
    posts = table.select("text", title=nothing, comments=nothing, writer=pl.int_range(pl.len()))
    texts = weighted_text(posts)
    counts, vocabulary = term_counts(texts, language or _only_language(texts))
    worded = np.flatnonzero(counts.sizes)
    names, given, positives = _topics(table["topic"][worded])
    words = vocabulary.forms.str.split(" ").list.first()
    examples = Examples(
        names,
        Strings.from_series(vocabulary.terms),
        Strings.from_series(words),
        counts[worded],
        given,
        positives,
    )
    _check_topics(examples, source)
    return examples


def _only_language(texts: pl.Series) -> str | None:
    """The language of nearly all the texts, if there is one: short ones alone are misjudged."""
    sample = texts.gather_every(-(-len(texts) // _LANGUAGE_SAMPLE))
    votes = Counter(tag for tag in detect(sample.to_list()) if tag != UNCERTAIN)
    needed = _ONE_LANGUAGE_SHARE * votes.total()
    return next((tag for tag, count in votes.items() if count >= needed), None)


def _topics(cells: pl.Series) -> tuple[tuple[str, ...], CSR, CSR]:
    """All topics' names, each text's own topics, and those with their parents."""
    labels, numbers = paths.read_cells(cells.to_list())
    own = [["/".join(paths.levels(path)[:_LEVELS]) for path in label] for label in labels]
    both = [label + [path.partition("/")[0] for path in label] for label in own]
    names = paths.distinct_names(path for label in both for path in label)
    return names, paths.membership(own, names)[numbers], paths.membership(both, names)[numbers]


def _check_topics(examples: Examples, source: Path) -> None:
    names = examples.names
    if not names:
        raise InputError(f"{source}: the texts hold no words. Check `text_column=`.")
    if len(examples.counts) < 2 or examples.finest.sum() < 2:
        raise InputError(
            f"{source}: every text is about {names[-1]!r}. A classifier needs different texts "
            "for at least two topics."
        )
    if len(names) > MOST_TOPICS:
        raise InputError(
            f"{source}: {len(names):,} topics are more than the limit of {MOST_TOPICS:,}. "
            "Group them, or name another column with `topic_column=`."
        )


def _notes(rows: int, examples: Examples) -> list[str]:
    notes = []
    if left_out := rows - len(examples.counts):
        notes.append(f"Rows left out as repeats, or for lack of a topic or words: {left_out:,}.")
    sizes = np.bincount(examples.positives.columns)
    if small := [examples.names[topic] for topic in np.flatnonzero(sizes < _FEW_TEXTS)]:
        shown = ", ".join(small[:5]) + (f" and {len(small) - 5:,} more" if len(small) > 5 else "")
        notes.append(f"Fewer than {_FEW_TEXTS} texts are too few to learn a topic well: {shown}.")
    return notes
