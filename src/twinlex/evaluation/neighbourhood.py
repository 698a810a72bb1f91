"""The study's view of a model: one vocabulary of both languages, ranked by cosine."""

from collections.abc import Mapping, Sequence

import numpy as np

from twinlex.answers import Term
from twinlex.arrays import Floats, best_first, unit
from twinlex.model import Model
from twinlex.vectors import Vocabulary

FREQUENT_WORDS = 40_000


def vocabularies(model: Model) -> dict[str, Vocabulary]:
    return {space.language: space.vocabulary for space in model.spaces}


def row_of(model: Model, term: Term) -> int | None:
    return model.space(term.language).vocabulary.find(term.text, model.rules)


def count_of(model: Model, term: Term) -> int:
    row = row_of(model, term)
    return 0 if row is None else int(model.space(term.language).vocabulary.counts[row])


def vector_of(model: Model, term: Term) -> Floats | None:
    """The term's vector, or the mean of its words' vectors if it has none and they all do."""
    vectors = [model.vector(term.text, term.language)]
    if vectors[0] is None:
        vectors = [model.vector(word, term.language) for word in term.text.replace("-", " ").split()]
    known = [vector for vector in vectors if vector is not None and vector.any()]
    return unit(np.sum(known, axis=0)) if known and len(known) == len(vectors) else None


def average_count(vocabularies: Mapping[str, Vocabulary]) -> float:
    """The mean count of the 40,000 most frequent words of both languages. Zero for vectors that came without counts."""
    counts = np.concatenate([vocabulary.counts[:FREQUENT_WORDS] for vocabulary in vocabularies.values()])
    return float(np.sort(counts)[-FREQUENT_WORDS:].mean())


def count_band(count: float, average: float) -> str:
    """Whether a count is "below", "near" or "above" the average. Near is within a factor of two."""
    return "below" if count < average / 2 else "near" if count <= average * 2 else "above"


def nearest_terms(model: Model, queries: Sequence[Term], k: int) -> list[list[Term]]:
    """Each query's k nearest terms of either language, itself left out. A query without a vector has none."""
    vectors = {query: model.vector(query.text, query.language) for query in queries}
    known = {query: vector for query, vector in vectors.items() if vector is not None and vector.any()}
    found = dict(zip(known, _search(model, np.stack(list(known.values())), k + 1), strict=True)) if known else {}
    neighbours = []
    for query in queries:
        itself = query.language, row_of(model, query)
        others = [place for place in found.get(query, []) if place != itself][:k]
        neighbours.append([Term(model.space(language).vocabulary.labels[row], language) for language, row in others])
    return neighbours


def _search(model: Model, vectors: Floats, k: int) -> list[list[tuple[str, int]]]:
    from twinlex.neighbors import nearest

    found = [nearest(vectors, space.matrix, min(k, len(space.matrix))) for space in model.spaces]
    rows, scores = (np.hstack(halves) for halves in zip(*found, strict=True))
    languages = [language for language, half in zip(model.languages, found, strict=True) for _ in half[0][0]]
    return [
        # A term without a vector has a row of zeros, and is nobody's neighbour.
        [(languages[place], int(rows[query, place])) for place in places if scores[query, place] != 0]
        for query, places in enumerate(best_first(scores, k).tolist())
    ]
