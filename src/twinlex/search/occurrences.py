"""Where the expansions of a query stand in a text, found with NumPy on the codes of its stems."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Flags, Floats, Ints
from twinlex.search.analyzer import as_array, codes
from twinlex.search.concepts import Concept


@dataclass(frozen=True)
class Occurrences:
    """In order of place. Several may share one."""

    places: Ints
    expansions: Ints
    concepts: Ints
    probabilities: Floats

    def __getitem__(self, chosen: Flags) -> "Occurrences":
        return Occurrences(
            self.places[chosen], self.expansions[chosen], self.concepts[chosen], self.probabilities[chosen]
        )


class Matcher:
    def __init__(self, concepts: Sequence[Concept]) -> None:
        self.concepts = concepts
        self.weights = np.array([concept.weight for concept in concepts])
        self.expansions = [expansion for concept in concepts for expansion in concept.expansions]
        runs = [codes(expansion.stems) for expansion in self.expansions]
        width = max(map(len, runs), default=4)
        self._runs = as_array(b"".join(run.ljust(width, b"\0") for run in runs)).reshape(len(runs), width // 4)
        self._order = np.argsort(self._runs[:, 0], kind="stable")
        self._firsts = self._runs[self._order, 0]
        self._concepts = np.repeat(np.arange(len(concepts)), [len(concept.expansions) for concept in concepts])
        self._probabilities = np.array([expansion.probability for expansion in self.expansions], np.float32)
        # A table of the codes' low bits rules out most places far faster than a binary search.
        self._possible = np.zeros(1 << 16, bool)
        self._possible[self._firsts.astype(np.uint16)] = True

    def find(self, stems: Ints) -> Occurrences:
        places = np.flatnonzero(self._possible[stems.astype(np.uint16)])
        starts, ends = self._firsts.searchsorted(stems[places]), self._firsts.searchsorted(stems[places], "right")
        sizes = ends - starts
        places = places.repeat(sizes)
        expansions = self._order[(ends - sizes.cumsum()).repeat(sizes) + np.arange(len(places))]
        if (longer := np.flatnonzero(self._runs[expansions, 1:2])).size:
            wanted = self._runs[expansions[longer]]
            following = places[longer, None] + np.arange(wanted.shape[1])
            fits = (wanted == 0) | ((stems.take(following, mode="clip") == wanted) & (following < len(stems)))
            broken = longer[~fits.all(axis=1)]
            places, expansions = np.delete(places, broken), np.delete(expansions, broken)
        return Occurrences(places, expansions, self._concepts[expansions], self._probabilities[expansions])
