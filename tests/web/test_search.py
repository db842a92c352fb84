"""One search: the server's, and the same results from the static site's files."""

import pytest
from playwright.sync_api import expect

import blogkin
from blogkin import Post
from blogkin.library.exploring.explorer import Explorer
from blogkin.web import listing, script_data
from blogkin.web.listing import search
from blogkin.web.search_words import words_of
from blogkin.web.site import build_site

BLOGS = {
    "Otter’s Tin Can": "otters swim in rivers",
    "Zoé Lefèvre": "typography and web design with CSS",
    "RailsWorks": "rails, ruby and web servers in C# and C++",
    "Mikaila": "garden design for a beehive",
    "Deep End": "AI, machine learning and the physics of models",
    "Søren Łoś": "harpsichords",
    "Straße": "東京タワーの夜景",
}
EXPECTED = {
    "otter's tin can": ["Otter’s Tin Can"],
    "lefevre ZOE": ["Zoé Lefèvre"],
    "web design": ["Zoé Lefèvre"],
    "the machine learning": ["Whole", "Scattered", "Deep End"],
    "cafe creme": ["Whole"],
    "#css": ["Zoé Lefèvre"],
    "c#": ["RailsWorks"],
    "AI physics": ["Deep End"],
    "beehives": ["Mikaila"],
    "mika": ["Mikaila"],
    "soren los": ["Søren Łoś"],
    "SØREN": ["Søren Łoś"],
    "strasse": ["Straße"],
    "東京": ["Straße"],
    "https://www.blog3.example/": ["Mikaila"],
    "physics zzzz": ["Deep End"],
    "constructor": [],
    "***": [],
}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    feeds = tmp_path_factory.mktemp("feeds")
    for number, (name, text) in enumerate(BLOGS.items()):
        (feeds / f"{number}.xml").write_text(
            f"<rss><channel><title>{name}</title><link>https://blog{number}.example/</link>"
            f"<item><description>{text}</description></item></channel></rss>",
            "utf-8",
        )
    library = blogkin.open()
    library.add(feeds, offline=True)
    library.add([Post(writer="Web", text=f"chess opening{n}") for n in range(3)])
    texts = {
        "Scattered": ["learning a sewing machine. Learning, machine oil", "machine for learning"],
        "Whole": ["on Machine-Learning at a café crème", "so machine learning; Café Crème at nine"],
    }
    library.add([Post(writer=name, text=text) for name, own in texts.items() for text in own])
    return Explorer(library)


def names(found):
    return [writer.name for writer in found.writers]


@pytest.mark.parametrize(("query", "expected"), EXPECTED.items())
def test_whole_words_of_names_addresses_and_subjects(small, query, expected):
    assert names(search(small, query)) == expected


def test_results_say_why_and_whether_every_word_fits(small):
    found = search(small, "web")
    assert [each.matches for each in found.writers] == [
        ("“web” in the name",),
        *[("“web” in 1 post",)] * 2,
    ]
    assert {"Mikaila", "RailsWorks", "Deep End"} & {*names(search(small, "AI"))} == {"Deep End"}
    assert not found.partial and search(small, "physics zzzz").partial


@pytest.mark.parametrize("phrase", ["machine learning", "cafe creme"])
def test_a_phrase_counts_only_where_its_words_stand_together(small, phrase):
    reason = f"“{phrase}” in 2 posts"
    assert [each.name for each in search(small, phrase).writers if reason in each.matches] == [
        "Whole"
    ]


def test_those_who_write_most_about_it_come_first(explorer):
    assert set(names(search(explorer, " Àda "))) == {"ada", "ADA"}
    assert set(names(search(explorer, "hive"))[:3]) == {"grace", "olga", "declan"}
    assert names(search(explorer, "hives sourdough"))[0] == "grace"


def test_the_static_site_finds_the_same(page, small, tmp_path, monkeypatch):
    for size in ("_WORDS_IN_A_PART", "_POSTINGS_IN_A_PART", "_CARDS_IN_A_PART"):
        monkeypatch.setattr(script_data, size, 3)
    monkeypatch.setattr(listing, "PAGE_SIZE", 4)
    build_site(small, tmp_path)
    page.goto((tmp_path / "lists" / "writers-1.html").as_uri() + "?q=example")
    page.click("text=Next")
    expect(page.locator(".cards a")).to_have_text(names(search(small, "example", 2)))
    assert page.locator("script[src*=search]").count() < len(list(tmp_path.glob("search/*"))) / 4
    script = """async (query) => {
      const index = new SearchIndex(document.querySelector("[data-index]").dataset);
      const { found, partial } = await index.find(query);
      const card = async ({ writer, matches }) => [(await index.card(writer)).name, matches];
      const cards = await Promise.all(found.slice(0, 4).map(card));
      return [SearchIndex.wordsOf(query), cards, partial];
    }"""
    odd = [
        "İstanbul’s ΟΔΟΣ ｃｓｓ",
        "a#b c++ f# 𝒳😀",
        "한국어 블로그",
        "हिन्दी ภาษาไทย",
        "東京タワー",
    ]
    for query in [*EXPECTED, "web", "design rails", "the", *odd]:
        served = search(small, query)
        cards = [[each.name, list(each.matches)] for each in served.writers]
        assert page.evaluate(script, query) == [words_of(query), cards, served.partial]
