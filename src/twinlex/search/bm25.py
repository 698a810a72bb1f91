"""The default encoder: BM25 over the query's terms and their translations.

tantivy finds the candidates. It can only score each translation as a term of its own, so they are scored again.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Self

import numpy as np
import tantivy

from twinlex.arrays import Floats, best_first
from twinlex.model import Model
from twinlex.search.concepts import Concept, idf
from twinlex.search.encoders import Change, Request, Settings
from twinlex.search.language_index import LanguageIndex, Scored, any_of, holding
from twinlex.search.query import Query
from twinlex.search.scoring import Texts, scores
from twinlex.storage import Folder, FolderWriter

CANDIDATES_FOR_KEYWORDS = 100
CANDIDATES_FOR_A_DOCUMENT = 30
_CONCEPTS_THAT_FIND_CANDIDATES = 100
_SCORED_AT_ONCE = 200


class Bm25Encoder:
    lexical = True

    @classmethod
    def new(cls, settings: Settings) -> Self:
        return cls()

    @classmethod
    def read(cls, folder: Folder, model: Model) -> Self:
        return cls()

    def write(self, folder: FolderWriter, changes: Mapping[str, Change]) -> None:
        """The indexes of the languages hold all that it needs."""

    def rank(self, query: Query, requests: Sequence[Request]) -> list[list[Scored]]:
        return [_rank(query, request) for request in requests]

    def reach(self, request: Request) -> tantivy.Query:
        return matching(request.matcher.concepts, request.subindex)


def matching(concepts: Sequence[Concept], subindex: LanguageIndex) -> tantivy.Query:
    present = sorted((one for one in concepts if one.expansions), key=lambda one: -one.weight * one.best_probability)
    return any_of(one for concept in present[:_CONCEPTS_THAT_FIND_CANDIDATES] for one in _expansions(concept, subindex))


def _rank(query: Query, request: Request) -> list[Scored]:
    pool = CANDIDATES_FOR_A_DOCUMENT if query.is_document else CANDIDATES_FOR_KEYWORDS
    return rescored(matching(request.matcher.concepts, request.subindex), request, partial(scores, query), pool)


def rescored(wanted: tantivy.Query, request: Request, score: Callable[[Texts], Floats], pool: int) -> list[Scored]:
    """Later results come from ever deeper pools and never overtake earlier ones, so that pages do not overlap."""
    subindex, pools = request.subindex, [pool]
    while pools[-1] // 2 < request.k:
        pools.append(3 * pools[-1])
    numbers, texts = subindex.candidates(wanted, pools[-1], request.period)
    if not numbers:
        return []
    batches = (texts[start : start + _SCORED_AT_ONCE] for start in range(0, len(texts), _SCORED_AT_ONCE))
    found = np.concatenate([score(Texts(request.matcher, batch, subindex.mean_length)) for batch in batches])
    listed: dict[int, None] = {}
    for size in pools:
        unlisted = (place for place in best_first(found[:size], size).tolist() if place not in listed)
        listed |= dict.fromkeys(islice(unlisted, size // 2 - len(listed)))
    places = list(listed)[: request.k]
    return list(map(Scored, np.minimum.accumulate(found[places]).tolist(), (numbers[place] for place in places)))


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
