"""Seeded made-up libraries for the tests of profiles."""

import random
from datetime import UTC, datetime, timedelta

import numpy as np
import polars as pl

from blogkin.compute.executor import Executor
from blogkin.profiles.select import select_posts
from blogkin.profiles.settings import ProfileSettings
from blogkin.sources.reading import source_parts
from blogkin.store.cache import Cache
from blogkin.store.temporary import TemporaryStore
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace

SUBJECTS = ("bread", "chess", "garden", "opera", "rocket", "kayak")


def about(subject, words, chance):
    """A text on a subject, whose first few words are much the commonest."""
    return " ".join(f"{subject}{int(chance.expovariate(0.15))}x" for _ in range(words))


def post(author, text, day=None, title=None):
    date = None if day is None else datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=day)
    return {"author": author, "text": text, "date": date, "title": title}


def random_posts(seed, sizes=(1, 2, 3, 5, 6, 7, 9, 24, 60)):
    """Blogs of these sizes, with stubs, series, undated and wordless posts, and a silent writer."""
    chance, posts = random.Random(seed), [post("writer 3 silent", "the and of")]
    for number, size in enumerate(sizes):
        name = f"writer {number}"
        for day in chance.choices(range(1000), k=size):
            subject = chance.choices(chance.sample(SUBJECTS, 1) + list(SUBJECTS[:2]), (1, 6, 3))[0]
            text = about(subject, chance.randint(4, 70), chance) + " " + about("day", 4, chance)
            title = "Part 2" if chance.random() < 0.15 else None
            posts.append(post(name, text, day if chance.random() < 0.8 else None, title))
        posts.append(post(name, "it is", 500))
    return posts


def workspace_of(posts):
    executor = Executor(1)
    temporary = TemporaryStore(executor)
    schema = {"author": str, "text": str, "date": pl.Datetime("us", "UTC"), "title": str}
    temporary.read(source_parts(pl.DataFrame(posts, schema)), executor)
    _, arrays = index_store(temporary, Cache(), TextSettings(language="en"), executor)
    return Workspace(Corpus.unpack(arrays), executor, store=temporary)


def everyone(workspace):
    return np.arange(workspace.corpus.writer_count)


def picked(workspace, writers=None, **settings):
    """A list of post numbers for each writer."""
    writers = everyone(workspace) if writers is None else np.array(writers, int)
    picks = select_posts(workspace, writers, ProfileSettings(**settings), explain=False)
    return [own.tolist() for own in np.split(picks.posts, picks.starts[1:])[:-1]]


def stored(workspace, posts):
    refs = workspace.corpus.refs[posts].tolist()
    found = workspace.store.posts(refs)
    return [found[ref] for ref in refs]


def usable_posts(corpus, writer):
    return [post for post in range(*corpus.post_starts[writer : writer + 2]) if corpus.usable[post]]
