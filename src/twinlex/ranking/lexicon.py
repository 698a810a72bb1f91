"""Ranked translations, ready to look up."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Ints, best_first
from twinlex.ranking.scoring import Shortlist, Weights, weighted
from twinlex.ranking.traits import Terms
from twinlex.storage import Folder, FolderWriter

DEPTH = 10


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A line for each source term, best translation first. Empty places have row -1."""

    rows: Ints
    confidence: NDArray[np.floating[Any]]
    evidence: Ints

    @classmethod
    def of(cls, shortlist: Shortlist, queries: Terms, targets: Terms, weights: Weights) -> Self:
        signals = shortlist.final_signals(queries, targets, weights)
        best = best_first(np.where(shortlist.rows < 0, -np.inf, signals["score"]), DEPTH)
        confidence = (1 + np.tanh(weighted(signals, weights.confidence) / 2)) / 2 * (shortlist.rows >= 0)
        rows, confidence, evidence = (
            np.take_along_axis(table, best, axis=1) for table in (shortlist.rows, confidence, shortlist.evidence)
        )
        return cls(rows, np.minimum.accumulate(confidence, axis=1).astype(np.float16), evidence)

    def write(self, folder: FolderWriter) -> None:
        for name in self.__dataclass_fields__:
            folder.array(name, getattr(self, name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(*(folder.array(name) for name in cls.__dataclass_fields__))
