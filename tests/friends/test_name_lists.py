"""--among and --exclude read names and pairs however they were typed or saved."""

import gzip

import polars as pl
import pytest
from corpora import library_of, names, posts_of

import blogkin

EVERYONE = {"ada", "Lovelace, Ada", "Zoë", "@handle", "name", "007", "#hash"}


@pytest.fixture(scope="module")
def library():
    return library_of(posts_of(**dict.fromkeys({"asker", *EVERYONE}, "rye loaf")))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="list.txt"):
        (path := tmp_path / name).write_bytes(
            content if type(content) is bytes else content.encode()
        )
        return str(path)

    return save


def friends(library, query="asker", **filters):
    library.notes.clear()
    return set(names(library.friends(query, **filters)))


@pytest.mark.parametrize(
    "content",
    [
        "ada\nZoë\n007",
        "\ufeff  ADA \r\n\r\nZoe\u0308\r\n007\r\n",
        "ada\rZoë\r007\r",
        "ada\nZoë\n007\n".encode("utf-16"),
        "ada, Zoë, 007\n",
        '"ada"\n"Zoë"\n"007"\n',
        "Writer\nada\nZoë\n007\n",
        "People I follow\n\nposts;Author\n3;ada\n;\n4;Zoë\n5;007\n",
        "writer,posts,first\nada,1,\nZoë,1,\n007,1,\n",
        "ada,met in May\nZoë\n007,a colleague\n",
        "1\tada\n2\tZoë\n3\t007\n",
        '{"writer": "ada"}\n{"writer": "Zoë"}\n{"writer": "007"}\n',
        gzip.compress("writer\nada\nZoë\n007\n".encode(), mtime=0),
    ],
    ids=lambda content: ascii(content[:20]),
)
def test_a_list_of_names(library, saved, content):
    listed, path = {"ada", "Zoë", "007"}, saved(content)
    assert friends(library, among=path) == listed
    assert friends(library, exclude=path) == EVERYONE - listed
    assert not library.notes


def test_names_that_look_like_something_else(library, saved):
    path = saved("name\nLovelace, Ada\n'@handle\n#hash\n")
    assert friends(library, among=path) == {"name", "Lovelace, Ada", "@handle", "#hash"}


@pytest.mark.parametrize(
    "content",
    [
        'asker,ada\n"Lovelace, Ada",asker\nZoë,007\n',
        'a, b\nASKER, Ada\n"Lovelace, Ada", asker\nZoë, 007\nasker, stranger\n',
        "Known pairs\n\nFriend;Rank;Writer\nada;1;asker\nLovelace, Ada;2;asker\nZoë;1;007\n",
        "1\tasker\tada\n2\tasker\tLovelace, Ada\n3\tZoë\t007\n",
    ],
)
def test_a_list_of_pairs(library, saved, content):
    path = saved(content, "pairs.csv")
    assert friends(library, exclude=path) == EVERYONE - {"ada", "Lovelace, Ada"}
    assert "asker" not in friends(library, "ada", exclude=path)
    with pytest.raises(blogkin.InputError, match="not pairs"):
        library.friends("asker", among=path)


def test_earlier_suggestions_can_be_excluded(library, tmp_path):
    earlier = library.all_friends(top=3)
    earlier.write_parquet(path := tmp_path / "earlier.parquet")
    told = set(earlier.filter(pl.col("writer") == "asker")["friend"])
    assert friends(library, exclude=path) <= EVERYONE - told


def test_pairs_can_name_an_outsider(library, saved):
    found = library.match(posts_of(new="rye"), exclude=saved("new,ada\n"))
    assert set(names(found)) == {"asker", *EVERYONE} - {"ada"}


def test_names_and_files_combine(library, saved):
    found = friends(library, among=[saved("ada\n007\n"), "zoë"], exclude=["007"])
    assert found == {"ada", "Zoë"}
    assert friends(library, among=[]) == set()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "names no writer"),
        ("nobody\nelse\n", "names no writer"),
        ("ADA\nnobody\n", "such as 'nobody'"),
        ("a,b\nnobody,ada\n", "None of the pairs"),
        ("a,b\nasker,ada\nasker,adda\n", "such as 'adda'"),
    ],
)
def test_names_that_fit_nobody_are_mentioned(library, saved, content, said):
    friends(library, exclude=saved(content))
    assert said in " ".join(library.notes)


def test_what_is_neither_a_name_nor_a_list_is_refused(library, saved, tmp_path):
    with pytest.raises(blogkin.UnknownWriterError, match=r"not a file.*Did you mean 'ada'"):
        library.friends("asker", exclude="adda")
    for path in (tmp_path / "missing.txt", tmp_path, saved('"ada\n007\n')):
        with pytest.raises(blogkin.InputError, match=tmp_path.name):
            library.friends("asker", exclude=path)
