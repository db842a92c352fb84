import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from blogkin.compute import rowops
from blogkin.compute.executor import Executor
from blogkin.compute.kernel import kernel
from blogkin.errors import InputError, UsageError
from blogkin.sources.reading import source_parts
from blogkin.store.cache import Cache, FolderCache
from blogkin.store.temporary import TemporaryStore
from blogkin.text.corpus import Corpus
from blogkin.text.indexing import index_store
from blogkin.text.settings import TextSettings
from blogkin.text.workspace import Workspace
from blogkin.topics import classifier, paths
from blogkin.topics.assign import external_topics, post_topics
from blogkin.topics.describe import list_topics, topic_shares
from blogkin.topics.settings import LdaSettings, TopicOptions, TopicSettings

SHIPPED, GIVEN = TopicSettings(), TopicSettings(source="given")
GARDEN = "Pruning the tomato seedlings and spreading compost on the soil"
CHESS = "A queen's gambit that led to a rook and pawn endgame"
CHATTER = """Today I felt tired and told a friend that I want to talk about life. We know people
think it is hard to feel happy, to tell family, to ask for help, or to find time for love. I tried
to call my mother, wanted to stay home, needed sleep, and thought about the old days all night. """
GERMAN = "Heute habe ich im Garten die Tomaten gegossen und danach mit den Kindern Brot gebacken."


def corpus_of(source):
    executor = Executor(2)
    temporary = TemporaryStore(executor)
    temporary.read(source_parts(source), executor)
    return Corpus.unpack(index_store(temporary, Cache(), TextSettings(), executor)[1])


def posts(*rows):
    """A corpus of (author, text[, topic]) in which each writer's posts keep their order."""
    table = pl.DataFrame(rows, ["author", "text", "topic"][: len(rows[0])], orient="row")
    days = [f"2020-01-{day + 1:02}" for day in range(len(rows))]
    return corpus_of(table.with_columns(date=pl.Series(days)))


def named(topics):
    rows = map(topics.assigned.row, range(len(topics.assigned)))
    return [[topics.names[topic] for topic in columns] for columns, _ in rows]


@pytest.fixture(scope="module")
def blogs(examples):
    return corpus_of(examples)


def test_posts_land_in_their_topics_or_in_none():
    corpus = posts(("a", GARDEN), ("a", CHESS), ("b", "and the"), ("b", "zzxqv qqzzk"))
    topics = post_topics(Workspace(corpus), SHIPPED)
    garden, chess, wordless, unknown = named(topics)
    assert set(garden) == {"Home", "Home/Gardening"}
    assert set(chess) == {"Games", "Games/Chess"}
    assert wordless == unknown == []
    assert topics.sums.sizes.tolist() == [len(topics.names), 0]


def test_chatter_does_not_drown_a_subject():
    corpus = posts(("a", f"{CHATTER} {GARDEN}."))
    model = classifier.load_classifier(None)

    def best(model):
        chances = model.probabilities(corpus.counts, model.columns_for(corpus.terms))
        return model.names[chances.argmax()].partition("/")[0]

    assert (best(model), best(replace(model, most_terms=1000))) == ("Home", "Living")


def test_sums_add_up_every_probability(blogs):
    model = classifier.load_classifier(None)
    chances = model.probabilities(blogs.counts, model.columns_for(blogs.terms))
    plain = [chances[blogs.post_writers == writer].sum(0) for writer in range(blogs.writer_count)]
    np.testing.assert_allclose(post_topics(Workspace(blogs), SHIPPED).sums.dense(), plain, 1e-5)


def test_blocks_threads_and_compiling_change_nothing(blogs, monkeypatch):
    monkeypatch.setattr(classifier, "_add_products", kernel(classifier._add_products.plain))
    whole = post_topics(Workspace(blogs, Executor(1)), SHIPPED).pack()
    monkeypatch.setattr(rowops, "BLOCK_CELLS", 500)
    monkeypatch.setattr("blogkin.compute.kernel.PLAIN_STEPS", 0)
    np.testing.assert_equal(post_topics(Workspace(blogs, Executor(3)), SHIPPED).pack(), whole)


def test_a_post_has_the_same_topics_in_any_company(blogs):
    text = CHATTER + CHESS
    alone = external_topics(Workspace(blogs), posts(("a", text)), SHIPPED)
    among = post_topics(Workspace(posts(("0", CHESS), ("a", text), ("b", CHATTER))), SHIPPED)
    assert np.array_equal(alone.sums.dense()[0], among.sums.dense()[1])


def test_the_cache_follows_the_classifiers_content(blogs, tmp_path):
    cache, path = FolderCache(tmp_path / "cache"), tmp_path / "mine.npz"
    cache.start("r")
    model = classifier.load_classifier(None)

    def first_name(corpus):
        workspace = Workspace(corpus, cache=cache, revision="r")
        return post_topics(workspace, TopicSettings(classifier=path)).names[0]

    path.write_bytes(classifier.SHIPPED.read_bytes())
    assert first_name(blogs) == "Arts"
    assert first_name(replace(blogs, terms=None)) == "Arts"  # so nothing was classified
    replace(model, names=("Crafts", *model.names[1:])).save(path)
    assert first_name(blogs) == "Crafts"


