import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blogkin.sources.markup import html_to_text, maybe_html_to_text, plain_text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>rye</p><p>loaf</p>", "rye\nloaf"),
        ("<P>rye\n  loaf<BR>crust", "rye loaf\ncrust"),
        ("sour<b>dough</b>", "sourdough"),
        ("one\ntwo <i>three</i>", "one\ntwo three"),
        ("one\n\ntwo<ul><li>three</ul>", "one\ntwo\nthree"),
        ("<table><tr><td>a<td>b</td><th>c</th></tr></table>", "a\nb\nc"),
        ("<style>p{}</style>a<script>x='<p>'</script><!-- <p> -->b", "ab"),
        ("<svg><style>p{}</style><title>t</title></svg>a", "a"),
        ("a<pre><code>if x &lt; 1:\n  y</code></pre>b", "a\n```\nif x < 1:\n  y\n```\nb"),
        ("<pre>a<pre>b</pre>```</pre>c", "```\nab'''\n```\nc"),
        ("<img src=a.png>", ""),
        ("", ""),
    ],
)
def test_html_to_text(html, text):
    assert html_to_text(html) == text


@pytest.mark.parametrize(
    "text",
    ["a < b", "<joe@example.org>", "vector<int>", "List<B>", "a <b and c> d", "?a=1&copy=2", None],
)
def test_plain_cells_survive(text):
    assert plain_text(pl.Series([text], dtype=pl.String)).to_list() == [text]


def test_html_cells_become_text_and_the_column_is_untouched():
    raw = ["a&nbsp;b", "it&#8217;s &amp;lt;", "<p>see <joe@example.org></p><o:p>x</o:p>"]
    cells = pl.Series(raw)
    assert plain_text(cells).to_list() == ["a b", "it’s &lt;", "see <joe@example.org>\nx"]
    assert cells.to_list() == raw


PIECES = ["<p>", "</p>", "<pre>", "</pre>", "<table>", "<svg>", "&amp;", "&nbsp;", "<", "a", "\n"]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join)))
def test_a_column_equals_its_cells(cells):
    texts = plain_text(pl.Series(cells, dtype=pl.String)).to_list()
    assert texts == [maybe_html_to_text(cell) for cell in cells]


def test_a_huge_text_reads_like_a_small_one():
    html = '<div title="a>b">sour<b>dough</b><script>x</script><pre>a <i>b</i></pre>'
    assert html_to_text(html * 3_000) == "\n".join([html_to_text(html)] * 3_000)
