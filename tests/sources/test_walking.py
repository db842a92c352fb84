import gzip
import json
import pickle

from sources.small_exports import zipped

from blogkin.sources import limits
from blogkin.sources.reading import source_parts

TABLE = "author,text\nAda,x\n"
FEED = json.dumps({"version": "https://jsonfeed.org/version/1", "items": [{"content_text": "x"}]})


def sources(batch):
    return sorted(set(batch.posts["source"])), sorted(batch.complete_sources)


def test_a_file_is_its_posts_source_and_a_feed_is_not_complete(save, read):
    for path in (save("a.csv", TABLE), save("a.csv.gz", gzip.compress(TABLE.encode()))):
        assert sources(read(path)) == ([str(path)], [str(path)])
    feed = save("feed.json", FEED)
    assert sources(read(feed)) == ([str(feed)], [])


def test_an_archives_members_lie_below_it(save, read):
    path = save("all.zip", zipped({"a.csv": TABLE, "bo/rye.md": "Rye"}))
    members = [str(path / "a.csv"), str(path / "bo")]
    assert sources(read(path)) == (members, [str(path), *members])


def test_a_blog_is_complete_only_when_all_of_it_is_read(save, read):
    post = save("ada/_posts/2024/2024-03-14-rye.md", "Rye")
    blog = str(post.parents[2])
    assert sources(read(blog)) == ([blog], [blog])
    assert sources(read(post)) == ([blog], [])
    assert blog not in read(post.parent).complete_sources


def test_a_file_that_fails_late_is_named_as_failed(save, read, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "PART_BYTES", 20)
    broken = save("a.csv", TABLE + "Ada,more words\n" * 40 + 'Ada,"cut')
    save("b.csv", TABLE)
    assert read(tmp_path).failed_sources == {str(broken)}


def test_a_pickled_part_holds_its_feed_or_the_failure_to_read_it(tmp_path):
    for name in ("kept", "gone"):
        item = f"<item><description>{name}</description></item>"
        (tmp_path / f"{name}.xml").write_text(f"<rss><channel>{item}</channel></rss>")
    (part,) = source_parts(tmp_path)
    (tmp_path / "gone.xml").unlink()
    sent = pickle.dumps(part)
    (tmp_path / "kept.xml").unlink()
    batch = pickle.loads(sent)()
    assert batch.posts["text"].to_list() == ["kept"]
    assert [each.reason for each in batch.failures] == ["no such file or folder. Check the path."]
