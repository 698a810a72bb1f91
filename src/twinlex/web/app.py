"""The ASGI application."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Self

import anyio.to_thread
from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from twinlex.errors import TwinlexError
from twinlex.model import Model, load
from twinlex.search import Index
from twinlex.storage import StrPath
from twinlex.web import pages
from twinlex.web.access import Guard
from twinlex.web.api import decisions, documents, lookups, selection, survey
from twinlex.web.inputs import MAX_BODY_BYTES
from twinlex.web.replies import Problem, explain_failure, explain_invalid
from twinlex.web.survey.store import Survey
from twinlex.web.terms import Entry, sample_terms

WORKERS = 3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Service:
    """What one server offers."""

    model: Model
    index: Index | None = None
    survey: Survey | None = None

    @classmethod
    def open(cls, model: StrPath | None = None, index: StrPath | None = None, survey: StrPath | None = None) -> Self:
        """Without `model`, the starter model answers."""
        hosted = Survey(survey) if survey else None
        loaded = load(model)
        opened = Index.open(index) if index else None
        if opened is not None and not opened.made_with(loaded):
            log.warning("%s was made with another model, and finds its documents by that one.", index)
        loaded.engine  # noqa: B018  Damaged decisions are reported now, not at the first translation.
        return cls(loaded, opened, hosted)


class Health(BaseModel):
    status: str = "ok"


class Info(BaseModel):
    model: str
    languages: tuple[str, str]
    terms: dict[str, int]
    documents: dict[str, int] | None
    samples: list[Entry]
    """Terms to start from."""


def create_app(service: Service, token: str | None = None) -> FastAPI:
    """Without a token, it answers on loopback only."""
    app = FastAPI(
        title="twinlex",
        summary="Related terms, translations and documents across two languages.",
        version=version("twinlex"),
        docs_url=None,  # Both of FastAPI's viewers load scripts from the internet.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_few_workers,
        responses={"4XX": {"model": Problem, "description": "What is wrong with the request."}},
        max_body_size=MAX_BODY_BYTES,
        exception_handlers={RequestValidationError: explain_invalid, TwinlexError: explain_failure},
    )
    model = service.model
    routers = [
        lookups.routes(model),
        selection.routes(model),
        decisions.routes(model),
        documents.routes(service.model, service.index),
        _status_routes(service),
        *([survey.routes(service.survey)] if service.survey else []),
    ]
    for router in routers:
        app.include_router(router, prefix="/api")
    app.include_router(pages.routes(with_survey=service.survey is not None))
    app.add_middleware(Guard, token=token)
    return app


@asynccontextmanager
async def _few_workers(app: FastAPI) -> AsyncIterator[None]:
    """BLAS spreads each look-up over the cores. The usual 40 workers spin on its lock, and answer a fifth as many."""
    anyio.to_thread.current_default_thread_limiter().total_tokens = WORKERS
    yield


def _status_routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["server"])
    model, index = service.model, service.index
    samples = sample_terms(model)

    @router.get("/health")
    async def health() -> Health:
        """Needs no token."""
        return Health()

    @router.get("/info")
    def info() -> Info:
        """The model's name and sizes, and the index's if there is one."""
        return Info(
            model=model.path.resolve().name if model.path else "",
            languages=model.languages,
            terms={space.language: len(space.vocabulary) for space in model.spaces},
            documents=None if index is None else index.counts,
            samples=samples,
        )

    return router
