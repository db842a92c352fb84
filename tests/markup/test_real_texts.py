"""Real feeds and abstracts, searched for markup with patterns that the parsers do not use."""

import re

import polars as pl
import pytest

import blogkin
from blogkin.library.exploring.excerpts import opening, passage
from blogkin.sources.code_marks import without_code
from blogkin.sources.markup import column_to_prose, plain_text, title_column
from blogkin.text.cleaning import weighted_text

MARKUP = "|".join(
    [
        r"</[a-zA-Z]+>|<[a-zA-Z]+ [a-z-]+=|<(?:div|p|span|br)>|\bspan class=",
        r"&#?\w+;|&(?:amp|apos|quot|nbsp|lt|gt|#\d)|\bapos[dmst]\b",
        r"\]\((?:http|\.?/)|\[\^\d|(?m:^##+ )|```",
        r"""import .{1,60} from ["']""",
        r"\{\{[ <%]|\{%|\{: ?\.|\[/(?:caption|embed)\]|\[\w+ \w+=",
        r"\\(?:frac|begin|math[a-z]+|text[a-z]*)\{",
    ]
)


@pytest.fixture(scope="module")
def feeds(shared):
    with blogkin.read(shared / "data" / "feeds.tar.gz") as library:
        yield library


def found_in(texts, pattern=MARKUP):
    prose = pl.Series([without_code(text) for text in texts if text])
    return prose.str.extract(f"(.{{0,30}}(?:{pattern}).{{0,30}})").drop_nulls().to_list()


def test_stored_texts_and_excerpts_show_no_markup(feeds):
    posts = list(feeds.posts())
    assert len(posts) > 4100
    assert found_in(post.text for post in posts) == []
    assert found_in((post.title for post in posts), r"</\w+>|&#?\w+;|&apos") == []
    excerpts = [*map(opening, posts), *(passage(post, ["href", "import"]) for post in posts[::10])]
    # An excerpt may end inside a sample of inline code.
    assert found_in(re.sub(r" `[^`]*…$", "", each.text) for each in excerpts) == []


def test_stored_texts_read_back_unchanged(feeds):
    texts = pl.Series([post.text for post in feeds.posts()])
    assert texts.filter(plain_text(texts) != texts).to_list() == []


def test_reasons_hold_no_remains_of_markup(feeds):
    words = set(re.findall(r"\w+", str(feeds.all_friends(words=True)["words"].to_list())))
    remains = re.compile(r"apos[dmst]?|aposre|nbsp|quot|[lr][sd]quo|hellip|frac|math(?:bf|rm|cal)")
    assert len(words) > 1000
    assert [word for word in words if remains.fullmatch(word)] == []


def test_abstracts_give_no_command_words(shared):
    papers = pl.read_parquet(shared / "data" / "arxiv.parquet")
    papers = papers.filter(pl.col("text").str.contains("\\", literal=True))
    assert papers.height > 2000
    posts = pl.DataFrame(
        {"title": title_column(papers["title"]), "text": column_to_prose(papers["text"])["text"]}
    ).with_columns(writer=pl.int_range(pl.len()), comments=pl.lit(None, pl.String))
    commands = r"\\[a-z]{3}|\b(?:text(?:bf|it|tt|sc)|emph|math(?:bf|rm|cal|bb)|citep|frac)\b"
    assert found_in(weighted_text(posts), commands) == []
