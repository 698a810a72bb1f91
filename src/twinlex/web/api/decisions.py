"""Accepting and rejecting translations."""

from fastapi import APIRouter, Response
from pydantic import Field

from twinlex.errors import InputError
from twinlex.glossary.decisions import Decision, Decisions
from twinlex.web.inputs import Body, Language, Text
from twinlex.web.replies import Csv


class Verdict(Body):
    terms: dict[Language, Text] = Field(max_length=2, examples=[{"de": "Wälzlager", "en": "rolling bearing"}])
    accepted: bool | None = Field(description="null takes an earlier decision back.")


def routes(decisions: Decisions, languages: tuple[str, str]) -> APIRouter:
    router = APIRouter(tags=["decisions"])

    @router.get("/decisions")
    def listed() -> list[Decision]:
        """Every decision, the latest last."""
        return decisions.read(languages)

    @router.put("/decisions", status_code=204)
    def decide(verdict: Verdict) -> None:
        """Returns once the decision is on disk."""
        if verdict.terms.keys() != set(languages):
            raise InputError(f"terms: A pair needs one term for {languages[0]} and one for {languages[1]}.")
        if not all(any(map(str.isalnum, term)) for term in verdict.terms.values()):
            raise InputError("terms: Each term needs a letter or a digit.")
        decisions.record(verdict.terms, verdict.accepted)

    @router.get("/glossary.csv", response_class=Csv)
    def glossary() -> Response:
        """The accepted pairs, as `--glossary` reads them."""
        return Csv([languages, *decisions.glossary(languages).pairs], "glossary.csv")

    return router
