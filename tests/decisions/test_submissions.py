"""Tables of submissions and conflicts, as conference systems and spreadsheets save them."""

import csv

import polars as pl
import pytest

import blogkin
from blogkin.library.person_names import NameIndex

REVIEWERS = {
    "Ada Lovelace": "chess",
    "Jürgen Müller": "chess",
    "Wei Li": "bread",
    "Bo Kim": "stars",
}


@pytest.fixture
def library(post):
    library = blogkin.open()
    library.add([post(name, subject) for name, subject in REVIEWERS.items() for _ in range(3)])
    return library


@pytest.fixture
def saved(tmp_path):
    def save(name, *rows, delimiter=","):
        with (tmp_path / name).open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return tmp_path / name

    return save


def allowed(library, source, **options):
    """Everyone who may review the one text, of which there must be two."""
    with pytest.raises(blogkin.InputError, match="only 2 of the 4"):
        library.assign(source, per_text=3, **options)
    return {each.reviewer for each in library.assign(source, per_text=2, **options)}


@pytest.mark.parametrize(
    "cell",
    [
        "A. Lovelace",
        "Lovelace, A.",
        "Lovelace AK, Doe J",
        "Ada K. Lovelace",
        "Prof. Dr. Ada LOVELACE²*",
        "Doe, J. and Lovelace, Ada",
        "J Doe (MIT)\nAda Lovelace (Oxford, UK)",
    ],
)
def test_a_name_matches_in_its_usual_forms(cell):
    assert NameIndex([("Ada Lovelace", 1), ("Ada Lee", 2), ("Bo Lovelace", 3)]).find(cell) == {1}


@pytest.mark.parametrize("cell", ["Ann Lovelace", "Lovelace", "A. L.", "writer 1", "Ada Love"])
def test_other_names_do_not(cell):
    assert not NameIndex([("Ada Lovelace", 1), ("writer 12", 2)]).find(cell)


@pytest.mark.parametrize(
    "authors",
    [
        {"Authors": "A. Lovelace and Juergen Mueller"},
        {"Author 1": "Ada Lovelace", "Author 2": "Müller, J.", "Author 3": ""},
        {"Author": "Ada Lovelace", "Author 2 First Name": "J", "Author 2 Last Name": "Müller"},
    ],
)
def test_no_author_reviews_their_own_text(library, saved, text, authors):
    row = {"#": 1, **authors, "Abstract": text("chess")}
    for source in (saved("subs.csv", row, row.values()), pl.DataFrame([row])):
        assert allowed(library, source) == {"Wei Li", "Bo Kim"}


def test_a_row_for_each_author_is_one_text(library, saved, text):
    abstract = text("chess")
    rows = [1, "Ada", "Lovelace", abstract], [1, "Jürgen", "Müller", abstract]
    source = saved("subs.csv", ["paper", "first", "last", "abstract"], *rows)
    assert allowed(library, source) == {"Wei Li", "Bo Kim"}


@pytest.mark.parametrize(
    "rows",
    [
        [["paper", "given_name", "family_name"], [7, "Ada", "Lovelace"], [7, "Wei", "Li"]],
        [["Paper ID", "Conflicts"], ["#7", "Lovelace, A.; LI Wei"]],
        [["member name", "submission #"], ["Ada Lovelace", "007"], ["Wei Li", 7]],
        [["id", "reviewer"], [7, "Ada Lovelace", "Wei Li"]],
        [[7, "A. Lovelace"], ["Z. Doe", "Wei Li"]],
    ],
)
@pytest.mark.parametrize("delimiter", ",;")
def test_every_declared_conflict_holds(library, saved, text, rows, delimiter):
    source = saved("subs.csv", ["id", "author", "text"], [7, "Zoe Doe", text("chess")])
    conflicts = saved("conflicts.csv", *rows, delimiter=delimiter)
    assert allowed(library, source, conflicts=conflicts) == {"Jürgen Müller", "Bo Kim"}


def test_no_status_drops_a_submission(library, saved, text, tmp_path):
    statuses = ["submitted", "draft", ""]
    rows = ([status or "blank", "Zoe", text("chess"), status] for status in statuses)
    source, ids = saved("subs.csv", ["id", "author", "text", "Status"], *rows), {*statuses, "blank"}
    assert {each.id for each in library.assign(source)} == ids - {""}
    assert {
        each.writer for each in library.match(source, reading={"author_column": "id"})
    } == ids - {""}
    (folder := tmp_path / "papers").mkdir()
    for number, mark in enumerate(["status: submitted", "draft: true"]):
        (folder / f"{number}.md").write_text(f"---\ntitle: T\n{mark}\n---\n{text('bread')}")
    assert len(library.assign(folder, per_text=1)) == 2
    assert not blogkin.open().add(source).writers  # as posts, they are still not public
