import csv
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from corpora import SUBJECTS, circle, csr_of, library_of, planted_posts, posts_of, quick

from blogkin.cli.main import main
from blogkin.communities import find_by_id, find_circles, labels, named_circles
from blogkin.communities.groups import Groups
from blogkin.communities.linkage import average_linkage
from blogkin.library.friend_search import FriendSearch
from blogkin.library.options import FriendOptions


def circles_of(view):
    return find_circles(view.workspace, FriendSearch(view, FriendOptions()).lists(), 1.0)


def words_of(**texts):
    """The words of one group that holds all these writers, in a library with two more."""
    library = library_of(posts_of(**texts, zeb="harbour tugboat", zoe="violin sonata"))
    group = Groups(np.array([0, len(texts)]), np.arange(len(texts)))
    return set(labels.group_words(library.view().workspace, group)[0])


@pytest.mark.parametrize("seed", range(8))
def test_linkage_equals_merging_the_best_pair_first(seed):

    chance = np.random.default_rng(seed)
    ties = np.triu(chance.random((30, 30)) * (chance.random((30, 30)) < 0.2), 1)
    ties += ties.T
    sizes, threshold = chance.integers(1, 3, 30), 0.03 * (seed + 1)

    def mean(pair):
        return ties[np.ix_(*pair)].sum() / sizes[pair[0]].sum() / sizes[pair[1]].sum()

    clusters = [[node] for node in range(30)]
    while len(clusters) > 1 and mean(best := max(combinations(clusters, 2), key=mean)) >= threshold:
        clusters = [each for each in clusters if each not in best] + [sorted(best[0] + best[1])]
    found = average_linkage(csr_of(ties), sizes, threshold)
    assert sorted(clusters) == sorted(np.flatnonzero(found == n).tolist() for n in set(found))


@pytest.mark.parametrize("method", ["kin", "cosine", "lda", "two-level"])
def test_planted_circles_are_found_and_named(method):
    subjects = {topic.partition("/")[2].lower(): words for topic, words in SUBJECTS.items()}
    found = library_of(planted_posts()).communities(**quick(method))
    assert [len(each.writers) for each in found] == [5] * 4
    assert [area.circles for area in found.areas] == [(1,), (2,), (3,), (4,)]
    for each in found:
        (name,) = set(map(circle, each.writers))
        assert set(each.label.split(", ")) <= set(subjects[name].split())


def test_the_examples(blogs):
    found = blogs.communities()
    home = {writer: each for each in found for writer in each.writers}
    assert "quentin" in found.unplaced
    assert sorted([*home, *found.unplaced]) == sorted(each.name for each in blogs.writers())
    assert home["viktor"] == home["kwame"] != home["anders"]
    assert "pawn" in home["viktor"].words
    assert home["tomas"] != home["bernard"]
    sizes = [max(len(c.writers) for c in blogs.communities(resolution=r)) for r in (0.3, 1, 2)]
    assert sizes[0] > sizes[1] > sizes[2]


def test_areas_hold_whole_circles(blogs):
    found = blogs.communities()
    assert 1 < len(found.areas) < len(found)
    assert sorted(n for area in found.areas for n in area.circles) == [c.number for c in found]
    for area in found.areas:
        inside = [found[number - 1] for number in area.circles]
        assert {(each.area, each.area_label) for each in inside} == {(area.number, area.label)}
        assert area.writers == tuple(writer for each in inside for writer in each.writers)


def test_half_of_the_members_wrote_each_word(blogs):
    found = blogs.communities()
    for group in (*found, *found.areas):
        texts = [" ".join(f"{p.title} {p.text}" for p in blogs.posts(w)) for w in group.writers]
        assert group.words
        for word in group.words:
            users = sum(bool(re.search(rf"(?i)\b{re.escape(word)}\b", text)) for text in texts)
            assert users >= max(2, len(texts) / 2), word


def test_a_word_from_one_post_each_gives_way_to_a_habit():
    a, b = ["kiln junk", "kiln glaze", "kiln clay"], ["junk by a kiln", "kiln bricks", "hot kiln"]
    assert words_of(a=a, b=b) == {"kiln"}
    assert words_of(a=["junk", "glaze"], b=["junk", "bricks"]) == {"junk"}


