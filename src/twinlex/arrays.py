"""Array types and the few array operations that every layer needs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def unit(rows: NDArray[np.floating[Any]]) -> Floats:
    """Rows scaled to length 1. A zero row stays zero."""
    rows = np.asarray(rows, dtype=np.float32)
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return np.asarray(rows / np.where(lengths > 0, lengths, np.float32(1)))


def best_first(scores: NDArray[Any], k: int) -> Ints:
    """Positions of the k highest scores along the last axis, highest first."""
    size = scores.shape[-1]
    if k >= size:
        return np.argsort(-scores, axis=-1, kind="stable")
    chosen = np.sort(np.argpartition(scores, size - k - 1, axis=-1)[..., size - k :], axis=-1)
    order = np.argsort(-np.take_along_axis(scores, chosen, axis=-1), axis=-1, kind="stable")
    return np.take_along_axis(chosen, order, axis=-1)
