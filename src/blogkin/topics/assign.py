"""Each post's topics: from the classifier, from the topic model, or as the input gives them."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass

import numpy as np

from blogkin.compute.rowops import group_blocks, group_sums
from blogkin.compute.sparse import CSR, Array, Arrays, offsets
from blogkin.compute.strings import Strings
from blogkin.errors import InputError
from blogkin.text.corpus import Corpus
from blogkin.text.workspace import Workspace
from blogkin.topics import paths
from blogkin.topics.classifier import Classifier, Columns, fingerprint, load_classifier
from blogkin.topics.settings import TopicSettings

MOST_TOPICS = 3
_NOTICEABLE_SHARE = 0.05


@dataclass(frozen=True)
class PostTopics:
    """`assigned` is posts × topics, with 1 for each of a post's topics, the likeliest first.

    `sums` is writers × topics: the sum of their posts' probabilities. `key` says where a
    library's topics came from, for the cache key of anything made of them.
    """

    names: tuple[str, ...]
    assigned: CSR
    sums: CSR
    key: str = ""

    def within(self, topic: str) -> Array:
        """The numbers of a topic and of those below it."""
        return paths.within(topic, self.names)

    def pack(self) -> Arrays:
        names = Strings.of(self.names).pack("names")
        return names | self.assigned.pack("assigned") | self.sums.pack("sums")

    @staticmethod
    def unpack(arrays: Mapping[str, Array], key: str) -> "PostTopics":
        names = tuple(Strings.unpack(arrays, "names").to_list())
        return PostTopics(names, CSR.unpack(arrays, "assigned"), CSR.unpack(arrays, "sums"), key)


def _key(workspace: Workspace, settings: TopicSettings) -> dict[str, object]:
    """What the topics depend on besides the corpus."""
    if settings.source == "classifier":
        return {"classifier": fingerprint(settings.classifier)}
    if settings.source == "lda":
        return {"lda": asdict(settings.lda), "seed": workspace.seed}
    return {"given": True}


def post_topics(workspace: Workspace, settings: TopicSettings) -> PostTopics:
    """The topics of the library's posts."""
    key = _key(workspace, settings)

    def build() -> Arrays:
        return _topics_of(workspace.corpus, workspace, settings).pack()

    def load() -> PostTopics:
        _warn_of_other_languages(workspace.corpus, workspace, settings)
        return PostTopics.unpack(workspace.built("topics", key, build), repr(key))

    return workspace.remembered("topics", key, load)


def external_topics(workspace: Workspace, external: Corpus, settings: TopicSettings) -> PostTopics:
    """The topics of posts from outside the library, numbered as the library's are."""
    _warn_of_other_languages(external, workspace, settings)
    return _topics_of(external, workspace, settings)


def top_topics(probabilities: Array) -> CSR:
    """Each row's three likeliest topics, up to one that is over twice as likely as the next."""
    left, rows = probabilities.copy(), np.arange(len(probabilities))
    best = np.empty((len(left), MOST_TOPICS), np.int32)
    taken = np.empty(best.shape, np.bool_)
    going, previous = np.ones(len(left), np.bool_), np.zeros(len(left))
    for place in range(MOST_TOPICS):
        best[:, place] = left.argmax(axis=1)
        chances = left[rows, best[:, place]]
        going &= (chances > 0) & (previous <= 2 * chances)
        taken[:, place], previous = going, chances
        left[rows, best[:, place]] = 0
    columns = best[taken]
    ones = np.ones(len(columns), np.float32)
    return CSR(offsets(taken.sum(axis=1)), columns, ones, left.shape[1])


def _topics_of(corpus: Corpus, workspace: Workspace, settings: TopicSettings) -> PostTopics:
    if settings.source == "given":
        return _given_topics(corpus, workspace)
    if settings.source == "lda":
        return _lda_topics(corpus, workspace, settings)
    classifier = load_classifier(settings.classifier)
    blocks = workspace.executor.map(
        _classify_block,
        group_blocks(corpus.counts, corpus.post_starts),
        classifier,
        classifier.columns_for(corpus.terms),
        label="Finding topics",
    )
    return _stacked(classifier.names, blocks)


def _classify_block(
    block: tuple[CSR, Array], classifier: Classifier, columns: Columns
) -> tuple[CSR, CSR]:
    counts, post_starts = block
    return _summarised(classifier.probabilities(counts, columns), post_starts)


def _lda_topics(corpus: Corpus, workspace: Workspace, settings: TopicSettings) -> PostTopics:
    from blogkin.topics.lda.model import topic_model

    model = topic_model(workspace, settings.lda)
    blocks = (
        _summarised(model.fold_in(counts, workspace.executor) * (counts.sizes > 0)[:, None], starts)
        for counts, starts in group_blocks(model.counts_of(corpus), corpus.post_starts)
    )
    return _stacked(tuple(model.names), blocks)


def _summarised(probabilities: Array, post_starts: Array) -> tuple[CSR, CSR]:
    """The rows of `PostTopics.assigned` and `PostTopics.sums` for one block of whole writers."""
    sums = np.add.reduceat(probabilities, post_starts[:-1], dtype=np.float64)
    writers, topics = np.nonzero(sums)
    starts = np.searchsorted(writers, np.arange(len(post_starts)))
    values = sums[writers, topics].astype(np.float32)
    return top_topics(probabilities), CSR(starts, topics.astype(np.int32), values, sums.shape[1])


def _stacked(names: tuple[str, ...], blocks: Iterable[tuple[CSR, CSR]]) -> PostTopics:
    assigned, sums = zip(*blocks, strict=True)
    return PostTopics(names, CSR.stack(assigned, len(names)), CSR.stack(sums, len(names)))


def _given_topics(corpus: Corpus, workspace: Workspace) -> PostTopics:
    labels, numbers = paths.read_cells(corpus.given_topics.to_list())
    names = paths.distinct_names(path for label in labels for path in label)
    if not names:
        whose = "in the library" if corpus is workspace.corpus else "to be matched"
        raise InputError(
            f'`topics_from="given"` needs topics in the input, and no post {whose} has one. '
            "Add a `topic` column, name one with `topic_column=`, or leave the option out."
        )
    if corpus is not workspace.corpus:
        # A topic that the library lacks matches nobody, but its posts still count.
        known = post_topics(workspace, TopicSettings(source="given")).names
        is_new = paths.membership([[name] for name in names], known).sizes == 0
        names = known + tuple(name for name, new in zip(names, is_new, strict=True) if new)
    assigned = paths.membership(labels, names)[numbers]
    assigned = assigned.where(np.repeat(corpus.usable, assigned.sizes))
    return PostTopics(names, assigned, group_sums(assigned, corpus.post_starts))


def _warn_of_other_languages(corpus: Corpus, workspace: Workspace, settings: TopicSettings) -> None:
    if settings.source != "classifier" or settings.classifier is not None:
        return
    posts = np.count_nonzero(corpus.usable)
    others = np.count_nonzero(corpus.usable & ~corpus.english)
    if others > _NOTICEABLE_SHARE * posts:
        workspace.notify(
            f"The shipped topic classifier knows only English, and {others:,} of {posts:,} posts "
            'are in other languages, so their topics mean little. Use `topics_from="lda"`, or '
            "make a classifier with `blogkin topics train`."
        )
