"""Terms that begin with what has been typed so far."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from twinlex.arrays import Ints
from twinlex.lexicon.attributes import DEBRIS
from twinlex.lexicon.space import Space


@dataclass(frozen=True, eq=False)
class Completer:
    space: Space

    def rows(self, prefix: str, k: int) -> list[int]:
        """Most frequent first."""
        keys, rows = self._sorted
        spans = (
            (bisect_left(keys, one), bisect_left(keys, one + "\U0010ffff"))
            for one in self.space.rules.respellings(prefix)
            if one
        )
        found = np.unique(np.concatenate([rows[:0], *(rows[start:end] for start, end in spans)]))
        if self.space.analysis is not None:
            found = found[self.space.analysis.attributes["noise"][found] < DEBRIS]
        return [int(row) for row in found[:k]]

    @cached_property
    def _sorted(self) -> tuple[list[str], Ints]:
        keys = [term.lower() for term in self.space.vocabulary.terms]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return [keys[row] for row in order], np.array(order, np.int64)
