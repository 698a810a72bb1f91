"""Documents and example sentences, from an index."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from pydantic import BaseModel, Field

from twinlex.boolean.blocks import MOST_BLOCKS
from twinlex.model import Model
from twinlex.search import Index
from twinlex.search.hits import Example, Hits, MarkedDocument
from twinlex.search.query import ChosenTerms
from twinlex.search.retriever import MAX_RESULTS
from twinlex.web.inputs import MAX_SEARCH_LENGTH, MAX_TERMS, Body, Count, Language, Source, Target, Terms, Text
from twinlex.web.replies import Json
from twinlex.web.terms import look_up

Date = Annotated[str | None, Field(max_length=10, description="2021, 2021-03 or 2021-03-31, inclusive.")]
Words = Annotated[str, Field(min_length=1, max_length=MAX_SEARCH_LENGTH)]
Offset = Annotated[int, Field(ge=0, le=MAX_RESULTS, description="How many results to skip.")]
Total = Annotated[bool, Field(description="Count all matches too, and the undated ones that the period leaves out.")]


class Search(Body):
    q: str = Field(min_length=1)
    source: Language | None = Field(None, alias="from")
    to: Language | None = None
    k: Count = 10
    since: Date = None
    until: Date = None
    offset: Offset = 0
    total: Total = False


class BlockTerm(Body):
    term: Text
    language: Language | None = Field(None, description="Without one, it is looked for in both.")

    def chosen(self, languages: Sequence[str]) -> ChosenTerms:
        return [(self.term, language) for language in ([self.language] if self.language else languages)]


class Block(Body):
    excluded: bool = Field(False, alias="not")
    terms: list[BlockTerm] = Field(max_length=MAX_TERMS)

    def chosen(self, languages: Sequence[str]) -> ChosenTerms:
        return [one for term in self.terms for one in term.chosen(languages)]


class Blocks(Body):
    blocks: list[Block] = Field(max_length=MOST_BLOCKS)
    since: Date = None
    until: Date = None

    def required(self, languages: Sequence[str]) -> list[ChosenTerms]:
        return [block.chosen(languages) for block in self.blocks if not block.excluded]

    def excluded(self, languages: Sequence[str]) -> ChosenTerms:
        return [one for block in self.blocks if block.excluded for one in block.chosen(languages)]


class BooleanSearch(Blocks):
    to: Language | None = None
    k: Count = 10
    offset: Offset = 0


class BlockCounts(BaseModel):
    hits: int
    terms: list[int]


class Counts(BaseModel):
    hits: int
    blocks: list[BlockCounts]


async def _filters(
    to: Target = None, k: Count = 10, since: Date = None, until: Date = None, offset: Offset = 0, total: Total = False
) -> dict[str, Any]:
    return {"to": to, "k": k, "since": since, "until": until, "offset": offset, "total": total}


Filters = Annotated[dict[str, Any], Depends(_filters)]


def routes(model: Model, opened: Index | None) -> APIRouter:
    router = APIRouter(tags=["documents"])
    if opened is not None:
        opened.follow(model)

    async def required() -> Index:
        if opened is None:
            raise HTTPException(404, "This server has no documents. Start it with --index.")
        return opened

    Opened = Annotated[Index, Depends(required)]

    def chosen(terms: list[str]) -> list[tuple[str, str]]:
        entries = [look_up(model, term) for term in terms]
        return [(entry.term, one) for entry in entries for one in model.languages if entry.language in (one, None)]

    @router.get("/search", response_model=Hits)
    def search(index: Opened, q: Words, filters: Filters, source: Source = None) -> Response:
        """Documents of both languages for a few words."""
        return Json(index.search(q, source=source, **filters).to_json())

    @router.post("/search", response_model=Hits)
    def search_by_document(index: Opened, search: Search) -> Response:
        """The same, for a query as long as a whole document."""
        return Json(index.search(search.q, **search.model_dump(exclude={"q"})).to_json())

    @router.get("/matches", response_model=Hits)
    def matches(index: Opened, q: Terms, filters: Filters) -> Response:
        """Documents for chosen terms, each in its own language."""
        return Json(index.search(chosen(q), **filters).to_json())

    @router.get("/similar", response_model=Hits)
    def similar(
        index: Opened, identity: Annotated[Words, Query(alias="id")], filters: Filters, source: Source = None
    ) -> Response:
        """Documents like the one with this id, whose language `from` names."""
        return Json(index.similar(identity, source=source, **filters).to_json())

    @router.get("/document", response_model=MarkedDocument)
    def document(
        index: Opened,
        identity: Annotated[Words, Query(alias="id")],
        term: Annotated[list[Text], Query(default_factory=list, max_length=MAX_TERMS)],
        language: Annotated[Language | None, Query(description="The document's language.")] = None,
        q: Annotated[str, Query(max_length=MAX_SEARCH_LENGTH)] = "",
        source: Source = None,
    ) -> Response:
        """A whole document, marked for the words `q` as by /search, or else for each `term` as by /matches."""
        return Json(index.marked(identity, q or chosen(term), language=language, source=source).to_json())

    @router.post("/counts", response_model=Counts)
    def counts(index: Opened, asked: Blocks) -> Response:
        """How many documents the whole Boolean query finds, each of its blocks, and each of their terms."""
        count, both = partial(index.count, since=asked.since, until=asked.until), model.languages
        blocks = [
            {"hits": count(block.chosen(both)), "terms": [count(term.chosen(both)) for term in block.terms]}
            for block in asked.blocks
        ]
        return Json({"hits": count(*asked.required(both), without=asked.excluded(both)), "blocks": blocks})

    @router.post("/hits", response_model=Hits)
    def hits(index: Opened, asked: BooleanSearch) -> Response:
        """The documents that a Boolean query finds. Nothing is translated."""
        both, scope = model.languages, asked.model_dump(exclude={"blocks"})
        return Json(index.find(*asked.required(both), without=asked.excluded(both), **scope).to_json())

    @router.get("/examples", response_model=list[Example])
    def examples(index: Opened, q: Text, language: Annotated[Language, Query(alias="from")], k: Count = 3) -> Response:
        """Sentences that use a term, with their sources."""
        return Json([example.to_json() for example in index.examples(q, language, k)])

    return router
