"""Seeded, made-up corpora, and small helpers for asking libraries about them."""

import random
from datetime import UTC, datetime

import numpy as np

import blogkin
from blogkin import Post
from blogkin.compute.sparse import CSR
from blogkin.friends.methods import METHODS, local_methods

FRIEND_METHODS = local_methods()
TOPICS = ("Home", "Home/Gardening", "Home/Cooking", "Science/Space", "Science/Maths", "Sport")
SUBJECTS = {
    "Home/Gardening": "tomato compost seedling mulch trellis pruning weeds soil greenhouse roses",
    "Home/Cooking": "sourdough oven dough butter flour recipe simmer sauce garlic pastry",
    "Science/Space": "telescope nebula orbit galaxy comet eclipse planet asteroid lunar quasar",
    "Sport/Cycling": "bicycle derailleur saddle peloton tyre handlebar pedal brakes spokes crank",
}


def month(year, number=1):
    return datetime(year, number, 15, tzinfo=UTC)


def random_posts(seed, writers, *, posts=(1, 6), terms=60, topics=TOPICS, prefix="w", undated=0.15):
    """Posts of words such as "k17", which no stemmer changes, and which follow Zipf's law."""
    chance = random.Random(seed)
    words = [f"k{number}" for number in range(terms)]
    weights = [1 / (number + 1) for number in range(terms)]
    made = []
    for writer in range(writers):
        texts = {}
        for _ in range(chance.randint(*posts)):
            drawn = chance.choices(words, weights, k=chance.randint(3, 12))
            texts[" ".join(drawn)] = None
        for number, text in enumerate(texts):
            date = datetime(
                2022 + chance.randrange(2), chance.choice((1, 2, 11, 12)), 1, tzinfo=UTC
            )
            made.append(
                Post(
                    writer=f"{prefix}{writer:04}",
                    id=f"{writer}-{number}",
                    text=text,
                    date=None if chance.random() < undated else date,
                    topics=tuple(chance.sample(topics, chance.choice((0, 1, 1, 1, 2, 3)))),
                )
            )
    return made


def planted_posts(seed=0, *, members=5, posts=4):
    """Four circles that share no word or topic, with writers such as "gardening2".

    Post n of every writer is from month n + 1 of 2023.
    """
    chance = random.Random(seed)
    return [
        Post(
            writer=f"{topic.partition('/')[2].lower()}{member}",
            id=str(number),
            text=" ".join(chance.choices(words.split(), k=14)),
            date=month(2023, number + 1),
            topics=(topic,),
        )
        for topic, words in SUBJECTS.items()
        for member in range(members)
        for number in range(posts)
    ]


def circle(name):
    """The planted circle of a writer."""
    return name.rstrip("0123456789")


def posts_of(**texts):
    """Undated posts, from each writer's text or list of texts."""
    return [
        Post(writer=writer, text=text, id=str(number))
        for writer, own in texts.items()
        for number, text in enumerate([own] if isinstance(own, str) else own)
    ]


def library_of(*sources, **options):
    """A library in memory. Its `notes` hold what it has told the user."""
    notes = []
    library = blogkin.open(notify=notes.append, **options)
    library.notes = notes
    library.add(*sources)
    return library


def quick(method):
    """Options under which a method is quick, and exact about the planted topics."""
    if method == "lda":
        return {"method": method, "lda_topics": 4, "alpha": 0.1, "sweeps": 40}
    if METHODS[method].compares_topics:
        return {"method": method, "topics_from": "given"}
    return {"method": method}


def names(friends):
    return [each.friend for each in friends]


def csr_of(matrix):
    """A dense matrix, or a list of rows, as blogkin's CSR."""
    dense = np.asarray(matrix, np.float32)
    rows, columns = np.nonzero(dense)
    starts = np.searchsorted(rows, np.arange(len(dense) + 1))
    return CSR(starts, columns.astype(np.int32), dense[rows, columns], dense.shape[1])
