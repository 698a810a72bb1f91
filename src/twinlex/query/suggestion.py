"""Choosing among related terms: neither the query's own forms, nor ten variations of one word."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lang import Language, WordClass
from twinlex.lexicon.attributes import named
from twinlex.lexicon.memory import remembered
from twinlex.lexicon.space import Space
from twinlex.query.activation import well_formed
from twinlex.query.variety import varied

_POOL = 200
_VARIED = 100
"""So many are chosen for variety. Each costs a look at all before it, and nobody reads farther as a whole."""
_LIKELY_PARTS = 0.3
# What follows is in units of the cosine.
_PER_LOG_ODDS = 0.2
_CLOSENESS = 1.5
"""How much the cosine adds to a ranker's merit at breadth 0, and takes from it at 1."""
_AVOIDANCE, _STILL_NEARER = 0.8, 0.6
_ROOT_COST, _ROOT_COST_PER_BREADTH = 0.01, 0.08
_LIKENESS_COST, _ALIKE = 0.5, 0.6
_RANKED_VARIETY = 0.3
_CROWDING_COST, _MOST_OF_A_ROOT = 0.3, 4
_CONTAINED_COST = 0.25
"""A search for a phrase finds every longer phrase that holds it. One such kind is worth showing, more seldom are."""


@dataclass(frozen=True, eq=False)
class QueryVector:
    """What to look for in one language."""

    vector: Floats
    avoided: Floats
    """A row for each term to steer away from."""
    asked: Sequence[int]
    """Rows that are never offered: the terms that were typed."""
    first: Sequence[int] = ()
    """Rows that have been offered already: the query's other names."""
    breadth: float = 0.5


class _Kin(NamedTuple):
    family: int
    roots: tuple[int, ...]
    """Its own, then those of its parts."""
    noun: bool
    words: str
    """By `plain_words`."""


def plain_words(key: str, rules: Language) -> str:
    """Between spaces, and equal for "energy saving" and "energy savings", which a search takes for one."""
    return f" {next(rules.uninflected(key, rules.noun_endings), key).rstrip('eiy')} "


class _Choices:
    """Each choice counts against the terms that share a root with it or lie very near it."""

    def __init__(self, aim: QueryVector, typed: Sequence[_Kin]) -> None:
        self.aim, self.typed_roots = aim, {kin.roots[0] for kin in typed}
        self.uses = defaultdict[int, int](int)
        for root in (root for kin in typed for root in (*kin.roots, kin.roots[0])):
            self.uses[root] += 1
        self.vectors, self.count = np.empty((_VARIED, len(aim.vector)), np.float32), 0

    def repeats(self, kin: _Kin) -> bool:
        return not kin.noun and kin.roots[0] in self.typed_roots

    def cost(self, kin: _Kin, vector: Floats) -> float:
        likeness: float = max([_ALIKE, *self.vectors[: self.count].dot(vector).tolist()]) - _ALIKE
        per_root = _ROOT_COST + _ROOT_COST_PER_BREADTH * self.aim.breadth
        return per_root * sum(map(self.uses.__getitem__, kin.roots)) + _LIKENESS_COST * self.aim.breadth * likeness

    def add(self, kin: _Kin, vector: Floats) -> None:
        for root in kin.roots:
            self.uses[root] += 1
        self.vectors[self.count] = vector
        self.count += 1


class _RankedChoices(_Choices):
    """Associates are varied to begin with. What matters more is that each finds something of its own."""

    def __init__(self, aim: QueryVector, typed: Sequence[_Kin]) -> None:
        super().__init__(aim, typed)
        self.searched, self.contained = [kin.words for kin in typed], 0
        self.chosen_roots = defaultdict[int, int](int)

    def repeats(self, kin: _Kin) -> bool:
        return kin.words in self.searched or super().repeats(kin)

    def cost(self, kin: _Kin, vector: Floats) -> float:
        crowded = max(map(self.chosen_roots.__getitem__, kin.roots)) >= _MOST_OF_A_ROOT
        contained = self._is_contained(kin) * (1 + 2 * self.contained)
        return _RANKED_VARIETY * super().cost(kin, vector) + _CROWDING_COST * crowded + _CONTAINED_COST * contained

    def add(self, kin: _Kin, vector: Floats) -> None:
        super().add(kin, vector)
        for root in set(kin.roots):
            self.chosen_roots[root] += 1
        self.contained += self._is_contained(kin)
        self.searched.append(kin.words)

    def _is_contained(self, kin: _Kin) -> bool:
        return any(map(kin.words.__contains__, self.searched))


