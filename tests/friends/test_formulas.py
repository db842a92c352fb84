"""The published methods equal their plain twins, for `friends`, `all_friends` and `match`."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from math import exp

import numpy as np
import pytest
from corpora import SUBJECTS, TOPICS, library_of, month, planted_posts, random_posts
from friends import reference

from blogkin import Post
from blogkin.compute.executor import Executor
from blogkin.compute.kernel import Kernel
from blogkin.compute.lanes import LANES
from blogkin.topics.classifier import load_classifier
from blogkin.topics.lda.model import topic_model
from blogkin.topics.settings import LdaSettings

BY_TOPICS = ("coarse-count", "coarse-sum", "two-level")
CASES = [
    {"method": "cosine"},
    *({"method": method} for method in BY_TOPICS),
    *({"method": method, "coarse": "kl"} for method in BY_TOPICS),
    *({"method": "two-level", "decay": decay} for decay in (0, 0.05, 3)),
    *({"method": method, "topic": "Home"} for method in ("cosine", *BY_TOPICS)),
    {"method": "two-level", "topic": "Science/Space", "coarse": "kl"},
]
LDA = {"lda_topics": 5, "alpha": 0.2, "sweeps": 20}
LDA_SETTINGS = LdaSettings(topics=5, alpha=0.2, sweeps=20)
MANY_TOPICS = tuple(f"Topic {number}" for number in range(8))


def close(expected):
    return pytest.approx(expected, abs=1e-5, rel=1e-5)


def by_friend(friends):
    return {each.friend: each.score for each in friends}


def by_writer(frame):
    lists = {}
    for writer, friend, score in frame.select("writer", "friend", "score").iter_rows():
        lists.setdefault(writer, {})[friend] = score
    return lists


def twin(own, blogs, case, topics=TOPICS):
    others = [name for name, blog in blogs.items() if blog is not own]
    settings = {key: case[key] for key in ("topic", "decay") if key in case}
    kl_over = topics if case.get("coarse") == "kl" else None
    return reference.scores(own, blogs, others, case["method"], kl_over=kl_over, **settings)


def given(case):
    return case if case == {"method": "cosine"} else {"topics_from": "given", **case}


def assert_everyone_equals_twin(library, blogs, case, options, topics=TOPICS):
    found = by_writer(library.all_friends(top=100, **options))
    assert len(found) > len(blogs) / 3
    for writer, blog in blogs.items():
        assert found.get(writer, {}) == close(twin(blog, blogs, case, topics)), writer


@pytest.fixture(scope="module", params=[1, 2])
def small(request):
    posts = random_posts(request.param, 16)
    return library_of(posts, language="en"), reference.blogs_of(posts)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_members_scores(small, case):
    library, blogs = small
    assert_everyone_equals_twin(library, blogs, case, given(case))
    for writer in list(blogs)[:3]:
        found = library.friends(writer, top=100, **given(case))
        assert by_friend(found) == close(twin(blogs[writer], blogs, case))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_outsiders_scores_count_their_unknown_words_and_months(small, case):
    library, blogs = small
    posts = random_posts(9, 3, posts=(4, 6), terms=120, prefix="out")
    posts[0] = replace(posts[0], date=month(2023, 6), topics=("Home",))
    found = library.match(posts, top=100, **given(case))
    assert found
    for writer, blog in reference.blogs_of(posts).items():
        own = by_friend(each for each in found if each.writer == writer)
        assert own == close(twin(blog, blogs, case))


@pytest.mark.parametrize("method", BY_TOPICS)
def test_an_outsiders_topic_that_the_library_lacks_still_dilutes(small, method):
    library, blogs = small
    posts = random_posts(4, 1, posts=(8, 8), topics=("Home", "Sport", "Knitting"), prefix="out")
    (blog,) = reference.blogs_of(posts).values()
    assert "Knitting" in reference.topic_counts(blog)
    found = library.match(posts, top=100, method=method, topics_from="given")
    assert by_friend(found) == close(twin(blog, blogs, {"method": method}))


@pytest.mark.parametrize("method", ["cosine", "two-level"])
@pytest.mark.parametrize(
    "selection",
    [
        {"min_df": 4},
        {"max_df": 0.3},
        {"max_terms": 12},
        {"min_df": 2, "max_df": 0.5, "max_terms": 20},
    ],
    ids=str,
)
def test_feature_selection(selection, method):
    posts, strangers = random_posts(3, 14), random_posts(5, 1, posts=(6, 6), prefix="out")
    vocabulary = reference.selected_terms(posts, **selection)
    library, case = library_of(posts, language="en", **selection), {"method": method}
    blogs = reference.blogs_of(posts, vocabulary=vocabulary)
    assert_everyone_equals_twin(library, blogs, case, given(case))
    (stranger,) = reference.blogs_of(strangers, vocabulary=vocabulary).values()
    found = library.match(strangers, top=100, **given(case))
    assert by_friend(found) == close(twin(stranger, blogs, case))


@pytest.mark.parametrize("method", ["cosine", *BY_TOPICS])
def test_since_and_until_leave_a_library_of_those_posts(method):
    posts, case = random_posts(6, 20), {"method": method}
    kept = [post for post in posts if post.date and "2022-02" <= f"{post.date:%Y-%m}" <= "2023-02"]
    options = {"since": "2022-02", "until": "2023-02", **given(case)}
    library = library_of(posts, language="en")
    assert_everyone_equals_twin(library, reference.blogs_of(kept), case, options)


def test_a_library_without_dates_has_no_decay():
    posts, case = random_posts(7, 10, undated=1), {"method": "two-level", "decay": 2}
    library = library_of(posts, language="en")
    assert_everyone_equals_twin(library, reference.blogs_of(posts), case, given(case))


@pytest.mark.parametrize("compiled", [False, True])
def test_writers_whose_months_fill_several_groups_of_lanes(monkeypatch, compiled):
    monkeypatch.setattr(Kernel, "sized", lambda loop, steps: loop if compiled else loop.plain)
    drawn = random_posts(14, 3, posts=(LANES + 9, LANES + 9), undated=0.05)
    posts = [
        replace(post, date=post.date and month(2000 + n // 12, 1 + n % 12), topics=("Home",))
        for n, post in enumerate(drawn)
    ]
    library, case = library_of(posts, language="en"), {"method": "two-level", "decay": 0.01}
    assert_everyone_equals_twin(library, reference.blogs_of(posts), case, given(case))


def test_months_are_calendar_months_in_utc():
    east = timezone(timedelta(hours=2))
    dates = {
        "asker": month(2023, 1),
        "january": datetime(2023, 2, 1, 1, tzinfo=east),
        "december": datetime(2023, 1, 1, 1, tzinfo=east),
    }
    library = library_of(
        [Post(writer=name, text="rye", date=date, topics=("Home",)) for name, date in dates.items()]
    )
    found = library.friends("asker", method="two-level", topics_from="given")
    assert by_friend(found) == close({"january": 1, "december": exp(-0.5)})


def test_title_body_and_comments_count_equally():
    parted = Post(writer="a", title="rye rye", text="rye loaf", comments="loaf crust")
    library = library_of([parted, Post(writer="b", text="rye crust")])
    expected = reference.cosine({"rye": 3, "loaf": 2, "crust": 1}, {"rye": 1, "crust": 1})
    assert by_friend(library.friends("a", method="cosine")) == close({"b": expected})


def chances_by_post(library, probabilities):
    posts = library.view().posts(np.arange(len(probabilities)))
    rows = (dict(enumerate(row)) for row in probabilities.tolist())
    return {(post.writer, post.id): row for post, row in zip(posts, rows, strict=True)}


@pytest.mark.parametrize("coarse", ["cosine", "kl"])
@pytest.mark.parametrize("method", BY_TOPICS)
@pytest.mark.parametrize("source", ["classifier", "lda"])
def test_topics_from_a_model(source, method, coarse):
    words = " ".join(SUBJECTS.values()).split()
    posts = [
        replace(post, text=" ".join(words[int(word[1:]) * 7 % 40] for word in post.text.split()))
        for post in random_posts(8, 10, terms=40)
    ]
    posts.append(Post(writer="w0000", id="unknown to the classifier", text="zzyqx"))
    library, case = library_of(posts, language="en"), {"method": method, "coarse": coarse}
    workspace = library.view().workspace
    corpus = workspace.corpus
    if source == "lda":
        chances = topic_model(workspace, LDA_SETTINGS).fold_in(corpus.counts, Executor(1))
    else:
        classifier = load_classifier(None)
        chances = classifier.probabilities(corpus.counts, classifier.columns_for(corpus.terms))
    blogs = reference.blogs_of(posts, chances_by_post(library, chances))
    options = {"topics_from": source, **case, **(LDA if source == "lda" else {})}
    topics = range(chances.shape[1])
    assert_everyone_equals_twin(library, blogs, case, options, topics)
    copied = [replace(post, writer="out") for post in posts if post.writer == "w0000"]
    found = by_friend(library.match(copied, top=100, **options))
    assert found == close(twin(list(blogs["w0000"]), blogs, case, topics))


def test_lda_is_minus_the_divergence_of_thetas():
    library = library_of(planted_posts(members=3))
    workspace = library.view().workspace
    model = topic_model(workspace, LDA_SETTINGS)
    thetas = dict(zip(workspace.corpus.names.to_list(), model.theta.tolist(), strict=True))
    found = by_writer(library.all_friends(method="lda", top=100, **LDA))
    for writer, own in thetas.items():
        others = {name: theta for name, theta in thetas.items() if name != writer}
        expected = {name: -reference.divergence(own, theta) for name, theta in others.items()}
        assert found[writer] == close(expected)

    first = next(library.posts(workspace.corpus.names[0]))
    (own,) = model.fold_in(workspace.corpus.counts[slice(0, 1)], Executor(1)).tolist()
    expected = {name: -reference.divergence(own, theta) for name, theta in thetas.items()}
    assert by_friend(library.match(first.text, method="lda", top=100, **LDA)) == close(expected)


@pytest.fixture(scope="module")
def large():
    """Enough writers for the 10% cut, dense index columns and many lanes of askers."""
    posts = random_posts(11, 1_305, posts=(3, 7), terms=300, topics=MANY_TOPICS)
    return library_of(posts, language="en"), reference.blogs_of(posts)


def assert_best_of(found, sure, possible, top):
    """`found` is the top of some set that holds all of `sure`, and no more than `possible`."""
    assert found == close({name: possible[name] for name in found})
    worst = min(found.values()) if len(found) == top else -np.inf
    assert not {name for name, score in sure.items() if score > worst + 1e-5} - found.keys()


@pytest.mark.parametrize("case", [CASES[0], CASES[1], CASES[4]], ids=str)
def test_the_top_of_a_large_library(large, case):
    library, blogs = large
    found = by_writer(library.all_friends(top=10, **given(case)))
    for writer in ("w0000", "w0700", "w1304"):
        expected = twin(blogs[writer], blogs, case, MANY_TOPICS)
        assert_best_of(found[writer], expected, expected, 10)
        assert_best_of(by_friend(library.friends(writer, **given(case))), expected, expected, 10)


def assert_cut_then_ordered(found, own, blogs, others, top, topic=None):
    """Ties at the cut may fall either way in single precision."""
    first = reference.scores(own, blogs, others, "coarse-count", topic=topic)
    count = reference.candidate_count(len(blogs), top)
    assert len(first) > count, "the cut must bite"
    bar = sorted(first.values(), reverse=True)[count - 1]
    sure, possible = (
        reference.scores(
            own, blogs, [n for n in first if first[n] > least], "two-level", topic=topic
        )
        for least in (bar + 1e-6, bar - 1e-6)
    )
    assert_best_of(found, sure, possible, top)


@pytest.mark.parametrize(("top", "topic"), [(60, None), (200, None), (60, "Topic 3")])
def test_candidates_are_the_top_tenth_or_as_many_as_asked_for(large, top, topic):
    library, blogs = large
    options = {"method": "two-level", "topics_from": "given", "top": top, "topic": topic}
    found = by_writer(library.all_friends(**options))
    queries = list(found)[::150]
    for writer in queries:
        others = blogs.keys() - {writer}
        assert_cut_then_ordered(found[writer], blogs[writer], blogs, others, top, topic)
    alone = by_friend(library.friends(queries[1], **options))
    assert alone == close(found[queries[1]])


def test_filters_apply_before_the_cut(large):
    library, blogs = large
    among = list(blogs)[1::3]
    options = {"method": "two-level", "topics_from": "given", "top": 60, "among": among}
    found = by_friend(library.friends("w0000", **options))
    assert_cut_then_ordered(found, blogs["w0000"], blogs, among, 60)


def test_there_are_never_fewer_than_100_candidates():
    posts = random_posts(12, 250, posts=(3, 7), topics=MANY_TOPICS)
    library, blogs = library_of(posts, language="en"), reference.blogs_of(posts)
    strangers = random_posts(13, 70, posts=(5, 7), topics=MANY_TOPICS, prefix="out")
    found = library.match(strangers, method="two-level", topics_from="given", top=50)
    for writer, blog in list(reference.blogs_of(strangers).items())[::23]:
        own = by_friend(each for each in found if each.writer == writer)
        assert_cut_then_ordered(own, blog, blogs, blogs, 50)
