"""Terms that share input rows, one for each character n-gram."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.vectors.subwords import Keys, find_keys, ngrams

MOST_NGRAMS = 2_000_000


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

    def means(self, inputs: Floats) -> Floats:
        """Each term's vector, from the input rows."""
        totals: Floats = self.members(len(inputs)) @ inputs
        totals += inputs[: len(totals)]
        totals /= (np.diff(self.starts)[:, None] + 1).astype(np.float32)
        return totals

    def members(self, rows: int) -> Any:
        """A sparse table of terms by input rows."""
        from scipy.sparse import csr_array

        return csr_array((np.ones(len(self.ids), np.float32), self.ids, self.starts), (len(self.starts) - 1, rows))


def ngram_pieces(terms: Sequence[str], known: Keys | None = None) -> tuple[Pieces, Keys]:
    """The terms' n-grams as pieces, and the keys of the rows that follow the terms' own.

    An n-gram that occurs once would only repeat its term's own row, and gets none unless it is `known`.
    """
    owners, keys = ngrams(terms)
    distinct, positions, counts = np.unique(keys, return_inverse=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[: min(MOST_NGRAMS, np.count_nonzero(counts > 1))]
    kept = np.sort(distinct[commonest]) if known is None else np.union1d(distinct[commonest], known)
    rows = find_keys(kept, distinct)[positions]
    starts = np.searchsorted(owners[rows >= 0], np.arange(len(terms) + 1))
    return Pieces(starts, len(terms) + rows[rows >= 0]), kept
