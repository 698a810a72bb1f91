"""From the concepts of a question to the terms that belong to their subject, and what speaks for each.

Activation spreads from the concepts to their associates, across the translations, and from the best of all those one
step further. Only the terms that it reaches are looked at, so the size of the vocabulary hardly matters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from twinlex.arrays import Flags, Floats, Ints, best_first, unit
from twinlex.lang import WordClass
from twinlex.lexicon.associations import Associations
from twinlex.lexicon.attributes import DEBRIS
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Translations
from twinlex.lexicon.weights import refuse_unknown
from twinlex.query.resolver import LIKELY_SPLIT

Members = Mapping[int, float]
"""The rows that stand for a concept in one language, each with the chance that it does."""

_UNSEEN_PASSAGES = 8
"""Added to a term's own, so that two of two count for less than twenty of twenty."""
_FAINT = 0.05
_MOST_LIFT = 3
_NEARNESS, _CARRIED = 0.5, 0.7
"""How much a term's cosine, and the activation of its translations, add to its own."""
_RELAYS, _CROSSING = 1 / 6, 1 / 4
"""The shares of the pool from which activation spreads on, and crosses to the other language."""
_TRANSLATIONS = 2
_AMPLE_LINKS = 40
"""With fewer in a language, the nearest vectors are searched too."""
_NEAREST = 60
_LEADERS = 5
_TYPICAL_PASSAGES = 0.125
"""Times the root of all passages, it is how common a good lead is: 20 of 25,000."""
_LEAST_WHOLE, _MORE_FOR_NOISE, _AMPLY_WHOLE = 0.06, 0.15, 0.4
_VERY_COMMON, _MOST_FOREIGN = 1.5, 3


@dataclass(frozen=True, eq=False)
class Concept:
    members: Mapping[str, Members]
    vector: Floats
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Candidates:
    """In one language."""

    rows: Ints
    features: dict[str, Floats]

    def log_odds(self, weights: Mapping[str, float]) -> Floats:
        refuse_unknown(weights, self.features)
        table = np.array([self.features[name] for name in weights], np.float32).reshape(len(weights), len(self.rows))
        return np.array(list(weights.values()), np.float32) @ table


def associations_of(space: Space) -> Associations | None:
    return space.analysis.associations if space.analysis else None


def well_formed(space: Space, rows: Ints) -> Flags:
    """Neither debris, a fragment, a name nor a publisher's phrase."""
    own = np.asarray(space.terms.attributes)[rows]
    noise = own["noise"].astype(np.float32)
    if (associations := associations_of(space)) is None:
        return noise < DEBRIS
    whole = associations.share("whole", rows)
    # An adjective never ends a phrase, and a compound that only stands in tables of contents never seems to.
    compound = (own["split_confidence"] > LIKELY_SPLIT) & (associations.share("whole", own["head"]) >= _AMPLY_WHOLE)
    excused = (own["words"] == 1) & (noise == 0) & (whole > 0) & (compound | (own["word_class"] == WordClass.OTHER))
    return np.asarray((noise < DEBRIS) & (whole >= _LEAST_WHOLE + _MORE_FOR_NOISE * noise) | excused)


def activate(
    spaces: Mapping[str, Space], concepts: Sequence[Concept], vectors: Mapping[str, Floats], pool: int
) -> dict[str, Candidates]:
    """For each language, up to twice `pool` well-formed terms. The spaces must have associations."""
    first, second = (_Side(space, concepts, vectors[code]) for code, space in spaces.items())
    for ours, theirs in ((first, second), (second, first)):
        ours.receive(theirs, round(_CROSSING * pool))
    centre = unit(first.relay(round(_RELAYS * pool)) + second.relay(round(_RELAYS * pool)))
    return {
        ours.space.language: ours.candidates(theirs, centre, pool)
        for ours, theirs in ((first, second), (second, first))
    }


