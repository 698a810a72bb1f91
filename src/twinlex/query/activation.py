"""From the concepts of a question to the terms that belong to their subject, and what speaks for each.

Activation spreads from the concepts to their associates, across the translations, and from the best of all those one
step further. Only the terms that it reaches are looked at, so the size of the vocabulary hardly matters.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinlex.arrays import Flags, Floats, Ints, unit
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
    own = space.terms.attributes.take(rows)
    noise = own["noise"].astype(np.float32)
    if (associations := associations_of(space)) is None:
        return noise < DEBRIS
    whole = associations.share("whole", rows)
    # An adjective never ends a phrase, and a compound that only stands in tables of contents never seems to.
    compound = (own["split_confidence"] > LIKELY_SPLIT) & (associations.share("whole", own["head"]) >= _AMPLY_WHOLE)
    excused = (own["words"] == 1) & (noise == 0) & (whole > 0) & (compound | (own["word_class"] == WordClass.OTHER))
    return np.asarray((noise < DEBRIS) & (whole >= _LEAST_WHOLE + _MORE_FOR_NOISE * noise) | excused)


def activate(
    spaces: Mapping[str, Space],
    concepts: Sequence[Concept],
    vectors: Mapping[str, Floats],
    pool: int,
    features: Iterable[str] | None = None,
) -> dict[str, Candidates]:
    """For each language, up to twice `pool` well-formed terms, with these features or all.

    The spaces must have associations.
    """
    refuse_unknown(names := list(FEATURES if features is None else features), FEATURES)
    first, second = (_Side(space, concepts, vectors[code]) for code, space in spaces.items())
    for ours, theirs in ((first, second), (second, first)):
        ours.receive(theirs, round(_CROSSING * pool))
    centre = unit(first.relay(round(_RELAYS * pool)) + second.relay(round(_RELAYS * pool)))
    found = {}
    for ours, theirs in ((first, second), (second, first)):
        reached = _Reached(ours, theirs, ours.pooled(pool), centre)
        values = {name: np.asarray(FEATURES[name](reached), np.float32) for name in names}
        found[ours.space.language] = Candidates(reached.rows, values)
    return found


def _distinct(*parts: Ints) -> Ints:
    """Sorted. Several times as quick as `np.unique` for a few thousand."""
    rows = np.concatenate(parts)
    rows.sort()
    new = np.ones(len(rows), bool)
    np.not_equal(rows[1:], rows[:-1], out=new[1:])
    return rows[new]


def _highest(values: Floats, count: int) -> Ints:
    """Their places, in no order."""
    others = len(values) - count
    return values.argpartition(others - 1)[others:] if others > 0 else np.arange(len(values))


class _Sparse:
    """Columns of numbers for some of `size` rows, and zeros for all others and for row -1."""

    def __init__(self, columns: Sequence[tuple[Ints, Floats]], size: int) -> None:
        self.rows = _distinct(*(rows for rows, _ in columns))
        self.places = np.zeros(size + 1, np.int32)
        self.places[self.rows] = np.arange(1, len(self.rows) + 1)
        self._table = np.empty((len(self.rows) + 1, len(columns)), np.float32)
        for column, (rows, values) in enumerate(columns):
            self._table[:, column] = np.bincount(self.places.take(rows), values, len(self._table))
        self.values = self._table[1:]

    def __getitem__(self, rows: Ints) -> Floats:
        return self._table.take(self.places.take(rows), axis=0)


class _Side:
    def __init__(self, space: Space, concepts: Sequence[Concept], vector: Floats) -> None:
        assert space.analysis is not None and space.analysis.associations is not None
        self.space, self.vector, self.associations = space, vector, space.analysis.associations
        self.table: Translations = space.analysis.translations
        self.passages, self.size = self.associations.passages, len(space.matrix)
        self.weights = np.array([concept.weight for concept in concepts], np.float32)
        self.concept_vectors = np.array([concept.vector for concept in concepts], np.float32).T
        self.weights /= self.weights.sum()
        seeds = [
            (np.fromiter(members, np.int64), np.fromiter(members.values(), np.float32))
            for members in (concept.members.get(space.language, {}) for concept in concepts)
        ]
        self.seeds = _Sparse(seeds, self.size)
        self.sizes = self.passages[self.seeds.rows] @ self.seeds.values + _UNSEEN_PASSAGES
        self.together = _Sparse([self.associations.linked(*seed) for seed in seeds], self.size)
        rows = _distinct(self.together.rows, self.seeds.rows)
        if len(rows) < _AMPLE_LINKS:
            searcher = space.searcher
            rows = _distinct(rows, searcher.nearest(vector[None], _NEAREST, penalty=searcher.penalty).rows[0])
        self.rows = rows
        self.activation = self._own(rows)

    def receive(self, other: "_Side", count: int) -> None:
        """The translations of the other language's most active terms."""
        best = _highest(other.activation, count)
        targets, confidence = other.translations(other.rows[best])
        some = targets >= 0
        self.received = _Sparse([(targets[some], (confidence * other.activation[best, None])[some])], self.size)

    def relay(self, count: int) -> Floats:
        """Spreads on from the most active terms, and returns the sum of their vectors."""
        new = self.received.rows
        new = new[self.rows.take(self.rows.searchsorted(new), mode="clip") != new]
        self.reached = np.concatenate([self.rows, new])
        self.total = np.concatenate([self.activation, self._own(new)]) + _CARRIED * self.received[self.reached][:, 0]
        best = _highest(self.total, count)
        rows, totals = self.reached[best], self.total[best]
        per_passage = np.asarray((totals / max(totals.max(), 1e-6)) ** 2 / self._padded_passages(rows), np.float32)
        self.relayed = _Sparse([self.associations.linked(rows, per_passage)], self.size)
        return np.asarray(totals**2 @ self.vectors(rows), np.float32)

    def pooled(self, pool: int) -> Ints:
        """The well-formed among the most active terms, and among those that are reached best through others."""
        farther = self.relayed.rows[_highest(self.indirect(self.relayed.rows), pool)]
        rows = _distinct(self.reached[_highest(self.total, pool)], farther)
        return rows[well_formed(self.space, rows)]

    def translations(self, rows: Ints) -> tuple[Ints, Floats]:
        targets, confidence = (
            part.take(rows, 0)[:, :_TRANSLATIONS] for part in (self.table.rows, self.table.confidence)
        )
        return targets.astype(np.int64), confidence.astype(np.float32)

    def vectors(self, rows: Ints) -> Floats:
        return self.space.matrix.take(rows, axis=0)

    def joint(self, shares: Floats, vectors: Floats) -> Floats:
        """A geometric mean over the concepts, so that belonging to one alone counts for little."""
        lifts = np.minimum(np.log1p(shares * (self.associations.total / self.sizes)), _MOST_LIFT)
        together = (lifts / _MOST_LIFT + np.sqrt(shares)) / 2
        near = _NEARNESS * np.maximum(vectors @ self.concept_vectors, 0)
        return np.asarray(
            np.maximum(np.exp(np.log(together + near + _FAINT).dot(self.weights)) - _FAINT, 0), np.float32
        )

    def shares(self, rows: Ints) -> Floats:
        """Of each term's passages, the share that has each concept."""
        return np.asarray(np.minimum(self.together[rows] / self._padded_passages(rows)[..., None], 1))

    def indirect(self, rows: Ints) -> Floats:
        return np.asarray(np.sqrt(self.relayed[rows][..., 0] / self._padded_passages(rows)))

    def _own(self, rows: Ints) -> Floats:
        return self.joint(self.shares(rows), self.vectors(rows))

    def _padded_passages(self, rows: Ints) -> Floats:
        return np.asarray(self.passages.take(rows) + _UNSEEN_PASSAGES)