@dataclass(frozen=True, eq=False)
class Suggester:
    space: Space

    def suggest(
        self, aim: QueryVector, k: int, wanted: Callable[[int], bool], ranked: tuple[Ints, Floats] | None = None
    ) -> Iterator[int]:
        """First the `ranked` rows, by their log odds. Then, as far as k needs them, the nearest vectors."""
        taken, typed = list(aim.first), [self._kin(row) for row in (*aim.asked, *aim.first) if self.space.analysis]
        matrix = self.space.matrix
        if ranked is not None:
            rows, merits = ranked[0], _PER_LOG_ODDS * ranked[1]
            if closeness := _CLOSENESS * (0.5 - aim.breadth):
                merits += closeness * (matrix[rows] @ aim.vector)
            yield from self._varied(rows, merits, _RankedChoices(aim, typed), wanted, taken)
        pool = k + len(aim.asked) + (_POOL + 3 * k if self.space.analysis else 10 + k // 2)
        (rows,), (merits,) = self.space.searcher.nearest(aim.vector[None], pool, penalty=self.space.searcher.penalty)
        if self.space.analysis:
            formed = well_formed(self.space, rows)
            yield from self._varied(rows[formed], merits[formed], _Choices(aim, typed), wanted, taken)
        else:
            order = rows[np.lexsort((rows, -self._steered(rows, merits, aim)))].tolist()
            usable = (row for row in order if row not in (*aim.asked, *taken))
            yield from (row for row in usable if matrix[row].any() and self._is_content(row) and wanted(row))

    def _steered(self, rows: Ints, merits: Floats, aim: QueryVector) -> Floats:
        if not len(aim.avoided):
            return merits
        vectors = self.space.matrix[rows]
        nearer = (vectors @ aim.avoided.T).max(axis=1) - _STILL_NEARER * (vectors @ aim.vector)
        return np.asarray(merits - _AVOIDANCE * np.maximum(nearer, 0))

    def _varied(
        self, rows: Ints, merits: Floats, choices: _Choices, wanted: Callable[[int], bool], taken: list[int]
    ) -> Iterator[int]:
        """Each joins `taken`."""
        matrix, families = self.space.matrix, {self._kin(row).family for row in (*choices.aim.asked, *taken)}

        def cost(place: int) -> float | None:
            kin = self._kin(row := rows.item(place))
            if kin.family in families or choices.repeats(kin):
                return None
            return choices.cost(kin, matrix[row]) if len(taken) < _VARIED else 0

        for row in map(rows.item, varied(self._steered(rows, merits, choices.aim), cost)):
            if np.count_nonzero(matrix[row]) and wanted(row):
                taken.append(row)
                families.add(self._kin(row).family)
                if len(taken) <= _VARIED:
                    choices.add(self._kin(row), matrix[row])
                yield row

    @remembered
    def _kin(self, row: int) -> _Kin:
        own = named(self.space.terms.attributes.item(row))
        roots = (own.root, own.modifier_root, own.head_root) if own.split_confidence > _LIKELY_PARTS else (own.root,)
        words = plain_words(self.space.vocabulary.terms[row], self.space.rules)
        return _Kin(own.family, roots, own.word_class <= WordClass.NOUN, words)

    def _is_content(self, row: int) -> bool:
        term = self.space.vocabulary.terms[row]
        return term.lower() not in self.space.rules.stopwords and any(map(str.isalpha, term))
