"""The default encoder: BM25 over the query's terms and their translations."""

from collections.abc import Mapping, Sequence
from typing import Self

import tantivy

from twinlex.documents.concepts import Concept, rarity
from twinlex.documents.encoders import Change, Request, Settings
from twinlex.documents.query import Query
from twinlex.documents.shelf import Scored, Shelf, holding
from twinlex.model import Model
from twinlex.storage import Folder, FolderWriter


class Terms:
    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls()

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls()

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        return [self._rank(request) for request in requests]

    def _rank(self, request: Request) -> list[Scored]:
        concepts = [concept for concept in request.concepts if concept.wordings]
        query = tantivy.Query.boolean_query(
            [(tantivy.Occur.Should, _any_wording(one, request.shelf)) for one in concepts]
        )
        most = 2.2 * sum(concept.weight for concept in request.concepts)
        return [
            Scored(found.score / most, found.number) for found in request.shelf.best(query, request.k, request.period)
        ]

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        """The shelves hold all that it needs."""


def _any_wording(concept: Concept, shelf: Shelf) -> tantivy.Query:
    queries = []
    for wording in concept.wordings:
        own = sum(rarity(shelf.frequency(stem), shelf) for stem in wording.stems.split(" "))
        queries.append(tantivy.Query.boost_query(holding(wording.stems), wording.chance * concept.weight / own))
    return tantivy.Query.disjunction_max_query(queries, 0.2)
