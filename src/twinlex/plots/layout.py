"""A query and its neighbours on a plane."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from twinlex.answers import Term
from twinlex.arrays import unit
from twinlex.errors import LimitError
from twinlex.evaluation.neighbourhood import count_of, nearest_terms, row_of
from twinlex.model import Model
from twinlex.plots.tsne import tsne

MAX_POINTS = 500


@dataclass(frozen=True)
class Point:
    term: str
    language: str
    x: float
    y: float
    """Both run from 0 to 1. Only nearness has a meaning."""
    score: float
    """The cosine to the queries taken together."""
    count: int
    query: bool

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def neighbourhood_map(
    model: Model, terms: str | Sequence[str], *, source: str | None = None, k: int = 10, **suggesting: Any
) -> list[Point]:
    """The known terms, then what `model.suggest` offers for them: k in each language. Empty if no term is known."""
    terms = [terms] if isinstance(terms, str) else list(terms)
    _check_size(len(terms) + 2 * k)
    queries = [query for term in terms if (query := locate(model, term, source))]
    if not queries:
        return []
    suggested = model.suggest(terms, source=source, k=k, **suggesting)
    return place(model, queries, [Term(result.term, result.language) for result in suggested])


def nearest_map(model: Model, terms: Sequence[str], *, source: str | None = None, k: int = 10) -> list[Point]:
    """The study's picture: the known terms, then each one's k nearest by cosine, of whichever language."""
    _check_size(len(terms) * (k + 1))
    queries = [query for term in terms if (query := locate(model, term, source))]
    return place(model, queries, [term for found in nearest_terms(model, queries, k) for term in found])


def locate(model: Model, text: str, source: str | None = None) -> Term | None:
    """A typed term in its language, which is the one where it is more frequent unless `source` names it."""
    readings = [Term(text, language) for language in ([source] if source else model.languages)]
    known = [term for term in readings if model.vector(text, term.language) is not None]
    if not known:
        return None
    term = max(known, key=lambda term: (row_of(model, term) is not None, count_of(model, term)))
    row = row_of(model, term)
    return term if row is None else Term(model.space(term.language).vocabulary.labels[row], term.language)


def place(model: Model, queries: Sequence[Term], neighbours: Sequence[Term]) -> list[Point]:
    """t-SNE coordinates for the queries and the neighbours, in that order, without repeats and unknown terms."""
    _check_size(len(queries) + len(neighbours))
    looked_up = {term: model.vector(term.text, term.language) for term in (*queries, *neighbours)}
    known = {term: vector for term, vector in looked_up.items() if vector is not None}
    if not known:
        return []
    vectors = np.stack(list(known.values()))
    scores = vectors @ unit(vectors[[term in queries for term in known]].sum(axis=0))
    places = tsne(vectors)
    extent = np.ptp(places, axis=0)
    places = np.divide(places - places.min(axis=0), extent, out=np.full_like(places, 0.5), where=extent > 1e-9)
    return [
        Point(term.text, term.language, x, y, round(score, 4), count_of(model, term), term in queries)
        for term, (x, y), score in zip(known, places.round(4).tolist(), scores.tolist(), strict=True)
    ]


def _check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise LimitError(f"A map holds at most {MAX_POINTS} terms, not {points:,}. Ask for fewer neighbours.")
