"""The terms of the other language whose vectors lie nearest. Each search also sets the hubness of those who ask."""

import numpy as np

from twinlex.arrays import Floats, Ints, best_first
from twinlex.lexicon.attributes import COMMON_TERMS, TermBatch
from twinlex.neighbors import Neighbors, nearest, nearest_both

_NEAR, _NEAR_RARE = 48, 10
_HUBNESS_NEIGHBOURS = 10


def near_unseen(queries: TermBatch, targets: TermBatch) -> Ints:
    found = nearest(queries.vectors, targets.vectors[:COMMON_TERMS], 2 * _NEAR)
    queries.attributes["hubness"] = _hubness(found)
    return _by_csls(found, targets, _NEAR)


def near_some(ours: TermBatch, rows: Ints, theirs: TermBatch, threads: int) -> Ints:
    """A line for every term, filled for these rows."""
    found = nearest(ours.vectors[rows], theirs.vectors, _NEAR + _NEAR_RARE, rough=True, threads=threads)
    ours.attributes["hubness"][rows] = _hubness(found)
    near = np.full((len(ours.keys), _NEAR), -1, np.int32)
    near[rows] = _filled(_by_csls(found, theirs, _NEAR), _NEAR)
    return near


def near_all(first: TermBatch, second: TermBatch, threads: int) -> tuple[Ints, Ints]:
    """Each term's nearest among the other language's common terms and, apart from those, among its rare ones.

    Rare terms are not compared with each other: their vectors are too noisy, and their parts find them anyway.
    """
    common = [terms.vectors[:COMMON_TERMS] for terms in (first, second)]
    rare = [terms.vectors[COMMON_TERMS:] for terms in (first, second)]
    both = nearest_both(common[0], common[1], _NEAR + 8, rough=True, threads=threads)
    across = [
        nearest_both(rare[side], common[1 - side], _NEAR_RARE + 4, rough=True, threads=threads) for side in (0, 1)
    ]
    for side, terms in enumerate((first, second)):
        terms.attributes["hubness"] = np.concatenate([_hubness(both[side]), _hubness(across[side][0])])

    def near(side: int, theirs: TermBatch) -> Ints:
        rows, scores = across[1 - side][1]
        among_common = _filled(_by_csls(both[side], theirs, _NEAR), _NEAR)
        among_rare = _by_csls(Neighbors(rows + COMMON_TERMS, scores), theirs, _NEAR_RARE)
        lines = np.hstack([among_common, among_rare]), _by_csls(across[side][0], theirs, _NEAR_RARE)
        return np.vstack([_filled(one, _NEAR + _NEAR_RARE) for one in lines])

    return near(0, second), near(1, first)


def _hubness(found: Neighbors) -> Floats:
    return np.asarray(found.scores[:, :_HUBNESS_NEIGHBOURS].mean(axis=1))


def _by_csls(found: Neighbors, targets: TermBatch, count: int) -> Ints:
    best = best_first(found.scores - targets.attributes["hubness"][found.rows] / 2, count)
    return np.take_along_axis(found.rows, best, axis=1)


def _filled(rows: Ints, width: int) -> Ints:
    return np.pad(rows, ((0, 0), (0, width - rows.shape[1])), constant_values=-1)
