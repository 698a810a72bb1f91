"""How well cosines follow people's ratings of word similarity."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from twinlex.answers import Term
from twinlex.errors import InputError
from twinlex.evaluation.lists import Row, filled_rows, language_of, named_languages
from twinlex.evaluation.neighbourhood import vector_of, vocabularies
from twinlex.evaluation.statistics import Correlation, correlation
from twinlex.model import Model
from twinlex.storage import StrPath
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary

# A column's name, unlike a missing or mistyped rating.
_HEADING = re.compile(r"(?!(?:nan|inf|n/?a|null|none)$)(?!.*(?:\d[.,]\d| \d+$))[^\W\d]", re.IGNORECASE)


@dataclass(frozen=True)
class RatedPairs:
    name: str
    languages: tuple[str, ...]
    """Of the two columns, or empty if nobody said."""
    pairs: tuple[tuple[str, str, float], ...]

    def resolved(self, vocabularies: Mapping[str, Vocabulary], rules: TextRules) -> Self:
        """The pairs with both columns' languages known, and known to the vocabularies."""
        columns = ([str(pair[column]) for pair in self.pairs] for column in (0, 1))
        languages = self.languages or tuple(language_of(words, vocabularies, rules) or "" for words in columns)
        if not vocabularies.keys() >= set(languages):
            first, second = vocabularies
            raise InputError(
                f"Cannot tell which of {first} and {second} the columns of {self.name} are in. "
                f"Name the languages, as in {first}={self.name} or {first}-{second}={self.name}"
            )
        return replace(self, languages=languages)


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
    columns = _columns(rows)
    if len(columns) < 3:
        raise InputError(f"{path} needs two columns of words and one of ratings.")
    pairs, headings = [], []
    for row in rows:
        first, second, cell = (row[column] if column < len(row) else "" for column in columns)
        if first and second and (rating := _number(cell)) is not None:
            pairs.append((first, second, rating))
        elif not pairs and (not (first and second) or _HEADING.match(cell)):
            headings.append(row)
        elif row not in headings:
            raise InputError(f'{path}, row "{", ".join(filter(None, row))}": It needs two words and a rating.')
    if not pairs:
        raise InputError(f"{path} has no row of two words and a rating.")
    return RatedPairs(str(path), (named * 2)[:2], tuple(pairs))


def score_similarity(model: Model, rated: RatedPairs) -> SimilarityScore:
    first, second = rated.resolved(vocabularies(model), model.rules).languages
    cosines, ratings = [], []
    for left, right, rating in rated.pairs:
        one, other = vector_of(model, Term(left, first)), vector_of(model, Term(right, second))
        if one is not None and other is not None:
            cosines.append(float(one @ other))
            ratings.append(rating)
    size = len(rated.pairs)
    return SimilarityScore(rated.name, (first, second), size, len(cosines) / size, correlation(cosines, ratings))


def _columns(rows: Sequence[Row]) -> list[int]:
    """The first two columns of words, then the first column of numbers after them, or else the last before."""
    numeric = [
        2 * sum(_number(cell) is not None for cell in cells) >= len(rows) for cells in zip_longest(*rows, fillvalue="")
    ]
    words = [column for column, is_numeric in enumerate(numeric) if not is_numeric][:2]
    numbers = [column for column, is_numeric in enumerate(numeric) if is_numeric]
    return words + ([column for column in numbers if column > max(words, default=0)][:1] or numbers[-1:])


def _number(cell: str) -> float | None:
    try:
        number = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
