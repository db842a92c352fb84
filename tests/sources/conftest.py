import pickle

import pytest

from blogkin.sources.batch import merge_batches, post_schema
from blogkin.sources.options import ReadOptions
from blogkin.sources.reading import source_parts


@pytest.fixture(scope="session")
def read():
    """A source as one batch. Parts run last, and from pickles, as they would on a cluster."""

    def read_source(source, **options):
        sent = [pickle.dumps(part) for part in source_parts(source, ReadOptions(**options))]
        batches = [pickle.loads(part)() for part in sent]
        assert all(batch.posts.schema == post_schema() for batch in batches)
        merged = merge_batches(batches)
        assert (merged.posts["writers"].list.len() > 0).all()
        assert merged.posts["text"].null_count() == 0
        return merged

    return read_source


@pytest.fixture
def save(tmp_path):
    def save_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save_file
