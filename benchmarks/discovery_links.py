"""Makes up the links of a simulated web, for blogs whose texts are given.

`MEASURED` follows 149 real feeds, as docs/discover.md describes. `BARE` is a worst case: a small
web, nearly all blogs, in which nothing about a link says what it leads to.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from math import hypot, log

SLOW, BROKEN, BLOGROLLS = 0.04, 0.04, 0.3  # shares of the blogs; assumed, not measured
FAULTS = ("error", "dropped", "cut short", "redirect loop")
BLOG_FAME = 0.7  # the power of the rank by which a blog's popularity falls; assumed


@dataclass(frozen=True)
class Kind:
    """A kind of site. `paths` weighs the paths of links to it, and `hosts` its hosts' patterns."""

    hosts: dict[str, int]
    paths: dict[str, int]
    called_a_post: float = 0.0  # the share of links to it whose text says so
    share: float = 0.0  # of all links; blogs get the rest
    sites: float = 0.0  # for each blog
    fame: float = 0.0  # the power of the rank by which a site's popularity falls


@dataclass(frozen=True)
class Design:
    """A link that follows interests goes to rank `near` × blogs × uniform() ** `steepness`."""

    blogs: int
    link_counts: tuple[int, ...]  # equally likely
    near: float
    steepness: float
    in_closest_post: float  # the share of links that are in the post closest to their target
    by_shared_word: float  # the share that stand next to that post's word most typical of it
    blog: Kind
    hub: Kind
    feedless: Kind


MEASURED = Design(
    blogs=5_000,
    link_counts=(0, 0, 0, 0, 0, 1, 4, 6, 8, 11, 13, 19, 23, 28, 32, 37, 48, 68, 106, 241),
    near=0.1,
    steepness=2,
    in_closest_post=0.5,
    by_shared_word=0.3,
    blog=Kind({"blog.{}": 27, "{}": 41}, {"posts/1": 26, "page": 6, "": 5, "a-b-c": 4}, 0.25),
    hub=Kind({"{}.wikipedia": 1}, {"wiki/1": 1}, share=0.32, sites=0.4, fame=0.8),
    feedless=Kind(
        {"blog.{}": 1, "{}": 259},
        {"": 91, "page": 80, "a-b-c": 39, "docs/1": 32, "posts/1": 17},
        called_a_post=0.035,
        share=0.54,
        sites=20,
        fame=0.6,
    ),
)
BARE = Design(
    blogs=1_000,
    link_counts=(4, 7, 9, 11, 13, 15, 18, 22, 29, 44),
    near=0.05,
    steepness=1,
    in_closest_post=0,
    by_shared_word=0,
    blog=Kind({"{}": 1}, {"posts/1": 1}),
    hub=Kind({"{}": 1}, {"wiki/1": 1}, share=0.25, sites=0.03, fame=1),
    feedless=Kind({"{}": 1}, {"posts/1": 1}, share=0.15, sites=0.15),
)


@dataclass(eq=False)
class Site:
    name: str
    host: str
    kind: str  # a field of `Design`
    posts: list[str] = field(default_factory=list)  # without any, it has no feed
    fault: str | None = None
    slow: bool = False
    blogroll: str | None = None  # "opml" or "section"


@dataclass(frozen=True)
class Link:
    """It follows the numbered `word` of a `post`, or without a post, in the blogroll."""

    target: Site
    path: str = ""
    text: str = "this"
    post: int | None = None
    word: int = 0


