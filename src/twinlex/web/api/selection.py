"""The chosen terms, to take away: as a Boolean query and as a table."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from twinlex.model import Model
from twinlex.query.boolean import boolean_query
from twinlex.storage.spreadsheets import Cell
from twinlex.web.inputs import Avoided, Terms
from twinlex.web.replies import Csv
from twinlex.web.terms import Entry, look_up

LIKELY = 0.5
"""The confidence from which a translation that nobody has checked may stand in for its term."""
TRANSLATIONS = 5


class BooleanQuery(BaseModel):
    query: str


def routes(model: Model) -> APIRouter:
    router = APIRouter(tags=["selection"])

    def translations(entry: Entry) -> list[str]:
        answer = model.translate(entry.term, source=entry.language, k=TRANSLATIONS)
        return [result.term for result in answer if result.glossary or (result.confidence or 0) >= LIKELY]

    @router.get("/query")
    def query(
        q: Terms,
        avoid: Avoided,
        match: Annotated[Literal["any", "all"], Query(description="Join the terms by OR, or by AND.")] = "any",
        translated: Annotated[bool, Query(description="Add accepted and likely translations.")] = False,
    ) -> BooleanQuery:
        """The terms as a Boolean query. Terms that translate each other are always joined by OR."""
        entries = [look_up(model, term) for term in q]
        concepts = _merged([[entry.term, *translations(entry)] for entry in entries])
        if not translated:
            concepts = [[one.term for one in entries if one.term.lower() in _spellings(terms)] for terms in concepts]
        if match == "any":
            concepts = [[text for concept in concepts for text in concept]]
        return BooleanQuery(query=boolean_query(concepts, [look_up(model, term).term for term in avoid]))

    @router.get("/terms.csv", response_class=Csv)
    def table(q: Terms, avoid: Avoided) -> Response:
        """The terms with their counts, and their accepted and likely translations."""
        rows: list[list[Cell]] = [["term", "language", "use", "count", "translations"]]
        for use, texts in (("include", q), ("exclude", avoid)):
            for entry in (look_up(model, text) for text in texts):
                rows.append([entry.term, entry.language, use, entry.count, " | ".join(translations(entry))])
        return Csv(rows, "terms.csv")

    return router


def _merged(concepts: Sequence[list[str]]) -> list[list[str]]:
    """Concepts that share a spelling become one."""
    merged: list[list[str]] = []
    for concept in concepts:
        alike = [one for one in merged if _spellings(one) & _spellings(concept)]
        position = merged.index(alike[0]) if alike else len(merged)
        merged = [one for one in merged if one not in alike]
        merged.insert(position, [text for one in (*alike, concept) for text in one])
    return merged


def _spellings(concept: Sequence[str]) -> set[str]:
    return {text.lower() for text in concept}
