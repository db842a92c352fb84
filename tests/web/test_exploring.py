import threading
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import blogkin
from blogkin import Post, UsageError
from blogkin.compute.sparse import offsets
from blogkin.library.exploring import visitors
from blogkin.library.exploring.excerpts import marks, opening, passage
from blogkin.library.exploring.explorer import Explorer
from blogkin.library.exploring.visitors import NotReadyError
from blogkin.web import community_map
from blogkin.web.layout import lay_out


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"top": 3},
        {"method": "cosine"},
        {"method": "two-level", "topic": "Home"},
        {"decay": 0.5},
        {"active_since": date(2025, 10, 20)},
    ],
)
def test_friends_are_the_librarys(explorer, library, options):
    shown = explorer.friends("ada", **options).friends
    expected = library.friends("ada", **options)
    assert expected
    assert [(each.friend, each.strength, each.words) for each in shown] == [
        (each.friend, each.strength, each.words) for each in expected
    ]
    assert [each.score for each in shown] == pytest.approx([e.score for e in expected], rel=1e-4)


def test_picks_and_communities_are_the_librarys(explorer, library):
    assert explorer.portrait("ada").picks == [
        replace(pick, post=opening(pick.post)) for pick in library.profile("ada")
    ]
    assert explorer.communities.all() == library.communities()


def test_pages_in_bulk_are_those_of_each_writer(explorer):
    everyone = explorer.writers.alphabetical().tolist()
    names = [explorer.writers.names[writer] for writer in everyone]
    assert list(explorer.pages(everyone)) == [
        (explorer.portrait(name), explorer.friends(name)) for name in names
    ]


def test_a_friend_is_shown_by_a_post_on_the_shared_interest(explorer):
    def grace_for(name):
        return next(each for each in explorer.friends(name).friends if each.friend == "grace")

    assert grace_for("tomas").closest_post != grace_for("declan").closest_post  # bread, and bees


def test_a_sample_post_is_in_the_chosen_topic():
    library = blogkin.open(language="en")
    library.add(
        [
            Post(writer=writer, title=topic, text=f"{text} {writer}{n}", topics=(topic,))
            for writer in ("ann", "bob")
            for n, (topic, text) in enumerate(
                [("chess", "gambit rook pawn bishop")] * 4 + [("kayak", "paddle rapids")]
            )
        ]
    )
    explorer = Explorer(library, topics_from="given", size=1)
    assert explorer.friends("ann").friends[0].closest_post.title == "chess"
    assert explorer.friends("ann", topic="kayak").friends[0].closest_post.title == "kayak"


def test_subjects_are_the_writers_own_words_in_any_language():
    texts = {
        2020: "Imkerei mit Bienen im Garten",
        2021: "Im Garten sind Bienen für die Imkerei",
        2022: "Bienen und Garten und auch Imkerei",
        2023: "Mein Sauerteig geht",
        2024: "Brot aus Sauerteig",
    }
    library = blogkin.open(language="de")
    library.add(
        [Post(writer="w", text=text, date=f"{year}-06-01") for year, text in texts.items()]
        + [Post(writer=f"other{n}", text="Eine Biene") for n in range(9)]
    )
    bees, bread = Explorer(library).portrait("w").interests.subjects
    assert set(bees.topic.split(", ")) == {"Imkerei", "Bienen", "Garten"}  # and not "Biene"
    assert (bees.share, bread.share) == (0.6, 0.4)
    assert (bees.posts[0], sum(bees.posts), bread.posts[-1]) == (1, 3, 1)


def test_interests_count_each_post_in_its_period():
    posts = [
        Post(writer="w", text=f"{topic} note{n}", topics=(topic,), date=f"{year}-06-01")
        for n, (topic, year) in enumerate([("chess", 2015)] * 3 + [("kayak", 2024)] * 3)
    ]
    library = blogkin.open()
    library.add([*posts, Post(writer="w", text="kayak undated", topics=("kayak",))])
    interests = Explorer(library, topics_from="given").portrait("w").interests
    assert interests.periods == tuple(f"{year}-01" for year in range(2015, 2025))
    assert [(each.topic, each.posts) for each in interests.topics] == [
        ("kayak", (0,) * 9 + (3,)),
        ("chess", (3,) + (0,) * 9),
    ]
    assert interests.topics[0].share == pytest.approx(4 / 7)
    assert [phase.words[0] for phase in interests.phases] == ["chess", "kayak"]


