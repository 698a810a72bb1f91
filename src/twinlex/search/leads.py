"""Which terms are worth a search of their own: those of the matching passages and the model's, ranked by a few weights.

`benchmarks/search_fit_leads.py` fits the weights.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

from twinlex.arrays import Flags, Floats, best_first, unit
from twinlex.lexicon.space import Space
from twinlex.query import activation
from twinlex.search.mining import MinedTerm, Mining

WEIGHTS = Path(__file__).with_name("lead-weights.json")
PASSAGES, STRICTNESS, MINED_TERMS, SUGGESTIONS = 60, 0.5, 100, 60
_UNSEEN_DOCUMENTS = 3
_FAINT = 0.01
"""Added to a share before its logarithm is taken."""
_TYPICAL_FREQUENCY = 1e-3
_TRANSLATIONS = 2
_CENTRAL_TERMS = 30
_LEARNED = ("model's ", "hubness", "translated share")
"""Features that not every model has."""


@cache
def weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])


@dataclass(frozen=True, eq=False)
class Candidates:
    """In one language."""

    space: Space
    mining: Mining
    suggested: Sequence[str]
    """By the model."""
    vector: Floats | None
    """The query's, if the model knows it."""
    associated: activation.Candidates | None
    """What the model's associations say, if it has any."""

    @cached_property
    def terms(self) -> list[MinedTerm]:
        return list(self._distinct.values())

    def place(self, suggestion: str) -> int:
        return list(self._distinct).index(_identity(self._suggested[self.suggested.index(suggestion)]))

    @property
    def well_formed(self) -> Flags:
        """The model has seen more of a term than the passages show: that it is a name, say."""
        if self.space.analysis is None:
            return np.ones(len(self._rows), bool)
        return np.asarray((self._rows < 0) | activation.well_formed(self.space, self._rows))

    @cached_property
    def _distinct(self) -> dict[str | int, MinedTerm]:
        found: dict[str | int, MinedTerm] = {}
        for term in (*self.mining.terms, *self._suggested):
            found.setdefault(_identity(term), term)
        return found

    @cached_property
    def _suggested(self) -> list[MinedTerm]:
        mined = {term.row: term for term in self.mining.terms if term.row is not None}
        analyzer = self.mining.subindex.analyzer
        return [
            mined.get(analyzer.forms.listed(analyzer.rules.key(text)) or -1) or self.mining.unmined(text)
            for text in self.suggested
        ]

    @cached_property
    def _rows(self) -> np.ndarray[tuple[int], np.dtype[np.int64]]:
        return np.array([-1 if term.row is None else term.row for term in self.terms], np.int64)

    @cached_property
    def vectors(self) -> Floats:
        """A phrase that the model lacks lies between its words."""
        vectors = np.asarray(self.space.matrix)[self._rows] * (self._rows >= 0)[:, None]
        for place in np.flatnonzero(self._rows < 0).tolist():
            key = self.terms[place].key
            rows = map(self.space.forms.listed, self.mining.subindex.analyzer.parts(key))
            vectors[place] = self.space.matrix[[row for row in rows if row is not None]].sum(axis=0)
        return unit(vectors)

    @cached_property
    def precision(self) -> Floats:
        """Of each term's documents, about the share that is on the subject."""
        matching = 1 / max(float(self.mining.weights @ self.mining.weights), _FAINT)
        return self._of("share") * matching / (self._of("frequency") + _UNSEEN_DOCUMENTS)

    @property
    def centre(self) -> Floats:
        strength = np.sqrt(self.precision * self._of("share"))
        best = best_first(strength, _CENTRAL_TERMS)
        return np.asarray(strength[best] @ self.vectors[best], np.float32)

    @property
    def cosines(self) -> Floats:
        return self.vectors @ (unit(self.centre) if self.vector is None else self.vector)

    def features(self, other: "Candidates", own_language: bool) -> dict[str, Floats]:
        rows, listed = self._rows, self._rows >= 0
        frequency = np.log((self._of("frequency") + 1) / (len(self.mining.subindex) * _TYPICAL_FREQUENCY + 1))
        features = {
            "constant": np.ones(len(rows)),
            "own language": np.full(len(rows), own_language),
            "share": np.log(self._of("share") + _FAINT),
            "precision": np.log(self.precision + _FAINT),
            "apart": np.log(self._apart() + _FAINT),
            "works": np.log1p(self._of("works")),
            "mined": self._of("works") > 0,
            "frequency": frequency,
            "frequency squared": frequency**2,
            "size": np.full(len(rows), self._size),
            "frequency by size": frequency * self._size,
            "centre": self.vectors @ unit(self.centre + other.centre),
            "phrase": np.array([" " in term.key for term in self.terms]),
            "unlisted": ~listed,
            "unlisted works": ~listed * np.log1p(self._of("works")),
            "name": self._named(),
        }
        if analysis := self.space.analysis:
            features["hubness"] = np.asarray(analysis.attributes)["hubness"][rows] * listed
            targets = np.asarray(analysis.translations.rows)[rows, :_TRANSLATIONS]
            confidence = np.asarray(analysis.translations.confidence)[rows, :_TRANSLATIONS] * listed[:, None]
            shares = {term.row: math.sqrt(term.share) for term in other.terms}
            theirs = np.reshape([shares.get(row, 0) for row in targets.ravel().tolist()], targets.shape)
            features["translated share"] = (confidence * theirs).sum(axis=1)
        if self.associated and len(self.associated.rows):
            places = np.searchsorted(self.associated.rows, rows).clip(max=len(self.associated.rows) - 1)
            reached = self.associated.rows[places] == rows
            features |= {
                f"model's {name}": values[places] * reached for name, values in self.associated.features.items()
            }
        return {name: np.asarray(values, np.float32) for name, values in features.items()}

    @cached_property
    def _size(self) -> float:
        """How many documents the subject has, as a logarithm."""
        return math.log(sum(passage.score**2 for passage in self.mining.passages) + 1)

    def _apart(self) -> Floats:
        """The weight of each term's passages that lack some of the query, which a search for that would miss."""
        weights = self.mining.weights * [1 - passage.coverage.min() for passage in self.mining.passages]
        return np.array([weights[term.passages].sum() for term in self.terms], np.float32)

    def log_odds(self, features: dict[str, Floats], weights: Mapping[str, float]) -> Floats:
        """That a search for the term finds a relevant document that the query missed."""
        usable = {name: weight for name, weight in weights.items() if name in features or not name.startswith(_LEARNED)}
        return activation.Candidates(self._rows, features).log_odds(usable)

    def _named(self) -> Floats:
        """How likely each is to be a name of the whole query."""
        whole = max(self.mining.concepts, key=lambda one: len(one.term.key))
        names = {one.stems: one.probability for one in whole.expansions}
        return np.array([names.get(term.stems, 0) for term in self.terms], np.float32)

    def _of(self, name: str) -> Floats:
        return np.array([getattr(term, name) for term in self.terms], np.float32)


def _identity(term: MinedTerm) -> str | int:
    return term.key if term.row is None else term.row
