"""Look-ups among fixed rows. They never load numba, and among many rows they read only a small part of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, best_first
from twinlex.neighbors.search import Neighbors, plain_search
from twinlex.storage import Folder, FolderWriter

EXACT_ROWS = 100_000
SHORTLIST = 600
# Narrow rows lie close together and need more bits a dimension. Faiss sums one byte for each code in 16 bits.
_FEWEST_CODES, _MOST_CODES = 128, 320
_TRAINING_ROWS = 4_096
_BLOCK = 16_384
_SAFE_DEVIATIONS = 3.3


@dataclass(frozen=True, eq=False, repr=False)
class Searcher:
    """Up to `EXACT_ROWS` rows are all scored. Of more, a scan of 4-bit codes picks those that are scored."""

    matrix: Floats
    rotation: Floats | None = None
    """Spreads the variance evenly over the codes."""
    stored: NDArray[np.uint8] | None = None
    """The codes, as Faiss serialises them."""

    @classmethod
    def build(cls, matrix: Floats, exact_rows: int = EXACT_ROWS) -> Self:
        if len(matrix) <= exact_rows:
            return cls(matrix)
        import faiss

        width = matrix.shape[1]
        per_code = max(2, -(-width // _MOST_CODES))
        codes = max(_FEWEST_CODES, -(-width // per_code))
        gaussian = np.random.default_rng(0).standard_normal((codes * per_code, width))
        rotation = np.ascontiguousarray(np.linalg.qr(gaussian)[0].T, np.float32)
        index = faiss.IndexPQ(codes * per_code, codes, 4, faiss.METRIC_INNER_PRODUCT)
        index.train(matrix[:: max(1, len(matrix) // _TRAINING_ROWS)] @ rotation)
        for start in range(0, len(matrix), _BLOCK):
            index.add(matrix[start : start + _BLOCK] @ rotation)
        return cls(matrix, rotation, faiss.serialize_index(faiss.IndexPQFastScan(index)))

    def nearest(self, queries: Floats, k: int, *, penalty: Floats | None = None) -> Neighbors:
        """As `neighbors.nearest`. Scores are always exact."""
        k = min(k, len(self.matrix))
        if self.stored is None or k == 0 or len(queries) == 0:
            return plain_search(queries, self.matrix, k, penalty)
        found = [self._search(query, k, penalty) for query in queries]
        return Neighbors(*(np.vstack(arrays) for arrays in zip(*found, strict=True)))

    def _search(self, query: Floats, k: int, penalty: Floats | None) -> Neighbors:
        size, least_penalty = SHORTLIST + 10 * k, 0 if penalty is None else penalty.min()
        while size < len(self.matrix) // 8:
            (estimates,), (rows,) = self._index.search(query[None] @ self.rotation, size)
            size *= 6
            if rows.min() < 0:  # Among many equal estimates, Faiss returns fewer rows.
                continue
            scores = self.matrix[rows] @ query
            errors = scores - estimates
            # A row that was left out was estimated below all of these, and its estimate errs much as theirs do.
            rival = estimates.min() + errors.mean() + _SAFE_DEVIATIONS * errors.std() - least_penalty
            if penalty is not None:
                scores -= penalty[rows]
            best = best_first(scores, k)
            if scores[best[-1]] >= rival:
                return Neighbors(rows[None, best], scores[None, best])
        return plain_search(query[None], self.matrix, k, penalty)

    @cached_property
    def _index(self) -> Any:
        import faiss

        return faiss.deserialize_index(self.stored)

    def write(self, folder: FolderWriter) -> None:
        """Everything but the matrix, which its owner stores."""
        if self.rotation is not None and self.stored is not None:
            folder.array("search-rotation", self.rotation)
            folder.array("search-codes", self.stored)

    @classmethod
    def read(cls, folder: Folder, matrix: Floats) -> Self:
        if not folder.has("search-codes"):
            return cls(matrix)
        return cls(matrix, folder.array("search-rotation"), folder.array("search-codes"))
