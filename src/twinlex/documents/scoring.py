"""How well texts answer a query, from 0 to 1.

A concept's wordings count as one term, each by its chance: BM25 with probabilistic structured queries (Darwish and
Oard, 2003). Terms that stand together in the query earn more where they stand together in the text. A query that is
itself a document also asks how much of the text it explains, which tells a translation from a mere relative.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Floats, Ints
from twinlex.documents.concepts import Concept
from twinlex.documents.query import Query
from twinlex.documents.stems import codes

K1, B = 1.2, 0.9
NEARNESS = 0.5
_NEAR_IN_QUERY, _NEAR_IN_TEXT = 3, 7
_NEIGHBOURS_COMPARED = 24


@dataclass(frozen=True)
class _Occurrences:
    """The wordings in the texts laid end to end, in order of place."""

    places: Ints
    concepts: Ints
    chances: Floats


def scores(query: Query, concepts: Sequence[Concept], texts: Sequence[bytes], mean_length: float) -> Floats:
    """`concepts` are those of the query's terms, in order, and `texts` hold the codes of their stems."""
    gap = bytes(4 * _NEAR_IN_TEXT)
    stems = np.frombuffer(gap.join(texts), "<u4")
    lengths = np.array([len(text) // 4 for text in texts])
    found = _find(concepts, stems)
    owners = np.searchsorted(np.cumsum(lengths + _NEAR_IN_TEXT), found.places, side="right")
    cells, shape = owners * len(concepts) + found.concepts, (len(texts), len(concepts))

    weights = np.array([concept.weight for concept in concepts])
    counts = np.bincount(cells, found.chances, shape[0] * shape[1]).reshape(shape)
    bm25 = counts / (counts + K1 * (1 - B + B * lengths[:, None] / mean_length)) @ weights / weights.sum()

    backed = found.chances * _backing(found, _neighbours(query))
    if query.is_document:
        explained = np.bincount(owners, _once_per_place(found.places, backed + found.chances / 10), len(texts))
        return np.sqrt(bm25 * np.minimum(explained / lengths, 1), dtype=np.float32)
    nearness = np.zeros(counts.size, np.float32)
    np.maximum.at(nearness, cells, backed)
    share = NEARNESS if len(query.order) > 1 else 0
    return np.asarray((bm25 + share * nearness.reshape(shape) @ weights / weights.sum()) / (1 + share), np.float32)


def _find(concepts: Sequence[Concept], stems: NDArray[np.uint32]) -> _Occurrences:
    wordings = [(place, wording) for place, concept in enumerate(concepts) for wording in concept.wordings]
    runs = [np.frombuffer(codes(wording.stems), "<u4") for _, wording in wordings]
    firsts = np.array([run[0] for run in runs])
    order = np.argsort(firsts, kind="stable")
    # A table of the codes' low bits rules out most places far faster than a binary search.
    possible = np.zeros(1 << 16, bool)
    possible[firsts & 0xFFFF] = True
    places = np.flatnonzero(possible[stems & 0xFFFF])
    starts, ends = (np.searchsorted(firsts[order], stems[places], side) for side in ("left", "right"))
    sizes = ends - starts
    which = order[np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())]
    places = np.repeat(places, sizes)
    for offset in range(1, max(map(len, runs))):
        wanted = np.array([run[offset] if offset < len(run) else 0 for run in runs], np.uint32)[which]
        whole = (wanted == 0) | (stems.take(places + offset, mode="clip") == wanted)
        places, which = places[whole], which[whole]
    chances = np.array([wording.chance for _, wording in wordings], np.float32)
    return _Occurrences(places, np.array([place for place, _ in wordings])[which], chances[which])


def _neighbours(query: Query) -> Flags:
    """Which terms of the query stand near which others."""
    order, near = np.array(query.order, np.intp), np.zeros((len(query.terms),) * 2, bool)
    for distance in range(1, _NEAR_IN_QUERY + 1):
        near[order[distance:], order[:-distance]] = near[order[:-distance], order[distance:]] = True
    np.fill_diagonal(near, False)
    return near


def _backing(found: _Occurrences, near: Flags) -> Floats:
    """From 0 to 1: how far each occurrence has its neighbours from the query around it."""
    total = np.zeros(len(found.places), np.float32)
    for shift in range(1, _NEIGHBOURS_COMPARED + 1):
        distances = found.places[shift:] - found.places[:-shift]
        left = np.flatnonzero(distances <= _NEAR_IN_TEXT)
        if not len(left):
            break
        left = left[near[found.concepts[left], found.concepts[left + shift]] & (distances[left] > 0)]
        total[left] += found.chances[left + shift]
        total[left + shift] += found.chances[left]
    return np.asarray(total / (total + SATURATION))


def _once_per_place(places: Ints, values: Floats) -> Floats:
    """The greatest value at each place, on the first occurrence there."""
    firsts, once = np.flatnonzero(np.diff(places, prepend=-1)), np.zeros_like(values)
    once[firsts] = np.maximum.reduceat(values, firsts)
    return once


SATURATION = 2.0
