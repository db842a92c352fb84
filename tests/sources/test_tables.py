import csv
import gzip
import io
import json
from datetime import UTC, date, datetime

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.small_exports import workbook

from blogkin.errors import InputError, UsageError
from blogkin.records import Post
from blogkin.sources import limits
from blogkin.sources.reading import source_parts
from blogkin.sources.table.columns import find_column
from blogkin.sources.table.whole import read_table

HEADER = ["id", "author", "date", "text"]
ROWS = [
    ["007", "José Núñez", "2024-03-14", 'Rye, crème and a "crumb";\nthen bake.'],
    ["8", "NA", "2024-04-02", "Oil the chain"],
    ["9", "NA", "", ""],
]
EXPECTED = [
    (["José Núñez"], "007", datetime(2024, 3, 14, tzinfo=UTC), ROWS[0][3]),
    (["NA"], "8", datetime(2024, 4, 2, tzinfo=UTC), "Oil the chain"),
    (["NA"], "9", None, ""),
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def summary(batch):
    return batch.posts["writers", "id", "date", "text"].rows()


CLEAN = delimited([HEADER, *ROWS])
SAVED = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "legacy.csv": delimited([HEADER, *ROWS], ";").encode("cp1252"),
    "unicode.txt": delimited([HEADER, *ROWS], "\t").replace("\n", "\r\n").encode("utf-16"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "quoted.csv": delimited([HEADER, *ROWS], "|", quoting=csv.QUOTE_ALL),
    "titled.csv": "sep=;\nMy posts, by author;;;\n\n"
    + delimited([HEADER, [], *ROWS, [""] * 4], ";"),
    "shouted.csv": delimited([[" ID", "Author Name ", "Post-Date", "BODY"], *ROWS]),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "fenced.csv": f"```csv\n{CLEAN}```",
    "day-first.csv": CLEAN.replace("2024-03-14", "14/03/2024").replace("2024-04-02", "02/04/2024"),
    "month-first.csv": CLEAN.replace("2024-03-14", "3/14/24").replace("2024-04-02", "4/2/24"),
    "decomposed.csv": CLEAN.replace("José", " Jose\u0301"),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "list.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"count": 3, "posts": RECORDS}),
    "by-column.json": pd.DataFrame(RECORDS).to_json(),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "lines.json": "\r\n".join(map(json.dumps, RECORDS)),
    "mixed.jsonl": "\n".join(map(json.dumps, RECORDS)).replace('"8"', "8"),
    "nested.jsonl": "\n".join(
        json.dumps(row | {"author": {"email": "a@b.example", "name": row["author"]}})
        for row in RECORDS
    ),
    "book.xlsx": workbook(About=[["Made in May"]], Posts=[["My posts"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(name, save, read):
    assert summary(read(save(name, SAVED[name]))) == EXPECTED


@pytest.mark.parametrize("name", ["clean.csv", "titled.csv", "day-first.csv", "mixed.jsonl"])
def test_small_blocks_change_nothing(name, save, read, monkeypatch):
    monkeypatch.setattr(limits, "PART_BYTES", 20)
    path = save(name, SAVED[name])
    assert len(list(source_parts(path))) > 1
    assert summary(read(path)) == EXPECTED


def test_frames_and_parquet(tmp_path, read, monkeypatch):
    frame = pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_date(strict=False))
    path = tmp_path / "odd [name]*.parquet"
    frame.write_parquet(path)
    monkeypatch.setattr(limits, "PART_BYTES", 100)
    assert len(list(source_parts(path))) == 3
    for source in (path, frame, frame.lazy(), pd.DataFrame(RECORDS).set_index("author")):
        assert summary(read(source)) == EXPECTED


def test_pandas_types(read):
    frame = pd.DataFrame(
        {
            "id": [1.0, None],
            "authors": [("Ada", "Bo"), 7],
            "date": pd.to_datetime(["2024-03-14 10:00", None]).tz_localize("Europe/Paris"),
            "text": pd.Categorical(["a", None]),
            0: [object(), None],
        }
    )
    assert summary(read(frame)) == [
        (["Ada", "Bo"], "1", datetime(2024, 3, 14, 9, tzinfo=UTC), "a"),
        (["7"], None, None, ""),
    ]


@given(
    st.lists(st.text('ab ,;"\n\té', min_size=1, max_size=9).map(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([8, 1000]),
)
def test_any_cells_come_back(tmp_path_factory, read, texts, separator, block):
    path = tmp_path_factory.mktemp("cells") / "posts.csv"
    rows = [["author", "text"], *(["Ada", text] for text in texts)]
    path.write_text(delimited(rows, separator), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "PART_BYTES", block)
        assert read(path).posts["text"].to_list() == texts


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('author,text\nAda,a 5" nail\nBo,a 7" disc\n', ['a 5" nail', 'a 7" disc']),
        ('author\ttext\nAda\t"Hi" she said\n', ['"Hi" she said']),
        ('author, text\nAda, "one, two"\n', ["one, two"]),
        ("author,text,tags\nAda,one\nBo,two,x,,\n", ["one", "two"]),
        ("text\none; two\nthree; four\n", ["one; two", "three; four"]),
        (f"author,text\nAda,{'x' * 200_000}\n\n", ["x" * 200_000]),
        ("writer,text\nAda,'=1+1\nBo,'tis\n", ["=1+1", "'tis"]),
        ("author,text\nAda,<p>Fish &amp; chips</p>\n", ["Fish & chips"]),
    ],
    ids=range(8),
)
def test_cells_as_people_type_them(content, texts, save, read):
    assert read(save("posts.csv", content)).posts["text"].to_list() == texts


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "author,text\n", "no rows"),
        ("a.csv", "author,words\nAda,x\n", "'words'.*text_column="),
        ("a.csv", "author,text,Text\nAda,x,y\n", "could each be"),
        ("a.csv", "author,text\nAda,x\nBo,one, two\n", "line 3 has 3 cells"),
        ("a.csv", 'author,text\nAda,"x\ny"\nBo,"cut', "line 4.*cut short"),
        ("a.csv", "author,date,text\nAda,2024-01-01,x\nBo,20", "line 3.*cut short"),
        ("a.csv", "author,date,text\nAda,01/02/2024,x\n", "01/02/2024.*date_order="),
        ("a.csv", "date,text\n13/02/2024,x\n02/13/2024,y\n01/02/2024,z\n", "both orders"),
        ("a.jsonl", '{"text": "x"}\n{"text": "y', "line 2"),
        ("a.jsonl", '{"text": "x"}\n{"text": "y"}\n[1]\n', "line 3 is not an object"),
        ("a.jsonl", '{"text": "x"}\n{"text": "y"} {"text": "z"}\n', "line 2"),
        ("a.json", '[{"text": "x"}', "cut short"),
        ("a.parquet", "PAR1 and no more", "damaged"),
        ("a.xlsx", "plain words", "damaged"),
    ],
)
def test_refusals_name_the_file_and_the_cause(name, content, message, save, read):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(save(name, content))


def test_options_settle_what_is_unclear(save, read):
    path = save("a.csv", "Who,When,Words\nAda,01/02/2024,x\n")
    named = {"author_column": "who", "date_column": "WHEN", "text_column": "words"}
    assert read(path, date_order="dmy", **named).posts["date"][0].month == 2
    batch = read(path, date_order="mdy", **named)
    assert batch.posts["date"][0].month == 1
    assert batch.notes == ["Columns: author=Who, text=Words, date=When."]
    with pytest.raises(InputError, match="no column is called 'body'"):
        read(path, text_column="body")
    with pytest.raises(UsageError, match="no known encoding"):
        read(path, encoding="runes")


@pytest.mark.parametrize(
    ("content", "options", "writers"),
    [
        ("author,text\nAda and Bo; Cy,x\n", {}, ["Ada and Bo; Cy"]),
        ("authors,text\nAda; Bo;Ada,x\n", {}, ["Ada", "Bo"]),
        ("author,text\n\"['Ada', 'Bo']\",x\n", {}, ["Ada", "Bo"]),
        ("author,co-authors,text\nAda,Bo;Cy,x\n", {}, ["Ada", "Bo", "Cy"]),
        ("author,co-authors,text\nAda,,x\n", {}, ["Ada"]),
        ("author,text\n ,x\n", {}, ["diary"]),
        ("title,text\nOne,x\n", {}, ["diary"]),
        ("author,text\nAda,x\n", {"writer": "Me"}, ["Me"]),
        ("author,text\nAda,x\n", {"by": "blog"}, ["diary"]),
    ],
)
def test_who_wrote_a_row(content, options, writers, save, read):
    batch = read(save("diary.csv", content), **options)
    assert batch.posts["writers"].to_list() == [writers]
    assert any("'diary'" in note for note in batch.notes) == (writers == ["diary"] and not options)


@pytest.mark.parametrize(
    ("column", "public", "hidden"),
    [
        ("Status", "Published", "pending"),
        ("status", "publish", ""),
        ("status", "\uff30ublic.", "trash"),
        ("published", "2024-03-14", "private"),
        ("visibility", "public", "members"),
        ("draft", "", "TRUE"),
        ("is_published", "1", "0"),
        ("published", "yes", "no"),
        ("post_password", "", "x"),
    ],
)
def test_only_public_rows_are_kept(column, public, hidden, save, read):
    batch = read(save("a.csv", f"author,text,{column}\nAda,x,{public}\nAda,SECRET,{hidden}\n"))
    assert batch.posts["text"].to_list() == ["x"]
    assert batch.skipped.total() == 1


@pytest.mark.parametrize("role", ["id", "url"])
def test_a_writers_own_id_or_address_is_no_key_for_posts(role, read):
    frame = pl.DataFrame({"author": "Ada", role: "https://a.example", "text": list("xyz")})
    assert read(frame).posts[role].null_count() == 3
    assert read(frame, **{f"{role}_column": role}).posts[role].null_count() == 0


def test_other_columns(read):
    row = {"author": "Ada", "text": "x", "tags": ["a", "b"], "comments": [{"text": "Nice"}]}
    assert read(pl.DataFrame([row])).posts["topics", "comments"].row(0) == ("a;b", "Nice")
    assert read(pl.DataFrame([row | {"comments": 3}])).posts["comments"][0] is None
    assert read(pl.DataFrame([row | {"tags": "a, b"}])).posts["topics"][0] == "a;b"
    assert "'someday'" in read(pl.DataFrame([row | {"date": "someday"}])).notes[-1]


def test_records(read):
    posts = (Post(writer=" Ada", text="a <b>", coauthors=("Bo",), date=date(2024, 3, 14)),)
    assert summary(read(iter(posts))) == [(["Ada", "Bo"], None, EXPECTED[0][2], "a <b>")]
    with pytest.raises(UsageError, match="not dict"):
        read([{"text": "x"}])
    with pytest.raises(InputError, match="Post 1 needs a writer"):
        read([Post(writer=" ", text="x")])


def test_a_table_of_labels(save, tmp_path):
    sheet = read_table(save("a.csv", "Labels\n\n Blogger ID ;Group\n007;NA\n;\n8;\n"))
    assert sheet.rows() == [("007", "NA"), ("8", None)]
    assert find_column(sheet.columns, ["writer", "blogger_id"]) == "Blogger ID"
    (tmp_path / "many").mkdir()
    for number in (1, 2):
        pl.DataFrame({"n": [number], "tags": [[1.0, 2.5]]}).write_parquet(
            tmp_path / f"many/{number}"
        )
    assert read_table(tmp_path / "many").rows() == [("1", ["1", "2.5"]), ("2", ["1", "2.5"])]


def test_a_false_key_is_false_in_a_short_last_batch_too(save, read, monkeypatch):
    rows = [f"ada,https://ada.example,post number {n:03}\n" for n in range(23)]
    monkeypatch.setattr(limits, "PART_BYTES", 20 * len(rows[0]))
    posts = read(save("t.csv", "author,url,text\n" + "".join(rows))).posts
    assert len(posts) == posts["url"].null_count() == 23


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ada Li, Bo Chen", ["Ada Li", "Bo Chen"]),
        ("Ada and Bo", ["Ada", "Bo"]),
        ("Li, Ada; de Wit, Bo J.", ["Li, Ada", "de Wit, Bo J."]),
        ("Ada Li, Jr.", ["Ada Li, Jr."]),
        ("['Research and Design', 'Bo']", ["Research and Design", "Bo"]),
    ],
)
def test_a_list_of_authors_is_a_byline(save, read, cell, names):
    assert read(save("t.csv", f'authors,text\n"{cell}",rye\n')).posts["writers"].to_list() == [
        names
    ]


