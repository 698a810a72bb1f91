"""A ranker's fitted numbers, each under the name of its feature."""

from collections.abc import Container, Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from twinlex.errors import InputError
from twinlex.storage import Folder, FolderWriter


@dataclass(frozen=True)
class Weights:
    score: dict[str, float]
    """They order the candidates."""
    confidence: dict[str, float]
    """They give the log odds that a candidate is right."""

    def offset(self, calibration_offset: float) -> Self:
        constant = self.confidence["constant"] - calibration_offset
        return replace(self, confidence=self.confidence | {"constant": constant})


@dataclass(frozen=True)
class Reranker:
    """What makes and orders the final candidates, which need not be terms of the corpus."""

    generators: list[str]
    cognates: dict[str, Any]
    """The rules that turn a loan word into the other language's."""
    features: list[str]
    layers: list[list[list[float]]]
    """A small network. Each layer is a matrix whose last row is the bias; its two outputs are a score and log odds."""
    calibration: list[float]
    """The weights of those log odds, of the logarithm of the candidate's share of all scores, and a constant."""

    def write(self, folder: FolderWriter) -> None:
        folder.json("reranker", asdict(self))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(**folder.json("reranker"))


def refuse_unknown(names: Iterable[str], known: Container[str]) -> None:
    """A feature that this version lacks must not weigh zero in silence."""
    for name in names:
        if name not in known:
            raise InputError(f"The model ranks by {name!r}, which this twinlex does not know. Upgrade twinlex.")
