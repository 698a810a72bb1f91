"""The translations of terms that have been understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats, Ints, best_first
from twinlex.lexicon.attributes import COMMON_TERMS, Terms
from twinlex.lexicon.space import Space
from twinlex.lexicon.translations import Lexicon
from twinlex.neighbors import hubness, nearest
from twinlex.neighbors.search import FEW_QUERIES
from twinlex.query.resolver import Reading
from twinlex.ranker.candidates import candidates
from twinlex.ranker.features import Comparison, Signals
from twinlex.ranker.scoring import Evidence, Shortlist, Weights

Retrieval = Literal["cosine", "csls"]
_NEAR = 48
_HALVES = 100
_EVIDENCE = [tuple(str(kind.name).replace("_", " ") for kind in Evidence(bits)) for bits in range(2 ** len(Evidence))]


@dataclass(frozen=True, eq=False)
class Translator:
    """From one language to the other."""

    source: Space
    target: Space

    def by_vectors(self, readings: Sequence[Reading], k: int, retrieval: Retrieval) -> list[list[Result]]:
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

    def ranked(self, readings: Sequence[Reading], k: int) -> list[list[Result]]:
        assert self.source.analysis is not None
        unseen = [reading.unseen for reading in readings if reading.unseen]
        inferred = self._infer(Terms.joined(unseen)) if unseen else None
        answers, place = [], 0
        for reading in readings:
            if inferred and reading.unseen:
                results, place = self._results(inferred, place, None)[:k], place + 1
            else:
                results = self._results(self.source.analysis.lexicon, reading.rows[0], reading.rows[0])[:k]
            if len(results) < k:
                taken = {result.term for result in results}
                more = (one for one in self.by_vectors([reading], 2 * k, "cosine")[0] if one.term not in taken)
                results += [Result(one.term, one.language, 0.0, one.count, 0.0) for one in more]
            answers.append(results[:k])
        return answers

    def unseen_signals(self, queries: Terms) -> tuple[Ints, Ints, Signals]:
        """The candidates of terms that have no row: for each, its query's place, its row and its signals."""
        assert self.source.analysis is not None and self.target.analysis is not None
        targets, habits = self.target.terms, self.source.analysis.habits
        common = nearest(queries.vectors, targets.vectors[:COMMON_TERMS], 2 * _NEAR)
        queries.traits["hubness"] = common.scores[:, :10].mean(axis=1)
        best = best_first(common.scores - targets.traits["hubness"][common.rows] / 2, _NEAR)
        near = np.take_along_axis(common.rows, best, axis=1)
        places, rows = candidates(queries.traits, near, habits, self.target.analysis.directory, _HALVES)
        return places, rows, Comparison(queries, near, places, targets, rows, self.source.matrix, habits).signals()

    def _infer(self, queries: Terms) -> Lexicon:
        assert self.source.analysis is not None
        weights = Weights.of("inferred").doubting(self.source.analysis.doubt)
        shortlist = Shortlist.of(len(queries.keys), *self.unseen_signals(queries), weights)
        return Lexicon.of(shortlist, queries, self.target.terms, weights)

    def _results(self, lexicon: Lexicon, place: int, own_row: int | None) -> list[Result]:
        assert self.target.analysis is not None
        back = self.target.analysis.lexicon.rows
        results: list[Result] = []
        lines = (table[place].tolist() for table in (lexicon.rows, lexicon.confidence, lexicon.evidence))
        for row, confidence, evidence in zip(*lines, strict=True):
            if row >= 0:
                mutual = not results and back[row, 0] == own_row
                reasons = _EVIDENCE[evidence | Evidence.best_both_ways * bool(mutual)]
                results.append(self.target.result(row, confidence, confidence=round(confidence, 3), evidence=reasons))
        return results

    @cached_property
    def _target_hubness(self) -> Floats:
        return hubness(self.target.matrix, self.source.matrix, rough=len(self.source.matrix) > 5000)
