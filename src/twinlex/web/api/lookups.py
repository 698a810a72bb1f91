"""Related terms, translations, completions and the map."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from twinlex.answers import Answer, Result
from twinlex.evaluation.neighbourhood import Term, count_of
from twinlex.reports.layout import Point, place
from twinlex.web.inputs import MAX_BATCH, Avoided, Body, Breadth, Count, Language, Source, Target, Terms, Text
from twinlex.web.replies import Json
from twinlex.web.review import Reviewed
from twinlex.web.terms import resolved, untagged


class Batch(Body):
    terms: list[Text] = Field(max_length=MAX_BATCH, examples=[["Wälzlager", "heat exchanger"]])
    source: Language | None = Field(None, alias="from")
    k: Count = 10


class SuggestBatch(Batch):
    breadth: Breadth = 0.5


class TranslateBatch(Batch):
    to: Language | None = None


class Entry(BaseModel):
    term: str
    language: str | None
    count: int


def routes(reviewed: Reviewed) -> APIRouter:
    router = APIRouter(tags=["terms"])
    model = reviewed.model

    def related(q, source, k, avoid, breadth):
        terms = [untagged(model, term) for term in q]
        languages = {language for _, language in terms}
        source = source or (languages.pop() if len(languages) == 1 else None)
        avoid = [untagged(model, term)[0] for term in avoid]
        return model.suggest([text for text, _ in terms], source=source, k=k, avoid=avoid, breadth=breadth)

    @router.get("/suggest", response_model=Answer)
    def suggest(q: Terms, avoid: Avoided, source: Source = None, k: Count = 10, breadth: Breadth = 0.5) -> Response:
        """k related terms in each language, for the terms taken together."""
        return Json(related(q, source, k, avoid, breadth).to_json())

    @router.post("/suggest", response_model=list[Answer])
    def suggest_each(batch: SuggestBatch) -> Response:
        """An answer for each term on its own, in order."""
        answers = (related([term], batch.source, batch.k, [], batch.breadth) for term in batch.terms)
        return Json([answer.to_json() for answer in answers])

    @router.get("/translate", response_model=Answer)
    def translate(q: Text, source: Source = None, to: Target = None, k: Count = 10) -> Response:
        """Translations, best first. Accepted ones lead, and rejected ones are left out."""
        return Json(reviewed.translate([q], source=source, to=to, k=k)[0].to_json())

    @router.post("/translate", response_model=list[Answer])
    def translate_each(batch: TranslateBatch) -> Response:
        """An answer for each term, in order."""
        answers = reviewed.translate(batch.terms, source=batch.source, to=batch.to, k=batch.k)
        return Json([answer.to_json() for answer in answers])

    @router.get("/complete", response_model=list[Result])
    def complete(q: Annotated[Text, Query(description="The first letters.")], k: Count = 10) -> Response:
        """The most frequent terms that start with these letters."""
        return Json([result.to_json() for result in model.complete(q, k)])

    @router.get("/term")
    def look_up(q: Text) -> Entry:
        """A term's language and count. One that exists in both languages is taken in that where it is more frequent."""
        term = resolved(model, q)
        return Entry(
            term=term.text, language=term.language or None, count=count_of(model, term) if term.language else 0
        )

    @router.get("/map", response_model=list[Point])
    def draw_map(q: Terms, avoid: Avoided, k: Count = 10, breadth: Breadth = 0.5) -> Response:
        """The terms and their suggestions on a plane, by t-SNE."""
        queries = [term for text in q if (term := resolved(model, text)).language]
        neighbours = [Term(one.term, one.language) for one in related(q, None, k, avoid, breadth)]
        return Json(place(model, queries, neighbours) if queries else [])

    return router
