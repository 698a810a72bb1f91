"""Choosing among related terms: neither the query's own forms, nor ten variations of one word."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lang import Language, WordClass
from twinlex.lexicon.space import Space
from twinlex.query.activation import well_formed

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
        self.uses = Counter(root for kin in typed for root in (*kin.roots, kin.roots[0]))
        self.vectors = np.empty((0, len(aim.vector)), np.float32)

    def repeats(self, kin: _Kin) -> bool:
        return not kin.noun and kin.roots[0] in self.typed_roots

    def cost(self, kin: _Kin, vector: Floats) -> float:
        likeness = float((self.vectors @ vector).max(initial=_ALIKE)) - _ALIKE
        per_root = _ROOT_COST + _ROOT_COST_PER_BREADTH * self.aim.breadth
        return per_root * sum(self.uses[root] for root in kin.roots) + _LIKENESS_COST * self.aim.breadth * likeness

    def add(self, kin: _Kin, vector: Floats) -> None:
        self.uses.update(kin.roots)
        self.vectors = np.vstack([self.vectors, vector])


class _RankedChoices(_Choices):
    """Associates are varied to begin with. What matters more is that each finds something of its own."""

    def __init__(self, aim: QueryVector, typed: Sequence[_Kin]) -> None:
        super().__init__(aim, typed)
        self.searched, self.contained = [kin.words for kin in typed], 0
        self.chosen_roots = Counter[int]()

    def repeats(self, kin: _Kin) -> bool:
        return kin.words in self.searched or super().repeats(kin)

    def cost(self, kin: _Kin, vector: Floats) -> float:
        crowded = max(self.chosen_roots[root] for root in kin.roots) >= _MOST_OF_A_ROOT
        contained = self._is_contained(kin) * (1 + 2 * self.contained)
        return _RANKED_VARIETY * super().cost(kin, vector) + _CROWDING_COST * crowded + _CONTAINED_COST * contained

    def add(self, kin: _Kin, vector: Floats) -> None:
        super().add(kin, vector)
        self.chosen_roots.update(set(kin.roots))
        self.contained += self._is_contained(kin)
        self.searched.append(kin.words)

    def _is_contained(self, kin: _Kin) -> bool:
        return any(words in kin.words for words in self.searched)


@dataclass(frozen=True, eq=False)
class Suggester:
    space: Space

    def suggest(
        self, aim: QueryVector, k: int, wanted: Callable[[int], bool], ranked: tuple[Ints, Floats] | None = None
    ) -> Iterator[int]:
        """First the `ranked` rows, by their log odds. Then, as far as k needs them, the nearest vectors."""
        taken, typed = list(aim.first), [self._kin(row) for row in (*aim.asked, *aim.first) if self.space.analysis]
        if ranked is not None:
            rows, log_odds = ranked
            merits = _PER_LOG_ODDS * log_odds + _CLOSENESS * (0.5 - aim.breadth) * (self._matrix[rows] @ aim.vector)
            yield from self._varied(self._queue(rows, merits, aim), _RankedChoices(aim, typed), wanted, taken)
        pool = k + len(aim.asked) + (_POOL + 3 * k if self.space.analysis else 10 + k // 2)
        (rows,), (merits,) = self.space.searcher.nearest(aim.vector[None], pool, penalty=self.space.searcher.penalty)
        if self.space.analysis:
            formed = well_formed(self.space, rows)
            yield from self._varied(self._queue(rows[formed], merits[formed], aim), _Choices(aim, typed), wanted, taken)
        else:
            usable = (row for _, row in sorted(self._queue(rows, merits, aim)) if row not in (*aim.asked, *taken))
            yield from (row for row in usable if self._matrix[row].any() and self._is_content(row) and wanted(row))

    def _queue(self, rows: Ints, merits: Floats, aim: QueryVector) -> list[tuple[float, int]]:
        if len(aim.avoided):
            vectors = self._matrix[rows]
            nearer = (vectors @ aim.avoided.T).max(axis=1) - _STILL_NEARER * (vectors @ aim.vector)
            merits = merits - _AVOIDANCE * np.maximum(nearer, 0)
        return list(zip((-merits).tolist(), rows.tolist(), strict=True))

    def _varied(
        self, queue: list[tuple[float, int]], choices: "_Choices", wanted: Callable[[int], bool], taken: list[int]
    ) -> Iterator[int]:
        """The cheapest first, under what each choice adds to the cost of the others. Each joins `taken`.

        Costs only rise, so a term need be looked at again only when it comes to the front of the queue.
        """
        first_costs = {row: cost for cost, row in queue}
        families = {self._kin(row).family for row in (*choices.aim.asked, *taken)}
        heapify(queue)
        while queue:
            _, row = heappop(queue)
            kin, vector = self._kin(row), self._matrix[row]
            if kin.family in families or choices.repeats(kin):
                continue
            varied = len(taken) < _VARIED
            if varied and queue and (cost := first_costs[row] + choices.cost(kin, vector)) > queue[0][0]:
                heappush(queue, (cost, row))
            elif vector.any() and wanted(row):
                taken.append(row)
                families.add(kin.family)
                if varied:
                    choices.add(kin, vector)
                yield row

    @cached_property
    def _matrix(self) -> Floats:
        return np.asarray(self.space.matrix)  # A plain view is quicker to index than a memory map.

    @cached_property
    def _kin(self) -> Callable[[int], _Kin]:
        fields = ["family", "root", "modifier_root", "head_root", "word_class", "split_confidence"]
        attributes, terms = np.asarray(self.space.terms.attributes)[fields], self.space.vocabulary.terms

        rules = self.space.rules

        @lru_cache(maxsize=1 << 16)
        def kin(row: int) -> _Kin:
            family, root, *parts, word_class, confidence = attributes[row].item()
            roots = (root, *parts) if confidence > _LIKELY_PARTS else (root,)
            return _Kin(family, roots, word_class <= WordClass.NOUN, plain_words(terms[row], rules))

        return kin

    def _is_content(self, row: int) -> bool:
        term = self.space.vocabulary.terms[row]
        return term.lower() not in self.space.rules.stopwords and any(map(str.isalpha, term))