class _Sparse:
    """Columns of numbers for some rows, and zeros for all others."""

    def __init__(self, columns: Sequence[tuple[Ints, Floats]]) -> None:
        self.rows, places = np.unique(np.concatenate([rows for rows, _ in columns]), return_inverse=True)
        numbers = np.repeat(np.arange(len(columns)), [len(rows) for rows, _ in columns])
        size, values = (len(self.rows) + 1) * len(columns), np.concatenate([values for _, values in columns])
        sums = np.bincount(places * len(columns) + numbers, values, size)
        self._table = sums.astype(np.float32).reshape(-1, len(columns))
        self._ended = np.append(self.rows, -2)

    @property
    def values(self) -> Floats:
        return self._table[:-1]

    def __getitem__(self, rows: Ints) -> Floats:
        places = np.searchsorted(self.rows, rows)
        return self._table[np.where(self._ended[places] == rows, places, -1)]


class _Side:
    def __init__(self, space: Space, concepts: Sequence[Concept], vector: Floats) -> None:
        assert space.analysis is not None and space.analysis.associations is not None
        self.space, self.vector, self.associations = space, vector, space.analysis.associations
        self.table: Translations = space.analysis.translations
        self.matrix, self.passages = np.asarray(space.matrix), self.associations.passages
        self.weights = np.array([concept.weight for concept in concepts], np.float32)
        self.concept_vectors = np.array([concept.vector for concept in concepts], np.float32).T
        self.weights /= self.weights.sum()
        seeds = [
            (np.fromiter(members, np.int64), np.fromiter(members.values(), np.float32))
            for members in (concept.members.get(space.language, {}) for concept in concepts)
        ]
        self.seeds = _Sparse(seeds)
        self.sizes = self.passages[self.seeds.rows] @ self.seeds.values + _UNSEEN_PASSAGES
        self.together = _Sparse([self.associations.linked(*seed) for seed in seeds])
        rows = np.union1d(self.together.rows, self.seeds.rows)
        if len(rows) < _AMPLE_LINKS:
            searcher = space.searcher
            rows = np.union1d(rows, searcher.nearest(vector[None], _NEAREST, penalty=searcher.penalty).rows[0])
        self.rows = rows
        self.activation = self._own(rows)

    def receive(self, other: "_Side", count: int) -> None:
        """The translations of the other language's most active terms."""
        best = best_first(other.activation, count)
        targets, confidence = other.translations(other.rows[best])
        some = targets >= 0
        self.received = _Sparse([(targets[some], (confidence * other.activation[best, None])[some])])

    def relay(self, count: int) -> Floats:
        """Spreads on from the most active terms, and returns the sum of their vectors."""
        new = np.setdiff1d(self.received.rows, self.rows, assume_unique=True)
        self.reached = np.append(self.rows, new)
        self.total = np.append(self.activation, self._own(new)) + _CARRIED * self.received[self.reached][:, 0]
        best = best_first(self.total, count)
        rows, strengths = self.reached[best], (self.total[best] / max(self.total.max(), 1e-6)) ** 2
        per_passage = np.asarray(strengths / (self.passages[rows] + _UNSEEN_PASSAGES), np.float32)
        self.relayed = _Sparse([self.associations.linked(rows, per_passage)])
        return np.asarray(self.total[best] ** 2 @ self.matrix[rows], np.float32)

    def translations(self, rows: Ints) -> tuple[Ints, Floats]:
        targets, confidence = (
            np.asarray(part)[rows, :_TRANSLATIONS] for part in (self.table.rows, self.table.confidence)
        )
        return targets.astype(np.int64), confidence.astype(np.float32)

    def candidates(self, other: "_Side", centre: Floats, pool: int) -> Candidates:
        farther = self.relayed.rows[best_first(self._indirect(self.relayed.rows), pool)]
        rows = np.union1d(self.reached[best_first(self.total, pool)], farther)
        rows = rows[well_formed(self.space, rows)]
        vectors, shares = self.matrix[rows], self._shares(rows)
        targets, confidence = self.translations(rows)
        their_shares = other._shares(targets.ravel()).reshape(*targets.shape, len(self.weights))
        carried = np.einsum("ij,ijk->ik", confidence, their_shares)
        features = {
            "joint": self._joint(shares, vectors),
            "indirect": self._indirect(rows),
            "cosine": vectors @ self.vector,
            "centre": vectors @ centre,
        }
        for name, values in list(features.items()):
            features[f"relative {name}"] = values / max(np.sort(values)[-_LEADERS:].sum() / _LEADERS, _FAINT)
        features |= {
            "joint in either language": self._joint(np.maximum(shares, carried), vectors),
            "translated indirect": (other._indirect(targets.ravel()).reshape(targets.shape) * confidence).sum(axis=1),
            "joint cosine": np.log(np.maximum(vectors @ self.concept_vectors, 0) + 2 * _FAINT) @ self.weights,
            "every concept": np.sqrt(shares.min(axis=1)),
            "share of concept": np.sqrt(self.together[rows] / self.sizes @ self.weights),
            "member": self.seeds[rows] @ self.weights,
        }
        return Candidates(rows, features | self._priors(rows))

    def _priors(self, rows: Ints) -> dict[str, Floats]:
        attributes = np.asarray(self.space.terms.attributes)
        own, roots = attributes[rows], attributes["root"][self.seeds.rows]
        typical = _TYPICAL_PASSAGES * max(self.associations.total, 1) ** 0.5
        commonness = np.log((self.passages[rows] + 0.5) / typical)
        firm = own["split_confidence"] > LIKELY_SPLIT
        features = {
            "constant": np.ones(len(rows)),
            "commonness": commonness,
            "commonness squared": commonness**2,
            "very common": np.maximum(commonness - _VERY_COMMON, 0) ** 2,
            "whole": np.minimum(self.associations.share("whole", rows), _AMPLY_WHOLE),
            "hubness": own["hubness"],
            "noise": own["noise"],
            "foreign": np.minimum(own["foreign"], _MOST_FOREIGN),
            "phrase": own["words"] > 1,
            "no noun": own["word_class"] > (WordClass.NOUN if self.space.rules.capitalises_nouns else WordClass.MIXED),
            "concept as modifier": firm & (own["modifier_root"][:, None] == roots).any(axis=1),
            "concept as head": firm & (own["head_root"][:, None] == roots).any(axis=1),
        }
        features |= {
            name: np.sqrt(self.associations.share(name, rows)) for name in ("repeated", "titled", "instrumental")
        }
        return {name: values.astype(np.float32) for name, values in features.items()}

    def _own(self, rows: Ints) -> Floats:
        return self._joint(self._shares(rows), self.matrix[rows])

    def _joint(self, shares: Floats, vectors: Floats) -> Floats:
        """A geometric mean over the concepts, so that belonging to one alone counts for little."""
        together = (self._lifts(shares) / _MOST_LIFT + np.sqrt(shares)) / 2
        near = _NEARNESS * np.maximum(vectors @ self.concept_vectors, 0)
        return np.asarray(np.maximum(np.exp(np.log(together + near + _FAINT) @ self.weights) - _FAINT, 0), np.float32)

    def _shares(self, rows: Ints) -> Floats:
        """Of each term's passages, the share that has each concept."""
        return np.asarray(np.minimum(self.together[rows] / (self.passages[rows, None] + _UNSEEN_PASSAGES), 1))

    def _indirect(self, rows: Ints) -> Floats:
        return np.asarray(np.sqrt(self.relayed[rows][:, 0] / (self.passages[rows] + _UNSEEN_PASSAGES)))

    def _lifts(self, shares: Floats) -> Floats:
        return np.asarray(np.minimum(np.log1p(shares * (self.associations.total / self.sizes)), _MOST_LIFT))
