"""Documents and example sentences, from an index."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from pydantic import Field

from twinlex.model import Model
from twinlex.search import Index
from twinlex.search.hits import Example, Hits
from twinlex.web.inputs import MAX_SEARCH_LENGTH, Body, Count, Language, Source, Target, Terms, Text
from twinlex.web.replies import Json
from twinlex.web.terms import look_up

Date = Annotated[str | None, Field(max_length=10, description="2021, 2021-03 or 2021-03-31, inclusive.")]
Words = Annotated[str, Field(min_length=1, max_length=MAX_SEARCH_LENGTH)]


class Search(Body):
    q: str = Field(min_length=1)
    source: Language | None = Field(None, alias="from")
    to: Language | None = None
    k: Count = 10
    since: Date = None
    until: Date = None


async def _filters(to: Target = None, k: Count = 10, since: Date = None, until: Date = None) -> dict[str, Any]:
    return {"to": to, "k": k, "since": since, "until": until}


Filters = Annotated[dict[str, Any], Depends(_filters)]


def routes(model: Model, opened: Index | None) -> APIRouter:
    router = APIRouter(tags=["documents"])

    async def required() -> Index:
        if opened is None:
            raise HTTPException(404, "This server has no documents. Start it with --index.")
        return opened

    Opened = Annotated[Index, Depends(required)]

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
        entries = [look_up(model, term) for term in q]
        tagged = [(entry.term, one) for entry in entries for one in model.languages if entry.language in (one, None)]
        return Json(index.search(tagged, **filters).to_json())

    @router.get("/similar", response_model=Hits)
    def similar(
        index: Opened, identity: Annotated[Words, Query(alias="id")], filters: Filters, source: Source = None
    ) -> Response:
        """Documents like the one with this id, whose language `from` names."""
        return Json(index.similar(identity, source=source, **filters).to_json())

    @router.get("/examples", response_model=list[Example])
    def examples(index: Opened, q: Text, language: Annotated[Language, Query(alias="from")], k: Count = 3) -> Response:
        """Sentences that use a term, with their sources."""
        return Json([example.to_json() for example in index.examples(q, language, k)])

    return router
