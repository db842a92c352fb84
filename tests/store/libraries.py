"""Small made-up inputs, and ways to look at all of a library."""

import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import polars as pl

import blogkin

SUBJECTS = (
    "sourdough starter flour crumb oven loaf rye hydration",
    "telescope nebula eyepiece galaxy comet mirror orbit eclipse",
    "compost seedling tomato trellis mulch pruning aphid greenhouse",
    "derailleur saddle gravel pannier spoke tyre headwind climb",
)


def day(number):
    return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=number)


def table(writers=8, posts=4, seed=0, prefix="w", words=20):
    """Writers who each mix two subjects."""
    chance, rows = random.Random(seed), []
    for writer in range(writers):
        own = " ".join(chance.sample(SUBJECTS, 2)).split()
        for post in range(posts):
            text = " ".join(chance.choices(own, k=words))
            rows.append((f"{prefix}{writer}", str(post), day(chance.randrange(300)), text))
    return pl.DataFrame(rows, ["author", "id", "date", "text"], orient="row")


def contents(library):
    return library.writers(), list(library.posts())


def contents_of(folder):
    with blogkin.open(folder) as library:
        return contents(library)


def answers(library):
    return (
        contents(library),
        library.all_friends(method="cosine").rows(),
        library.all_profiles(size=2).rows(),
    )


def files(folder):
    return {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def files_holding(folder, word):
    return [name for name, data in files(folder).items() if word.lower().encode() in data.lower()]


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "library.sqlite")) as connection, connection:
        return connection.execute(statement).fetchall()
