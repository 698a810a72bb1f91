"""Terms for discovery: near the query in meaning, but neither its own forms nor ten variations of one word."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import heapify, heappop, heappush
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats
from twinlex.lexicon.space import Space

_POOL = 200


@dataclass(frozen=True, eq=False)
class QueryVector:
    """What to look for in one language."""

    vector: Floats
    avoided: Floats
    """A row for each term to steer away from."""
    asked: Sequence[int]
    """Rows that are never offered: the terms that were typed."""
    first: Sequence[int] = ()
    """Rows that lead the list: a sure translation."""
    breadth: float = 0.5


class _Kin(NamedTuple):
    family: int
    roots: tuple[int, ...]
    """Its own, then those of its parts."""
    noun: bool
    debris: bool


@dataclass(frozen=True, eq=False)
class Suggester:
    space: Space

    def suggest(self, aim: QueryVector, k: int) -> list[Result]:
        matrix, searcher = self.space.matrix, self.space.searcher
        pool = k + len(aim.asked) + (_POOL + 3 * k if self.space.analysis else 10 + k // 2)
        (rows,), (merits,) = searcher.nearest(aim.vector[None], pool, penalty=searcher.penalty)
        if len(aim.avoided):
            vectors = matrix[rows]
            merits = merits - 0.8 * np.maximum((vectors @ aim.avoided.T).max(axis=1) - 0.6 * (vectors @ aim.vector), 0)
        queue = list(zip((-merits).tolist(), rows.tolist(), strict=True))
        found: Iterator[int]
        if self.space.analysis:
            found = chain(aim.first, self._varied(queue, aim))
        else:
            terms = self.space.vocabulary.terms
            usable = (row for _, row in sorted(queue) if row not in aim.asked and matrix[row].any())
            found = (row for row in usable if self._is_content(terms[row]))
        chosen = list(islice(found, k))
        return list(map(self.space.result, chosen, (matrix[chosen] @ aim.vector).tolist()))

    def _varied(self, queue: list[tuple[float, int]], aim: QueryVector) -> Iterator[int]:
        """Each choice counts against the terms that share a root with it or lie very near it.

        Costs only rise, so a term need be looked at again only when it comes to the front of the queue.
        """
        matrix, spread = self.space.matrix, 0.01 + 0.08 * aim.breadth
        typed = [self._kin(row) for row in (*aim.asked, *aim.first)]
        families, typed_roots = {kin.family for kin in typed}, {kin.roots[0] for kin in typed}
        uses = Counter(root for kin in typed for root in (*kin.roots, kin.roots[0]))
        chosen: list[int] = []
        first_costs = {row: cost for cost, row in queue}
        heapify(queue)
        while queue:
            _, row = heappop(queue)
            kin = self._kin(row)
            if kin.debris or kin.family in families or (not kin.noun and kin.roots[0] in typed_roots):
                continue
            cost = first_costs[row] + spread * sum(uses[root] for root in kin.roots)
            if chosen:
                cost += 0.5 * aim.breadth * max(float((matrix[chosen] @ matrix[row]).max()) - 0.6, 0)
            if queue and cost > queue[0][0]:
                heappush(queue, (cost, row))
            elif matrix[row].any():
                yield row
                chosen.append(row)
                families.add(kin.family)
                uses.update(kin.roots)

    @cached_property
    def _kin(self) -> Callable[[int], _Kin]:
        attributes = self.space.terms.attributes

        @lru_cache(maxsize=1 << 16)
        def kin(row: int) -> _Kin:
            one = attributes[row]
            parts = (int(one["modifier_root"]), int(one["head_root"])) if one["split_confidence"] > 0.3 else ()
            return _Kin(int(one["family"]), (int(one["root"]), *parts), one["word_class"] <= 1, one["noise"] >= 1)

        return kin

    def _is_content(self, term: str) -> bool:
        return term.lower() not in self.space.rules.stopwords and any(map(str.isalpha, term))
