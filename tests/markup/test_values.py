import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blogkin.sources.code_marks import without_code
from blogkin.sources.links import links_cell
from blogkin.sources.markup import (
    column_to_prose,
    document_to_prose,
    html_to_prose,
    title_column,
    title_text,
    value_to_prose,
)


def column(*cells):
    return column_to_prose(pl.Series(cells, dtype=pl.String))


@pytest.mark.parametrize(
    "text",
    [
        *(r"the \windows folder", "$.10-$.20", "{{hugs}}", "@$%@#$%"),
        *("a < b", "<joe@example.org>", "vector<int>", "List<B>", "a <b and c> d", None),
        *("?a=1&copy=2&lt=3", "R&D, this&not that", "**sigh**  # 1\n\n    indented"),
        *("$5 and $10", "$5-$10, or 5$ and 6$", "US$5/US$6", "$HOME/$USER", "Micro$oft's $$$"),
        *(r"C:\Users\ann\text\alpha.txt", r"C:\Program Files\Common Files\beta", r"\\host\pi"),
        *(r"%APPDATA%\theta and ..\lambda", r"\windows\system32", r"$5 in C:\temp or $6"),
        *("and\\or ¯\\_(ツ)_/¯", "import taxes from China", "[sic](really)", "don`t <3 it`s"),
        "```\n<p>&amp;&nbsp;</p> $x$\n```\nUse `<b>a</b>` and `&lt;`.",
    ],
)
def test_plain_and_stored_text_stays_as_it_is(text):
    assert column(text)["text"].to_list() == [text]
    assert text is None or value_to_prose(text).text == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("a&nbsp;b it&#8217;s &amp;lt; it&aposs &#8220a", "a b it’s < it's “a"),
        ("<p>see <joe@example.org></p><o:p>x</o:p>", "see <joe@example.org>\nx"),
        ("&amp;lt;p class=x&amp;gt;rye&amp;lt;/p&amp;gt;", "rye"),
        ("a &lt;em&gt;rye&lt;/em&gt;&lt;br /&gt;loaf", "a rye\nloaf"),
        ("rye<!-- note -->{% comment %}note{% endcomment %}", "rye"),
        (
            "## Rye\n\nA *dark* [loaf](https://a.org)\n```py\nx\n```",
            "Rye\nA dark loaf\n```\nx\n```",
        ),
        ('import { Image } from "a";\n\n<Image src={a} alt="b" />\n\nrye', "rye"),
        ("## Rye\n```\nis dark", "Rye\n'''\nis dark"),
        (r"\textbf{Rye \emph{loaf}} {\em rises} 5\% \cite{ann}", "Rye loaf rises 5% "),
        (r"$3\times$ at $\frac{\mathbf{a}}{\mathcal{T}}$, $\alpha$-rye", "3× at a/T, α-rye"),
        (r"Erd\H{o}s, Schr\"odinger, R{\'e}nyi", "Erdős, Schrödinger, Rényi"),
        (r"$\textit{in situ}$ \method{} \ours wins $k$ for $5", "in situ   wins k for $5"),
        (r"a $$\sum_i x_i$$ b \[x^2\] c \begin{align}x\end{align}", "a   b   c  "),
        (
            r"\href{https://a.org/x\_y}{rye} \url{https://b.org/~c}",
            "rye (https://a.org/x_y) https://b.org/~c",
        ),
        (
            r"$k$NN, $7$B, $L^2$Net, 20\textdegree, \eg so~\cite{a}",
            "kNN, 7B, L^2Net, 20°, e.g. so ",
        ),
        ("[b]rye[/b] [i] [img]https://a.org/b[/img]", "rye [i] https://a.org/b"),
    ],
)
def test_a_value_is_read_in_its_own_language(value, text):
    assert value_to_prose(value).text == text
    assert column(value)["text"].to_list() == [text]


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Rye &mdash; a\n guide", "Rye — a guide"),
        ("<em>Rye</em> &amp;amp; it&aposs<br>crust", "Rye & it's crust"),
        ("The &lt;div&gt; and <p> tags", "The <div> and <p> tags"),
        ("On <code>&lt;b&gt;</code>", "On `<b>`"),
        (r"$\pi$-Net: \textsc{Rye} for $5", "π-Net: Rye for $5"),
    ],
)
def test_titles(title, text):
    assert title_text(title) == title_text(text) == text
    assert title_column(pl.Series([title])).to_list() == [text]


def test_a_column_gives_links_and_is_left_untouched():
    raw = ["a&nbsp;b", "Read https://a.org/x_(y), then bake", '<a href="https://b.org">Bo</a>']
    cells = pl.Series(raw)
    assert column_to_prose(cells).rows() == [
        ("a b", None),
        (raw[1], "https://a.org/x_(y)\tRead , then bake"),
        ("Bo", "https://b.org\tBo"),
    ]
    assert cells.to_list() == raw


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\n```\nx\n```\nb", "a b"),
        ("a\r\n~~~py\r\nx\r\n~~~\r\nb", "a b"),
        ("a\n````\n```\nx\n````\nb", "a b"),
        ("a ``` b ``` c\n```\nx\n```", "a ``` b ``` c"),
        ("a\n```\nb", "a ``` b"),
        ("```\na\n```py\nx\n```\nb", "``` a b"),
        ("```\na\n```\nb\n```", "``` a ``` b ```"),
        ("a `<p>` `b` ```x()```", "a `b`"),
    ],
)
def test_only_well_formed_marks_make_code(text, words):
    assert " ".join(without_code(text).split()) == words


PIECES = [
    *("<p>", "</p>", "<pre>", "</pre>", "<code>", "</code>", "<table>", "<svg>", "<", "&lt;", ">"),
    *("&amp;", "&nbsp;", "rye", " ", "\n", "\n```\n", "`", "$", r"\emph{", "}", "{% if a %}"),
    *("[a](https://a.org)", "## ", "**", "https://b.org "),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=300)
@given(TEXTS)
def test_a_column_equals_its_cells(cell):
    prose = value_to_prose(cell)
    assert column(cell).rows() == [(prose.text, links_cell(prose.links))]


@settings(max_examples=300)
@given(TEXTS)
def test_stored_text_reads_back_unchanged(source):
    for prose in (
        value_to_prose(source),
        html_to_prose(source),
        document_to_prose(source, "markdown"),
    ):
        assert value_to_prose(prose.text).text == prose.text


@pytest.mark.parametrize(
    "text",
    ["between 5$-10$ each", "use the <p> tag for this", "import duty from 'China' rose\nagain"],
)
def test_prose_that_resembles_markup_stays(text):
    assert value_to_prose(text).text == text


@pytest.mark.parametrize("tag", ["div", "DIV", "Div", "blockQuote"])
def test_blocks_are_lines_in_any_letter_case(tag):
    html = f"<{tag}>one\n two\xa0</{tag}><{tag} class='x'>three</{tag}><B>four</B>"
    assert html_to_prose(html).text == "one two\nthree\nfour"
