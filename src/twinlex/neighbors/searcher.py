"""Look-ups among fixed rows. They never load numba, and among many rows they read only a small part of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, best_first
from twinlex.neighbors.library import load_faiss
from twinlex.neighbors.search import Neighbors, plain_search
from twinlex.storage import Folder, FolderWriter

EXACT_ROWS = 100_000
SHORTLIST = 900
# Narrow rows lie close together and need more bits a dimension. Faiss sums one byte for each code in 16 bits.
_FEWEST_CODES, _MOST_CODES = 96, 320
_TRAINING_ROWS = 4_096
_BLOCK = 16_384
_SAFE_DEVIATIONS = 3.7
_STORED = "penalty", "rotation", "codes"


@dataclass(frozen=True, eq=False, repr=False)
class Searcher:
    """Up to `EXACT_ROWS` rows are all scored. Of more, a scan of 4-bit codes picks those that are scored."""

    matrix: Floats
    penalty: Floats | None = None
    """The codes hold this as one more dimension, so that a search with it is as quick as one without."""
    rotation: Floats | None = None
    """Spreads the variance evenly over the codes."""
    codes: NDArray[np.uint8] | None = None
    """As Faiss serialises them."""

    @classmethod
    def build(cls, matrix: Floats, penalty: Floats | None = None, exact_rows: int = EXACT_ROWS) -> Self:
        if len(matrix) <= exact_rows:
            return cls(matrix, penalty)
        faiss = load_faiss()
        width = matrix.shape[1]
        per_code = max(3, -(-(width + 1) // _MOST_CODES))
        count = max(_FEWEST_CODES, -(-(width + 1) // per_code))
        gaussian = np.random.default_rng(0).standard_normal((count * per_code, width + 1))
        rotation = np.ascontiguousarray(np.linalg.qr(gaussian)[0].T, np.float32)
        extra = np.zeros(len(matrix), np.float32) if penalty is None else (penalty.mean() - penalty) * _stretch(penalty)

        def turned(rows: slice) -> Floats:
            return np.asarray(np.column_stack([matrix[rows], extra[rows]]) @ rotation, np.float32)

        index = faiss.IndexPQ(count * per_code, count, 4, faiss.METRIC_INNER_PRODUCT)
        index.train(turned(slice(None, None, max(1, len(matrix) // _TRAINING_ROWS))))
        for start in range(0, len(matrix), _BLOCK):
            index.add(turned(slice(start, start + _BLOCK)))
        scanned = faiss.IndexPQFastScan(index)
        return cls(matrix, penalty, rotation, faiss.serialize_index(scanned))

    def nearest(self, queries: Floats, k: int, *, penalty: Floats | None = None) -> Neighbors:
        """As `neighbors.nearest`, with exact scores. A penalty other than `self.penalty` may need every row scored."""
        k = min(k, len(self.matrix))
        if self.codes is None or k == 0 or len(queries) == 0:
            return plain_search(queries, self.matrix, k, penalty)
        found = [self._search(query, k, penalty) for query in queries]
        return Neighbors(*(np.vstack(arrays) for arrays in zip(*found, strict=True)))

    def _search(self, query: Floats, k: int, penalty: Floats | None) -> Neighbors:
        assert self.rotation is not None
        foreign = None if penalty is self.penalty else penalty
        weight = 0 if penalty is None or foreign is not None else self._penalty_weight
        turned = np.append(query, weight).astype(np.float32)[None] @ self.rotation
        size = SHORTLIST + 10 * k
        while size < len(self.matrix) // 8:
            (estimates,), (rows,) = self._index.search(turned, size)
            size *= 6
            if rows.min() < 0:  # Among many equal estimates, Faiss returns fewer rows.
                continue
            scores = self.matrix[rows] @ query - (0 if penalty is None else penalty[rows])
            errors = scores - estimates + (0 if foreign is None else foreign[rows] - foreign.min())
            # A row that was left out was estimated below all of these, and its estimate errs much as theirs do.
            rival = estimates.min() + errors.mean() + _SAFE_DEVIATIONS * errors.std()
            best = best_first(scores, k)
            if scores[best[-1]] >= rival:
                return Neighbors(rows[None, best], scores[None, best])
        return plain_search(query[None], self.matrix, k, penalty)

    @cached_property
    def _penalty_weight(self) -> float:
        return 0 if self.penalty is None else 1 / _stretch(self.penalty)

    @cached_property
    def _index(self) -> Any:
        assert self.codes is not None
        return load_faiss().deserialize_index(self.codes)

    def write(self, folder: FolderWriter) -> None:
        """Everything but the matrix, which its owner stores."""
        for name in _STORED:
            if (values := getattr(self, name)) is not None:
                folder.array(f"search-{name}", values)

    @classmethod
    def read(cls, folder: Folder, matrix: Floats) -> Self:
        stored = (name for name in _STORED if folder.has(f"search-{name}"))
        return cls(matrix, **{name: folder.array(f"search-{name}") for name in stored})


def _stretch(penalty: Floats) -> float:
    """Splits the penalty's size evenly between rows and query, which keeps the estimates' error least."""
    return float(1 / np.sqrt(penalty.std() + 1e-6))
