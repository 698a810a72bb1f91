"""Terms that share input rows: character n-grams, compound parts, base forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from twinlex.arrays import Ints


@dataclass(frozen=True, eq=False)
class Pieces:
    """Term i's vector is the mean of its own input row and those of `ids[starts[i]:starts[i + 1]]`.

    The table covers the first n terms of a vocabulary. An id below n is that term's own row. Any higher id stands for
    a further row, shared by the terms that list it.
    """

    starts: Ints
    ids: Ints

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> Self:
        starts = np.cumsum([0, *map(len, lists)], dtype=np.int64)
        return cls(starts, np.fromiter(chain.from_iterable(lists), np.int64, starts[-1]))

    def renumbered(self, rows: Ints, size: int) -> Self:
        """The table for `size` trained terms, where term i has row `rows[i]`, or none if that is negative.

        Further rows follow the terms' without a gap, in the order of their ids.
        """
        covered = len(self.starts) - 1
        owners = np.repeat(rows[:covered], np.diff(self.starts))
        order = np.flatnonzero(owners >= 0)
        order = order[np.argsort(owners[order], kind="stable")]
        ids = np.asarray(self.ids)[order]
        new = np.where(ids < covered, rows[np.minimum(ids, covered - 1)], -1)
        new[new < 0] = size + np.unique(ids[new < 0], return_inverse=True)[1]
        return type(self)(np.searchsorted(owners[order], np.arange(size + 1)), new)
