"""The highest dot products between two sets of rows, in memory that grows with the rows and not with their product."""

from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats, Ints, best_first

# Up to here NumPy is done before numba has loaded.
FEW_QUERIES = 64
_FEW_SCORES = 20_000_000
# The compiled selection keeps sorted lists, which suits short ones only.
_SHORT_LIST = 128
_BLOCK_SCORES = 4_000_000


class Neighbors(NamedTuple):
    """For each query, its best candidates and their scores, highest first."""

    rows: Ints
    scores: Floats


def nearest(
    queries: Floats,
    candidates: Floats,
    k: int,
    *,
    penalty: Floats | None = None,
    rough: bool = False,
    threads: int | None = None,
) -> Neighbors:
    """Each query's k best candidates, or all if there are fewer, by dot product less the candidate's `penalty`.

    `rough` lets the processor multiply rows rounded to bytes: several times as fast, with cosines off by about 0.002.
    """
    k = min(k, len(candidates))
    if len(queries) <= FEW_QUERIES or len(queries) * len(candidates) <= _FEW_SCORES or not 0 < k <= _SHORT_LIST:
        return plain_search(queries, candidates, k, penalty)
    from twinlex.neighbors.tiles import product, sweep

    return Neighbors(*sweep(product(queries, candidates, rough), (k, 0), penalty, threads)[0])


def nearest_both(
    a: Floats, b: Floats, k: int, *, rough: bool = False, threads: int | None = None
) -> tuple[Neighbors, Neighbors]:
    """The k best rows of `b` for each row of `a`, and the reverse, from one product."""
    if min(len(a), len(b), k) == 0:
        return nearest(a, b, k), nearest(b, a, k)
    from twinlex.neighbors.tiles import product, sweep

    of_a, of_b = sweep(product(a, b, rough), (min(k, len(b)), min(k, len(a))), None, threads)
    return Neighbors(*of_a), Neighbors(*of_b)


def hubness(a: Floats, b: Floats, k: int = 10, *, rough: bool = False, threads: int | None = None) -> Floats:
    """The mean score of each row of `a` with its k nearest rows of `b`: what CSLS subtracts."""
    return np.asarray(nearest(a, b, k, rough=rough, threads=threads).scores.mean(axis=1))


def plain_search(queries: Floats, candidates: Floats, k: int, penalty: Floats | None) -> Neighbors:
    """With NumPy alone, for a `k` that is at most the number of candidates."""
    found = Neighbors(np.empty((len(queries), k), np.int32), np.empty((len(queries), k), np.float32))
    step = max(16, _BLOCK_SCORES // max(len(candidates), 1))
    for start in range(0, len(queries) if k else 0, step):
        block = slice(start, start + step)
        scores = np.asarray(queries[block], np.float32) @ candidates.T
        if penalty is not None:
            scores -= penalty
        found.rows[block] = scores.argmax(axis=1, keepdims=True) if k == 1 else best_first(scores, k)
        found.scores[block] = np.take_along_axis(scores, found.rows[block], axis=1)
    return found
