"""Words in every script, and function words in every language."""

import unicodedata
from itertools import chain

import pytest
from corpora import library_of, names, posts_of

import blogkin
from blogkin.text.language_detection import classify

# Two texts on one subject, then one on another that has the same grammar.
TRIPLES = {
    "Chinese": ("我每天在阳台种番茄", "番茄需要很多阳光", "我在公园里骑自行车的时候很高兴"),
    "Traditional Chinese": ("我們在這個陽台種番茄", "番茄需要陽光", "我們在這個公園騎腳踏車"),
    "Japanese": (
        "私はベランダでトマトを育てています",
        "トマトには日光が必要です",
        "私は公園で自転車を直しています",
    ),
    "Korean": (
        "나는 베란다에서 토마토를 키우고 있습니다",
        "토마토는 햇빛이 많이 필요합니다",
        "나는 공원에서 자전거를 고치고 있습니다",
    ),
    "Thai": ("ฉันปลูกมะเขือเทศที่ระเบียง", "มะเขือเทศต้องการแสงแดด", "ฉันซ่อมจักรยานที่โรงรถ"),
    "Hindi": ("मुझे किताबें पसंद हैं", "पुरानी किताबें सस्ती मिलती हैं", "मुझे साइकिल और पहाड़ याद आते हैं"),
    "Russian": (
        "Я выращиваю помидоры на балконе, и это очень приятно",
        "Помидорам нужно много солнца и воды",
        "Я чиню велосипед на улице, и это очень трудно",
    ),
    "Arabic": (
        "أنا أزرع الطماطم في الشرفة مع هذا الصديق",
        "الطماطم تحتاج إلى الشمس",
        "أنا أصلح الدراجة في الشارع مع هذا الجار",
    ),
    "Greek": (
        "Καλλιεργώ ντομάτες στο μπαλκόνι και είναι από τις νόστιμες",
        "Οι ντομάτες θέλουν ήλιο",
        "Επισκευάζω ποδήλατα στο γκαράζ και είναι από τις δύσκολες",
    ),
    "German": (
        "Ich habe die Tomaten auf dem Balkon gepflanzt, und das ist nicht schwer",
        "Eine Tomate braucht Sonne und regelmäßig frisches Wasser",
        "Ich habe die Kette auf dem Fahrrad geölt, und das ist nicht teuer",
    ),
    "French": (
        "J'ai planté des tomates sur le balcon, et c'est l'été qu'il leur faut",
        "La tomate aime le soleil et demande beaucoup d'eau fraîche",
        "J'ai réparé des vélos sur le trottoir, et c'est l'huile qu'il leur manque",
    ),
    "Spanish": (
        "Yo cultivo los tomates en el balcón porque son muy ricos para la ensalada",
        "El tomate necesita mucho sol durante todo el verano",
        "Yo arreglo los frenos en el taller porque son muy caros para la bicicleta",
    ),
    "Turkish": (
        "Ben balkonda domates yetiştiriyorum ve bu çok lezzetli bir sebze",
        "Domates için güneş ışığı gerekli",
        "Ben garajda bisiklet onarıyorum ve bu çok yorucu bir uğraş",
    ),
}
STARS = "We took the telescope up the hill and watched the comet until the clouds came over it"
TAXES = "They sent the invoice to the accountant and she filed all of the receipts with her audit"


@pytest.mark.parametrize("method", ["kin", "cosine"])
@pytest.mark.parametrize("language", TRIPLES)
def test_subjects_match_and_grammar_does_not(language, method):
    library = library_of(posts_of(**dict(zip("abc", TRIPLES[language], strict=True))))
    assert names(library.friends("a", method=method)) == ["b"]


def test_a_library_of_many_languages():
    texts = {
        f"{language} {role}": text
        for language, triple in TRIPLES.items()
        for role, text in zip("abc", triple, strict=True)
    }
    library = library_of(posts_of(**texts, english=[STARS * 9, TAXES * 9]))
    for language in TRIPLES:
        found = names(library.friends(f"{language} a"))
        assert f"{language} b" in found and f"{language} c" not in found, language


