"""Random histories of some blogs, after each step of which the library equals a plain model."""

import csv
import random
from dataclasses import dataclass, field

import pytest
from store.libraries import day, files_holding

import blogkin

AUTHORS = ("ada", "bo", "cy", "dee", "eve")
STEPS = 30


@dataclass(eq=False)
class Table:
    """A file of posts. Its ids count from 0, so they clash with the other files'."""

    path: object
    texts: dict = field(default_factory=dict)
    private: set = field(default_factory=set)
    ids: dict = field(default_factory=dict)

    def save(self):
        with self.path.open("w", newline="") as stream:
            rows = csv.writer(stream)
            rows.writerow(["author", "id", "date", "title", "url", "status", "text"])
            for post, text in self.texts.items():
                status = "private" if post in self.private else "public"
                id, date = self.ids.setdefault(post, len(self.ids)), day(3 * post).isoformat()
                rows.writerow([author(post), id, date, f"Post {post}", url(post), status, text])


def author(post):
    return AUTHORS[post % len(AUTHORS)]


def url(post):
    return f"https://{author(post)}.example/{post}"


class Model:
    """What each table said of each post when it was last read, and what the user has done."""

    def __init__(self):
        self.versions, self.withdrawn = {}, set()
        self.names = {name: name for name in AUTHORS}
        self.removed_posts = set()

    def read(self, table, prune):
        for post, text in table.texts.items():
            if post in table.private:
                self.withdrawn.add((table, post))
            elif self.names[author(post)]:
                self.withdrawn.discard((table, post))
                self.versions[table, post] = text
        hidden = {post for _, post in self.withdrawn} | self.removed_posts
        self.keep(lambda source, post: post not in hidden)
        if prune:
            self.keep(lambda source, post: source is not table or post in table.texts)

    def keep(self, test):
        self.versions = {key: text for key, text in self.versions.items() if test(*key)}

    def rename(self, old, new):
        self.names = {key: new if name == old else name for key, name in self.names.items()}
        self.keep(lambda _, post: self.names[author(post)])

    def published(self):
        """Each post's writer and its fullest text."""
        by_length = sorted(self.versions.items(), key=lambda item: (len(item[1]), item[1]))
        return {url(post): (self.names[author(post)], text) for (_, post), text in by_length}


@pytest.mark.parametrize("seed", range(3))
def test_the_library_always_equals_the_model(library, folder, tmp_path, seed):
    chance, model, written = random.Random(seed), Model(), []
    tables = [Table(tmp_path / f"{name}.csv") for name in "abc"]

    lengths = chance.sample(range(200), 200)

    def new_text():
        written.append(f"only{len(written)}here")
        # No two have one length, so that the fuller of any two is clear.
        return f"{written[-1]:<12}".replace(" ", ".") + " rye" * lengths.pop()

    def add(table, prune=False):
        table.save()
        library.add(table.path, prune=prune)
        model.read(table, prune)

    for table in tables:
        table.texts = {post: new_text() for post in chance.sample(range(25), 12)}
        add(table)
    for step in range(STEPS):
        table = chance.choice(tables)
        post = chance.choice(sorted(table.texts))
        writers = sorted({name for name, _ in model.published().values()})
        action = chance.choices(
            [
                "publish",
                "edit",
                "withdraw",
                "republish",
                "drop",
                "move",
                "merge",
                "remove",
                "erase",
            ],
            [4, 6, 4, 3, 3, 2, 0.7, 0.5, 1],
        )[0]
        if action in ("publish", "edit"):
            table.texts[post if action == "edit" else chance.randrange(30)] = new_text()
        elif action == "withdraw":
            table.private.add(post)
        elif action == "republish" and table.private:
            table.private.remove(min(table.private))
        elif action == "drop" and post not in table.private:
            del table.texts[post]
        elif action == "move":
            add(table, prune=True)
            table.path = table.path.rename(tmp_path / f"moved-{step}.csv")
        elif action == "merge" and len(writers) > 2:
            kept, joined = chance.sample(writers, 2)
            library.merge(kept, joined)
            model.rename(joined, kept)
        elif action == "remove" and len(writers) > 2:
            library.remove(name := chance.choice(writers))
            model.rename(name, None)
        elif action == "erase" and url(post) in model.published():
            library.remove_post(url(post))
            model.removed_posts.add(post)
            model.keep(lambda _, each: each not in model.removed_posts)
        add(table, prune=chance.random() < 0.3)
        posts = list(library.posts())
        assert {each.url: (each.writer, each.text) for each in posts} == model.published(), (
            step,
            action,
        )
        assert sum(each.posts for each in library.writers()) == len(posts) == len(model.published())
    kept = {text.split(".")[0] for text in model.versions.values()}
    assert {word for word in written if files_holding(folder, word)} == kept


@pytest.mark.parametrize("seed", range(2))
def test_the_order_of_sources_never_matters_and_from_agrees(tmp_path, seed):
    chance, tables = random.Random(seed), [Table(tmp_path / f"{name}.csv") for name in "abcd"]
    for table in tables:
        table.texts = {
            post: "rye " * chance.randrange(1, 9) + "loaf" for post in chance.sample(range(20), 9)
        }
        table.private = set(chance.sample(sorted(table.texts), 2))
        table.save()
    model = Model()
    for table in tables:
        model.read(table, prune=False)
    with blogkin.read([table.path for table in tables]) as temporary:
        expected = list(temporary.posts()), temporary.writers()
    assert {each.url: (each.writer, each.text) for each in expected[0]} == model.published()
    for _ in range(3):
        with blogkin.open() as library:
            for table in chance.sample(tables, len(tables)):
                library.add(table.path)
            assert (list(library.posts()), library.writers()) == expected