def test_a_row_that_is_not_public_is_withdrawn_but_a_revision_is_not(save, read):
    rows = "1,Ada,private,post,SECRET day,x\n2,Ada,inherit,revision,,y\n3,Ada,publish,post,,y\n"
    path = save("t.csv", "id,author,status,post_type,date,text\n" + rows)
    batch = read(path)
    assert batch.posts["id"].to_list() == ["3"]
    assert batch.withdrawn["writers", "id", "source"].rows() == [(["Ada"], "1", str(path))]
    assert "SECRET" not in repr(batch.notes)


@pytest.mark.parametrize(("column", "cell"), [("trashed", "1"), ("deleted_at", "2024-03-14")])
def test_a_table_with_no_public_row_is_still_complete(column, cell, save, read):
    path = save("t.csv", f"author,text,{column}\nAda,x,{cell}\n")
    batch = read(path)
    assert (batch.posts.height, batch.withdrawn.height) == (0, 1)
    assert batch.complete_sources == {str(path)}


def test_a_shared_address_withdraws_nothing(read):
    status = ["public", "private", "private"]
    frame = pl.DataFrame({"url": "https://a.example", "text": list("xyz"), "status": status})
    assert read(frame).withdrawn["url"].to_list() == [None, None]


def test_only_rows_marked_plain_keep_their_markup(read):
    cell = "<b>Rye</b> &amp; oat"
    frame = pl.DataFrame({"text_format": ["plain", None], "coauthors": "Bo and Cy", "author": "A"})
    posts = read(frame.with_columns(text=pl.lit(cell), title=pl.lit(cell))).posts
    assert posts["text", "title", "writers"].rows() == [
        (cell, cell, ["A", "Bo and Cy"]),
        ("Rye & oat", "Rye & oat", ["A", "Bo", "Cy"]),
    ]


def test_counts_of_tags_are_no_post(save, read):
    with pytest.raises(InputError, match="holds no posts"):
        read(save("tags.json", '{"markdown": 2, "bread": 5}'))


@pytest.mark.parametrize("heading", ["author", "authors"])
def test_names_that_look_the_same_are_one_writer(heading, save, read):
    rows = f"{heading},text\nJosé Li,rye\nJose\u0301\u00a0Li\u00a0,oat\n"
    assert read(save("a.csv", rows)).posts["writers"].to_list() == [["José Li"]] * 2
