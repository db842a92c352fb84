import json
import pickle
import socket

import numpy as np
import pytest
from corpora import library_of, posts_of

import blogkin
from blogkin.errors import InputError
from blogkin.friends.semantic import meaning as semantic
from blogkin.friends.semantic import writers
from blogkin.friends.semantic.encoder import Excerpt, embed
from blogkin.friends.semantic.model import find_model
from blogkin.friends.settings import DEFAULT_MODEL

pytestmark = pytest.mark.downloads_model
TEXTS = {
    "ann": "My puppy barks at the postman",
    "bob": "Dogs growl when strangers knock",
    "cat": "Interest rates and bond yields rose",
    "dan": "the",
}


@pytest.fixture(scope="module")
def model():
    pytest.importorskip("onnxruntime")
    return find_model(DEFAULT_MODEL)


@pytest.fixture
def embedded(model, monkeypatch):
    texts = []

    def noting(batch, model):
        texts.extend(each.text for each in batch)
        return embed(batch, model)

    monkeypatch.setattr(writers, "embed", noting)
    return texts


def vectors(model, *texts):
    return embed([Excerpt(text) for text in texts], model).astype(np.float32)


def folder_of(model, folder, pooling, *more_layers):
    (folder / "pool").mkdir()
    (folder / "model.onnx").symlink_to(model.graph)
    (folder / "tokenizer.json").symlink_to(model.tokenizer)
    layers = [{"type": f"models.{name}", "path": "pool"} for name in ("Pooling", *more_layers)]
    (folder / "modules.json").write_text(json.dumps(layers))
    (folder / "pool/config.json").write_text(json.dumps({f"pooling_mode_{pooling}": True}))
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 8}')
    return str(folder)


def test_meaning_joins_writers_who_share_no_word(model):
    library = library_of(posts_of(**TEXTS))
    assert library.friends("ann") == []
    best = library.friends("ann", method="semantic")[0]
    assert best.friend == "bob"
    assert library.why("ann", "bob", method="semantic").score == pytest.approx(best.score)
    matched = library.match("Inflation worries the central bank", method="semantic")[0]
    assert (matched.friend, matched.closest_post.text) == ("cat", TEXTS["cat"])
    assert library.why_match("Inflation worries banks", "cat", method="semantic").score > 0


def test_a_text_is_credited_for_a_subject_that_the_whole_library_shares(model):
    habits = "barks growls fetches sleeps digs swims howls runs drools sniffs begs jumps"
    library = library_of(posts_of(**{verb: f"My dog {verb}" for verb in habits.split()}))
    near, far = (
        {each.friend: each.score for each in library.match(text, method="semantic", top=12)}
        for text in ("A puppy at home", "Bond yields rose")
    )
    assert len(near) == 12
    assert min(near.values()) > max(far.values(), default=0)


def test_an_english_model_does_not_join_writers_for_their_language(model):
    bread = (
        "Heute habe ich ein Roggenbrot gebacken, und der Teig ist über Nacht sehr gut aufgegangen"
    )
    stars = "Mit dem Fernrohr haben wir gestern die Ringe des Saturn und zwei seiner Monde gesehen"
    walk = "Every morning we walk along the river with the dogs, and they chase all of the ducks. "
    library = library_of(posts_of(**TEXTS, eva=bread, udo=stars, zoe=walk * 3))
    assert library.friends("eva", method="semantic") == []
    assert library.friends("ann", method="semantic")[0].friend in ("bob", "zoe")
    assert any("only English" in note and "2 posts" in note for note in library.notes)


def test_only_new_texts_are_embedded_and_remove_erases_them(embedded, tmp_path):
    with blogkin.open(tmp_path / "library") as library:
        library.add(posts_of(**TEXTS))
        library.friends("ann", method="semantic")
        assert len(embedded) == 3
        library.add(posts_of(eve="Kittens purr https://cats.example/a ```code()```"))
        library.friends("ann")  # which moves the cache on to the new revision
        library.friends("ann", method="semantic")
        assert [text.strip() for text in embedded[3:]] == ["Kittens purr"]
        assert list(tmp_path.rglob("embeddings-*"))
        library.remove("eve")
        assert not list(tmp_path.rglob("embeddings-*"))


