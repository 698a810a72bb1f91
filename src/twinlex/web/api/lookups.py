"""Related terms, translations, completions and the map."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from twinlex.answers import Answer, Result, Term
from twinlex.errors import InputError
from twinlex.model import Model
from twinlex.plots.layout import Point, place
from twinlex.search import Index
from twinlex.web.inputs import (
    MAX_BATCH,
    MAX_K,
    MAX_TERMS,
    Avoided,
    Body,
    Breadth,
    Count,
    Language,
    Source,
    Target,
    Terms,
    Text,
)
from twinlex.web.replies import Json
from twinlex.web.terms import TermEntry, look_up, other_reading

FromIndex = Annotated[bool, Query(alias="index", description="Take the terms from the documents, if there are any.")]
Rising = Annotated[bool, Query(description="Keep those that grow faster than the index does.")]


class Batch(Body):
    terms: list[Text] = Field(max_length=MAX_BATCH, examples=[["Wälzlager", "heat exchanger"]])
    source: Language | None = Field(None, alias="from")
    k: Count = 10


class SuggestBatch(Batch):
    breadth: Breadth = 0.5


class TranslateBatch(Batch):
    to: Language | None = None


class Neighbourhood(Body):
    q: list[Text] = Field(max_length=MAX_TERMS)
    terms: list[Text] = Field(max_length=2 * MAX_K)


@dataclass(frozen=True)
class Described(TermEntry):
    listed: bool = False
    """The glossary or a decision translates it."""
    also: str | None = None
    """The other language, if the spelling is a word of its own there too."""


def routes(model: Model, index: Index | None) -> APIRouter:
    router = APIRouter(tags=["terms"])

    def known(texts: list[str]) -> list[Term]:
        return [Term(one.term, one.language) for text in texts if (one := look_up(model, text)).language]

    @router.get("/suggest", response_model=Answer)
    def suggest(
        q: Terms,
        avoid: Avoided,
        source: Source = None,
        k: Count = 10,
        breadth: Breadth = 0.5,
        from_index: FromIndex = True,
        rising: Rising = False,
    ) -> Response:
        """k related terms in each language, for the terms taken together."""
        if from_index and index is not None:
            return Json(index.suggest(q, source=source, k=k, avoid=avoid, breadth=breadth, rising=rising).to_json())
        if rising:
            raise InputError("rising needs the documents of an index.")
        return Json(model.suggest(q, source=source, k=k, avoid=avoid, breadth=breadth).to_json())

    @router.post("/suggest", response_model=list[Answer])
    def suggest_each(batch: SuggestBatch) -> Response:
        """The model's answer for each term on its own, in order."""
        answers = (model.suggest(term, source=batch.source, k=batch.k, breadth=batch.breadth) for term in batch.terms)
        return Json([answer.to_json() for answer in answers])

    @router.get("/translate", response_model=Answer)
    def translate(q: Text, source: Source = None, to: Target = None, k: Count = 10) -> Response:
        """Translations, best first. Accepted ones lead, and rejected ones are left out."""
        return Json(model.translate(q, source=source, to=to, k=k).to_json())

    @router.post("/translate", response_model=list[Answer])
    def translate_each(batch: TranslateBatch) -> Response:
        """An answer for each term, in order."""
        answers = model.translate_many(batch.terms, source=batch.source, to=batch.to, k=batch.k)
        return Json([answer.to_json() for answer in answers])

    @router.get("/complete", response_model=list[Result])
    def complete(q: Annotated[Text, Query(description="The first letters.")], k: Count = 10) -> Response:
        """The most frequent terms that start with these letters."""
        return Json([result.to_json() for result in model.complete(q, k)])

    @router.get("/term", response_model_exclude_defaults=True)
    def entry(q: Text) -> Described:
        """A term's spelling, language and count."""
        found = look_up(model, q)
        listed = bool(found.language and model.engine.listed(found.term, [found.language]))
        return Described(found.term, found.language, found.count, listed, other_reading(model, found))

    @router.get("/map", response_model=list[Point])
    def draw_map(q: Terms, avoid: Avoided, k: Count = 10, breadth: Breadth = 0.5) -> Response:
        """The terms and the model's suggestions on a plane, by t-SNE."""
        suggested = model.suggest(q, k=k, avoid=avoid, breadth=breadth)
        return Json(place(model, known(q), [Term(result.term, result.language) for result in suggested]))

    @router.post("/map", response_model=list[Point])
    def draw_given(given: Neighbourhood) -> Response:
        """The same for any `terms` around `q`, such as the leads of a brief."""
        return Json(place(model, known(given.q), known(given.terms)))

    return router
