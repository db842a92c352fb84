from collections import Counter, defaultdict
from math import exp, log, sqrt

import numpy as np
import pytest
from corpora import library_of, posts_of, random_posts

from blogkin.compute.sparse import CSR, offsets
from blogkin.compute.times import UNDATED
from blogkin.friends.signatures import Signatures
from blogkin.friends.timing import TimeFactors
from blogkin.friends.weights import TermWeights


def strengths(library, writer):
    return {each.friend: each.strength for each in library.friends(writer)}


def test_a_true_interest_is_strong_and_none_is_weak(blogs):
    assert strengths(blogs, "ada")["grace"] == "strong"
    assert set(strengths(blogs, "quentin").values()) == {"weak"}
    assert blogs.friends("quentin", min_strength="fair") == []


def test_a_new_text_has_a_close_match_or_none(blogs, examples):
    assert blogs.match((examples.parent / "pitch.txt").read_text())[0].strength == "strong"
    alien = "The tax tribunal ruled on water rates, and the landlord's appeal was dismissed early."
    assert {each.strength for each in blogs.match(alien)} == {"weak"}


@pytest.mark.parametrize("options", [{}, {"decay": 0.1}, {"min_strength": "fair"}])
def test_strength_follows_the_score(blogs, options):
    lists = blogs.all_friends(**options)
    assert len(lists)
    for score, strength in lists.select("score", "strength").rows():
        assert strength == ("strong" if score >= 0.2 else "fair" if score >= 0.12 else "weak")


@pytest.mark.parametrize("query", ["sourdough", "chess", "chess openings"])
def test_a_keyword_finds_its_subject(blogs, query):
    assert blogs.match(query)[0].strength != "weak"


def test_an_everyday_word_is_no_subject(blogs):
    assert {each.strength for each in blogs.match("time")} == {"weak"}


def test_one_line_writers():
    library = library_of(
        posts_of(
            ann="Lattice ciphers resist quantum attacks on signatures",
            bob="Quantum attacks, lattice signatures and ciphers",
            cat="Wasp attacks spoil plum jam",
        )
    )
    found = strengths(library, "ann")
    assert found["bob"] != "weak"
    assert found["cat"] == "weak"


def test_a_shared_name_or_everyday_words_are_weak():
    library = library_of(
        posts_of(
            ann=["Zebedee pruned roses", "Mulch, says Zebedee", "Zebedee hates slugs"],
            bob=["Zebedee tuned banjos", "Frets, by Zebedee", "Zebedee sings ballads"],
            cat="A good new day to take time and think about orbits",
            dan="Take time, think: a good new day for pastry",
        )
    )
    assert strengths(library, "ann") == {"bob": "weak"}
    assert strengths(library, "cat") == {"dan": "weak"}


@pytest.fixture(scope="module")
def made_up():
    workspace = library_of(random_posts(3, 12)).view().workspace
    everyone = np.arange(12)
    lists = CSR(offsets([12] * 12), np.tile(everyone, 12).astype(np.int32), np.ones(144), 12)
    corpus = workspace.corpus
    posts = [
        [
            (dict(zip(*corpus.counts.row(post), strict=True)), int(corpus.months[post]))
            for post in range(*corpus.post_starts[writer : writer + 2])
        ]
        for writer in everyone
    ]
    return workspace, everyone, lists, posts


def plain_signatures(workspace, posts):
    idf = TermWeights.of(workspace).idf
    for own in posts:
        sums, uses = defaultdict(float), Counter()
        for counts, _ in own:
            weights = {term: (1 + log(count)) * idf[term] for term, count in counts.items()}
            vote = len(counts) / (len(counts) + 20)
            for term, weight in weights.items():
                sums[term] += vote * weight / np.linalg.norm(list(weights.values()))
                uses[term] += 1
        raw = {t: (sums[t] * (1 - 0.6 / uses[t])) ** 0.7 * idf[t] ** 0.5 for t in sums}
        yield {t: weight / np.linalg.norm(list(raw.values())) for t, weight in raw.items()}


def test_signature_similarity_against_its_plain_twin(made_up):
    workspace, everyone, lists, posts = made_up
    signed, mean = list(plain_signatures(workspace, posts)), Counter()
    for own in signed:
        mean.update(own)
    length = np.linalg.norm(list(mean.values()))
    common = [sum(own[term] * mean[term] for term in own) / length for own in signed]
    terms = [sum(len(counts) for counts, _ in own) for own in posts]
    gain = 1 + 0.3 * log(12 / 5) / log(20 / 5)
    expected = []
    for a in everyone:
        for b in everyone:
            parts = [signed[a][t] * signed[b][t] for t in signed[a].keys() & signed[b]]
            penalty = 0.9 * np.clip((min(len(signed[a]), len(signed[b])) - 2) / 6, 0, 1)
            breadth = 1 - penalty * (max(parts) / sum(parts)) ** 5 if parts else 1
            centred = sum(parts) - 12**2 / (12**2 + 15**2) * common[a] * common[b]
            reliable = sqrt(terms[a] / (terms[a] + 10) * terms[b] / (terms[b] + 10))
            expected.append(centred * breadth * reliable * gain)
    signatures = Signatures.of(workspace)
    assert signatures.similarities(everyone, lists, signatures) == pytest.approx(expected, abs=1e-5)


def test_time_factors_against_their_plain_twin(made_up):
    workspace, everyone, lists, posts = made_up
    signed, time = list(plain_signatures(workspace, posts)), TimeFactors.of(workspace.corpus, 0.3)

    def factor(term, a, b):
        ours, theirs = ([month for counts, month in posts[w] if term in counts] for w in (a, b))
        pairs = [(m, n) for m in ours for n in theirs]
        return np.mean([time.mean if UNDATED in p else exp(-0.3 * abs(p[0] - p[1])) for p in pairs])

    expected = []
    for a in everyone:
        for b in everyone:
            shared = list(signed[a].keys() & signed[b])
            weights = [signed[a][term] * signed[b][term] for term in shared]
            factors = [factor(term, a, b) for term in shared]
            expected.append(np.average(factors, weights=weights) if shared else time.mean)
    signatures = Signatures.of(workspace)
    assert signatures.time_factors(everyone, lists, signatures, time) == pytest.approx(
        expected, abs=1e-5
    )
