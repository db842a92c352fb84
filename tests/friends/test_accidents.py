"""A match rests on a subject: not on a language, everyday words or one site's articles."""

import random
import tracemalloc
from dataclasses import replace

import pytest
from corpora import library_of, month, names, posts_of, quick, random_posts

from blogkin import Post
from blogkin.compute.kernel import Kernel

# Everyday German that is on no list of function words.
SMALL_TALK = """Woche Frage Problem Arbeit Leute Freunde wichtig schnell einfach schwer finden
    denken zeigen Teil Fall Grund Idee Abend Stunden Wochenende Anfang bekommen brauchen"""
BEES = "Bienen Honig Waben Imker Schwarm Nektar Pollen Drohnen"
TRAINS = "Lokomotive Gleise Weichen Waggons Stellwerk Fahrplan Schienen Bahnsteig"


def german(subject, seed):
    chance = random.Random(seed)
    sentence = "Ich habe die {} und das {} nicht mit dem {} für eine {}, weil es auch {} ist."
    return [
        " ".join(
            sentence.format(*chance.sample(SMALL_TALK.split(), 4), chance.choice(subject.split()))
            for _ in range(8)
        )
        for _ in range(5)
    ]


def test_a_shared_language_is_weak_and_a_subject_in_it_is_not():
    blogs = posts_of(anna=german(BEES, 1), bernd=german(TRAINS, 2), clara=german(BEES, 3))
    english = "It is what we have had with them, and they were there for all of it. " * 3
    others = [replace(p, text=english + p.text) for p in random_posts(1, 150, terms=600)]
    library = library_of(others, blogs)
    found = {each.friend: each for each in library.friends("anna")}
    assert found["clara"].strength == "strong"
    assert set(" ".join(found["clara"].words).split()) <= set(BEES.split())
    assert found["bernd"].strength == "weak"


def test_two_blogs_words_are_their_subject():
    chatter = "I want to use my time well, work hard, write and think about new people: {}."
    library = library_of(
        posts_of(
            ann=[chatter.format(each) for each in ("kiln, glaze", "glaze, kiln", "a kiln")],
            bob=[chatter.format(each) for each in ("my kiln", "the glaze", "glaze for a kiln")],
        )
    )
    assert set(library.friends("ann")[0].words[:2]) == {"kiln", "glaze"}


def articles(writer, numbers, link="https://paper.example/{}"):
    return [
        Post(
            writer=writer,
            title=f"Orbit {number}",
            url=link.format(number),
            date=month(2024, number + 1),
            text=f"telescope nebula comet k{number}",
        )
        for number in numbers
    ]


@pytest.mark.parametrize("method", ["kin", "cosine"])
def test_feeds_that_carry_the_same_articles_are_no_latent_friends(method):
    library = library_of(
        articles("front", range(8)),
        articles("science", range(5, 9), "https://paper.example/{}?from=science"),
        articles("rival", range(8), "https://rival.example/{}"),
    )
    assert names(library.friends("front", **quick(method))) == ["rival"]
    assert names(library.friends("science", **quick(method))) == ["rival"]
    assert "science" in names(library.friends("front", include_coauthors=True, **quick(method)))


def test_coauthors_take_memory_by_the_byline(monkeypatch):
    monkeypatch.setattr(Kernel, "sized", lambda loop, steps: loop)

    def library(people, papers):
        team = [f"a{number}" for number in range(people)]
        posts = [
            Post(writer=team[0], coauthors=tuple(team[1 : people - paper]), text=f"quark k{paper}")
            for paper in range(papers)
        ]
        return library_of(posts, posts_of(outsider="quark gluon"), threads=1)

    library(5, 2).all_friends()  # compiles the loops, which tracing would slow
    people, papers = 600, 60
    crowded = library(people, papers)
    crowded.view()
    tracemalloc.start()
    try:
        lists = crowded.all_friends()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert set(lists.filter(writer="a0")["friend"]) == {"outsider"}
    assert peak < 2 * papers * people**2  # listing each paper's pairs takes 8 bytes for each
