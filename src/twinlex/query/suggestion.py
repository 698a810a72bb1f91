"""Choosing among related terms: neither the query's own forms, nor ten variations of one word."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from twinlex.arrays import Floats, Ints
from twinlex.lang import WordClass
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
"""Associates are more varied to begin with."""
_CONTAINED_COST = 0.25
"""A search for a phrase finds every longer phrase that holds it."""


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
    """Its key between spaces."""


@dataclass(frozen=True, eq=False)
class Suggester:
    space: Space

    def suggest(
        self, aim: QueryVector, k: int, wanted: Callable[[int], bool], ranked: tuple[Ints, Floats] | None = None
    ) -> Iterator[int]:
        """First the `ranked` rows, by their log odds. Then, as far as k needs them, the nearest vectors."""
        taken = list(aim.first)
        if ranked is not None:
            rows, log_odds = ranked
            merits = _PER_LOG_ODDS * log_odds + _CLOSENESS * (0.5 - aim.breadth) * (self._matrix[rows] @ aim.vector)
            yield from self._varied(rows, merits, aim, wanted, taken, ranked=True)
        pool = k + len(aim.asked) + (_POOL + 3 * k if self.space.analysis else 10 + k // 2)
        (rows,), (merits,) = self.space.searcher.nearest(aim.vector[None], pool, penalty=self.space.searcher.penalty)
        if self.space.analysis:
            formed = well_formed(self.space, rows)
            yield from self._varied(rows[formed], merits[formed], aim, wanted, taken, ranked=False)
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
        self,
        rows: Ints,
        merits: Floats,
        aim: QueryVector,
        wanted: Callable[[int], bool],
        taken: list[int],
        ranked: bool,
    ) -> Iterator[int]:
        """Each choice counts against the terms that share a root with it or lie very near it, and joins `taken`.

        Costs only rise, so a term need be looked at again only when it comes to the front of the queue.
        """
        matrix, queue = self._matrix, self._queue(rows, merits, aim)
        variety = _RANKED_VARIETY if ranked else 1
        root_cost = variety * (_ROOT_COST + _ROOT_COST_PER_BREADTH * aim.breadth)
        likeness_cost = variety * _LIKENESS_COST * aim.breadth
        typed = [self._kin(row) for row in (*aim.asked, *aim.first)]
        families, typed_roots = {self._kin(row).family for row in (*aim.asked, *taken)}, {kin.roots[0] for kin in typed}
        uses = Counter(root for kin in typed for root in (*kin.roots, kin.roots[0]))
        searched = [kin.words for kin in typed]
        chosen: list[int] = []
        first_costs = {row: cost for cost, row in queue}
        heapify(queue)
        while queue:
            _, row = heappop(queue)
            kin = self._kin(row)
            if kin.family in families or (not kin.noun and kin.roots[0] in typed_roots):
                continue
            if len(taken) < _VARIED:
                cost = first_costs[row] + root_cost * sum(uses[root] for root in kin.roots)
                if ranked:
                    cost += _CONTAINED_COST * sum(words in kin.words for words in searched)
                if chosen:
                    cost += likeness_cost * max(float((matrix[chosen] @ matrix[row]).max()) - _ALIKE, 0)
                if queue and cost > queue[0][0]:
                    heappush(queue, (cost, row))
                    continue
            if matrix[row].any() and wanted(row):
                chosen.append(row)
                taken.append(row)
                families.add(kin.family)
                uses.update(kin.roots)
                searched.append(kin.words)
                yield row

    @cached_property
    def _matrix(self) -> Floats:
        return np.asarray(self.space.matrix)  # A plain view is quicker to index than a memory map.

    @cached_property
    def _kin(self) -> Callable[[int], _Kin]:
        fields = ["family", "root", "modifier_root", "head_root", "word_class", "split_confidence"]
        attributes, terms = np.asarray(self.space.terms.attributes)[fields], self.space.vocabulary.terms

        @lru_cache(maxsize=1 << 16)
        def kin(row: int) -> _Kin:
            family, root, *parts, word_class, confidence = attributes[row].item()
            roots = (root, *parts) if confidence > _LIKELY_PARTS else (root,)
            return _Kin(family, roots, word_class <= WordClass.NOUN, f" {terms[row]} ")

        return kin

    def _is_content(self, row: int) -> bool:
        term = self.space.vocabulary.terms[row]
        return term.lower() not in self.space.rules.stopwords and any(map(str.isalpha, term))
