"""Plain, slow twins of Shen, Sun, Yang and Chen's formulas. They share no code with blogkin."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from math import ceil, exp, log, sqrt
from statistics import fmean


@dataclass(frozen=True)
class Entry:
    """A post: its term frequencies, its date, its top topics, and every topic's probability."""

    terms: Counter
    date: datetime | None
    topics: tuple
    chances: dict


def blogs_of(posts, chances=None, vocabulary=None):
    """Each writer's posts with words. Topics are as given, or else the top n of `chances`."""
    blogs = defaultdict(list)
    for post in posts:
        terms = Counter(w for w in post.text.split() if vocabulary is None or w in vocabulary)
        if terms:
            own = chances[post.writer, post.id] if chances else dict.fromkeys(post.topics, 1)
            topics = top_n(own) if chances else post.topics
            blogs[post.writer].append(Entry(terms, post.date, topics, own))
    return dict(blogs)


def selected_terms(posts, min_df=1, max_df=1.0, max_terms=None):
    frequency = Counter(term for post in posts for term in set(post.text.split()))
    kept = [term for term, count in frequency.items() if min_df <= count <= max_df * len(posts)]
    return set(sorted(kept, key=lambda term: (-frequency[term], term))[:max_terms])


def top_n(chances):
    """The three likeliest topics, stopping after one that is over twice as likely as the next."""
    likeliest = sorted((t for t in chances if chances[t] > 0), key=lambda t: -chances[t])[:3]
    for place in range(1, len(likeliest)):
        if chances[likeliest[place - 1]] > 2 * chances[likeliest[place]]:
            return tuple(likeliest[:place])
    return tuple(likeliest)


def is_within(topic, wanted):
    return wanted is None or topic == wanted or str(topic).startswith(f"{wanted}/")


def within(blog, wanted):
    return [e for e in blog if wanted is None or any(is_within(t, wanted) for t in e.topics)]


def cosine(a, b):
    """Eq. 1."""
    dot = sum(value * b.get(key, 0) for key, value in a.items())
    return dot and dot / sqrt(sum(v * v for v in a.values()) * sum(v * v for v in b.values()))


def divergence(p, q):
    """Eq. 2."""
    return sum(a * log(a / b) + b * log(b / a) for a, b in zip(p, q, strict=True))


def baseline(a, b):
    return cosine(*(sum((entry.terms for entry in blog), Counter()) for blog in (a, b)))


def topic_counts(blog):
    return Counter(topic for entry in blog for topic in entry.topics)


def topic_sums(blog):
    return sum((Counter(entry.chances) for entry in blog), Counter())


def coarse(a, b, vector=topic_counts, kl_over=None):
    """Stage one, by cosine, or by Eq. 2 over the topics `kl_over`. None is nothing in common."""
    if kl_over is None:
        return cosine(vector(a), vector(b)) or None

    def shares(counts):
        smoothed = [counts[topic] + 1 / len(kl_over) for topic in kl_over]
        return [count / sum(smoothed) for count in smoothed]

    return -divergence(shares(vector(a)), shares(vector(b)))


def time_factor(blogs, decay):
    """Eq. 3's factor for two posts. With an undated one, it is the library's mean."""

    def number(entry):
        return 12 * entry.date.year + entry.date.month

    months = Counter(number(entry) for blog in blogs.values() for entry in blog if entry.date)
    pairs = [(months[m] * months[n], exp(-decay * abs(m - n))) for m in months for n in months]
    mean = fmean([f for _, f in pairs], [count for count, _ in pairs]) if pairs else 1
    return lambda a, b: exp(-decay * abs(number(a) - number(b))) if a.date and b.date else mean


def fine(a, b, factor, wanted=None):
    """Eq. 4: the mean of Eq. 3 over topics, each weighed by both writers' posts in it."""
    above = below = 0
    for topic in {*topic_counts(a), *topic_counts(b)}:
        if is_within(topic, wanted):
            ours, theirs = ([e for e in blog if topic in e.topics] for blog in (a, b))
            pairs = [cosine(x.terms, y.terms) * factor(x, y) for x in ours for y in theirs]
            above += (len(ours) + len(theirs)) * (fmean(pairs) if pairs else 0)
            below += len(ours) + len(theirs)
    return above and above / below


def candidate_count(writers, top):
    return max(ceil(writers / 10), 100, top)


def scores(own, blogs, others, method, *, topic=None, decay=0.5, kl_over=None):
    """The scores of those `others` who have something in common with a blog, with no cut."""
    factor = time_factor(blogs, decay)

    def score(other):
        if not (within(own, topic) and within(other, topic)):
            return None
        if method == "cosine":
            return baseline(within(own, topic), within(other, topic)) or None
        first = coarse(own, other, topic_sums if method == "coarse-sum" else topic_counts, kl_over)
        if method != "two-level" or first is None:
            return first
        return fine(own, other, factor, topic) or None

    return {name: value for name in others if (value := score(blogs[name])) is not None}
