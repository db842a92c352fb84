"""Damaged input gets a blogkin error or a sound result, and never a traceback."""

import gzip
import io
import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources import small_exports as exports

from blogkin.errors import InputError

FRAME = pl.DataFrame(
    {
        "author": ["Ada", "Bo"],
        "date": ["2024-03-14", "15 May 2024"],
        "text": ['Rye, "crumb"\nand crème', "Chain"],
    }
)


def parquet(frame):
    packed = io.BytesIO()
    frame.write_parquet(packed)
    return packed.getvalue()


# These show where they end, so that no cut can go unseen.
CLOSED = {
    "wordpress.xml": exports.WORDPRESS.encode(),
    "blogger.xml": exports.BLOGGER.encode(),
    "ghost.json": exports.GHOST.encode(),
    "outbox.json": exports.OUTBOX.encode(),
    "table.json": FRAME.write_json().encode(),
    "table.parquet": parquet(FRAME),
    "table.xlsx": exports.workbook(Posts=[FRAME.columns, *FRAME.rows()]),
    "table.csv.gz": gzip.compress(FRAME.write_csv().encode(), mtime=0),
    "substack.zip": exports.zipped(exports.SUBSTACK),
    "medium.tar.gz": gzip.compress(exports.tarred(exports.MEDIUM), mtime=0),
}
FILES = CLOSED | {
    "table.csv": FRAME.write_csv().encode(),
    "table.jsonl": FRAME.write_ndjson().encode(),
    "story.html": exports.STORY.encode(),
    "yaml.md": b"---\ntitle: One\nauthors: [Ada, Bo]\ndate: 2024-03-14\n---\n*Glaze*\n",
    "toml.md": b'+++\ntitle = "One"\ndate = 2024-03-14\n+++\nGlaze\n',
}
NOISE = st.one_of(st.binary(max_size=4), st.sampled_from([*'"\n,{[<&\0']).map(str.encode))
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "a", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)


@pytest.fixture(scope="module")
def attempt(read, tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")

    def read_or_refuse(name, content):
        (folder / name).write_bytes(content)
        try:
            batch = read(folder / name)
        except InputError as error:
            assert name in str(error)
            return None
        return None if batch.failures else batch.posts

    return read_or_refuse


@pytest.mark.parametrize("name", CLOSED)
@given(data=st.data())
def test_a_cut_file_is_never_half_read(name, attempt, data):
    content = CLOSED[name]
    assert attempt(name, content[: data.draw(st.integers(0, len(content) - 1))]) is None


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_changed_bytes(name, attempt, data):
    content = FILES[name]
    place, noise = data.draw(st.integers(0, len(content))), data.draw(NOISE)
    posts = attempt(name, content[:place] + noise + content[place + len(noise) :])
    if posts is not None and name.endswith(".gz"):
        assert posts.equals(attempt(name, content))


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("name", ["ghost.json", "outbox.json", "table.json", "table.jsonl"])
@given(data=st.data())
def test_values_of_the_wrong_type(name, attempt, data):
    document = json.loads(FILES[name.removesuffix("l")])
    holder, key = data.draw(st.sampled_from(list(slots(document))))
    holder[key] = data.draw(JSON_VALUES)
    lines = document if name.endswith("l") else [document]
    posts = attempt(name, "\n".join(map(json.dumps, lines)).encode())
    assert posts is None or posts.height <= 2
