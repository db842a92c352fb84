import re

import pytest

import blogkin
from blogkin.sources.code_marks import without_code
from blogkin.sources.markup import document_to_prose

# All of it is markup, comments, code or hidden: the word "zq" must never be read.
MARKUP = {
    ("html", "none"): """<!-- zq --><p class="zq" hidden>zq</p><script>zq</script><pre>zq</pre>
<img alt="zq" src="zq.png"><p>&lt;span class="zq"&gt;&lt;/span&gt; &amp;nbsp</p>""",
    ("markdown", "none"): """<!-- zq

zq -->

[//]: # (zq)

![zq](zq.png "zq"){: .zq width="zq"} ![[zq.png]] :zq: %% zq %% $\\mathbf{x}_{zq}$

[TOC]

*[ZQ]: zq

## {#zq .zq}

::: zq
:::

::: {.hidden}
zq

::: note
zq
:::
zq
:::

> [!ZQ]

{::comment}
zq

zq
{:/comment}

zq
{: .hidden}

$$
\\zq

- zq
$$

~~~~ zq
zq
~~~~

    zq

[^zq]: zq""",
    ("mdx", "none"): """import { Zq } from './zq';
import Zq from "zq"

export const zq = {
  zq: 1,

  more: "zq }",
};

{/* zq

zq */}

<Zq zq={{ zq: "zq > zq" }}
    render={() => <b>zq</b>}
/>

<Title /> {zq.map((zq) => <li>zq</li>)} <Zq.Zq hidden>zq</Zq.Zq>""",
    ("quarto", "any"): """```{r zq, echo=FALSE}
zq
```

```{python}
#| label: zq
zq
```

`r zq` [@zq2020, p. 3] @fig-zq {{< include zq.qmd >}} [zq]{.hidden}

::: {.content-hidden when-format="html"}
zq
:::

::: {.callout-note}
:::""",
    ("rst", "none"): """.. zq
   zq

.. image:: zq.png
   :align: center

.. code-block:: zq
   :linenos: table

   zq

.. zq:: zq

.. contents:: zq

.. raw:: html

   zq

.. math:: \\zq

.. _zq: https://example.org/zq

::

   zq""",
    ("markdown", "liquid"): """{% comment %}zq{% comment %}zq{% endcomment %}zq{% endcomment %}
{%- assign zq = "zq" -%} {{ zq | zq: "zq" }} {% # zq %} {% include zq.html %}
{% if site.zq %}zq{% else %}zq{% endif %} {% capture zq %}zq{% endcapture %}
{% highlight zq %}
zq

zq
{% endhighlight %}""",
    ("markdown", "nunjucks"): """{# zq #} {% set zq %}zq{% endset %} {% asset_img zq.png zq %}
{% codeblock zq %}zq{% endcodeblock %} {% for zq in zq %}zq{% endfor %}""",
    ("markdown", "hugo"): """{{< figure src="zq" alt="zq >}} {zq}" >}} {{% zq %}}{{% /zq %}}
{{< comment >}}zq{{< /comment >}} {{< highlight zq >}}zq{{< /highlight >}}""",
    ("markdown", "zola"): """{{ zq(id="zq") }} {% zq(a=1) %}{% end %} {# zq #}
{% mermaid() %}zq{% end %}""",
}
MARKUP |= {("markdown", "any"): "\n\n".join(list(MARKUP.values())[-4:])}


@pytest.mark.parametrize(("language", "templates"), MARKUP)
def test_markup_gives_no_words(language, templates):
    body = f"Before.\n\n{MARKUP[language, templates]}\n\nAfter."
    text = without_code(document_to_prose(body, language, templates).text)
    assert re.findall(r"[^\W\d_]{2,}", text) == ["Before", "After"]


SUFFIXES = {"html": ".html", "markdown": ".md", "mdx": ".mdx", "quarto": ".qmd", "rst": ".rst"}
FILES = [(SUFFIXES[language], markup) for (language, _), markup in MARKUP.items()]
FILES += [(".txt", r"$\frac{\mathbf{a}}{\mathcal{T}}$ \textbf{} \cite{zq} \vspace{2em} \ours")]


