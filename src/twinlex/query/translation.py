"""The translations of terms that have been understood."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from twinlex.answers import Result
from twinlex.arrays import Floats
from twinlex.lexicon.attributes import TermBatch
from twinlex.lexicon.translations import DEPTH, Evidence
from twinlex.neighbors import hubness, nearest
from twinlex.neighbors.search import FEW_QUERIES
from twinlex.query.labels import label
from twinlex.query.resolver import Match, ResolvedTerm, TermResolver
from twinlex.ranker.composer import Composer
from twinlex.ranker.inference import infer
from twinlex.ranker.offers import Question
from twinlex.ranker.reranking import Ranked, Reranking
from twinlex.ranker.scoring import check

Retrieval = Literal["cosine", "csls"]
Learned = list[tuple[int, float, int]]
_MANY_TERMS = 5000
_EVIDENCE = [tuple(str(kind.name).replace("_", " ") for kind in Evidence(bits)) for bits in range(2 ** len(Evidence))]


class Translator:
    """From one language to the other."""

    def __init__(self, resolver: TermResolver, composer: Composer, backward: Composer) -> None:
        self._resolver = resolver
        self.source, self.target, self.reranking = composer.source, composer.target, None
        if analysis := self.source.analysis:
            check(analysis.weights)
            if analysis.reranker:
                self.reranking = Reranking(composer, backward)

    def translate(
        self, readings: Sequence[ResolvedTerm], k: int, retrieval: Retrieval | None = None
    ) -> list[list[Result]]:
        """Among the terms of the vocabulary, which is quick. By the ranker, unless a `retrieval` is asked for."""
        if retrieval or self.source.analysis is None:
            return self._by_vectors(readings, k, retrieval or "cosine")
        return [
            self._filled(
                [
                    self._result(*entry, self._is_mutual(reading, entry[0], place))
                    for place, entry in enumerate(learned)
                ],
                reading,
                k,
            )
            for reading, learned in zip(readings, self._learned(readings), strict=True)
        ]

    def translate_fully(self, terms: Sequence[tuple[str, ResolvedTerm | None]], k: int) -> list[list[Result]]:
        """With listed and composed translations, for keys and their readings. A key needs no reading."""
        assert self.reranking is not None
        answers = []
        for (_, reading), question in zip(terms, self.questions(terms), strict=True):
            results = [self._reranked(one, reading) for one in self.reranking.rank(question)[:k]]
            simple = question.row is not None and not any(one.composition for one in question.offers.values())
            answers.append(self._filled(results, reading, k) if reading and simple else results)
        return answers

    def questions(self, terms: Sequence[tuple[str, ResolvedTerm | None]]) -> list[Question]:
        # A lone head stands for a part of the term, and what is near it in meaning would too. So do two words of three.
        usable = [reading if reading and reading.match != Match.HEAD else None for _, reading in terms]
        whole = [bool(one and one.rows and not self._leaves_out_words(one)) for one in usable]
        learned = iter(self._learned([one for one, is_whole in zip(usable, whole, strict=True) if one and is_whole]))
        questions = []
        for (key, _), reading, is_whole in zip(terms, usable, whole, strict=True):
            row = reading.row if reading else None
            key = reading.unseen.keys[0] if reading and reading.unseen else key
            base = self.source.forms.base(key) if row is None else self.source.vocabulary.terms[row]
            known = self.source.terms.attributes[row] if row is not None else None
            attributes = reading.unseen.attributes[0] if reading and reading.unseen else known
            typed = key if row is None else self.source.written(row)  # All forms of a term get one answer.
            found = next(learned) if is_whole else []
            questions.append(Question(typed, base, row, reading.vector if reading else None, attributes, found))
        return questions

    def _leaves_out_words(self, reading: ResolvedTerm) -> bool:
        """A compound's third part may be there by chance, but a phrase's is certain."""
        is_phrase = reading.unseen is not None and " " in reading.unseen.keys[0]
        return is_phrase and len(self._resolver.parts(reading)) > len(reading.rows)

    def _learned(self, readings: Sequence[ResolvedTerm]) -> list[Learned]:
        assert self.source.analysis is not None
        unseen = [reading.unseen for reading in readings if reading.unseen]
        inferred = infer(TermBatch.joined(unseen), self.source, self.target) if unseen else None
        places, found = iter(range(len(unseen))), []
        for reading in readings:
            own = self.source.analysis.translations
            table, place = (inferred, next(places)) if inferred and reading.unseen else (own, reading.rows[0])
            lines = (part[place].tolist() for part in (table.rows, table.confidence, table.evidence))
            found.append([entry for entry in zip(*lines, strict=True) if entry[0] >= 0])
        return found

    def _is_mutual(self, reading: ResolvedTerm | None, row: int, place: int | None) -> bool:
        assert self.target.analysis is not None
        return bool(place == 0 and reading and self.target.analysis.translations.rows[row, 0] == reading.row)

    def _result(self, row: int, confidence: float, evidence: int, mutual: bool) -> Result:
        reasons = _EVIDENCE[evidence | Evidence.best_both_ways * mutual]
        return self.target.result(row, confidence, confidence=round(confidence, 3), evidence=reasons)

    def _reranked(self, ranked: Ranked, reading: ResolvedTerm | None) -> Result:
        assert self.source.analysis is not None
        offer, term_base = ranked.offer, self.source.analysis.term_base
        evidence = offer.evidence | Evidence.matching_parts * (offer.composition is not None)
        evidence |= Evidence.similar_spelling * (offer.cognate > 0)
        evidence |= Evidence.best_both_ways * (
            offer.row is not None and self._is_mutual(reading, offer.row, offer.place)
        )
        return Result(
            label(offer, self.target, self.source),
            self.target.language,
            round(ranked.confidence, 4),
            0 if offer.row is None else self.target.vocabulary.counts.item(offer.row),
            round(ranked.confidence, 3),
            _EVIDENCE[evidence],
            composed=not ranked.attested,
            sources=term_base.sources(offer.lists) if term_base and offer.lists else (),
        )

    def _filled(self, results: list[Result], reading: ResolvedTerm, k: int) -> list[Result]:
        """Up to k with the nearest terms, which have no confidence. That scans them all, so only if there is a need."""
        if len(results) < k and (k > DEPTH or not results):
            taken = {result.term for result in results}
            more = (one for one in self._by_vectors([reading], 2 * k, "cosine")[0] if one.term not in taken)
            results += [Result(one.term, one.language, 0.0, one.count, 0.0) for one in more]
        return results[:k]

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

    @cached_property
    def _target_hubness(self) -> Floats:
        return hubness(self.target.matrix, self.source.matrix, rough=len(self.source.matrix) > _MANY_TERMS)
