"""The default encoder: BM25 over the query's terms and their translations.

tantivy finds the candidates. It can only score each translation as a term of its own, so they are scored again.
"""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np
import tantivy

from twinlex.arrays import best_first
from twinlex.model import Model
from twinlex.search.concepts import Concept, rarity
from twinlex.search.encoders import Change, Request, Settings
from twinlex.search.query import Query
from twinlex.search.scoring import scores
from twinlex.search.shelf import Scored, Shelf, holding
from twinlex.storage import Folder, FolderWriter

CANDIDATES_FOR_KEYWORDS = 100
CANDIDATES_FOR_A_DOCUMENT = 30
_CONCEPTS_THAT_FIND_CANDIDATES = 100
_SCORED_AT_ONCE = 200


class Terms:
    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls()

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls()

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        """The shelves hold all that it needs."""

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        return [_rank(query, request) for request in requests]


def _rank(query: Query, request: Request) -> list[Scored]:
    present = sorted(
        (one for one in request.matcher.concepts if one.wordings), key=lambda one: -one.weight * one.best_chance
    )
    wanted = tantivy.Query.boolean_query(
        [
            (tantivy.Occur.Should, wording)
            for concept in present[:_CONCEPTS_THAT_FIND_CANDIDATES]
            for wording in _wordings(concept, request.shelf)
        ]
    )
    depth = max(CANDIDATES_FOR_A_DOCUMENT if query.is_document else CANDIDATES_FOR_KEYWORDS, 2 * request.k)
    numbers, texts = request.shelf.candidates(wanted, depth, request.period)
    if not numbers:
        return []
    batches = (texts[start : start + _SCORED_AT_ONCE] for start in range(0, len(texts), _SCORED_AT_ONCE))
    found = np.concatenate([scores(query, request.matcher, batch, request.shelf.mean_length) for batch in batches])
    return [Scored(float(found[place]), numbers[place]) for place in best_first(found, request.k)]


def _wordings(concept: Concept, shelf: Shelf) -> list[tantivy.Query]:
    """The boost swaps the rarity that tantivy gives each wording for that of the concept."""
    return [
        tantivy.Query.boost_query(
            holding(wording.stems),
            wording.chance
            * concept.weight
            / sum(rarity(shelf.frequency(one), shelf) for one in wording.stems.split(" ")),
        )
        for wording in concept.wordings
        if wording.chance >= concept.best_chance / 10
    ]
