"""Seeded corpora of any size, in made-up words whose number grows as a real vocabulary does.

    python benchmarks/corpora.py FOLDER --writers 99180 --posts 2261030 --words 190

Half of a post is function words. The rest is drawn from an endless Zipf vocabulary, from the
words of one of its writer's subjects, and from those of the field that the subject is in.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl

from blogkin.text.function_words import ENGLISH

FIELDS, SUBJECTS_A_FIELD, SUBJECTS_A_WRITER = 60, 25, 3
FUNCTION, FIELD, SUBJECT = 0.48, 0.60, 0.74  # where each kind of word ends, from 0 to 1
REPEATS = 0.45
TOKENS_A_FILE = 12_000_000
SYLLABLES = np.array([a + b for a in "bdfghjklmnprtvwz" for b in ("a", "i", "o", "u", "ar", "on")])


def generate(folder: Path, writers: int, posts: int, words: int, seed: int = 0) -> None:
    """Write Parquet files of `id, author, date, text`, with posts of `words` words on average."""
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(seed)
    even = posts % writers == 0
    shares = np.ones(writers) if even else random.lognormal(0, 1, writers).clip(max=12)
    counts = 1 + np.diff(np.round(np.append(0, shares.cumsum()) / shares.sum() * (posts - writers)))
    authors = np.repeat(np.arange(writers), counts.astype(int))
    subjects = random.integers(FIELDS * SUBJECTS_A_FIELD, size=(writers, SUBJECTS_A_WRITER))
    step = TOKENS_A_FILE // words
    for number, start in enumerate(range(0, posts, step)):
        own = authors[start : start + step]
        which = random.choice(SUBJECTS_A_WRITER, len(own), p=[0.6, 0.25, 0.15])
        days = random.integers(14_600, 16_400, len(own)).astype("datetime64[D]")
        pl.DataFrame(
            {
                "id": np.arange(start, start + len(own)),
                "author": "w" + pl.Series(own).cast(pl.String).str.zfill(7),
                "date": days,
                "text": _texts(subjects[own, which], words, random),
            }
        ).write_parquet(folder / f"part-{number:03}.parquet")


def _texts(subjects, words, random):
    lengths = 3 + random.exponential(words - 3, len(subjects)).astype(int)
    subject = np.repeat(subjects, lengths)
    kind, size = random.random(len(subject)), len(subject)
    general = _zipf(random, size, shift=250, power=0.65)
    topical = _zipf(random, size, shift=15, power=0.9) % 2_000
    group = np.where(kind < FIELD, subject // SUBJECTS_A_FIELD, FIELDS + subject)
    # A subject's words are scattered over the middle of the general vocabulary.
    numbers = np.where(
        kind < SUBJECT, 1_000 + (group * 7_919 + topical * 104_729) % 120_011, general
    )
    numbers = np.where(kind < FUNCTION, -1 - general % 120, numbers)
    # Words come in bursts: some repeat one from a little earlier in the same post.
    place = np.arange(size) - np.repeat(lengths.cumsum() - lengths, lengths)
    back = (random.random(size) < REPEATS) * random.integers(1, 30, size)
    numbers = numbers[np.arange(size) - np.where(back <= place, back, 0)]
    distinct, places = np.unique(numbers, return_inverse=True)
    tokens = _spelled(distinct).gather(places)
    posts = pl.DataFrame({"post": np.repeat(np.arange(len(subjects)), lengths), "word": tokens})
    return posts.group_by("post", maintain_order=True).agg(pl.col("word").str.join(" "))["word"]


def _zipf(random, size, shift, power):
    return (shift * random.pareto(power, size)).clip(max=1e11).astype(np.int64)


def _spelled(numbers):
    rest, words = np.abs(numbers) + len(SYLLABLES), pl.repeat("", len(numbers), eager=True)
    while rest.any():
        words += pl.Series(np.where(rest > 0, SYLLABLES[rest % len(SYLLABLES)], ""))
        rest //= len(SYLLABLES)
    function = np.flatnonzero(numbers < 0)
    return words.scatter(function, [ENGLISH[-number] for number in numbers[function]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Generate a seeded corpus.")
    parser.add_argument("folder", type=Path)
    for name in ("writers", "posts", "words"):
        parser.add_argument(f"--{name}", type=int, required=True)
    generate(**vars(parser.parse_args()))
