import pytest

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.decoding import decode

FRENCH = "Le café de José était fermé"
STRAY = f"one\n{FRENCH}\n".encode() + b"it\x92s\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The UI+API work", "ascii"),
        ("\x1b[31mred\x1b(B\x1b[m", "ascii"),
        ("A lost \ufffd", "utf-8"),
        (FRENCH, "utf-8-sig"),
        (FRENCH, "utf-16"),
        (FRENCH, "cp1252"),
        ("Привет, как дела сегодня", "cp1251"),
        ("今天天气很好", "gbk"),
        ("今日はいい天気です", "cp932"),
        ("<?xml version='1.0' encoding='iso-8859-2'?><a>Żur</a>", "iso-8859-2"),
        (f"<?xml version='1.0' encoding='iso-8859-1'?><a>{FRENCH}</a>", "utf-8"),
        (f'Write `<meta charset="latin1">`. {FRENCH}', "utf-8"),
    ],
)
def test_text_comes_out_right(text, encoding):
    assert decode(text.encode(encoding), "a", None) == text


def test_the_http_charset_is_honoured():
    assert decode("Żur".encode("iso-8859-2"), "a", None, "text/xml; charset=ISO-8859-2") == "Żur"


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", "Привет мир".encode()])
def test_a_stray_byte_is_refused_with_its_line(start):
    with pytest.raises(InputError, match=r'a: line 3 .*`encoding="utf-8"`'):
        decode(start + STRAY, "a", None)


@pytest.mark.parametrize("given", [("utf-8", None), (None, "text/xml")])
def test_a_stray_byte_spoils_only_itself_when_asked_or_fetched(given):
    assert decode(STRAY, "a", *given) == f"one\n{FRENCH}\nit\ufffds\n"


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        ("cp1252", ("utf-8", None)),
        ("cp1252", (None, "text/xml; charset=utf-8")),
        ("utf-16-le", (None, None)),
        ("utf-32", (None, None)),
    ],
)
def test_a_file_in_another_encoding_is_refused(saved, given):
    with pytest.raises(InputError, match="`encoding=`"):
        decode(FRENCH.encode(saved), "a", *given)
    assert decode(FRENCH.encode(saved), "a", saved) == FRENCH


def test_a_table_whose_first_accent_comes_late(save, read, monkeypatch):
    monkeypatch.setattr(limits, "MB", 100)
    batch = read(
        save("a.csv", ("author,text\n" + "Ada,x\n" * 99 + f"Bo,{FRENCH}\n").encode("cp1252"))
    )
    assert batch.posts["text"][-1] == FRENCH
    assert "read as cp1252" in batch.notes[-1]


@pytest.mark.parametrize("text", ["It cost £5 at the market", "naïve", "a café", "3 µm", "¥100"])
def test_a_few_western_characters_are_right_or_refused(text):
    try:
        read = decode(text.encode("cp1252"), "a", None)
    except InputError as error:
        read = text if "cp1252" in str(error) else error
    assert read == text
