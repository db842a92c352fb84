from html.parser import HTMLParser

import numpy as np
import pytest

import blogkin


@pytest.fixture
def library(posts, post):
    odd = post("<script>x</script>", "bread", title="<img src=x>", url='https://a.example/"><b>')
    with blogkin.read([*posts, odd, post("mute", "bread", text="", title=None)]) as library:
        yield library


@pytest.mark.parametrize("method", ["kin", "cosine", "lda"])
def test_a_block_of_scores_agrees_with_the_lists(library, method):
    friends = library.friends("bread0", method=method, top=3)[::-1]
    others = [*(each.friend for each in friends), "mute"]
    block = library.scores(writers=["mute", "bread0"], others=others, method=method)
    assert (block.rows, block.columns) == (("mute", "bread0"), tuple(others))
    assert block.values[1, :3] == pytest.approx([each.score for each in friends], rel=1e-4)
    assert np.isnan(block.values[0]).all() and np.isnan(block.values[:, 3]).all()
    assert block.to_frame().columns == ["writer", *others]


def test_vectors_put_a_subjects_writers_together(library):
    a, b, c, mute = np.asarray(library.vectors(writers=["chess0", "chess1", "stars0", "mute"]))
    assert a @ b > a @ c + 0.5 and not mute.any()
    assert len(library.vectors().to_frame()) == len(library.writers())


def test_html_keeps_users_text_as_text(library, text):
    tags = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    odd = "<script>x</script>"
    for shown in (
        library.friends("bread0"),
        library.profile(odd),
        library.match(text("bread")),
        library.recommend("bread0", top=20),
    ):
        assert "&lt;script&gt;" in shown._repr_html_()
        parser.feed(shown._repr_html_())
        assert len(shown.to_frame()) == len(shown) and "text" not in shown.to_frame()
    parser.feed(library.why(odd, "bread0")._repr_html_())
    assert tags == {"table", "tr", "th", "td", "a", "br", "small", "p", "b"}


def test_reprs_are_short(library, text):
    long = " ".join(text("bread") for _ in range(50))
    shown = (library.why_match(long, "bread0"), *library.match(long), *library.profile("bread0"))
    assert max(len(repr(each)) for each in shown) < 400
