"""The reasons behind matches, as records: shared words, topics and closest posts."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from blogkin import why
from blogkin.compute.sparse import CSR, Array, concatenated, run_numbers, spans
from blogkin.friends.acquaintances import Acquaintances
from blogkin.friends.ranking import FriendLists, score_pair
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.friends.settings import STRENGTHS
from blogkin.friends.shared_terms import posts_with, term_rows
from blogkin.friends.signatures import Signatures
from blogkin.friends.spelling import Speller, all_spellings, distinct, written_words
from blogkin.friends.weights import TermWeights
from blogkin.library.view import View
from blogkin.records import Post, PostPair, SharedWord, Why
from blogkin.records.friends import Linked
from blogkin.text.workspace import Workspace
from blogkin.text.written import fold, written_text

_LISTED_WORDS, _EXPLAINED_WORDS, _EXPLAINED_PAIRS = 5, 12, 3
_SPARE_TERMS = 1.6  # times the words wanted: some join in phrases, or have no form in common
_QUERIES_AT_ONCE, _PAIRS_AT_ONCE = 20_000, 500


class Explainer:
    """Explains matches between query writers and the library's writers."""

    def __init__(self, view: View, scorer: Scorer, queries: QueryWriters) -> None:
        self.view, self.scorer, self.queries = view, scorer, queries
        self.corpus, self._library = queries.workspace.corpus, scorer.members.workspace
        self._own = Signatures.of(self._library, queries.workspace)
        self._members = Signatures.of(self._library)
        self._latest: tuple[int, why.Usage] | None = None

    def closest_posts(self, pairs: Array) -> list[Post | None]:
        """For each query and friend, the friend's post that is closest to the query's posts."""
        return self.view.posts([why.closest_post(*self._usages(*pair)) for pair in pairs.tolist()])

    def explain(self, query: int, writer: int) -> Why:
        score, strength = score_pair(self.scorer, self.queries, query, writer)
        a, b = self._usages(query, writer)
        topics = (
            [] if score is None else why.shared_topics(self.scorer, self.queries, query, writer)
        )
        terms = why.telling_terms(*why.shared_usage(a, b), int(_SPARE_TERMS * _EXPLAINED_WORDS))
        pair = np.array([[query, writer]])
        [words] = self._spelled(pair, terms, _EXPLAINED_WORDS)
        return Why(
            a=self.corpus.names[query],
            b=self.view.corpus.names[writer],
            method=self.scorer.settings.method,
            score=score or 0.0,
            strength=STRENGTHS[strength],
            topics=tuple(topics),
            words=tuple(self._shared_word(*each, query, writer) for each in words.items()),
            pairs=tuple(self._post_pairs(why.closest_pairs(a, b, _EXPLAINED_PAIRS))),
            linked=self.linked(pair)[0],
        )

    def linked(self, pairs: Array) -> list[Linked | None]:
        """For each query and friend, which way their posts link to each other, if they do."""
        members = self.queries.member_numbers
        if not (members >= 0).any():
            return [None] * len(pairs)
        known = Acquaintances.of(self.view.workspace)
        has_links = (members >= 0) & (known.pairs.sizes[members] > 0)
        return [
            known.linked(members[query], friend) if has_links[query] else None
            for query, friend in pairs.tolist()
        ]

    def words(
        self, lists: FriendLists, speller: Speller | None = None
    ) -> Iterator[tuple[str, ...]]:
        """For each listed friend, a few words and phrases that both writers wrote.

        A caller who needs other spellings of the library's writers shares its `speller`.
        """
        for span in spans(len(lists.queries), _QUERIES_AT_ONCE):
            pairs = listed_pairs(lists.queries[span], lists.friends[span])
            yield from map(tuple, self._spelled(pairs, self._terms(pairs), _LISTED_WORDS, speller))

    def _spelled(
        self, pairs: Array, terms: CSR, count: int, speller: Speller | None = None
    ) -> Iterator[dict[str, int]]:
        """For each pair, up to `count` of its terms, by the forms that both writers wrote."""
        if self.queries is not self.scorer.members:
            speller = Speller(self._library, self.queries.workspace)
            pairs = np.add(pairs, [self._library.corpus.writer_count, 0])
        speller, starts = speller or Speller(self._library), 2 * np.arange(len(pairs) + 1)
        for row, words in enumerate(written_words(speller, terms, count, pairs.ravel(), starts)):
            if words or not len(shared := terms.row(row)[0]):
                yield words
            else:  # no word is in one form, so both are shown, as in "tomatoes/tomato"
                forms = speller.ask(terms[np.full(2, row)], pairs[row], in_phrases=False)
                both = ("/".join(each) * all(each) for each in zip(*forms, strict=True))
                yield distinct(shared.tolist(), both, count)

    def _shared_word(self, word: str, term: int, query: int, writer: int) -> SharedWord:
        a = _dates_of_use(self.queries.workspace, self._own.counts, query, term, word)
        b = _dates_of_use(self._library, self._members.counts, writer, term, word)
        return why.shared_word(word, a, b)

    def _post_pairs(self, pairs: list[why.Pair]) -> Iterator[PostPair]:
        ours = View(self.queries.workspace).posts([pair.a for pair in pairs])
        theirs = self.view.posts([pair.b for pair in pairs])
        for pair, a, b in zip(pairs, ours, theirs, strict=True):
            if a and b:
                words = all_spellings(self.view.corpus, pair.terms, [a, b])
                yield PostPair(a=a, b=b, similarity=pair.cosine, words=words)

    def _terms(self, pairs: Array) -> CSR:
        """Each pair's telling terms. Signatures are at hand, and nearly always enough."""
        count, found, library = int(_SPARE_TERMS * _LISTED_WORDS), [], self._library.corpus
        for span in spans(len(pairs), _PAIRS_AT_ONCE):
            queries, friends = pairs[span].T
            a = self._own, self.corpus, queries
            shared = why.shared_signatures(*a, self._members, library, friends)
            found.append(why.telling_terms(*shared, count))
        rows = np.arange(len(pairs))
        lacking = np.flatnonzero(concatenated([each.sizes for each in found], np.int64) == 0)
        rows[lacking] = len(pairs) + np.arange(len(lacking))
        for pair in pairs[lacking].tolist():
            found.append(why.telling_terms(*why.shared_usage(*self._usages(*pair)), count))
        return CSR.stack(found, len(library.terms))[rows]

    def _usages(self, query: int, friend: int) -> tuple[why.Usage, why.Usage]:
        weights = TermWeights.of(self._library)
        if self._latest is None or self._latest[0] != query:
            self._latest = query, why.usage(self._own, query, weights)
        return self._latest[1], why.usage(self._members, friend, weights)


def _dates_of_use(workspace: Workspace, counts: CSR, writer: int, term: int, word: str) -> Array:
    """The dates of a writer's posts that use a term; if `word` is a phrase, in that phrase."""
    terms = term_rows([[term]], counts.width)
    posts, _ = posts_with(terms, np.array([writer]), counts, workspace.corpus)
    if " " in word or "-" in word:
        phrase, read = fold(word), View(workspace).posts(posts)
        posts = posts[[bool(post and phrase in fold(written_text(post))) for post in read]]
    dates: Array = workspace.corpus.dates[posts]
    return dates


def listed_pairs(queries: Array, friends: CSR) -> Array:
    """A row for each cell of some lists: the query's number, and the friend's."""
    return np.column_stack([queries[run_numbers(friends.starts)], friends.columns])
