"""Linear maps fitted to a dictionary. Vectors are rows, so a map applies as `vectors @ matrix`."""

import logging

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Floats, Ints, unit
from twinlex.mapping.pairs import Pairs

Doubles = NDArray[np.float64]

_BLOCK = 2048
# Below this ratio of smallest to largest variance, whitening would only magnify rounding errors.
_RANK_TOLERANCE = 1e-6

logger = logging.getLogger(__name__)


def normalise(matrix: Floats, out: Floats | None = None) -> tuple[Floats, Floats]:
    """Rows scaled to length 1, centred and scaled again, and the mean that `Transform` needs. Zero rows stay zero."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(matrix), _BLOCK)]
    rows = np.empty(matrix.shape, np.float32) if out is None else out
    total = np.zeros(matrix.shape[1])
    for block in blocks:
        rows[block] = unit(matrix[block])
        total += rows[block].sum(axis=0)
    present = np.asarray(rows.any(axis=1, keepdims=True))
    mean = (total / max(present.sum(), 1)).astype(np.float32)
    for block in blocks:
        rows[block] = unit((rows[block] - mean) * present[block])
    return rows, mean


def procrustes(source: Floats, target: Floats, pairs: Pairs) -> Floats:
    """The rotation that brings the paired source rows closest to their target rows."""
    left, _, right = np.linalg.svd(_moment(source, pairs.source, target, pairs.target, pairs), full_matrices=False)
    return np.asarray(left @ right, np.float32)


def ridge(source: Floats, target: Floats, pairs: Pairs, strength: float = 1.0) -> Floats:
    """The least-squares map from source to target rows, with a penalty on its size and no intercept."""
    gram = _moment(source, pairs.source, source, pairs.source, pairs) + strength * np.eye(source.shape[1])
    return np.linalg.solve(gram, _moment(source, pairs.source, target, pairs.target, pairs)).astype(np.float32)


def whitened_fit(
    source: Floats, target: Floats, pairs: Pairs, reweight: float = 0.5, *, warn: bool = True
) -> tuple[Floats, Floats]:
    """VecMap's final maps for both sides: whiten, rotate, re-weight, de-whiten (Artetxe et al., AAAI 2018).

    Pairs that do not span every dimension cannot be whitened, and get a plain rotation.
    """
    source_roots = _square_roots(_moment(source, pairs.source, source, pairs.source, pairs))
    target_roots = _square_roots(_moment(target, pairs.target, target, pairs.target, pairs))
    if source_roots is None or target_roots is None:
        logger.log(
            logging.WARNING if warn else logging.DEBUG,
            f"The {len(pairs):,} pairs do not span all {source.shape[1]} dimensions, which whitening needs. "
            "Using a plain rotation instead.",
        )
        return source_only(procrustes(source, target, pairs))
    cross = source_roots[0] @ _moment(source, pairs.source, target, pairs.target, pairs) @ target_roots[0]
    left, correlations, right = np.linalg.svd(cross, full_matrices=False)

    def chain(whiten: Doubles, colour: Doubles, rotation: Doubles) -> Floats:
        return np.asarray((whiten @ rotation * correlations**reweight) @ (rotation.T @ colour @ rotation), np.float32)

    return chain(*source_roots, left), chain(*target_roots, right.T)


def source_only(matrix: Floats) -> tuple[Floats, Floats]:
    """Maps for both sides, of which the target's changes nothing."""
    return matrix, np.eye(matrix.shape[1], dtype=np.float32)


def _moment(a: Floats, a_rows: Ints, b: Floats, b_rows: Ints, pairs: Pairs) -> Doubles:
    """The weighted sum of the outer products of the listed rows."""
    total = np.zeros((a.shape[1], b.shape[1]))
    for start in range(0, len(pairs), _BLOCK):
        block = slice(start, start + _BLOCK)
        left = a[a_rows[block]]
        total += (left if pairs.weights is None else left * pairs.weights[block, None]).T @ b[b_rows[block]]
    return total


def _square_roots(gram: Doubles) -> tuple[Doubles, Doubles] | None:
    """The inverse square root and the square root, or None if the matrix is singular."""
    variances, axes = np.linalg.eigh(gram)
    if variances[0] <= _RANK_TOLERANCE * variances[-1]:
        return None
    return (axes / np.sqrt(variances)) @ axes.T, (axes * np.sqrt(variances)) @ axes.T
