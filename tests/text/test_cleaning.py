"""Footers, code, links and repeats count for nothing, and real words are left alone."""

from collections import Counter

import polars as pl
import pytest
from corpora import library_of, month, posts_of

from blogkin import Post

BODIES = ["rye loaf crust", "plum jam jars", "comet orbit dust", "chain brake saddle", "tax audit"]
FOOTER = (
    "Thank you for reading this newsletter. Subscribe today to receive fresh articles every week, "
    "follow the author on social media, share the link with friends, and support independent "
    "writing with a small monthly donation through our membership page"
)
WRAPPERS = {
    "own line": "{body}\n\n{footer}",
    "same line": "{body}. {footer}",
    "header": "{footer}. {body}",
    "several lines": "{body}\nSubscribe today\nShare this\nFollow along\nSupport our work",
    "one short line": "{body}\n\nReply via email",
    "before a varying end": "{body}\n{footer}\n{number}",
    "same line before a varying end": "{body}. {footer} {number}",
    "wordpress": "{body}\nThe post {title} appeared first on My Little Weblog.",
    "title within": "{body}\nThat was {title}. {footer}",
    "title last": "{body}\n{footer}: {title}",
    "teaser link": "{body} … Continue reading {title} →",
    "chinese": "{body}。感谢阅读，欢迎订阅本站的每周通讯并分享给朋友，支持独立写作",
}


def blog(wrapper, bodies, writer="a"):
    titles = [body.split()[0].title() for body in bodies]
    return [
        Post(
            writer=writer,
            id=str(number),
            title=title,
            text=wrapper.format(body=body, title=title, footer=FOOTER, number=number),
        )
        for number, (title, body) in enumerate(zip(titles, bodies, strict=True))
    ]


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize("kind", WRAPPERS)
def test_a_footer_on_every_post_counts_for_nothing(words, kind, count):
    count += kind == "header"  # two posts that start alike are more likely two versions of one
    found = words(blog(WRAPPERS[kind], BODIES[:count]), language="en")
    assert found.keys() == set(" ".join(BODIES[:count]).split())


def test_a_shared_footer_makes_no_friends():
    wrapper = WRAPPERS["same line"]
    library = library_of(blog(wrapper, BODIES[:3]) + blog(wrapper, BODIES[3:], "b"))
    assert library.all_friends().is_empty()


def test_a_footer_that_changed_over_the_years(words):
    newer = "{body}\nAll rights reserved by the owner of this fine publication"
    posts = blog(WRAPPERS["same line"], BODIES[:3]) + blog(newer, BODIES[2:])
    posts = [Post(writer="a", text=post.text) for post in posts]
    assert words(posts).keys() == set(" ".join(BODIES).split())


@pytest.mark.parametrize(
    "texts",
    [
        ["sourdough starter hydration rye", "sourdough starter hydration spelt"],
        [f"{body} internationalization localization" for body in BODIES],
        [f"{body} with tomato compost and {body}" for body in BODIES],
        [f"Ingredients\n{body}\nflour\nbutter\n{body} baked" for body in BODIES],
        [f"Выращивание помидоров зимой {body}" for body in BODIES],
        [f"Crème brûlée façon grand-mère {body}" for body in BODIES],
        ["rye loaf crust crumb oven steam starter", "rye loaf crust crumb oven steam banneton"],
        ["tomato blight spread through the greenhouse beds overnight " + x for x in ("x1", "x2")],
        ["The post office clerk appeared first on stage, juggling parcels"],
    ],
    ids=lambda texts: texts[0][:30],
)
def test_words_that_posts_merely_share_are_kept(words, texts):
    apart = sum(
        (words(text.replace("The post", "post"), language="en") for text in texts), Counter()
    )
    assert words(texts, language="en").keys() == apart.keys()


def test_two_versions_of_a_post_do_not_erase_each_other(words):
    lines = "Tomato blight spread through the greenhouse\nCopper spray saved the seedlings\n"
    assert words([lines + "update", lines + "edited"]).keys() >= {"blight", "copper"}


def test_words_shared_between_writers_are_no_footer():
    library = library_of(posts_of(a=FOOTER, b=FOOTER, c=FOOTER))
    assert [each.score for each in library.friends("a", method="cosine")] == pytest.approx([1, 1])


@pytest.mark.parametrize(
    "noise",
    [
        "<pre>pub fn main() { let mut count }</pre>",
        "<pre><code class='rust'>pub fn main()\n\nlet mut count</code></pre>",
        "\n```rust\npub fn main() { let mut count }\n```\n",
        "\n~~~\npub fn main() { let mut count }\n~~~\n",
        "<script>var tracker = load()</script><style>body { color: red }</style>",
        "https://www.example.org/some/path?query=words#anchor",
        "(HTTP://EXAMPLE.ORG/Path)",
        "Https://example.org/wiki/K%C3%A4se",
        "www.example.org/path",
        "<a href='https://example.org/path'>https://example.org/path</a>",
        "someone@example.org",
    ],
)
def test_code_and_links_count_for_nothing(words, noise):
    table = pl.DataFrame({"author": ["a"], "text": [f"rye {noise} loaf"]})
    assert words(list(library_of(table).posts())) == {"rye": 1, "loaf": 1}


def test_a_link_does_not_swallow_the_chinese_after_it(words):
    assert "番茄" in words("见https://example.org/a，番茄需要阳光")


FULL = "The rye loaf rose overnight in a cold kitchen, and the crust sang when it left the oven."


@pytest.mark.parametrize("key", [{"id": "1"}, {"url": "https://example.org/rye"}, {}], ids=str)
@pytest.mark.parametrize("ending", ["…", " [...]", "... Read more"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_teaser_and_its_full_text_count_as_the_fuller(words, key, ending, step):
    texts = [FULL[:45] + ending, FULL][::step]
    library = library_of([Post(writer="a", text=texts[0], **key)])
    library.add([Post(writer="a", text=texts[1], **key)])
    assert words(list(library.posts())) == words(FULL)
    assert [pick.post.text for pick in library.profile("a")] == [FULL]


@pytest.mark.parametrize("text", [FULL, "rye"])
def test_one_post_three_times_counts_once(words, text):
    copies = [Post(writer="a", text=text, id=str(n), date=month(2020 + n)) for n in range(3)]
    assert words(copies) == words(text)
    assert len(library_of(copies).profile("a")) == 1


def test_the_same_file_added_twice(tmp_path):
    (table := tmp_path / "posts.csv").write_text("author,text\na,rye loaf\na,rye loaf\nb,rye jam\n")
    library = library_of(table)
    before = library.all_friends().rows()
    assert library.add(table).added == 0
    assert [writer.posts for writer in library.writers()] == [1, 1]
    assert library.all_friends().rows() == before
