"""Random histories of feeds and folders, after each step of which the library equals a model."""

import random
import shutil

import pytest
from store.libraries import day, files_holding

STEPS = 30
ACTIONS = {
    "publish": 4,
    "edit": 6,
    "withdraw": 3,
    "republish": 3,
    "drop": 2,
    "move": 3,
    "change ids": 2,
    "merge": 0.6,
    "remove": 0.4,
    "erase": 1,
}


class Blog:
    """What a writer publishes now. Posts are numbers, which no two blogs share."""

    def __init__(self, name):
        self.name, self.texts, self.hidden, self.place, self.edition = name, {}, set(), 0, 0


class Feed(Blog):
    """An Atom feed, which withdraws by tombstones and moves by permanent redirects."""

    def __init__(self, name, server):
        super().__init__(name)
        self.server = server

    def path(self):
        return f"/{self.name}/{self.place}.xml"

    def entry(self, post):
        link = f"https://{self.name}.example/{post}"
        id = link.replace("https", "http") if self.edition % 2 else link
        if post in self.hidden:
            return f"<at:deleted-entry ref='{id}' when='{day(400).isoformat()}'/>"
        return (
            f"<entry><id>{id}</id><link href='{link}'/><title>Post {post}</title><published>"
            f"{day(post).isoformat()}</published><content>{self.texts[post]}</content></entry>"
        )

    def read_into(self, library, add):
        feed = (
            "<feed xmlns='http://www.w3.org/2005/Atom'"
            " xmlns:at='http://purl.org/atompub/tombstones/1.0'>"
            f"<title>{self.name}</title>{''.join(map(self.entry, self.texts))}</feed>"
        )
        address = self.server.serve(self.path(), feed)
        if add:  # perhaps at a new address, before a refresh has met the redirect
            library.add(address)
        return library.refresh()

    def move(self):
        old, self.place = self.path(), self.place + 1
        self.server.redirect(old, self.server.url(self.path()), (301, 308)[self.place % 2])


class Folder(Blog):
    """Markdown files, which are withdrawn as drafts and change their ids with their names."""

    def __init__(self, name, parent):
        super().__init__(name)
        self.parent = parent

    def path(self):
        return self.parent / (self.name + "-moved" * self.place)

    def read_into(self, library, prune):
        shutil.rmtree(self.path(), ignore_errors=True)
        self.path().mkdir()
        for post, text in self.texts.items():
            (self.path() / f"post-{post}-{self.edition}.md").write_text(
                f"---\ntitle: Post {post}\ndate: {day(post).date()}\n"
                f"draft: {post in self.hidden}\n---\n{text}\n"
            )
        return library.add(self.path(), prune=bool(prune))

    def move(self):
        shutil.rmtree(self.path())
        self.place += 1


@pytest.mark.parametrize("seed", [2, 3])
def test_the_library_always_equals_the_model(library, folder, tmp_path, server, seed):
    chance, written, numbers = random.Random(seed), [], iter(range(300))
    blogs = [Feed(name, server) for name in ("ada", "bo")]
    blogs += [Folder(name, tmp_path) for name in ("cy", "dee")]
    names, stored, erased = {blog: blog.name for blog in blogs}, {}, set()

    def new_text():
        written.append(f"only{len(written)}here")
        return written[-1] + " rye" * chance.randrange(30)

    def read(blog, prune):
        """To a feed, which cannot be pruned, `prune` means that it is added again."""
        assert not blog.read_into(library, prune).failed_feeds
        stored.update(((blog, post), text) for post, text in blog.texts.items())
        for each, post in list(stored):
            pruned = prune and each is blog and isinstance(blog, Folder) and post not in blog.texts
            if pruned or post in each.hidden or post in erased or not names[each]:
                del stored[each, post]

    for blog in blogs:
        blog.texts = {next(numbers): new_text() for _ in range(8)}
        read(blog, True)
        library.rename(blog.name, blog.name.title())
        names[blog] = blog.name.title()
    for step in range(STEPS):
        blog, (action,) = chance.choice(blogs), chance.choices([*ACTIONS], [*ACTIONS.values()])
        post = chance.choice(sorted(blog.texts.keys() - blog.hidden))
        writers = sorted({names[each] for each, _ in stored})
        can_lose = len(blog.texts.keys() - blog.hidden - erased) > 3
        if action in ("publish", "edit"):
            blog.texts[post if action == "edit" else next(numbers)] = new_text()
        elif action == "withdraw" and can_lose:
            blog.hidden.add(post)
        elif action == "republish" and blog.hidden:
            blog.hidden.remove(min(blog.hidden))
        elif action == "drop" and can_lose:
            del blog.texts[post]
        elif action == "move":
            blog.move()
        elif action == "change ids":
            blog.edition += 1
        elif action in ("merge", "remove") and len(writers) > 2:
            kept, gone = chance.sample(writers, 2)
            kept = kept if action == "merge" else None
            library.merge(kept, gone) if kept else library.remove(gone)
            names = {each: kept if name == gone else name for each, name in names.items()}
        elif action == "erase" and can_lose and (blog, post) in stored:
            library.remove_post(f"Post {post}")
            erased.add(post)
        read(blog, chance.random() < 0.3)
        expected = sorted((names[each], text) for (each, _), text in stored.items())
        assert sorted((each.writer, each.text) for each in library.posts()) == expected, (
            step,
            action,
            blog.name,
        )
    kept = {text.split()[0] for text in stored.values()}
    assert {word for word in written if files_holding(folder, word)} == kept
