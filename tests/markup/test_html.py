import pytest

from blogkin.sources.markup import html_to_prose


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
        ("<pre>a<pre>b</pre>```</pre>c", "````\nab```\n````\nc"),
        ("<p>```</p><p>rye</p><pre>x</pre>", "'''\nrye\n```\nx\n```"),
        ("<p>~~~</p><p>rye</p><p>~~~</p>", "~ ~ ~\nrye\n~ ~ ~"),
        ("<code>a<br>b</code>c", "```\na\nb\n```\nc"),
        ("<p>Use <code>&lt;b&gt;x&lt;/b&gt;</code> or <code>grep</code>", "Use `<b>x</b>` or grep"),
        ("<p>From &lt;svg&gt; to &lt;/svg&gt;.</p>", "From `<svg>` to `</svg>`."),
        ("<p hidden>x</p><p style='color:red; DISPLAY: none'>x</p>a", "a"),
        ("<p style='border:none;overflow:hidden'>a</p><i class='sr-only'>x</i>", "a"),
        ("<body hidden><p class='hidden md:block'>a<button>Copy</button>", "a"),
        ("<p>a</p><iframe src='x'/><p>b</p>", "a\nb"),
        ("<p>a <math><annotation>\\frac</annotation></math></p>", "a"),
        ("<p>It&amp;aposs R&amp;D&amp;nbsp;now&amp;amp;then</p>", "It's R&D now&then"),
        ("&lt;p&gt;rye&lt;/p&gt;&lt;p&gt;loaf&lt;/p&gt;", "rye\nloaf"),
        ("<div>&lt;h2&gt;rye&lt;/h2&gt;&lt;img src=x&gt;</div>", "rye"),
        ('<p>See &lt;a href="//x.org"&gt;rye&lt;/a&gt; now</p>', "See rye now"),
        ('<p>import { A } from "./a";</p><p>[rye](/x) ![alt](y.png)</p>', "rye"),
        ('<p>[video id=7 autostart="no"]</p><p>rye [sic] a[i](x)</p>', "rye [sic] a[i](x)"),
        ("<p>{{&lt; figure src=x &gt;}}</p><p>Use {% raw %} here</p>", "Use `{% raw %}` here"),
        ("<img src=a.png>", ""),
        ("", ""),
        ("<p><code>a<p>rye</p><p>loaf</p>", "a\nrye\nloaf"),
    ],
)
def test_html_becomes_what_a_reader_sees(html, text):
    assert html_to_prose(html).text == text


def test_links_come_with_the_words_around_them():
    html = (
        '<p>Before</p><p>I like <a href="https://a.org/?x&amp;y"><b>Ann</b> on rye</a> a lot.</p>'
        '<p><a href="/own">Mine</a> (https://b.org/c).</p><pre>https://code.org</pre>'
        '<p hidden><a href="https://hidden.org">x</a></p><a href="//c.org"><img></a>'
    )
    assert html_to_prose(html).links == (
        ("https://a.org/?x&y", "I like Ann on rye a lot."),
        ("//c.org", ""),
        ("https://b.org/c", "Mine ()."),
    )


def test_a_huge_text_reads_like_a_small_one():
    html = '<div title="a>b">sour<b>dough</b><script>x</script><pre>a <i>b</i></pre>'
    assert html_to_prose(html * 3_000).text == "\n".join([html_to_prose(html).text] * 3_000)


def test_a_huge_text_keeps_its_links_and_hides_what_is_hidden():
    prose = html_to_prose('<p><a href="https://a.org">rye</a><i hidden>x</i></p>' * 3_000)
    assert (set(prose.text.split()), len(prose.links)) == ({"rye"}, 3_000)