class _Reached:
    """The candidates of one language, with what several features need."""

    def __init__(self, side: _Side, other: _Side, rows: Ints, centre: Floats) -> None:
        self.side, self.other, self.rows, self.centre = side, other, rows, centre
        self.vectors, self.shares = side.vectors(rows), side.shares(rows)
        self.targets, self.confidence = side.translations(rows)
        self.own = side.space.terms.attributes.take(rows)
        typical = _TYPICAL_PASSAGES * max(side.associations.total, 1) ** 0.5
        self.commonness = np.log((side.passages.take(rows) + 0.5) / typical)

    def joint_in_either_language(self) -> Floats:
        carried = np.einsum("ij,ijk->ik", self.confidence, self.other.shares(self.targets))
        return self.side.joint(np.maximum(self.shares, carried), self.vectors)

    def has_concept_as(self, part: str) -> Flags:
        roots = self.side.space.terms.attributes["root"][self.side.seeds.rows]
        return np.asarray(
            (self.own["split_confidence"] > LIKELY_SPLIT) & (self.own[part] == roots[:, None]).any(axis=0)
        )

    def share(self, name: str) -> Floats:
        return self.side.associations.share(name, self.rows)

    def is_no_noun(self) -> Flags:
        last = WordClass.NOUN if self.side.space.rules.capitalises_nouns else WordClass.MIXED
        return np.asarray(self.own["word_class"] > int(last))


