"""What other systems refuse: writing beside the package, and touching memory-mapped files."""

import os
from pathlib import Path

import numpy as np
import pytest

import blogkin
from blogkin.compute.kernel import kernel


def test_a_kernel_runs_where_no_folder_can_hold_its_cache(monkeypatch):
    from numba.core import caching

    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)

    @kernel
    def doubled(values):
        return 2 * values

    assert doubled(np.arange(3)).tolist() == [0, 2, 4]


@pytest.fixture
def refusals(monkeypatch):
    """Refuse, as Windows does, to rename, replace or delete what this process has mapped."""
    maps = Path("/proc/self/maps")
    if not maps.exists():
        pytest.skip("needs Linux's list of mapped files")
    refused = []

    def guard(name):
        real = getattr(os, name)

        def guarded(*paths, dir_fd=None):
            folder = Path(f"/proc/self/fd/{dir_fd}").resolve() if dir_fd else Path()
            for path in paths:
                if str((folder / path).resolve()) in maps.read_text():
                    refused.append((name, str(path)))
                    raise PermissionError(13, "The file is in use")
            return real(*paths, **({"dir_fd": dir_fd} if dir_fd else {}))

        monkeypatch.setattr(os, name, guarded)

    for name in ("rename", "replace", "unlink"):
        guard(name)
    return refused


def test_no_mapped_file_is_renamed_or_deleted(tmp_path, examples, refusals):
    with blogkin.open(tmp_path / "library") as library:
        library.add(examples)
        assert library.friends("ada") and library.why("ada", "grace").words
        library.add([blogkin.Post(writer="zoe", text="Sourdough starter, flour and dough")])
        assert library.friends("zoe") and library.profile("zoe")
        library.merge("zoe", "yuki")
        assert library.friends("zoe", method="two-level")
        library.remove("grace")
        assert "grace" not in [each.friend for each in library.friends("ada")]
    assert refusals == []
    assert len(list((tmp_path / "library" / "cache").iterdir())) == 1


def test_a_removal_that_another_reader_blocks_says_so_and_can_be_finished(
    tmp_path, examples, refusals
):
    with blogkin.open(tmp_path) as library:
        library.add(examples)
        library.friends("ada")
        reader = blogkin.open(tmp_path)
        reader.friends("ada")
        with pytest.raises(blogkin.LibraryError, match="Stop any program"):
            library.remove("grace")
        reader.close()
        library.remove("grace")
        assert not list(tmp_path.glob("cache/*/*"))
