"""From a brief to concepts, leads and documents."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from twinlex.answers import Result
from twinlex.model import Model
from twinlex.scouting import LONGEST_BRIEF, scout
from twinlex.scouting.brief import Role
from twinlex.search import Hit, Index
from twinlex.web.inputs import Body, Count, Language
from twinlex.web.replies import Json


class BriefRequest(Body):
    brief: str = Field(
        description=f"The first {LONGEST_BRIEF:,} characters are read.", examples=["Find leaks in buried water pipes"]
    )
    source: Language | None = Field(None, alias="from")
    k: Count = 15


class ConceptTerm(BaseModel):
    term: str
    language: str


class BriefConcept(BaseModel):
    text: str
    terms: list[ConceptTerm]
    weight: float
    role: Role
    central: bool


class Findings(BaseModel):
    query: str
    language: str | None
    concepts: list[BriefConcept]
    leads: list[Result]
    documents: list[Hit]
    note: str | None = None
    notes: list[dict[str, Any]] = []


def routes(model: Model, opened: Index | None) -> APIRouter:
    router = APIRouter(tags=["scouting"])

    @router.post("/scout", response_model=Findings)
    def scout_brief(asked: BriefRequest) -> Response:
        """The concepts of a problem in plain words, k leads in each language and, with an index, documents."""
        return Json(scout(asked.brief, model=model, index=opened, source=asked.source, k=asked.k).to_json())

    return router
