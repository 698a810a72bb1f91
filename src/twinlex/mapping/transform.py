"""The whole way from one language's own vectors into the shared space."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.arrays import Floats, unit
from twinlex.storage import Folder, FolderWriter

_BLOCK = 2048


@dataclass(frozen=True, eq=False, repr=False)
class Transform:
    matrix: Floats
    mean: Floats | None = None
    """With a mean, vectors are scaled to length 1, centred on it and scaled again before the matrix applies."""

    def apply(self, vectors: Floats) -> Floats:
        """Vectors in the shared space, of length 1. A zero vector stays zero."""
        if vectors.ndim == 2 and len(vectors) > _BLOCK:
            mapped = np.empty((len(vectors), self.matrix.shape[1]), np.float32)
            for start in range(0, len(vectors), _BLOCK):
                mapped[start : start + _BLOCK] = self.apply(vectors[start : start + _BLOCK])
            return mapped
        if self.mean is not None:
            vectors = unit((unit(vectors) - self.mean) * np.any(vectors, axis=-1, keepdims=True))
        return unit(vectors @ self.matrix)

    def write(self, folder: FolderWriter) -> None:
        folder.array("matrix", self.matrix)
        if self.mean is not None:
            folder.array("mean", self.mean)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        return cls(folder.array("matrix"), folder.array("mean") if folder.has("mean") else None)
