"""The former name of `signatures`, until the explorer has moved."""

from dataclasses import dataclass

from blogkin.compute.sparse import CSR, Array
from blogkin.friends.signatures import Signatures
from blogkin.friends.weights import TermWeights
from blogkin.text.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Evidence:
    signatures: CSR
    rarity: Array

    @staticmethod
    def of(workspace: Workspace) -> "Evidence":
        return Evidence(Signatures.of(workspace).vectors, TermWeights.of(workspace).idf)
