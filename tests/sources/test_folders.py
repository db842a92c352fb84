import gzip

import pytest
from sources.small_exports import WORDPRESS, ghost, tarred, wordpress, wordpress_item, zipped

from blogkin.errors import InputError
from blogkin.sources import limits
from blogkin.sources.reading import source_parts

TABLE = "author,text\nAda,Glaze\n"


def test_one_bad_file_does_not_stop_the_others(save, read, tmp_path):
    save("good.csv", TABLE)
    save("cut.xml", WORDPRESS[:-40])
    save("cut.zip", zipped({"a.csv": TABLE})[:-9])
    save("empty.csv", "")
    save("cat.png", b"\x89PNG\0\0")
    save("settings.json", '{"description": "A blog", "theme": "dark"}')
    save("people.csv", "name,email\nAda,ada@a.example\n")
    save(".blogkin/posts.csv", TABLE)
    (tmp_path / "loop").symlink_to(tmp_path)
    batch = read(tmp_path)
    assert batch.posts["text"].to_list() == ["Glaze"]
    failed = [failure.source.rpartition("/")[2] for failure in batch.failures]
    assert failed == ["cut.xml", "cut.zip", "empty.csv"]
    assert batch.skipped == {"file that is not posts": 3}


def test_many_small_files_come_in_several_parts(save):
    archive = save("a.zip", zipped({f"{number}.txt": "Glaze" for number in range(1100)}))
    assert len(list(source_parts(archive))) == 3


def test_tables_of_one_name_are_not_one_writer(save, read, tmp_path):
    for name in ("ada", "bo"):
        save(f"{name}/posts.csv", "text\nGlaze\n")
    assert read(tmp_path).posts["writers"].to_list() == [["ada/posts"], ["bo/posts"]]


def test_nothing_to_read_is_an_error(save, read, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="not a file of posts"):
        read(save("cat.png", b"\x89PNG\0\0"))
    with pytest.raises(InputError, match="holds no file of posts"):
        read(tmp_path)
    with pytest.raises(InputError, match="write https://"):
        read("www.kiln.example")


def test_an_address_becomes_a_subscription(read):
    assert [feed.url for feed in read("https://kiln.example/feed").subscriptions] == [
        "https://kiln.example/feed"
    ]


def test_an_archive_writes_no_file(save, read, tmp_path):
    archive = save("in/a.tar", tarred({"../out.csv": TABLE}))
    assert read(archive).posts.height == 1
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.tar", "in"]


def test_a_tar_cut_between_two_files_is_noticed(save, read):
    with pytest.raises(InputError, match="cut short"):
        read(save("a.tar", tarred({"a.csv": TABLE, "b.csv": TABLE})[:1024]))


def nested(content, times):
    return nested(gzip.compress(content), times - 1) if times else content


PAST_LIMITS = {
    "wide.gz": gzip.compress(b"a" * 3_000_000),
    "wide.zip": zipped({"a.txt": "a" * 3_000_000}),
    "layers.gz": nested(TABLE.encode(), 5),
    "many.zip": zipped({f"{n}.txt": "a" for n in range(11)}),
    "many.tar": tarred({f"{n}.txt": "a" for n in range(11)}),
    "long.md": "a" * 200_000,
    "long.csv": TABLE + "Ada," + "a" * 200_000,
    "long.xml": wordpress(wordpress_item(1, "a\n" * 2_000_000)),
    "large.json": ghost({"html": "a" * 2_000_000}),
    "twice.gz": nested(b"a" * 3_000_000, 2),
    "stray.xlsx": zipped(
        {"xl/workbook.xml": "", "xl/worksheets/1.xml": '<c r="XFD999999"><v>1</v></c>'}
    ),
    "columns.csv": "text" + ",a" * 10_001,
    "deep.xml": wordpress("<a>" * 300),
    # Python's own limit is about 1,000 levels up to 3.11, and the size of the stack from 3.14.
    "deep.json": '[{"text": ' + "[" * 2_000_000,
    "deep.jsonl": '{"text": "a"}\n{"text": ' + "[" * 2_000_000 + "]" * 2_000_000 + "}\n",
}


@pytest.mark.parametrize("name", PAST_LIMITS)
def test_input_past_a_limit_is_refused(name, save, read, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_MEMBERS", 10)
    monkeypatch.setattr(limits, "MAX_POST_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 1_000_000)
    with pytest.raises(InputError, match=f"{name}.*limit"):
        read(save(name, PAST_LIMITS[name]))


def test_xml_entities_are_refused(save, read):
    export = WORDPRESS.replace("?><rss", '?><!DOCTYPE rss [<!ENTITY a "b">]><rss')
    with pytest.raises(InputError, match="declares an XML entity"):
        read(save("a.xml", export))