def test_threads_and_order_change_nothing(model):
    posts = posts_of(**{f"w{n}": f"{n} {text}" for n, text in enumerate([*TEXTS.values()] * 8)})
    one = library_of(posts, threads=1).all_friends(method="semantic")
    assert one.equals(library_of(posts[::-1], threads=3).all_friends(method="semantic"))


def test_a_texts_vector_does_not_depend_on_its_batch(model):
    assert "quantized" in model.graph.name
    alone = vectors(model, "dogs bark at night")
    assert np.array_equal(vectors(model, "bond yields rose again", "dogs bark at night")[1:], alone)


def test_only_the_allowed_windows_are_read(model):
    start = "Bond yields rose again. " * 26
    text = start + "My puppy barks at dogs. " * 40
    assert np.array_equal(vectors(model, text), vectors(model, start))
    one, four, dogs = embed([Excerpt(text), Excerpt(text, 4), Excerpt("barking dogs")], model)
    assert four @ dogs > one @ dogs + 0.15


def test_work_is_capped_and_what_was_cut_is_said(embedded, monkeypatch):
    monkeypatch.setattr(writers, "MOST_POSTS", 5)
    many = [f"Comet number {number}" for number in range(20)]
    library = library_of(posts_of(**TEXTS, eve=many, fay="Bond yields rose. " * 200))
    library.friends("ann", method="semantic")
    assert sum("Comet" in text for text in embedded) == 5
    (note,) = [note for note in library.notes if "model" in note]
    assert "tokens of a long text" in note
    assert "5 posts for 1 writer " in note
    embedded.clear()
    library.add([blogkin.Post(writer="eve", id="new", text="Nebula at dusk")])
    library.friends("ann", method="semantic")
    assert embedded in ([], ["Nebula at dusk"])


def test_nothing_is_said_when_nothing_is_cut(model):
    library = library_of(posts_of(**TEXTS))
    library.friends("ann", method="semantic")
    assert not [note for note in library.notes if "model" in note]


def test_a_cached_model_needs_no_network_and_pickles_small(model, monkeypatch):
    monkeypatch.setattr(socket.socket, "send", lambda *_: pytest.fail("asked the hub"))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("asked the hub"))
    meaning = semantic.embeddings(DEFAULT_MODEL)
    assert len(pickle.dumps(meaning)) < 2_000
    assert pickle.loads(pickle.dumps(meaning)) == meaning


def test_a_folders_pooling_and_length_are_respected(model, tmp_path):
    own = find_model(folder_of(model, tmp_path, "cls_token"))
    assert (own.pooling, own.tokens) == ("cls", 8)
    assert not np.allclose(vectors(own, "dogs bark"), vectors(model, "dogs bark"), atol=0.01)


@pytest.mark.parametrize(
    ("how", "message"),
    [(["weightedmean_tokens"], "pooling must be"), (["mean_tokens", "Dense"], "lacks the layers")],
)
def test_a_model_that_would_be_misread_is_refused(model, tmp_path, how, message):
    with pytest.raises(InputError, match=message):
        vectors(find_model(folder_of(model, tmp_path, *how)), "dogs")


def test_bad_models_get_clear_errors(model, tmp_path):
    for name, message in (
        (str(tmp_path / "absent"), "no such folder"),
        (str(tmp_path), "has no tokenizer.json"),
        ("not a name", "Check the name"),
    ):
        with pytest.raises(InputError, match=message):
            find_model(name)
    (tmp_path / "tokenizer.json").symlink_to(model.tokenizer)
    (tmp_path / "model.onnx").write_text("cut short")
    with pytest.raises(InputError, match="Download it again"):
        vectors(find_model(str(tmp_path)), "dogs")