@pytest.mark.parametrize(("suffix", "markup"), FILES, ids=range(len(FILES)))
def test_writers_who_share_only_markup_are_not_friends(tmp_path, suffix, markup):
    posts = {
        "ann": f"Sourdough starter, rye flour.\n\n{markup}",
        "bo": f"Bicycle gears, muddy rides.\n\n{markup}",
        "cy": "Rye flour, sourdough crumb.",
        "di": "Yearly tax receipts.",
    }
    for writer, body in posts.items():
        path = tmp_path / "posts" / f"{writer}{suffix}"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"---\nauthor: {writer}\n---\n{body}\n", "utf-8")
    with blogkin.open(tmp_path / "library") as library:
        library.add(tmp_path / "posts")
        assert [each.friend for each in library.friends("ann", method="cosine")] == ["cy"]


@pytest.mark.parametrize(
    ("language", "templates", "body", "text"),
    [
        (
            "markdown",
            "any",
            "Type ```` ```{r} ````.\n\nrye\n\n```\nx\n```",
            "Type ` ```{r} `.\nrye\n```\nx\n```",
        ),
        ("markdown", "any", "{% raw %}`{% comment %}`{% endraw %} rye", "`{% comment %}` rye"),
        (
            "markdown",
            "any",
            "```\n{% if a %}\n```\nrye `{% endif %}`",
            "```\n{% if a %}\n```\nrye `{% endif %}`",
        ),
        ("markdown", "liquid", "rye {% comment %} never closed", "rye"),
        (
            "markdown",
            "liquid",
            "{% if false %}a{% else %}b{% endif %}{% if true %}c{% else %}d{% endif %}",
            "bc",
        ),
        ("markdown", "hugo", '{{% note %}}*rye*{{% /note %}} [a]({{< ref "b" >}})', "rye a"),
        ("markdown", "hugo", "`{{</* x */>}}`", "`{{< x >}}`"),
        (
            "markdown",
            "none",
            "|a|b|\n|-|-|\n|c|d|\n\nterm\n: sense[^1]\n\n[^1]: note",
            "a\nb\nc\nd\nterm\nsense\nnote",
        ),
        ("markdown", "none", "[[Rye]] [[x|loaf]] ~~old~~\n\n- [x] done", "Rye loaf old\ndone"),
        (
            "markdown",
            "none",
            '!!! tip "Heat"\n    the oven\n\n:::tip Wait\nlong\n:::',
            "Heat\nthe oven\nWait\nlong",
        ),
        (
            "markdown",
            "none",
            r"$5 and *$10* at 10:30:15, \(a*b*c\) {sic}",
            "$5 and $10 at 10:30:15, a*b*c {sic}",
        ),
        (
            "mdx",
            "any",
            "<Note kind={1}>\n    A *rye* loaf\n</Note>\n\n```js\nimport a from 'a'\n```",
            "A rye loaf\n```\nimport a from 'a'\n```",
        ),
        ("mdx", "any", "We\nimport rye, 1 < 2.", "We import rye, 1 < 2."),
        (
            "rst",
            "none",
            "###\nRye\n###\n\n:date: 2024\n\nA *dark*\n:doc:`loaf <x>`.",
            "A dark loaf.",
        ),
        ("rst", "none", "Rye\n===\n\n.. note:: Hot ``<b>``", "Rye\nHot `<b>`"),
    ],
)
def test_prose_is_kept(language, templates, body, text):
    assert document_to_prose(body, language, templates).text == text


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("markdown", "See [Ann][a] now\n\n[a]: https://a.org"),
        ("mdx", 'See <Link href="https://a.org">Ann</Link> now'),
        ("rst", "See `Ann <https://a.org>`_ now"),
    ],
)
def test_links(language, body):
    assert document_to_prose(body, language).links == (("https://a.org", "See Ann now"),)


def test_rst_reads_no_other_file(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("secret")
    body = f"rye\n\n.. include:: {other}\n\n.. csv-table::\n   :file: {other}\n"
    assert document_to_prose(body, "rst").text == "rye"
