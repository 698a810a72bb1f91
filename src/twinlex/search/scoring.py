"""How well texts answer a query, from 0 to 1.

A concept's expansions count as one term, each by its probability: BM25 with probabilistic structured queries (Darwish
and Oard, 2003). Terms that stand together in the query earn more where they stand together in the text. A query that is
itself a document also asks how much of the text it explains, which tells a translation from a mere relative.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Floats, Ints
from twinlex.search.analyzer import as_array
from twinlex.search.occurrences import Matcher, Occurrences
from twinlex.search.query import Query

K1, B = 0.8, 0.9
NEARNESS = 0.5
SATURATION = 2.0
TOPIC_K1, TOPIC_B = 2.5, 0.7
PROMINENCE, HALF_PROMINENT_AT = 8.0, 10
"""A title comes first, and so does a subject. A use counts so many times more at the start, and half that later."""
_NEAR_IN_QUERY, _NEAR_IN_TEXT = 3, 7
_NEIGHBOURS_COMPARED = 24


class Texts:
    """Where a query's concepts stand in some texts, which are the codes of their stems."""

    def __init__(self, matcher: Matcher, texts: Sequence[bytes], mean_length: float) -> None:
        self._weights = matcher.weights / (matcher.weights.sum() or 1)
        self._stems = as_array(bytes(4 * _NEAR_IN_TEXT).join([*texts, b""]))
        self.found = matcher.find(self._stems)
        self.lengths = np.array([len(text) // 4 for text in texts])
        self.relative_lengths = self.lengths / max(mean_length, 1)
        starts = np.cumsum(self.lengths + _NEAR_IN_TEXT) - self.lengths - _NEAR_IN_TEXT
        self.owners = np.searchsorted(starts, self.found.places, side="right") - 1
        self.positions = self.found.places - starts[self.owners]
        self._cells = self.owners * len(self._weights) + self.found.concepts
        self._shape = len(texts), len(self._weights)

    def weighted(self, values: Floats) -> Floats:
        """From a value for each text and concept to one for each text."""
        return np.asarray(values @ self._weights, np.float32)

    def bm25(self) -> Floats:
        counts = self.sums(self.found.probabilities)
        return self.weighted(counts / (counts + K1 * (1 - B + B * self.relative_lengths[:, None])))

    def topicality(self) -> Floats:
        """BM25 that asks what a text is about: early uses count more, and repeating a term goes on counting."""
        return self.weighted(saturated(self.sums(self.uses)))

    @cached_property
    def uses(self) -> Floats:
        """What each occurrence counts toward topicality."""
        return self.found.probabilities * use(self.positions, self.relative_lengths[self.owners])

    @property
    def preceding(self) -> Ints:
        """The code before each occurrence, which is zero at the start of a text."""
        return self._stems[self.found.places - 1]

    def coverage(self, values: Floats | None = None) -> Floats:
        """For each text and concept, the greatest of the occurrences' values: by default, of their probabilities."""
        best = np.zeros(self._shape[0] * self._shape[1], np.float32)
        np.maximum.at(best, self._cells, self.found.probabilities if values is None else values)
        return best.reshape(self._shape)

    def sums(self, values: NDArray[Any]) -> Floats:
        sums = np.bincount(self._cells, values, self._shape[0] * self._shape[1])
        return sums.reshape(self._shape).astype(np.float32)


def use(positions: Ints | Floats, relative_lengths: Floats) -> Floats:
    early = HALF_PROMINENT_AT / (HALF_PROMINENT_AT + positions)
    return np.asarray(1 / (1 - TOPIC_B + TOPIC_B * relative_lengths) + PROMINENCE * early, np.float32)


def saturated(uses: NDArray[Any]) -> Floats:
    return np.asarray(uses / (uses + TOPIC_K1), np.float32)


def scores(query: Query, texts: Texts) -> Floats:
    if query.is_topic:
        return texts.topicality()
    found = texts.found
    backed = found.probabilities * _backing(found, _neighbours(query))
    if query.is_document:
        uses = _once_per_place(found.places, backed + found.probabilities / 10)
        return np.asarray(
            np.sqrt(texts.bm25() * np.bincount(texts.owners, uses, len(texts.lengths)) / texts.lengths), np.float32
        )
    return np.asarray((texts.bm25() + NEARNESS * texts.weighted(texts.coverage(backed))) / (1 + NEARNESS), np.float32)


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