@pytest.mark.parametrize("joined", [False, True], ids=["own posts", "within a post"])
@pytest.mark.parametrize("language", ["German", "French", "Spanish", "Russian", "Japanese"])
def test_a_second_language_makes_no_match(language, joined):
    one, _, other = TRIPLES[language]
    texts = {"a": [STARS, one], "b": [TAXES, other]}
    if joined:
        texts = {
            name: f"{english}. " * 3 + f"{rest}. " * 2 for name, (english, rest) in texts.items()
        }
    assert library_of(posts_of(**texts)).friends("a", method="cosine") == []


def test_a_long_post_that_ends_in_another_language(words):
    german = ". ".join(TRIPLES["German"])
    assert not words(f"{STARS}. " * 12 + german).keys() & {"ich", "und", "das", "nicht", "dem"}


def test_a_translation_after_a_long_original(words):
    text = f"{TRIPLES['French'][0]}. " * 40 + f"{TRIPLES['German'][0]}. " * 40
    assert not words(text).keys() & {"des", "sur", "ich", "und", "nicht"}


def test_everyday_nouns_are_subjects_in_any_language(words):
    text = "Эта книга о том, что такое война, и эта машина была там, где город"
    assert words(text).keys() == {"книга", "война", "машина", "город"}


def test_short_text_takes_the_main_language(words):
    german = posts_of(a="die Hüte", b=". ".join(TRIPLES["German"]))
    assert words(german) == {"hüte": 1}
    assert words(posts_of(a="die casting", b=STARS)) == {"die": 1, "casting": 1}
    library = library_of(posts_of(a=TRIPLES["German"][0], b="die casting dies are made of steel"))
    assert names(library.match("die Tomate", method="cosine")) == ["a"]


def test_another_languages_function_words_are_subjects_in_english(words):
    text = "The war was over, and the man with the hat had to die for it in the bin by the door"
    found = words(posts_of(a=text, b=". ".join(TRIPLES["German"] * 3)))
    assert found.keys() >= {"war", "man", "hat", "die", "bin"}


def test_language_overrides_detection(words):
    assert "und" in words(TRIPLES["German"][0], language="en")
    assert words("die Tomaten", language="DE-at") == {"tomaten": 1}
    with pytest.raises(blogkin.UsageError, match="ISO 639-1"):
        blogkin.open(language="klingon")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++, C# and 3D in F#.", {"c++", "c#", "3d", "f#"}),
        ("मुझे किताबें पसंद हैं", {"किताबें", "पसंद"}),
        ("புத்தகங்கள் மற்றும் பாடல்கள்", {"புத்தகங்கள்", "பாடல்கள்"}),
        ("ＰＹＴＨＯＮ and ﬁsh", {"python", "fish"}),
        ("用Python写爬虫", {"python", "写", "爬虫"}),
        ("sour\xaddough 🍞 in 2024", {"sourdough"}),
    ],
)
def test_terms_are_whole(words, text, expected):
    assert words(text).keys() == expected


@pytest.mark.parametrize(
    "text", ["café crème brûlée", "Tiếng Việt phở", "토마토 햇빛", "ガラス パンダ", "ёлка йогурт"]
)
def test_composed_and_decomposed_accents_agree(words, text):
    assert words(unicodedata.normalize("NFD", text)) == words(text) != {}


def test_case_and_inflection_do_not_count(words):
    assert list(words("Gardens GARDEN gardening garden's").values()) == [4]


def test_bulk_detection_agrees_with_py3langid():
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    texts = [*chain(*TRIPLES.values()), STARS, TAXES.upper(), "Ovo je naša nova kuća", "x", "…"]
    guesses = map(identifier.classify, texts)
    assert classify(texts) == [code * (probability >= 0.4) for code, probability in guesses]
    assert classify([TRIPLES["German"][0], TRIPLES["Turkish"][0], "x"]) == ["de", "tr", ""]


@pytest.mark.parametrize(
    "text", ["Işık ışık IŞIK ışıklar", "Irmak ırmak IRMAK ırmaklar", "İnek inek İNEK inekler"]
)
def test_turkish_capitals_count_as_their_own_small_letters(words, text):
    assert list(words(text, language="tr").values()) == [4]