class Graph:
    """`nearest` lists each blog's closest blogs."""

    def __init__(self, design, texts, nearest, seed):
        self.design, self.nearest, self.seed = design, nearest, seed
        chance, self._words = random.Random(seed), _Words(texts)

        def site(kind, number, name=None):
            host = _pick(chance, getattr(design, kind).hosts).format(f"{kind[0]}{number}")
            return Site(name or f"{kind} {number}", f"{host}.test", kind)

        self.blogs = {name: site("blog", number, name) for number, name in enumerate(texts)}
        for name, blog in self.blogs.items():
            luck = chance.random()
            blog.posts, blog.slow = texts[name], luck < SLOW
            blog.fault = chance.choice(FAULTS) if luck > 1 - BROKEN else None
            if chance.random() < BLOGROLLS:
                blog.blogroll = chance.choice(("opml", "section"))
        self._by_fame = {"blog": chance.sample(list(self.blogs.values()), len(texts))}
        for kind in ("hub", "feedless"):
            count = int(getattr(design, kind).sites * len(texts))
            self._by_fame[kind] = [site(kind, number) for number in range(count)]
        everything = [post for posts in texts.values() for post in posts]
        for hub in self._by_fame["hub"][1::2]:
            hub.posts = chance.sample(everything, 15)
        self.by_host = {each.host: each for sites in self._by_fame.values() for each in sites}
        self.links = cache(self._links)

    def _links(self, site, interest):
        """`interest` is the share of links that follow interests. The others go by popularity."""
        design, chance = self.design, random.Random(f"{self.seed} {site.name}")
        kinds = {"hub": design.hub.share, "feedless": design.feedless.share}
        kinds["blog"] = 1 - sum(kinds.values())
        links = {}
        for _ in range(chance.choice(design.link_counts) if site.posts else 0):
            # A link to any kind of site has a subject, so its place does not give its kind away.
            kind, subject = _pick(chance, kinds), self._subject(site, interest, chance)
            target = subject if kind == "blog" else self._famous(kind, chance)
            path = _pick(chance, getattr(design, kind).paths)
            text = "this post" if chance.random() < getattr(design, kind).called_a_post else "this"
            links[target] = Link(target, path, text, *self._place(site, subject, chance))
        links.pop(site, None)
        if site.blogroll:
            listable = ("blog", "feedless") if design is BARE else ("blog",)
            listed = [each for each in links if each.kind in listable]
            links |= {each: Link(each) for each in listed[: len(listed) // 2]}
        return list(links.values())

    def _subject(self, site, interest, chance):
        close = self.nearest.get(site.name, [])[: int(self.design.near * len(self.blogs))]
        if chance.random() < interest and close:
            return self.blogs[close[int(len(close) * chance.random() ** self.design.steepness)]]
        return self._famous("blog", chance)

    def _famous(self, kind, chance):
        sites = self._by_fame[kind]
        power = BLOG_FAME if kind == "blog" else getattr(self.design, kind).fame
        return chance.choices(sites, cum_weights=_falling(len(sites), power))[0]

    def _place(self, site, subject, chance):
        """The numbers of a post and of a word in it. Words are never changed, as scores would."""
        numbers, typical = range(len(site.posts)), self._words.typical(subject.name)
        post = chance.choice(numbers)
        if chance.random() < self.design.in_closest_post:
            post = max(numbers, key=lambda n: _dot(self._words.vector(site.posts[n]), typical))
        words = site.posts[post].lower().split(" ")
        word = chance.randrange(len(words))
        if chance.random() < self.design.by_shared_word:
            word = max([word, *range(len(words))], key=lambda n: typical.get(words[n], 0))
        return post, word


class _Words:
    """Plain TF-IDF, which shares no code with the search."""

    def __init__(self, texts):
        self._texts = texts
        own = (set(" ".join(posts).lower().split()) for posts in texts.values())
        self._writers = Counter(word for words in own for word in words)
        self.vector, self.typical = cache(self._vector), cache(self._typical)

    def _vector(self, text):
        weights = {
            word: (1 + log(count)) * log(len(self._texts) / self._writers[word])
            for word, count in Counter(text.lower().split()).items()
            if self._writers[word] > 1
        }
        norm = hypot(*weights.values()) or 1
        return {word: weight / norm for word, weight in weights.items()}

    def _typical(self, name):
        return dict(Counter(self._vector(" ".join(self._texts[name]))).most_common(300))


def _dot(first, second):
    return sum(first[word] * second[word] for word in sorted(first.keys() & second.keys()))


def _pick(chance, weights):
    return chance.choices(list(weights), list(weights.values()))[0]


@cache
def _falling(count, power):
    return list(accumulate(place**-power for place in range(1, count + 1)))
