import shutil

import polars as pl
import pytest
from store.libraries import answers, files, sql, table

import blogkin

HARMS = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "clipped": lambda data: data[:-5],
    "overwritten": lambda data: b"\xa5" * len(data),
    "holed": lambda data: data[:100] + bytes(len(data) // 2) + data[100 + len(data) // 2 :],
}


@pytest.fixture
def built(folder):
    """The answers of a closed library with a full cache."""
    with blogkin.open(folder) as library:
        library.add(table())
        return answers(library)


@pytest.mark.parametrize("harm", [*HARMS, "deleted"])
def test_a_damaged_cache_is_rebuilt(built, folder, harm):
    entries = list(folder.glob("cache/*/*"))
    assert entries
    whole = {entry: entry.stat().st_size for entry in entries}
    if harm == "deleted":
        shutil.rmtree(folder / "cache")
    for entry in entries * (harm in HARMS):
        entry.write_bytes(HARMS[harm](entry.read_bytes()))
    with blogkin.open(folder) as library:
        assert answers(library) == built
    assert {entry: entry.stat().st_size for entry in entries} == whole


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_database_is_reported_and_left_as_it_is(built, cli, folder, tmp_path, harm):
    table(prefix="more").write_csv(source := tmp_path / "more.csv")
    database = folder / "library.sqlite"
    database.write_bytes(HARMS[harm](database.read_bytes()))
    before = files(folder)
    for command in (["writers"], ["friends", "w0"], ["add", source], ["remove", "w0"], ["refresh"]):
        status, output, message = cli(*command)
        assert (status, output) == (1, "")
        assert f"{database} is damaged" in message
    assert files(folder) == before


@pytest.mark.parametrize(
    ("change", "complaint"),
    [("user_version = 3", "Upgrade blogkin"), ("application_id = 0", "not a blogkin library")],
)
def test_a_newer_or_foreign_database_is_refused(built, cli, folder, examples, change, complaint):
    sql(folder, f"PRAGMA {change}")
    before = files(folder)
    for command in (["friends", "w0"], ["add", examples]):
        status, _, message = cli(*command)
        assert (status, complaint in message) == (1, True)
    assert files(folder) == before


def test_a_users_own_cache_folder_is_never_emptied(library, folder):
    (own := folder / "cache" / "thumbnails" / "cat.png").parent.mkdir(parents=True)
    own.write_text("miaow")
    library.add(table())
    library.view()
    library.remove("w0")
    assert own.read_text() == "miaow"


def test_output_replaces_only_its_own_partitions(built, cli, tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    table().write_parquet(theirs / "part-00000.parquet")
    assert cli("writers", "--output", f"{theirs}/")[0] == 2
    assert pl.read_parquet(theirs).equals(table())
    for command, height in (("posts", 32), ("writers", 8)):
        assert cli(command, "--output", f"{tmp_path}/ours/")[0] == 0
        assert pl.read_parquet(tmp_path / "ours").height == height


def test_a_private_output_file_stays_private(built, cli, tmp_path):
    (output := tmp_path / "posts.csv").touch(0o600)
    assert cli("posts", "--output", output)[0] == 0
    assert output.stat().st_size
    assert output.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("harm", ["last page cut", "text zeroed", "end of a text zeroed"])
def test_damage_that_sqlite_reads_past_is_found(cli, folder, tmp_path, harm):
    with blogkin.open(folder) as library:
        library.add(table(), [blogkin.Post(writer="long", text="xylograph " * 9_000 + "finis")])
    database = folder / "library.sqlite"
    data = bytearray(database.read_bytes())
    if harm == "last page cut":
        del data[-4096:]
    else:
        end = (
            data.index(b"xylograph " * 500) + 600
            if harm == "text zeroed"
            else data.index(b"finis") + 5
        )
        data[end - 512 : end] = bytes(512)
    database.write_bytes(data)
    table(prefix="more").write_csv(source := tmp_path / "more.csv")
    for command in (["posts"], ["add", source]):
        status, output, message = cli(*command)
        assert (status, output, "is damaged" in message) == (1, "", True)
    assert database.read_bytes() == data


def test_a_text_full_of_zeros_is_not_taken_for_damage(cli, folder):
    with blogkin.open(folder) as library:
        library.add([blogkin.Post(writer="ada", text="rye" + "\0" * 99 + "loaf")])
    (folder / "library.checked").unlink()
    assert cli("posts")[0] == 0
