"""The terms of a query's subject: the model's associates, and those of the best hits in both languages."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from twinlex.arrays import Floats, best_first
from twinlex.model import Model
from twinlex.query.activation import associations_of
from twinlex.query.related import RANKER, candidates
from twinlex.query.subject import Subject
from twinlex.query.vectors import query_vectors
from twinlex.search.concepts import Concept, Expansion, idf
from twinlex.search.language_index import LanguageIndex
from twinlex.search.mining import MinedTerm, Mining
from twinlex.search.query import Query, Term

FEWEST_DOCUMENTS = 200
"""In a language. Fewer give no statistics, and leave little to miss."""
PASSAGES, MINED_TERMS = 20, 100
_ASSOCIATES, _NEAREST, _SEARCHED = 150, 20, 60
_ASSOCIATES_COUNT = 2
"""In the search for more documents, beside 1 for the mined terms of each language."""
_WEIGHT = 0.6
"""Of all related terms together, beside 1 for the query's own."""
_USE = 0.3
"""What one use of the best related term counts, beside 1 for a term of the query."""
_LEAST_LIFT = 1.5
"""How many times commoner a term must be in the best hits than in the index."""
_TRANSLATIONS, _LEAST_CONFIDENCE = 2, 0.1

Weighted = Iterable[tuple[str, str, float]]
"""The key, the label and the weight of each term."""


@dataclass(frozen=True, eq=False)
class Known:
    """What the model knows of the subject, in one language."""

    terms: Weighted
    vector: Floats


@dataclass(frozen=True, eq=False)
class Related:
    """In one language. The probabilities of each list sum to 1."""

    associated: list[Expansion]
    mined: list[Expansion]
    translated: list[Expansion]
    """Of the terms that were mined in the other language."""

    def concept(self, query: Query, concepts: Sequence[Concept], subindex: LanguageIndex) -> Concept:
        """The best that the query does not have, as one concept."""
        own = {one.stems for asked in concepts for one in asked.expansions if one.probability >= _USE}
        terms = [*self.associated * _ASSOCIATES_COUNT, *self.mined, *self.translated]
        pooled = _pooled((one.stems, one.label, one.probability) for one in terms if one.stems not in own)
        best = list(islice((one for one in pooled if subindex.most_documents(one.stems)), _SEARCHED))
        scaled = [replace(one, probability=_USE * one.probability / best[0].probability) for one in best]
        return Concept(
            Term("", subindex.language, query.text), scaled, _WEIGHT * sum(asked.weight for asked in concepts)
        )


def known(query: Query, model: Model) -> dict[str, Known]:
    """The terms are its associates, or else its suggestions."""
    terms = [f"{language}:{text}" for text, language in query.named]
    subject, found = Subject.of(model.engine, terms, model.languages), {}
    if not (model.ranker and subject.terms):
        return {space.language: Known((), np.zeros(space.matrix.shape[1], np.float32)) for space in model.spaces}
    associated = candidates(subject, aims := query_vectors(subject), for_suggestions=True)
    nearest = () if associated else model.suggest(terms, k=_NEAREST)
    for space in model.spaces:
        code, words = space.language, space.vocabulary
        if associated and (associations := associations_of(space)):
            odds = np.exp(associated[code].log_odds(associations.weights[RANKER]))
            best = best_first(odds, _ASSOCIATES)
            rows = zip(associated[code].rows[best].tolist(), odds[best].tolist(), strict=True)
            weighted = [(words.terms[row], words.labels[row], weight) for row, weight in rows]
        else:
            weighted = [(model.rules.key(one.term), one.term, 1.0) for one in nearest if one.language == code]
        found[code] = Known(weighted, aims[code].vector)
    return found


def mined(mining: Mining) -> Weighted:
    for term in _marked(mining):
        yield term.key, term.text, (term.share + term.title_share) * idf(term.frequency, mining.subindex) ** 2


def translated(mining: Mining, subindex: LanguageIndex) -> Iterator[tuple[str, str, float]]:
    """A translation weighs as its term does, or less if it is the commoner word."""
    space, target = mining.subindex.analyzer.space, subindex.analyzer.space
    if space.analysis is None:
        return
    terms, table, words = (
        [term for term in _marked(mining) if term.row is not None],
        space.analysis.translations,
        target.vocabulary,
    )
    sources = np.array([term.row for term in terms], np.intp)
    lines = (np.asarray(part)[sources, :_TRANSLATIONS].tolist() for part in (table.rows, table.confidence))
    for term, rows, confidences in zip(terms, *lines, strict=True):
        rarity = idf(term.frequency, mining.subindex)
        for row, confidence in zip(rows, confidences, strict=True):
            if confidence > _LEAST_CONFIDENCE:
                there = idf(subindex.most_documents(subindex.analyzer.term(words.terms[row])), subindex)
                weight = confidence * (term.share + term.title_share) * rarity * min(rarity, there)
                yield words.terms[row], words.labels[row], weight


def expansions(terms: Weighted, subindex: LanguageIndex, barred: Collection[str]) -> list[Expansion]:
    """But for the `barred` stems."""
    stemmed = ((subindex.analyzer.term(key), label, weight) for key, label, weight in terms if key and weight > 0)
    return _pooled(one for one in stemmed if one[0] not in barred)


def _marked(mining: Mining) -> Iterator[MinedTerm]:
    return (term for term in mining.terms if term.share * len(mining.subindex) >= _LEAST_LIFT * term.frequency)


def _pooled(terms: Weighted) -> list[Expansion]:
    """Each run of stems once, the weightiest first, with probabilities that sum to 1."""
    weights: dict[str, float] = {}
    labels: dict[str, str] = {}
    for stems, label, weight in terms:
        weights[stems] = weights.get(stems, 0) + weight
        labels.setdefault(stems, label)
    total = sum(weights.values())
    best = sorted(weights, key=weights.__getitem__, reverse=True)
    return [Expansion(stems, labels[stems], weights[stems] / total, translated=False, related=True) for stems in best]
