"""Ranked translations, ready to look up."""

from dataclasses import dataclass
from enum import IntFlag
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Ints, best_first
from twinlex.storage import Folder, FolderWriter

DEPTH = 10


class Evidence(IntFlag):
    similar_contexts = 1
    similar_spelling = 2
    matching_parts = 4
    related_words_agree = 8
    best_both_ways = 16


@dataclass(frozen=True, eq=False)
class Translations:
    """A line for each source term, best translation first. Empty places have row -1."""

    rows: Ints
    confidence: NDArray[np.floating[Any]]
    evidence: Ints

    def spread(self, sources: Ints, size: int) -> Self:
        """A table of `size` lines, of which these are the ones at `sources`."""
        tables = [
            np.full((size, DEPTH), empty, one.dtype)
            for one, empty in ((self.rows, -1), (self.confidence, 0), (self.evidence, 0))
        ]
        for table, lines in zip(tables, (self.rows, self.confidence, self.evidence), strict=True):
            table[sources] = lines
        return type(self)(*tables)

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