@given(st.text(min_size=1).filter(str.strip))
def test_an_opening_is_never_the_whole_post(text):
    shown = opening(Post(writer="w", text=text, title=text))
    assert len(shown.text.removesuffix("…")) < len(" ".join(text.split()))
    assert shown.title is None


def test_a_passage_goes_where_the_words_are_and_marks_only_whole_ones():
    text = "filler " * 400 + "Rye and ryegrass, C++ and 東京タワー. " + "filler " * 400
    words = ["rye", "C++", "東京"]
    shown = passage(Post(writer="w", text=text), words)
    assert [shown.text[start:stop] for start, stop in marks(shown.text, words)] == [
        "Rye",
        "C++",
        "東京",
    ]
    assert len(shown.text) < 600


def test_the_layout_keeps_points_apart_and_friends_near():
    side, starts = 20, offsets([400, 30, 1])
    shuffled = np.random.default_rng(0).permutation(side * side).reshape(side, side)
    sources = np.concatenate([shuffled[:-1].ravel(), shuffled[:, :-1].ravel()])
    targets = np.concatenate([shuffled[1:].ravel(), shuffled[:, 1:].ravel()])
    layout = lay_out(starts, np.array([0, 0, 1]), sources, targets, seed=0)
    distances = np.abs(layout.points[:, None] - layout.points)
    assert distances[np.triu_indices(431, 1)].min() > 1.4
    assert distances[sources, targets].mean() < distances[:400, :400].mean() / 3
    for disc in range(3):
        own = layout.points[starts[disc] : starts[disc + 1]]
        assert np.abs(own - layout.centres[disc]).max() < layout.radii[disc]


@pytest.mark.parametrize("count", [1, 7, 400])
def test_circles_lie_within_their_areas_and_nothing_overlaps(count):
    sizes, none = np.random.default_rng(count).integers(2, 40, count), np.array([], np.int64)
    areas = np.arange(count) % 2
    layout = lay_out(offsets(sizes), areas, none, none, seed=0)
    reach = np.abs(layout.centres - layout.area_centres[areas]) + layout.radii
    assert (reach < layout.area_radii[areas]).all()
    for centres, radii in (
        (layout.centres, layout.radii),
        (layout.area_centres, layout.area_radii),
    ):
        gaps = np.abs(centres[:, None] - centres) - radii[:, None] - radii
        assert (gaps[np.triu_indices(len(radii), 1)] > 0).all()


def test_a_very_large_map_keeps_each_communitys_most_central(library, monkeypatch):
    monkeypatch.setattr(community_map, "MOST_MAPPED", 17)
    explorer = Explorer(library)
    drawn = community_map.MapLayout(explorer).drawn()
    assert drawn.shown <= 17 < drawn.total == len(explorer.writers)
    first = drawn.discs[0].names
    assert tuple(first) == explorer.communities.find(1).writers[: len(first)]


@pytest.mark.parametrize(
    "choice",
    [
        {"method": "semantic"},
        {"topic": "Nothing/Such"},
        {"decay": 0.123},
        {"method": "cosine", "decay": 0.5},
        {"top": 51},
    ],
)
def test_only_the_offered_choices_are_built(explorer, choice):
    with pytest.raises(UsageError):
        explorer.friends("ada", **choice)


def test_a_slow_model_is_built_alone_while_the_usual_one_answers(library, monkeypatch):
    explorer, started, release = Explorer(library), [], threading.Event()
    real = visitors.Scorer.of

    def slowly(view, options):
        started.append(options.method)
        release.wait(30)
        return real(view, options)

    monkeypatch.setattr(visitors.Scorer, "of", slowly)
    monkeypatch.setattr(visitors, "PATIENCE_SECONDS", 0.05)
    for method in ("cosine", "lda", "cosine"):
        with pytest.raises(NotReadyError):
            explorer.friends("ada", method=method)
    assert explorer.friends("ada").friends
    release.set()
    monkeypatch.setattr(visitors, "PATIENCE_SECONDS", 30)
    assert explorer.friends("ada", method="cosine").friends
    assert started == ["cosine"]
