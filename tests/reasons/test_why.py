import subprocess
import sys

import numpy as np
import pytest
from corpora import FRIEND_METHODS, library_of, planted_posts, posts_of, quick, random_posts

import blogkin
from blogkin.friends.shared_terms import term_rows
from blogkin.friends.spelling import Speller, written_words
from blogkin.output.reasons import why_lines


@pytest.fixture(scope="module")
def planted():
    return library_of(planted_posts())


@pytest.mark.parametrize("method", FRIEND_METHODS)
def test_every_method_explains_writers_and_texts(planted, method):
    options, text = quick(method), posts_of(new="telescope nebula orbit galaxy comet")
    text = [blogkin.Post(writer="new", text=text[0].text, topics=("Science/Space",))]
    listed, matched = planted.friends("space0", **options)[0], planted.match(text, **options)[0]
    for friend, why in (
        (listed, planted.why("space0", listed.friend, **options)),
        (matched, planted.why_match(text, matched.friend, **options)),
    ):
        assert (why.score, why.strength) == (pytest.approx(friend.score, abs=1e-5), friend.strength)
        assert why.words
        assert why.topics
        assert why.pairs[0].b.writer == friend.friend


@pytest.mark.parametrize("topic", [None, "Home"])
def test_two_level_parts_add_up(topic):
    library = library_of(random_posts(5, 12, posts=(4, 8)))
    options = {"method": "two-level", "topics_from": "given", "topic": topic}
    friends = library.friends("w0000", **options)
    assert friends
    for each in friends:
        parts = [shared.part for shared in library.why("w0000", each.friend, **options).topics]
        assert sum(parts) == pytest.approx(each.score, rel=1e-4)


def words_of(workspace, writers, terms):
    rows, starts = term_rows([terms], len(workspace.corpus.terms)), np.array([0, len(writers)])
    return list(next(written_words(Speller(workspace), rows, 12, np.array(writers), starts)))


def test_words_are_habits_that_both_wrote():
    library = library_of(
        posts_of(
            ann=["Our universities run SQL on Linux", "SQL, Linux for universities. Xylophone!"],
            bob=["My university: sql, linux", "a university likes Linux and sql", "xylophone"],
            cat=["the universe expands", "a cold universe", "universe of stars"],
            dan="plum jam",
        )
    )
    expected = {"SQL", "Linux"}
    assert set(library.friends("ann")[0].words) == expected
    assert {each.word for each in library.why("ann", "bob").words} == expected
    assert library.all_friends(words=True)["words"][0] == ", ".join(library.friends("ann")[0].words)


def test_a_stem_is_not_shown_in_a_form_that_a_writer_did_not_use():
    library = library_of(
        posts_of(
            ann=["A depressing seminar on quarks", "Quarks are depressing"],
            bob=["Depression and quarks", "More quarks, more depression"],
            cat=["Depression, again", "Treating depression"],
        )
    )
    found = {each.friend: each.words for each in library.friends("ann")}
    assert found == {"bob": ("quarks",), "cat": ("depressing/depression",)}
    assert library.match("feeling depressed", among="cat")[0].words == ("depressed/depression",)
    workspace = library.view().workspace
    terms = [workspace.corpus.terms.find("depress")]
    found = [words_of(workspace, writers, terms) for writers in ([0], [0, 1], [0, 1, 2])]
    assert found == [["depressing"], [], ["depression"]]


@pytest.mark.parametrize(("phrase", "term"), [("Walla Walla", "walla"), ("putt-putt", "putt")])
def test_a_phrase_is_the_same_from_whichever_of_its_words_it_is_seen(phrase, term):
    workspace = library_of(posts_of(ann=f"we love it at {phrase}.", bob="jam")).view().workspace
    assert words_of(workspace, [0], [workspace.corpus.terms.find(term)]) == [phrase]


def test_the_ending_of_a_name_is_marked_in_a_pair_of_posts():
    library = library_of(posts_of(ann="Node.js kilns", bob="Vue.js kilns", cat="plum jam"))
    assert "js" in library.why("ann", "bob").pairs[0].words


