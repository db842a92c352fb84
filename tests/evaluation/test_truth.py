import zipfile
from xml.sax.saxutils import escape

import polars as pl
import pytest

from blogkin.errors import InputError
from blogkin.evaluation.truth import read_judgements, read_labels, read_pairs

WRITERS = ["ada", "bo", "Zoë", "@dee", "007"]
LABELS = {"ada": {"bees", "bread"}, "bo": {"bread"}, "Zoë": {"chess"}}
VERDICTS = [("ada", "@dee", False), ("ada", "bo", True)]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="truth.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        "writer,label\nada,bread;bees\nbo,bread\nZoë,chess\n",
        "author,label\nada,bread\nada,bees\nbo,bread\nbo,bread\nZoë,chess\n007,\n",
        '\ufeffLabel;Writer\r\n"bread; bees;";ada \r\nbread;BO\r\n;\r\nchess;Zoe\u0308\r\n',
        "ada,bread;bees\nbo,bread\nZoë,chess\n",
        "who\tindustry\nada\tbread;bees\nbo\tbread\nZoë\tchess",
    ],
)
def test_labels_as_people_save_them(saved, text):
    assert read_labels(saved(text), WRITERS, pytest.fail) == LABELS


def test_labels_in_lists(tmp_path):
    rows = {"writer": list(LABELS), "labels": [sorted(own) for own in LABELS.values()]}
    pl.DataFrame(rows).write_parquet(tmp_path / "labels.parquet")
    assert read_labels(tmp_path / "labels.parquet", WRITERS) == LABELS


def test_the_case_of_a_label_does_not_count(saved):
    labels = read_labels(saved("writer,label\nada,bread\nbo,Bread\n007,go\n"), WRITERS)
    assert labels["ada"] == labels["bo"]


def test_some_unknown_writers_get_a_note(saved):
    strangers = "".join(f"x{number},go\n" for number in range(5))
    notes, path = [], saved(f"writer,label\nada,go\nbo,go\n007,tea\n{strangers}")
    assert set(read_labels(path, WRITERS, notes.append)) == {"ada", "bo", "007"}
    assert "'x0', 'x1', 'x2' and 2 more" in notes[0]


def test_a_name_that_fits_two_writers_is_not_guessed(saved):
    notes, path = [], saved("writer,label\nADA,go\nbo,go\ncy,go\nAda,tea\n")
    assert set(read_labels(path, ["ada", "Ada", "bo", "cy"], notes.append)) == {"Ada", "bo", "cy"}
    assert "'ADA'" in notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty|no table"),
        ("writer,label\n", "no rows"),
        ("writer,label\nada,\n", "blank"),
        ("writer,label\nx,go\ny,tea\n", "not in the library: 'x', 'y'"),
        ("writer,label\nada,go\nbo,Go\nx,tea\n", "one label"),
        ("writer,age,town\nada,3,Ely\n", "no column called 'label'"),
    ],
)
def test_useless_labels_are_refused(saved, text, message):
    with pytest.raises(InputError, match=rf"truth\.csv.*({message})"):
        read_labels(saved(text), WRITERS, lambda note: None)


@pytest.mark.parametrize("header", ["a,b\n", "writer,friend\n", "one,other\n", ""])
def test_pairs_go_both_ways(saved, header):
    pairs = read_pairs(saved(header + "007,bo\nada,bo\nbo,ada\nada,ada\n"), WRITERS, pytest.fail)
    assert pairs.rows() == [("007", "bo"), ("ada", "bo"), ("bo", "007"), ("bo", "ada")]


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,b\n", "no rows"), ("a,b\nada,x\n", "not in the library"), ("a,b\nbo,bo\n", "themselves")],
)
def test_useless_pairs_are_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(saved(text), WRITERS)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("yes", "no"), [("Yes ", "no"), ("1.0", "0"), ("TRUE", "FALSE"), ("X", ""), ("y", " ")]
)
def test_verdicts_as_people_type_them(saved, separator, yes, no):
    rows = [
        ["writer", "friend", "verdict", "writer_posts"],
        ["ada", "bo", yes, '"Rye, spelt;\nand ""more"""'],
        ["ada", "'@dee", no, "Café"],
    ]
    path = saved("".join(separator.join(row) + "\r\n" for row in rows), encoding="utf-16")
    assert read_judgements([path], WRITERS, lambda note: None)[0].rows() == VERDICTS


def test_a_workbook_of_verdicts(tmp_path):
    def cell(value):
        if isinstance(value, bool):
            return f'<c t="b"><v>{value:d}</v></c>'
        if isinstance(value, int):
            return f"<c><v>{value}</v></c>"
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    rows = [("writer", "friend", "verdict"), ("ada", "bo", True), ("ada", "'@dee", 0)]
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    links = '<Relationships><Relationship Id="s" Type="{}/{}" Target="{}"/></Relationships>'
    with zipfile.ZipFile(tmp_path / "judge.xlsx", "w") as book:
        book.writestr("[Content_Types].xml", "<Types/>")
        book.writestr("_rels/.rels", links.format(kinds, "officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", links.format(kinds, "worksheet", "s.xml"))
        sheets = '<sheets><sheet name="One" sheetId="1" r:id="s"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="{kinds}">{sheets}</workbook>')
        book.writestr("xl/s.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    assert read_judgements([tmp_path / "judge.xlsx"], WRITERS)[0].rows() == VERDICTS


def test_a_blank_beside_a_no_is_not_judged(saved):
    notes, path = [], saved("writer,friend,verdict\nada,bo,yes\nada,@dee,no\nada,007,\n")
    (sheet,) = read_judgements([path, path], WRITERS, notes.append)
    assert sheet.rows() == VERDICTS
    assert "not judged" in notes[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ada,bo,\n", "no verdicts yet"),
        ("ada,bo,maybe\n", "'ada' and 'bo' has the verdict 'maybe'"),
        ("ada,bo,10\n", "the verdict '10'"),
        ("ada,bo,yes\nada,bo,no\n", "both yes and no"),
        ("ada,bo,✓\nada,007,x\n", "a tick or a cross"),
    ],
)
def test_unclear_sheets_are_refused(saved, rows, message):
    with pytest.raises(InputError, match=message):
        read_judgements([saved("writer,friend,verdict\n" + rows)], WRITERS)
