"""The terms of some texts, or of the index's documents, and what the user decides about them."""

import threading
from collections.abc import Hashable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field

from twinlex.model import Model
from twinlex.search import Index
from twinlex.sources.document import Document
from twinlex.terminology.term import Term
from twinlex.web.inputs import MAX_BATCH, Body, Language, Text
from twinlex.web.replies import Json

if TYPE_CHECKING:
    from twinlex.terminology.gathering import Extraction

SAMPLE_CHARACTERS = 5_000_000
MAX_OFFSET = 10_000

Count = Annotated[int, Field(ge=1, le=MAX_BATCH, description="How many terms for each language.")]
Offset = Annotated[int, Field(ge=0, le=MAX_OFFSET, description="How many to skip in each language.")]
Accepted = Annotated[bool, Field(description="List the terms that were accepted.")]
Rejected = Annotated[bool, Field(description="List the terms that were rejected.")]


class Choice(Body):
    k: Count = 50
    offset: Offset = 0
    accepted: Accepted = True
    rejected: Rejected = False


class GivenDocument(Body):
    text: str = Field(examples=["The heat exchanger of a heat pump condenses the refrigerant."])
    id: Text | None = None
    language: Language | None = Field(None, description="Without one, it is detected.")


class Texts(Choice):
    documents: list[GivenDocument] = Field(min_length=1, max_length=MAX_BATCH)


class TermDecision(Body):
    term: Text
    language: Language
    accepted: bool | None = Field(description="Whether it is a term. null takes an earlier decision back.")


def routes(model: Model, index: Index | None) -> APIRouter:
    router = APIRouter(tags=["terminology"])
    one_at_a_time = threading.Lock()

    @lru_cache(maxsize=1)
    def of_index(revision: Hashable) -> "list[Extraction]":
        from twinlex.terminology.listing import extract

        assert index is not None
        return extract(documents) if (documents := index.sample(SAMPLE_CHARACTERS)) else []

    def answer(extractions: "list[Extraction]", choice: Choice) -> Response:
        from twinlex.terminology.listing import listed

        found = listed(
            extractions, model, choice.k, offset=choice.offset, accepted=choice.accepted, rejected=choice.rejected
        )
        return Json([term.to_json() for term in found])

    @router.post("/terms", response_model=list[Term])
    def of_texts(texts: Texts) -> Response:
        """The terms of these texts, best first, in German and in English."""
        from twinlex.sources.read import read_documents
        from twinlex.terminology.listing import extract

        documents = [Document(one.text, one.language, one.id) for one in texts.documents]
        return answer(extract(read_documents(documents, threads=1)), texts)

    @router.get("/terms", response_model=list[Term])
    def of_documents(choice: Annotated[Choice, Query()]) -> Response:
        """The terms of the index's documents. Of a large index, those of a fixed sample."""
        if index is None:
            raise HTTPException(404, "This server has no documents. Start it with --index, or send texts by POST.")
        with one_at_a_time:
            extractions = of_index(index.revision)
        return answer(extractions, choice)

    @router.put("/terms", status_code=204)
    def decide(decision: TermDecision) -> None:
        """Say whether something is a term at all. It touches no translation."""
        from twinlex.terminology.review import decide_terms

        decide_terms(model, [(decision.term, model.space(decision.language).language, decision.accepted)])

    return router
