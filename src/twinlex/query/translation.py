"""The translations of terms that have been understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Evidence, Translations
from twinlex.neighbors import hubness, nearest
from twinlex.neighbors.search import FEW_QUERIES
from twinlex.query.resolver import ResolvedTerm
from twinlex.ranker.inference import infer
from twinlex.ranker.scoring import check

Retrieval = Literal["cosine", "csls"]
_MANY_TERMS = 5000
_EVIDENCE = [tuple(str(kind.name).replace("_", " ") for kind in Evidence(bits)) for bits in range(2 ** len(Evidence))]


@dataclass(frozen=True, eq=False)
class Translator:
    """From one language to the other."""

    source: Space
    target: Space

    def __post_init__(self) -> None:
        if self.source.analysis is not None:
            check(self.source.analysis.weights)

    def translate(
        self, readings: Sequence[ResolvedTerm], k: int, retrieval: Retrieval | None = None
    ) -> list[list[Result]]:
        """By the ranker, if the model has one and no `retrieval` is asked for."""
        if retrieval or self.source.analysis is None:
            return self._by_vectors(readings, k, retrieval or "cosine")
        return self._ranked(readings, k)

    def _by_vectors(self, readings: Sequence[ResolvedTerm], k: int, retrieval: Retrieval) -> list[list[Result]]:
        queries = np.array([reading.vector for reading in readings])
        penalty = self._target_hubness / np.float32(2) if retrieval == "csls" else None
        if len(queries) <= FEW_QUERIES:
            found = self.target.searcher.nearest(queries, k + 1, penalty=penalty)
        else:
            found = nearest(queries, self.target.matrix, k + 1, penalty=penalty)
        scores = found.scores if penalty is None else 2 * found.scores - hubness(queries, self.target.matrix)[:, None]
        return [
            [
                self.target.result(row, score)
                for row, score in zip(rows, line, strict=True)
                if self.target.matrix[row].any()
            ][:k]
            for rows, line in zip(found.rows.tolist(), scores.tolist(), strict=True)
        ]

    def _ranked(self, readings: Sequence[ResolvedTerm], k: int) -> list[list[Result]]:
        assert self.source.analysis is not None
        unseen = [reading.unseen for reading in readings if reading.unseen]
        inferred = infer(TermBatch.joined(unseen), self.source, self.target) if unseen else None
        answers, place = [], 0
        for reading in readings:
            if inferred and reading.unseen:
                results, place = self._results(inferred, place, None)[:k], place + 1
            else:
                results = self._results(self.source.analysis.translations, reading.rows[0], reading.rows[0])[:k]
            if len(results) < k:
                taken = {result.term for result in results}
                more = (one for one in self._by_vectors([reading], 2 * k, "cosine")[0] if one.term not in taken)
                results += [Result(one.term, one.language, 0.0, one.count, 0.0) for one in more]
            answers.append(results[:k])
        return answers

    def _results(self, table: Translations, place: int, own_row: int | None) -> list[Result]:
        assert self.target.analysis is not None
        back = self.target.analysis.translations.rows
        results: list[Result] = []
        lines = (table[place].tolist() for table in (table.rows, table.confidence, table.evidence))
        for row, confidence, evidence in zip(*lines, strict=True):
            if row >= 0:
                mutual = not results and back[row, 0] == own_row
                reasons = _EVIDENCE[evidence | Evidence.best_both_ways * bool(mutual)]
                results.append(self.target.result(row, confidence, confidence=round(confidence, 3), evidence=reasons))
        return results

    @cached_property
    def _target_hubness(self) -> Floats:
        return hubness(self.target.matrix, self.source.matrix, rough=len(self.source.matrix) > _MANY_TERMS)
