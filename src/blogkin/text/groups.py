"""Groups of writers, held in memory that grows with their sizes and not with the squares."""

from dataclasses import dataclass

import numpy as np

from blogkin.compute.products import times_sparse
from blogkin.compute.rowops import merged, transposed
from blogkin.compute.sparse import CSR, Array


@dataclass(frozen=True, slots=True)
class Groups:
    """`memberships` is writers × groups, with counts. `members` is groups × writers, with ones."""

    memberships: CSR
    members: CSR

    @staticmethod
    def of(memberships: CSR) -> "Groups":
        """From a writers × groups matrix whose cells may repeat."""
        if len(memberships.columns):
            memberships = merged(memberships)
        members = transposed(memberships)
        return Groups(memberships, members.with_values(np.ones_like(members.values)))

    def partners(self, writers: Array) -> CSR:
        """For each of these writers, everyone else who is in a group with them, once.

        The result may be as large as len(writers) × all writers, so ask for a block at a time.
        """
        people = times_sparse(self.memberships[writers], self.members)
        return people.where(people.columns != np.repeat(writers, people.sizes))
