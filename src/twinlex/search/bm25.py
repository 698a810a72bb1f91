"""The default encoder: BM25 over the query's terms and their translations.

tantivy finds the candidates. It can only score each translation as a term of its own, so they are scored again.
"""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import tantivy

from twinlex.arrays import best_first
from twinlex.model import Model
from twinlex.search.concepts import Concept, idf
from twinlex.search.encoders import Change, Request, Settings
from twinlex.search.language_index import LanguageIndex, Scored, holding
from twinlex.search.query import Query
from twinlex.search.scoring import scores
from twinlex.storage import Folder, FolderWriter

CANDIDATES_FOR_KEYWORDS = 100
CANDIDATES_FOR_A_DOCUMENT = 30
_CONCEPTS_THAT_FIND_CANDIDATES = 100
_SCORED_AT_ONCE = 200


class Bm25Encoder:
    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls()

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls()

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        """The subindexes hold all that it needs."""

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        return [_rank(query, request) for request in requests]


def _rank(query: Query, request: Request) -> list[Scored]:
    present = sorted(
        (one for one in request.matcher.concepts if one.expansions), key=lambda one: -one.weight * one.best_probability
    )
    wanted = tantivy.Query.boolean_query(
        [
            (tantivy.Occur.Should, expansion)
            for concept in present[:_CONCEPTS_THAT_FIND_CANDIDATES]
            for expansion in _expansions(concept, request.subindex)
        ]
    )
    depth = max(CANDIDATES_FOR_A_DOCUMENT if query.is_document else CANDIDATES_FOR_KEYWORDS, 2 * request.k)
    numbers, texts = request.subindex.candidates(wanted, depth, request.period)
    if not numbers:
        return []
    batches = (texts[start : start + _SCORED_AT_ONCE] for start in range(0, len(texts), _SCORED_AT_ONCE))
    found = np.concatenate([scores(query, request.matcher, batch, request.subindex.mean_length) for batch in batches])
    return [Scored(float(found[place]), numbers[place]) for place in best_first(found, request.k)]


def _expansions(concept: Concept, subindex: LanguageIndex) -> list[tantivy.Query]:
    """The boost swaps the idf that tantivy gives each expansion for that of the concept."""
    return [
        tantivy.Query.boost_query(
            holding(expansion.stems),
            expansion.probability
            * concept.weight
            / sum(idf(subindex.frequency(one), subindex) for one in expansion.stems.split(" ")),
        )
        for expansion in concept.expansions
        if expansion.probability >= concept.best_probability / 10
    ]