def test_phrases_stay_whole_and_are_counted_as_phrases():
    library = library_of(
        posts_of(
            ann=["Machine learning for kilns", "Kilns and machine learning", "A sewing machine"],
            bob=["Why machine learning suits kilns", "On kilns, with machine learning"],
            cat="plum jam",
        )
    )
    assert set(library.friends("ann")[0].words) == {"machine learning", "kilns"}
    words = {each.word: (each.posts_a, each.posts_b) for each in library.why("ann", "bob").words}
    assert words == {"machine learning": (2, 2), "kilns": (2, 2)}


@pytest.mark.parametrize(
    ("posts", "shown"),
    [
        (["Kilns Explained. Kilns are hot", "Kilns! We fire our kilns"], {"kilns"}),
        (["Exploiting Printers", "Exploiting Phones", "two exploits"], {"exploiting"}),
        (["we run Debian, see /debian/", "they like Debian"], {"Debian"}),
        (["I like Node.js", "more on Node.js"], {"Node"}),
    ],
)
def test_capitals_are_those_of_running_text_and_a_names_ending_is_no_word(posts, shown):
    workspace = library_of(posts_of(ann=posts, bob="plum jam")).view().workspace
    terms = workspace.corpus.terms.find_all(["kiln", "exploit", "debian", "node", "js"])
    assert set(words_of(workspace, [0], terms[terms >= 0])) == shown


def test_words_in_bulk_are_those_of_each_list():
    library = library_of(random_posts(3, 60))
    listed = [
        ", ".join(each.words) for name in ("w0000", "w0059") for each in library.friends(name)
    ]
    rows = library.all_friends(words=True).iter_rows(named=True)
    assert any(listed)
    assert [row["words"] for row in rows if row["writer"] in ("w0000", "w0059")] == listed


def test_a_stub_with_one_shared_word_is_not_the_closest_post():
    full = "The queen left the hive, so the swarm hung in a pear tree until dusk with no brood"
    library = library_of(posts_of(ann=["Swarm!", full], bob="plum jam", cat="chess openings"))
    text = "A swarm follows its queen from the hive"
    assert library.match(text)[0].closest_post.text == full
    assert library.why_match(text, "ann").pairs[0].b.text == full


def test_pairs_hold_no_post_twice_and_their_words_can_be_marked(blogs):
    pairs = blogs.why("ada", "grace").pairs
    assert len({pair.a for pair in pairs}) == len({pair.b for pair in pairs}) == len(pairs) > 1
    for pair in pairs:
        text = " ".join((pair.a.title, pair.a.text, pair.b.title, pair.b.text))
        assert pair.words
        assert all(word in text for word in pair.words)


def test_a_texts_scores_do_not_depend_on_the_texts_beside_it(blogs):
    texts = {"one": "Feeding a sourdough starter with rye flour", "two": "A pawn storm in chess"}
    together = [each for each in blogs.match(posts_of(**texts)) if each.writer == "one"]
    alone = blogs.match(texts["one"])
    assert [each.score for each in together] == pytest.approx([each.score for each in alone])
    assert [each.strength for each in together] == [each.strength for each in alone]


def test_weak_and_empty_reasons_say_so(blogs, planted):
    nearest = blogs.friends("quentin")[0].friend
    assert "may be chance" in list(why_lines(blogs.why("quentin", nearest)))[1]
    assert "nothing in common" in next(why_lines(planted.why("space0", "cooking0")))


def test_a_built_library_answers_with_numpy_alone(examples, tmp_path):
    with blogkin.open(tmp_path / "library") as library:
        library.add(examples, offline=True)
        library.why("ada", "grace")
    code = (
        "import blogkin, sys; library = blogkin.open(sys.argv[1]); library.friends('ada');"
        "library.why('ada', 'grace'); print({'polars', 'scipy', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "library"]).split() == [
        b"set()"
    ]
