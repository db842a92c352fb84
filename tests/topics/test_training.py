import shutil
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from blogkin.compute.executor import Executor
from blogkin.compute.strings import Strings
from blogkin.errors import InputError, UsageError
from blogkin.sources.options import ReadOptions
from blogkin.text.vocabulary import term_counts
from blogkin.topics import fitting
from blogkin.topics.classifier import SHIPPED, load_classifier
from blogkin.topics.training import train_classifier

SUBJECTS = {
    "Home/Baking/Bread": ["flour", "oven", "crust", "dough", "yeast"],
    "Home/Gardening": ["compost", "seedlings", "soil", "pruning", "mulch"],
    "Chess": ["gambit", "rook", "pawn", "endgame", "bishop"],
}
FILLER = ["morning", "idea", "week", "friend", "note", "plan", "list", "story"]


def table(each=40):
    random = np.random.default_rng(0)
    rows = [
        (topic, " ".join([*random.choice(words, 3), *random.choice(FILLER, 3)]))
        for topic, words in SUBJECTS.items()
        for _ in range(each)
    ]
    return pl.DataFrame(rows, ["topic", "text"], orient="row")


@pytest.fixture
def train(tmp_path):
    def train(source, *, threads=2, language=None, output=tmp_path / "out.npz", **options):
        if isinstance(source, pl.DataFrame):
            source = source.write_csv()
        if isinstance(source, str):
            (tmp_path / "labels.csv").write_text(source, "utf-8")
            source = tmp_path / "labels.csv"
        settings = {"options": ReadOptions(**options), "language": language, "seed": 0}
        report = train_classifier(source, output, **settings, executor=Executor(threads))
        return report, load_classifier(output)

    return train


def chances(model, text, language="en"):
    counts, vocabulary = term_counts(pl.Series([text]), language)
    columns = model.columns_for(Strings.from_series(vocabulary.terms))
    return dict(zip(model.names, model.probabilities(counts, columns)[0], strict=True))


def likely(model, text, language="en"):
    return {name for name, chance in chances(model, text, language).items() if chance > 0.5}


def test_both_levels_are_learned(train, tmp_path):
    report, model = train(table())
    assert model.names == ("Chess", "Home", "Home/Baking", "Home/Gardening")
    assert (report.topics, report.texts, report.features, report.held_out) == (4, 120, 23, 120)
    assert (report.accuracy, report.notes) == (1, ())
    assert report.size == (tmp_path / "out.npz").stat().st_size
    assert likely(model, "mulching the soil") == {"Home", "Home/Gardening"}
    assert set(model.telling_words(3, 5)) == set(SUBJECTS["Home/Gardening"])


def test_an_unknown_word_in_a_short_text_counts_by_its_spelling(train):
    rows = [
        (topic, f"{first}{second}{ending} note")
        for topic, ending in (("Illness", "itis"), ("Fossils", "osaur"))
        for first in ("b", "d", "g", "k", "m")
        for second in ("arn", "elt", "omp", "urk")
    ]
    _, model = train(pl.DataFrame(rows, ["topic", "text"], orient="row"))
    assert likely(model, "note on zyxitis") == {"Illness"}
    assert likely(model, "note on zyxosaur") == {"Fossils"}
    assert not any(chances(model, "zyxosaur").values())
    too_long = " ".join(f"{letter}yxosaur" for letter in "abcdefghijkl")
    assert chances(model, f"note {too_long}") == chances(model, "note")


def test_accuracy_is_measured_on_unseen_texts(train):
    topics = np.random.default_rng(0).permutation(["A", "B"] * 50).tolist()
    rows = [(topic, f"word{number}x common") for number, topic in enumerate(topics)]
    report, _ = train(pl.DataFrame(rows * 2, ["topic", "text"], orient="row"))
    assert report.texts == 100 and report.accuracy < 0.65


def test_the_most_informative_terms_are_chosen(train, monkeypatch):
    monkeypatch.setattr(fitting, "MOST_FEATURES", 15)
    words = train(table())[1].words.to_list()
    assert set(words) == {word for own in SUBJECTS.values() for word in own}


def test_order_threads_and_headers_change_nothing(train, tmp_path):
    train(table(), threads=1)
    first = (tmp_path / "out.npz").read_bytes()
    train(table().reverse().rename({"topic": "Label", "text": "Headline"}), threads=3)
    assert (tmp_path / "out.npz").read_bytes() == first
    train(table().rename({"topic": "k", "text": "v"}), topic_column="k", text_column="v")
    assert (tmp_path / "out.npz").read_bytes() == first


def test_a_text_may_have_several_topics(train):
    both = pl.when(pl.col("topic") == "Chess").then(pl.lit("Chess; Games")).otherwise("topic")
    _, model = train(table().with_columns(topic=both))
    assert likely(model, "rook endgame") == {"Chess", "Games"}


