"""The chosen terms, to take away: as a Boolean query and as a table."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from twinlex import boolean
from twinlex.boolean import DATABASES, BlockTerm, QueryNote, boolean_query
from twinlex.boolean.blocks import MOST_BLOCKS
from twinlex.boolean.expansion import Expander
from twinlex.boolean.rendering import render
from twinlex.model import Model
from twinlex.storage.spreadsheets import Cell
from twinlex.web.api.documents import Block
from twinlex.web.inputs import MAX_SEARCH_LENGTH, Avoided, Body, Terms
from twinlex.web.replies import Csv, Json
from twinlex.web.terms import look_up

Concept = Annotated[str, Field(min_length=1, max_length=MAX_SEARCH_LENGTH)]
DatabaseName = Annotated[str, Field(max_length=20, description=", ".join(DATABASES), examples=["scopus"])]


class QueryRequest(Body):
    database: DatabaseName = Field("plain", alias="for")
    concepts: list[Concept] = Field([], max_length=MOST_BLOCKS, description="Each is expanded to a block.")
    exclude: list[Concept] = Field([], alias="not", max_length=MOST_BLOCKS)
    blocks: list[Block] = Field([], max_length=MOST_BLOCKS, description="Taken as they stand.")


class BooleanQuery(BaseModel):
    database: str = Field(alias="for")
    query: str
    blocks: list[Block]
    notes: list[QueryNote]


class Database(BaseModel):
    name: str
    title: str
    form: str | None
    """Which of its search forms takes the query."""


def routes(model: Model) -> APIRouter:
    router = APIRouter(tags=["selection"])

    @router.get("/databases")
    async def databases() -> list[Database]:
        """Those that a query can be written for."""
        return [Database(name=one.name, title=one.title, form=one.form) for one in DATABASES.values()]

    @router.post("/query", response_model=BooleanQuery)
    def build_query(asked: QueryRequest) -> Response:
        """A Boolean query of ready blocks and of concepts, as by `twinlex query --json`."""
        blocks = [
            boolean.Block(tuple(BlockTerm(one.term, one.language) for one in block.terms), block.excluded)
            for block in asked.blocks
        ]
        query = boolean_query([*blocks, *asked.concepts], exclude=asked.exclude, database=asked.database, model=model)
        return Json(query.to_json())

    @router.get("/query", response_model=BooleanQuery)
    def query(
        q: Terms,
        avoid: Avoided,
        database: Annotated[DatabaseName | None, Query(alias="for")] = None,
        match: Annotated[Literal["any", "all"], Query(description="Join the terms by OR, or by AND.")] = "any",
        translated: Annotated[bool, Query(description="Add accepted and likely translations.")] = False,
    ) -> Response:
        """With `for`, as `twinlex query --json`. Without it, just these terms, as `match` and `translated` say."""
        if database:
            return Json(boolean_query(q, exclude=avoid, database=database, model=model).to_json())
        expander = Expander(model)
        groups = _grouped(expander, [_chosen(expander, text) for text in q], translated)
        if match == "any":
            groups = [[term for group in groups for term in group]]
        blocks = [boolean.Block(tuple(group)) for group in groups]
        if avoid:
            blocks.append(boolean.Block(tuple(_chosen(expander, text) for text in avoid), excluded=True))
        return Json(render(model, blocks, DATABASES["plain"]).to_json())

    @router.get("/terms.csv", response_class=Csv)
    def table(q: Terms, avoid: Avoided) -> Response:
        """The terms with their counts, and their accepted and likely translations."""
        rows: list[list[Cell]] = [["term", "language", "use", "count", "translations"]]
        for use, texts in (("include", q), ("exclude", avoid)):
            for entry in (look_up(model, text) for text in texts):
                found = Expander(model).sure_translations(BlockTerm(entry.term, entry.language))
                rows.append([entry.term, entry.language, use, entry.count, " | ".join(one.term for one in found)])
        return Csv(rows, "terms.csv")

    return router


def _chosen(expander: Expander, text: str) -> BlockTerm:
    return expander.read(text.rstrip("* ") or text)


def _grouped(expander: Expander, terms: Sequence[BlockTerm], translated: bool) -> list[list[BlockTerm]]:
    """A term joins the first one that it translates. Sharing a translation is not enough."""
    translations = {term: expander.sure_translations(term) for term in terms}
    groups: dict[BlockTerm, list[BlockTerm]] = {}
    for term in terms:
        first = next((one for one in groups if term in translations[one] or one in translations[term]), term)
        groups.setdefault(first, []).extend([term, *translations[term]] if translated else [term])
    return list(groups.values())