def test_sales_talk_weighs_next_to_nothing():
    talk, subject = "seamless crucial pivotal comprehensive", "kiln glaze clay pottery"
    library = library_of(posts_of(a=f"{talk} {subject}", b=f"{talk} tugboat", c=f"{subject} oboe"))
    first, *rest = library.friends("a")
    assert first.friend == "c"
    assert all(each.score < first.score / 10 for each in rest)


def test_a_shared_stem_is_not_a_shared_word():
    words = words_of(
        a="universe, quasar, NASA", b="university, quasar, NASA", c="universal Quasar", d="comet"
    )
    assert words == {"quasar", "NASA"}


def test_a_word_of_the_sample_alone_is_dropped(monkeypatch):
    monkeypatch.setattr(labels, "_SAMPLE", 2)  # which takes a and d
    texts = dict.fromkeys("abcdef", "quasar") | dict.fromkeys("ad", "quasar, comet")
    assert words_of(**texts) == {"quasar"}


def test_a_word_that_everyone_uses_names_a_circle_only_if_nothing_else_does():
    others = {f"m{number}": f"gadget, k{number}" for number in range(6)}
    workspace = (
        library_of(posts_of(a="gadget, comet", b="gadget, comet", **others)).view().workspace
    )
    groups = Groups(np.array([0, 2, 4]), np.arange(4))
    assert labels.group_words(workspace, groups) == [("comet",), ("gadget",)]
    assert labels.group_words(workspace, groups, strict=True) == [("comet",), ()]


def test_an_id_follows_its_circle_and_passes_to_no_other():
    library = library_of(planted_posts())
    before = {circle(each.writers[0]): each for each in library.communities()}
    for writer in (*before["cooking"].writers, before["space"].writers[-1]):
        library.remove(writer)
    view = library.view()
    circles = circles_of(view)
    after = named_circles(view.corpus, circles)
    assert find_by_id(view.corpus, circles, before.pop("cooking").id) is None
    for name, old in before.items():
        assert re.fullmatch(r"[a-z]+-[0-9a-f]{8}", old.id)
        assert circle(after[find_by_id(view.corpus, circles, old.id)].writers[0]) == name
    (word, member), other = after[0].id.split("-"), after[1].id.split("-")
    assert find_by_id(view.corpus, circles, f"{after[0].words[-1]}-{member}") == 0
    for wrong in (f"{word}-{other[1]}", f"{other[0]}-{member}", word, "1", ""):
        assert find_by_id(view.corpus, circles, wrong) is None


def test_order_and_threads_change_nothing():
    posts = planted_posts(1, members=8)
    assert library_of(posts, threads=1).communities() == (
        library_of(posts[::-1], threads=3).communities()
    )


def test_a_hidden_writer_appears_nowhere():
    view = library_of(planted_posts()).view()
    shown = np.array([name != "space0" for name in view.corpus.names.to_list()])
    workspace = replace(view.workspace, corpus=replace(view.corpus, discoverable=shown))
    found = named_circles(workspace.corpus, circles_of(replace(view, workspace=workspace)))
    members = {writer for each in found for writer in each.writers}
    assert set(view.corpus.names.to_list()) - members == {"space0"}
    assert found.unplaced == ()


@pytest.mark.parametrize("texts", [{"a": "plum jam"}, {"a": "plum", "b": "traffic"}, {"a": "the"}])
def test_no_ties_make_no_circles(texts):
    assert library_of(posts_of(**texts)).communities() == []


def test_a_writer_whom_a_filter_leaves_out_appears_nowhere(blogs):
    assert any("ada" in each.writers for each in blogs.communities())
    found = blogs.communities(exclude="ada")
    assert not any("ada" in each.writers for each in found)
    assert "ada" not in found.unplaced


def test_the_command_shows_areas_and_those_in_no_circle(blogs, examples, capsys):
    def run(*more):
        assert main(["communities", "--from", str(examples), *more]) == 0
        return capsys.readouterr()

    found, text = blogs.communities(), run().out
    assert f"{found.areas[0].label}: " in text
    assert "quentin" in text.partition("In no circle")[2]
    assert run("--unplaced", "--format", "csv").out.split() == ["writer", *found.unplaced]
    table = run("--areas", "--format", "csv")
    assert "--unplaced" in table.err
    rows = csv.DictReader(table.out.splitlines())
    assert {(row["id"], int(row["area"])) for row in rows} == {(c.id, c.area) for c in found}
