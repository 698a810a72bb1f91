"""Accepting and rejecting translations."""

from fastapi import APIRouter, Response
from pydantic import Field

from twinlex.glossary.decisions import Decision
from twinlex.glossary.write import glossary_rows
from twinlex.model import Model
from twinlex.web.inputs import Body, Language, Text
from twinlex.web.replies import Csv


class DecisionRequest(Body):
    terms: dict[Language, Text] = Field(max_length=2, examples=[{"de": "Wälzlager", "en": "rolling bearing"}])
    accepted: bool | None = Field(description="null takes an earlier decision back.")


def routes(model: Model) -> APIRouter:
    decisions, languages = model.decisions, model.languages
    assert decisions is not None
    router = APIRouter(tags=["decisions"])

    @router.get("/decisions")
    def listed() -> list[Decision]:
        """Every decision, the latest last."""
        return decisions.read(languages)

    @router.put("/decisions", status_code=204)
    def decide(request: DecisionRequest) -> None:
        """Returns once the decision is on disk."""
        model.decide(request.terms, request.accepted)

    @router.get("/glossary.csv", response_class=Csv)
    def glossary() -> Response:
        """The accepted and the rejected pairs, as `--glossary` reads them."""
        return Csv(glossary_rows(decisions.glossary(languages)), "glossary.csv")

    return router