def test_a_small_library_needs_only_numpy(blogs):
    script = """
import pickle, sys
from blogkin.text.workspace import Workspace
from blogkin.topics.assign import TopicSettings, post_topics
topics = post_topics(Workspace(pickle.load(sys.stdin.buffer)), TopicSettings())
print(len(topics.assigned), {"numba", "scipy", "polars"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script]
    run = subprocess.run(command, input=pickle.dumps(blogs), capture_output=True, check=True)
    assert run.stdout.decode().strip() == f"{len(blogs.counts)} set()"


def test_other_languages_are_mentioned_once(blogs):
    said = []
    post_topics(Workspace(blogs, notify=said.append), SHIPPED)
    assert said == []
    workspace = Workspace(posts(("a", GERMAN), ("b", CHATTER)), notify=said.append)
    post_topics(workspace, SHIPPED)
    post_topics(workspace, SHIPPED)
    assert len(said) == 1 and "only English, and 1 of 2 posts" in said[0]


def test_given_topics_are_used_as_given():
    workspace = Workspace(
        posts(
            ("a", GARDEN, "Home/Gardening; Chess"),
            ("a", CHESS, "chess;Chess"),
            ("b", GARDEN, " home / gardening "),
            ("b", CHESS, ""),
            ("c", "the", "Chess"),
        )
    )
    topics = post_topics(workspace, GIVEN)
    assert named(topics) == [["Chess", "Home/Gardening"], ["Chess"], ["Home/Gardening"], [], []]
    assert topics.sums.dense().tolist() == [[2, 1], [0, 1], [0, 0]]
    outsiders = posts(("x", GARDEN, "Bees;Home/Gardening"))
    assert external_topics(workspace, outsiders, GIVEN).sums.dense().tolist() == [[0, 1, 1]]
    garden = list_topics(GIVEN, workspace)[1]
    assert garden.posts == 2 and "compost" in garden.words
    shares = topic_shares(workspace, GIVEN, workspace.corpus, 0)
    assert [(each.topic, each.share) for each in shares] == [("Chess", 1), ("Home/Gardening", 0.5)]
    assert topic_shares(workspace, GIVEN, workspace.corpus, 2) == []
    with pytest.raises(InputError, match="no post to be matched has one"):
        external_topics(workspace, posts(("x", GARDEN)), GIVEN)
    with pytest.raises(InputError, match="no post in the library has one"):
        post_topics(Workspace(posts(("x", GARDEN))), GIVEN)


def test_topics_from_the_topic_model():
    rows = [(f"{text[0]}{n}", f"{text} " * 5) for text in (CHESS, GARDEN) for n in range(4)]
    workspace = Workspace(posts(*rows, ("z", "the")))
    settings = TopicSettings(source="lda", lda=LdaSettings(topics=2, alpha=0.1, sweeps=50))
    found = named(post_topics(workspace, settings))
    assert found == [found[0]] * 4 + [found[4]] * 4 + [[]] and found[0] != found[4]
    assert named(external_topics(workspace, posts(("x", "compost")), settings)) == [found[4]]
    assert [topic.posts for topic in list_topics(settings, workspace)] == [4, 4]


NAMES = ("Arts/Music", "Home", "Home/Gardening", "Home/Music", "Homework")


@pytest.mark.parametrize(
    ("topic", "numbers"),
    [("Home", [1, 2, 3]), ("home/gardening/", [2]), ("GARDENING", [2]), ("arts", [0])],
)
def test_a_topic_includes_those_below_it(topic, numbers):
    assert paths.within(topic, NAMES).tolist() == numbers


@pytest.mark.parametrize(
    ("topic", "message"),
    [
        ("music", "Choose from: Arts/Music, Home/Music"),
        ("gardning", "nearest are: Home/Gardening"),
        ("", "No topic is called ''"),
    ],
)
def test_an_unclear_topic_gets_choices(topic, message):
    with pytest.raises(InputError, match=message):
        paths.within(topic, NAMES)


def test_listing_and_classifying_a_text(blogs):
    listed = {row.topic: row for row in list_topics(SHIPPED)}
    assert len(listed) == 100 and "gambit" in listed["Games/Chess"].words
    assert listed["Games"].posts is None
    shares = topic_shares(Workspace(blogs), SHIPPED, posts(("text", CHESS)), 0)
    assert {each.topic for each in shares[:2]} == {"Games", "Games/Chess"}
    assert 1 >= shares[0].share >= shares[1].share > 0.5
    with pytest.raises(UsageError, match="needs a library"):
        list_topics(GIVEN)


@pytest.mark.parametrize(
    "make",
    [
        lambda: TopicOptions(topics_from="tags"),
        lambda: TopicOptions(topics_from="lda", classifier=classifier.SHIPPED),
        lambda: TopicOptions(lda_topics=1),
        lambda: TopicOptions(alpha=0),
        lambda: TopicOptions(beta=float("nan")),
        lambda: TopicOptions(sweeps=0),
    ],
)
def test_bad_settings_are_refused(make):
    with pytest.raises(UsageError):
        make()
