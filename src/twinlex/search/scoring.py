"""How well texts answer a query, from 0 to 1.

A concept's expansions count as one term, each by its probability: BM25 with probabilistic structured queries (Darwish
and Oard, 2003). Terms that stand together in the query earn more where they stand together in the text. A query that is
itself a document also asks how much of the text it explains, which tells a translation from a mere relative.
"""

from collections.abc import Sequence

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.search.analyzer import as_array
from twinlex.search.occurrences import Matcher, Occurrences
from twinlex.search.query import Query

K1, B = 0.8, 0.9
NEARNESS = 0.5
SATURATION = 2.0
_NEAR_IN_QUERY, _NEAR_IN_TEXT = 3, 7
_NEIGHBOURS_COMPARED = 24


def scores(query: Query, matcher: Matcher, texts: Sequence[bytes], mean_length: float) -> Floats:
    """`texts` hold the codes of their stems. They are searched laid end to end."""
    found, weights = matcher.find(as_array(bytes(4 * _NEAR_IN_TEXT).join(texts))), matcher.weights
    lengths = np.array([len(text) // 4 for text in texts])
    owners = np.searchsorted(np.cumsum(lengths + _NEAR_IN_TEXT), found.places, side="right")
    cells, shape = owners * len(weights) + found.concepts, (len(texts), len(weights))

    counts = np.bincount(cells, found.probabilities, shape[0] * shape[1]).reshape(shape)
    bm25 = counts / (counts + K1 * (1 - B + B * lengths[:, None] / mean_length)) @ weights / weights.sum()

    backed = found.probabilities * _backing(found, _neighbours(query))
    if query.is_document:
        explained = np.bincount(owners, _once_per_place(found.places, backed + found.probabilities / 10), len(texts))
        return np.asarray(np.sqrt(bm25 * explained / lengths), np.float32)
    nearness = np.zeros(counts.size, np.float32)
    np.maximum.at(nearness, cells, backed)
    share = NEARNESS if len(query.order) > 1 else 0
    return np.asarray((bm25 + share * nearness.reshape(shape) @ weights / weights.sum()) / (1 + share), np.float32)


def _neighbours(query: Query) -> Flags:
    """Which terms of the query stand near which others."""
    order, near = np.array(query.order, np.intp), np.zeros((len(query.terms),) * 2, bool)
    for distance in range(1, _NEAR_IN_QUERY + 1):
        near[order[distance:], order[:-distance]] = near[order[:-distance], order[distance:]] = True
    np.fill_diagonal(near, False)
    return near


def _backing(found: Occurrences, near: Flags) -> Floats:
    """From 0 to 1: how far each occurrence has its neighbours from the query around it."""
    total = np.zeros(len(found.places), np.float32)
    for shift in range(1, _NEIGHBOURS_COMPARED + 1):
        distances = found.places[shift:] - found.places[:-shift]
        left = np.flatnonzero(distances <= _NEAR_IN_TEXT)
        if not len(left):
            break
        left = left[near[found.concepts[left], found.concepts[left + shift]] & (distances[left] > 0)]
        total[left] += found.probabilities[left + shift]
        total[left + shift] += found.probabilities[left]
    return np.asarray(total / (total + SATURATION))


def _once_per_place(places: Ints, values: Floats) -> Floats:
    """The greatest value at each place, on the first occurrence there."""
    firsts, once = np.flatnonzero(np.diff(places, prepend=-1)), np.zeros_like(values)
    once[firsts] = np.maximum.reduceat(values, firsts)
    return once