def test_two_texts_are_enough_for_a_start(train):
    report, model = train("topic,text\nPets,cats and dogs\nFood,soup and bread\n,stray\nFood,\n")
    assert likely(model, "a dog") == {"Pets"}
    assert len(report.notes) == 3 and "words: 2" in report.notes[0]


def test_other_languages_are_stemmed_as_posts_are(train):
    _, model = train(
        "topic,text\n"
        "Tiere,Die Katzen und die Hunde schlafen heute den ganzen Tag auf dem Sofa\n"
        "Essen,Wir kochen am Abend eine Suppe und backen dazu frische Brote\n"
    )
    assert likely(model, "einer Katze", "de") == {"Tiere"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("topic,text\n", "no row has both"),
        ("topic,text\nA,cats\nA,dogs\n", "every text is about 'A'"),
        ("topic,text\nA/B,cats\nA,dogs\n", "at least two topics"),
        ("topic,text\nA,the\nB,42\n", "hold no words"),
        ("kind,text\nA,cats\nB,dogs\n", "`topic_column=`"),
        ("topic,stuff\nA,cats\nB,dogs\n", "`text_column=`"),
        ("topic,text\n" + "".join(f"t{n},w{n}x\n" for n in range(2001)), "limit of 2,000"),
    ],
    ids=range(7),
)
def test_a_table_that_cannot_train_says_why(train, tmp_path, content, message):
    with pytest.raises(InputError, match=f"labels.csv.*{message}"):
        train(content)
    assert not (tmp_path / "out.npz").exists()


def test_bad_paths_are_refused(train, tmp_path):
    with pytest.raises(UsageError, match="npz"):
        train(table(), output=tmp_path / "labels.csv")
    with pytest.raises(InputError, match="folder does not exist"):
        train(table(), output=tmp_path / "no" / "out.npz")
    with pytest.raises(InputError, match="no such file"):
        train(tmp_path / "missing.csv")


@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
def test_a_curlie_dump(train, tmp_path, packing):
    folder = tmp_path / "dump" / "curlie-rdf"
    folder.mkdir(parents=True)
    paths = ["Home/Food_and_Drink/Bread", "Home/Gardening", "Games/Chess", "World/Deutsch/Sport"]
    categories = (f"{number}\t{path}\t40\tAbout it.\t\t\n" for number, path in enumerate(paths))
    (folder / "rdf-Top-s.tsv").write_text("".join(categories))
    sites = [
        f'http://example.org/{row}\t"A site\t{text}\t{row // 40}\n'
        for row, text in enumerate([*table()["text"], "Fussball"])
    ]
    (folder / "rdf-Top-c.tsv").write_text("".join(sites))
    source = folder.parent
    if packing:
        source = tmp_path / shutil.make_archive(tmp_path / "curlie-rdf-all", packing, source)
    report, model = train(source)
    assert model.names == ("Games", "Games/Chess", "Home", "Home/Food and Drink", "Home/Gardening")
    assert (report.texts, report.accuracy) == (120, 1)


def test_other_archives_are_refused(train, tmp_path):
    (tmp_path / "in").mkdir()
    table().write_csv(tmp_path / "in" / "labels.csv")
    with pytest.raises(InputError, match="not a Curlie dump"):
        train(tmp_path / shutil.make_archive(tmp_path / "in", "gztar", tmp_path / "in"))
    assert train(tmp_path / "in")[0].texts == 120


def test_a_file_that_is_no_classifier_is_named(train, tmp_path):
    _, model = train(table())
    whole, path = (tmp_path / "out.npz").read_bytes(), tmp_path / "bad.npz"
    for spoil in (
        lambda: path.write_bytes(b""),
        lambda: path.write_bytes(whole[: len(whole) // 2]),
        lambda: np.savez(path, other=np.zeros(3)),
        lambda: np.savez(path, format=np.array([{}])),
        lambda: replace(model, step_sizes=model.step_sizes[1:]).save(path),
        lambda: replace(model, steps=model.steps[1:]).save(path),
    ):
        spoil()
        with pytest.raises(InputError, match=r"bad\.npz: not a topic classifier"):
            load_classifier(path)
    for version, age in ((99, "newer"), (1, "older")):
        np.savez(path, format=np.array(version))
        with pytest.raises(InputError, match=f"{age} blogkin"):
            load_classifier(path)
    with pytest.raises(InputError, match="cannot be read"):
        load_classifier(tmp_path)


def test_the_shipped_classifier_is_what_training_makes(train, shared):
    report, model = train(shared / "data" / "topics.parquet")
    shipped = load_classifier(None)
    # The held-out tenth decides the third digit: seeds give from 0.658 to 0.666.
    assert report.accuracy > 0.655 and SHIPPED.stat().st_size < 5_000_000
    assert model.names == shipped.names
    # Another processor's logarithms may differ in the last bit, and so break ties otherwise.
    for text in ("Pruning tomato seedlings", "Is the minimum wage an election issue?"):
        assert chances(model, text) == pytest.approx(chances(shipped, text), abs=0.02)
