"""How well cosines follow people's ratings of word similarity."""

import math
from dataclasses import dataclass

from twinlex.errors import InputError
from twinlex.evaluation.lists import Row, filled_rows, language_of, named_languages
from twinlex.evaluation.neighbourhood import Term, vector_of, vocabularies
from twinlex.evaluation.statistics import Correlation, correlation
from twinlex.model import Model
from twinlex.storage import StrPath


@dataclass(frozen=True)
class RatedPairs:
    name: str
    languages: tuple[str, ...]
    """Of the two columns, or empty if nobody said."""
    pairs: tuple[tuple[str, str, float], ...]


@dataclass(frozen=True)
class SimilarityScore:
    ratings: str
    languages: tuple[str, ...]
    n: int
    coverage: float
    correlation: Correlation | None
    """Over the covered pairs."""


def read_similarity(source: StrPath | RatedPairs) -> RatedPairs:
    """Rows of two words and a rating. "de=FILE" or "en-de=FILE" names the columns' languages."""
    if isinstance(source, RatedPairs):
        return source
    named, path = named_languages(source)
    rows = filled_rows(path)
    start = next((place for place, row in enumerate(rows) if _pair(row)), None)  # Titles and a header stand above.
    if start is None:
        raise InputError(f"{path} has no row of two words and a rating.")
    pairs = []
    for row in rows[start:]:
        if pair := _pair(row):
            pairs.append(pair)
        elif row not in rows[:start]:
            raise InputError(f'{path}, row "{", ".join(filter(None, row))}": It needs two words and a rating.')
    return RatedPairs(str(path), (named * 2)[:2], tuple(pairs))


def score_similarity(model: Model, rated: RatedPairs) -> SimilarityScore:
    first, second = rated.languages or (_column_language(model, rated, column) for column in (0, 1))
    cosines, ratings = [], []
    for left, right, rating in rated.pairs:
        one, other = vector_of(model, Term(left, first)), vector_of(model, Term(right, second))
        if one is not None and other is not None:
            cosines.append(float(one @ other))
            ratings.append(rating)
    size = len(rated.pairs)
    return SimilarityScore(rated.name, (first, second), size, len(cosines) / size, correlation(cosines, ratings))


def _column_language(model: Model, rated: RatedPairs, column: int) -> str:
    if language := language_of((str(pair[column]) for pair in rated.pairs), vocabularies(model), model.rules):
        return language
    first, second = model.languages
    raise InputError(
        f"Cannot tell the language of column {column + 1} of {rated.name}. "
        f"Name the languages, as in {first}={rated.name} or {first}-{second}={rated.name}"
    )


def _pair(row: Row) -> tuple[str, str, float] | None:
    try:
        rating = float(row[2].replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except (IndexError, ValueError):
        return None
    return (row[0], row[1], rating) if row[0] and row[1] and math.isfinite(rating) else None
