"""Each example site against its expected posts, and those against the real generator."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
from sites.examples import BASE, EXAMPLES, markers

each_generator = pytest.mark.parametrize("name", EXAMPLES)


def found(batch):
    assert not batch.failures
    return dict(batch.posts["text", "url"].rows())


@each_generator
def test_only_published_posts_are_read(name, read, tmp_path):
    site = EXAMPLES[name]()
    batch = read(site.write(tmp_path / "wren"), base_url=site.base_url)
    assert found(batch) == site.posts
    assert batch.posts["writers"].to_list() == [["wren"]] * len(site.posts)


@each_generator
def test_an_archive_reads_as_its_folder(name, read, tmp_path):
    site = EXAMPLES[name]()
    root = site.write(tmp_path / "unpacked" / "wren")
    archive = shutil.make_archive(tmp_path / "backup", "zip", root.parent)
    assert found(read(archive, base_url=site.base_url)) == site.posts


@each_generator
def test_a_part_of_a_site_follows_the_sites_rules(name, read, tmp_path):
    site = EXAMPLES[name]()
    root = site.write(tmp_path / "wren")
    whole = read(root, base_url=site.base_url)
    rows = [row for row in whole.posts.rows() if row[1].startswith(f"wren/{site.content}/")]
    assert rows
    assert read(root / site.content, base_url=site.base_url).posts.rows() == rows
    ids = [*whole.posts["id"], *whole.withdrawn["id"]]
    singly = (read(tmp_path / path, base_url=site.base_url).posts.rows() for path in ids)
    assert [row for one in singly for row in one] == whole.posts.rows()


@each_generator
def test_the_real_generator_publishes_the_same(name, tmp_path):
    site = EXAMPLES[name]()
    program = shutil.which(site.command[0])
    if program is None:
        pytest.skip(f"{site.command[0]} is not on PATH; see install-generators.sh")
    if name == "hugo" and _hugo_version() < 123:
        site.files = {path: text.replace("build:", "_build:") for path, text in site.files.items()}
    elif name == "hugo":
        site.files = {path: text.replace("_target", "target") for path, text in site.files.items()}
    root = site.write(tmp_path / "wren")
    if name in ("astro", "hexo"):
        modules = next(at for at in Path(program).resolve().parents if at.name == "node_modules")
        (root / "node_modules").symlink_to(modules)
    environment = os.environ | {"ASTRO_TELEMETRY_DISABLED": "1", "TZ": "UTC"}
    run = subprocess.run(site.command, cwd=root, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    published = {}
    for page in (root / site.output).rglob("*.html"):
        path = page.relative_to(root / site.output).as_posix().removesuffix("index.html")
        text = page.read_text(encoding="utf-8")
        # Pelican's theme repeats posts on its lists.
        if not path.startswith(("author", "tag")):
            published |= dict.fromkeys(markers(text) - site.also_built, f"{BASE}/{quote(path)}")
    assert published == site.posts


def _hugo_version():
    banner = subprocess.run(["hugo", "version"], capture_output=True, text=True, check=True).stdout
    return int(re.search(r"v0\.(\d+)", banner)[1])
