"""Terms for discovery: near the query in meaning, but neither its own forms nor ten variations of one word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats, Ints
from twinlex.ranking.space import Space
from twinlex.ranking.traits import Traits
from twinlex.text.stopwords import stopwords

_POOL = 250
_PARTS = ("modifier_root", "head_root")


@dataclass(frozen=True, eq=False)
class Aim:
    """What to look for in one language."""

    vector: Floats
    avoided: Floats
    """A row for each term to steer away from."""
    asked: Sequence[int]
    """Rows that are never offered: the terms that were typed."""
    anchors: Traits | None = None
    """The query in this language: the terms that were typed, or their translations."""
    first: Sequence[int] = ()
    """Rows that lead the list: a sure translation."""
    breadth: float = 0.5


@dataclass(frozen=True, eq=False)
class Suggester:
    space: Space

    def suggest(self, aim: Aim, k: int) -> list[Result]:
        analysed = self.space.analysis is not None
        pool = k + len(aim.asked) + (_POOL + 3 * k if analysed else 10 + k // 2)
        (rows,), (merits,) = self.space.searcher.nearest(aim.vector[None], pool, penalty=self.space.searcher.penalty)
        vectors = self.space.matrix[rows]
        cosines = vectors @ aim.vector
        usable = ~np.isin(rows, aim.asked) & vectors.any(axis=1)
        if len(aim.avoided):
            merits = merits - 0.8 * np.maximum((vectors @ aim.avoided.T).max(axis=1) - 0.6 * cosines, 0)
        if analysed:
            chosen = [*aim.first, *self._varied(rows[usable], merits[usable], aim, k)][:k]
        else:
            ordered = rows[usable][np.argsort(-merits[usable], kind="stable")].tolist()
            chosen = [row for row in ordered if self._is_content(self.space.vocabulary.terms[row])][:k]
        return [self.space.result(row, float(self.space.matrix[row] @ aim.vector)) for row in chosen]

    def _varied(self, rows: Ints, merits: Floats, aim: Aim, k: int) -> Iterator[int]:
        """Greedily, each choice lowering the merit of the terms that share a root with it or lie very near it."""
        everything = self.space.terms.traits
        traits, vectors = everything[rows], self.space.matrix[rows]
        roots = np.stack([traits["root"], *(traits[part] * (traits["firmness"] > 0.3) for part in _PARTS)], axis=1)
        merits = np.where(traits["oddity"] < 1, merits, -np.inf)
        spread = 0.02 + 0.14 * aim.breadth
        uses: Counter[int] = Counter()
        nearest_chosen = np.zeros(len(rows), np.float32)

        def take(one: Traits, *, typed: bool) -> None:
            merits[
                (traits["family"] == one["family"])
                | (typed & (traits["root"] == one["root"]) & (traits["word_class"] > 1))
            ] = -np.inf
            for root in {int(one["root"]), *(int(one[part]) for part in _PARTS if one["firmness"] > 0.3)}:
                uses[root] += 1
                merits[(roots == root).any(axis=1)] -= spread * (0.6 if uses[root] == 1 else 0.5)

        for row in (*aim.asked, *aim.first):
            take(everything[row], typed=True)
        for anchor in () if aim.anchors is None else aim.anchors:
            merits[(roots[:, 1:] == anchor["root"]).any(axis=1)] -= spread / 2
        for _ in range(k):
            standing = merits - 0.5 * aim.breadth * np.maximum(nearest_chosen - 0.6, 0)
            if not len(rows) or standing[best := int(standing.argmax())] == -np.inf:
                return
            yield int(rows[best])
            take(traits[best], typed=False)
            nearest_chosen = np.maximum(nearest_chosen, vectors @ vectors[best])

    def _is_content(self, term: str) -> bool:
        return term.lower() not in stopwords(self.space.language) and any(map(str.isalpha, term))
