"""Who is never offered to a query: the writer themselves, co-authors, twins and acquaintances.

Twins are writers whose feeds carry the same articles (`Corpus.twins`).
"""

from dataclasses import dataclass, replace

from blogkin.compute.rowops import concat_per_row, one_each
from blogkin.compute.sparse import CSR, Array
from blogkin.friends.acquaintances import Acquaintances
from blogkin.friends.scoring import QueryWriters, Scorer
from blogkin.text.groups import Groups


@dataclass(frozen=True, slots=True)
class Exclusions:
    """The rules, from which the excluded pairs are listed for one block of queries at a time.

    `member_numbers` is each query writer's number in the library, or -1. `coauthors` and `twins`
    are the library's; `external_coauthors` are those of query writers from outside it.
    """

    member_numbers: Array
    writer_count: int
    known: CSR | None
    coauthors: Groups | None = None
    twins: CSR | None = None
    external_coauthors: Groups | None = None
    linked: CSR | None = None  # members × members

    @staticmethod
    def of(
        scorer: Scorer,
        queries: QueryWriters,
        known: CSR | None,
        *,
        include_coauthors: bool,
        strangers: bool = False,
    ) -> "Exclusions":
        """`known` is a query writers × members matrix of those who know each other already."""
        library = scorer.dated.corpus
        linked = Acquaintances.of(scorer.dated).pairs if strangers else None
        rules = Exclusions(queries.member_numbers, library.writer_count, known, linked=linked)
        if include_coauthors:
            return rules
        external = None if queries is scorer.members else queries.workspace.corpus.coauthors
        return replace(
            rules, coauthors=library.coauthors, twins=library.twins, external_coauthors=external
        )

    def excluded(self, queries: Array) -> CSR:
        """A queries × members matrix of the pairs that must not be listed."""
        excluded = selves = self._as_members(one_each(queries, len(self.member_numbers)))
        groups = [] if self.linked is None else [self.linked[selves.columns]]
        if self.coauthors and self.twins:
            groups += [self.coauthors.partners(selves.columns), self.twins[selves.columns]]
        for partners in groups:
            by_query = replace(partners, starts=partners.starts[selves.starts])
            excluded = concat_per_row(excluded, by_query)
        if self.external_coauthors:
            partners = self._as_members(self.external_coauthors.partners(queries))
            excluded = concat_per_row(excluded, partners)
        return excluded if self.known is None else concat_per_row(excluded, self.known[queries])

    def _as_members(self, rows: CSR) -> CSR:
        rows = replace(rows, columns=self.member_numbers[rows.columns], width=self.writer_count)
        return rows.where(rows.columns >= 0)