_Feature = Callable[[_Reached], NDArray[Any]]


def _relative(feature: _Feature) -> _Feature:
    def to_the_leaders(some: _Reached) -> NDArray[Any]:
        values = feature(some)
        return np.asarray(values / max(values[_highest(values, _LEADERS)].sum() / _LEADERS, _FAINT))

    return to_the_leaders


def _root_of_share(name: str) -> _Feature:
    return lambda some: np.sqrt(some.share(name))


_STRENGTHS: dict[str, _Feature] = {
    "joint": lambda some: some.side.joint(some.shares, some.vectors),
    "indirect": lambda some: some.side.indirect(some.rows),
    "cosine": lambda some: some.vectors @ some.side.vector,
    "centre": lambda some: some.vectors @ some.centre,
}
FEATURES: dict[str, _Feature] = {
    **_STRENGTHS,
    **{f"relative {name}": _relative(feature) for name, feature in _STRENGTHS.items()},
    "joint in either language": _Reached.joint_in_either_language,
    "translated indirect": lambda some: np.einsum("ij,ij->i", some.other.indirect(some.targets), some.confidence),
    "joint cosine": lambda some: np.log(np.maximum(some.vectors @ some.side.concept_vectors, 0) + 2 * _FAINT).dot(
        some.side.weights
    ),
    "every concept": lambda some: np.sqrt(some.shares.min(axis=1)),
    "share of concept": lambda some: np.sqrt((some.side.together[some.rows] / some.side.sizes).dot(some.side.weights)),
    "member": lambda some: some.side.seeds[some.rows].dot(some.side.weights),
    "constant": lambda some: np.ones(len(some.rows)),
    "commonness": lambda some: some.commonness,
    "commonness squared": lambda some: some.commonness**2,
    "very common": lambda some: np.maximum(some.commonness - _VERY_COMMON, 0) ** 2,
    "whole": lambda some: np.minimum(some.share("whole"), _AMPLY_WHOLE),
    "hubness": lambda some: some.own["hubness"],
    "noise": lambda some: some.own["noise"],
    "foreign": lambda some: np.minimum(some.own["foreign"].astype(np.float32), _MOST_FOREIGN),
    "phrase": lambda some: some.own["words"] > 1,
    "no noun": _Reached.is_no_noun,
    "concept as modifier": lambda some: some.has_concept_as("modifier_root"),
    "concept as head": lambda some: some.has_concept_as("head_root"),
    **{name: _root_of_share(name) for name in ("repeated", "titled", "instrumental")},
}
