"""Ranked translations, ready to look up."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Ints, best_first
from twinlex.lexicon.attributes import Terms
from twinlex.ranker.scoring import Shortlist, Weights, weighted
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

    def joined(self, other: Self, sources: Ints, targets: Ints, combine: np.ufunc) -> Self:
        """With the translations of `other`, whose terms have the rows `sources` and `targets` here."""
        theirs = np.where(other.rows < 0, -1, targets[other.rows])
        same = self.rows[sources][:, :, None] == theirs[:, None, :]
        shared = combine(self.confidence[sources], (same * other.confidence[:, None, :]).max(axis=2)).clip(0, 1)
        rows = np.hstack([self.rows[sources], np.where(same.any(axis=1), -1, theirs)])
        confidence = np.hstack([shared, other.confidence]) * (rows >= 0)
        best = best_first(np.where(rows < 0, -1, confidence), DEPTH)
        result = type(self)(self.rows.copy(), self.confidence.copy(), self.evidence.copy())
        result.rows[sources] = np.take_along_axis(rows, best, axis=1)
        result.confidence[sources] = np.take_along_axis(confidence, best, axis=1)
        result.evidence[sources] = np.take_along_axis(np.hstack([self.evidence[sources], other.evidence]), best, axis=1)
        return result

    def write(self, folder: FolderWriter) -> None:
        for name in self.__dataclass_fields__:
            folder.array(name, getattr(self, name))

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(*(folder.array(name) for name in cls.__dataclass_fields__))
