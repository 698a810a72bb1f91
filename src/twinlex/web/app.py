"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Self

import anyio.to_thread
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError

from twinlex.errors import TwinlexError
from twinlex.model import Model
from twinlex.search import Index
from twinlex.storage import StrPath
from twinlex.web import pages
from twinlex.web.access import Guard
from twinlex.web.api import decisions, documents, lookups, scouting, selection, server, survey, terminology, workspace
from twinlex.web.bodies import BodyLimit
from twinlex.web.replies import Problem, explain_failure, explain_invalid
from twinlex.web.survey.store import Survey
from twinlex.web.switch import Switch
from twinlex.workspace import Edition, Workspace
from twinlex.workspace.uploads import MAX_FILE_BYTES

WORKERS = 3


@dataclass(frozen=True)
class Service:
    """What one server offers."""

    base: Edition
    survey: Survey | None = None
    workspace: Workspace | None = None

    @classmethod
    def open(
        cls,
        model: StrPath | None = None,
        index: StrPath | None = None,
        survey: StrPath | None = None,
        workspace: StrPath | bool = False,
    ) -> Self:
        """Without `model`, the index's own answers, or else the starter.

        With `workspace` it takes uploads, and keeps them in that folder or, for True, in the user's data folder.
        """
        hosted = Survey(survey) if survey else None
        if workspace is False:
            return cls(Edition.open(model, index), hosted)
        opened = Workspace(model, index, None if workspace is True else workspace)
        return cls(opened.base, hosted, opened)

    @property
    def model(self) -> Model:
        return self.base.model

    @property
    def index(self) -> Index | None:
        return self.base.index


def create_app(service: Service, token: str | None = None) -> FastAPI:
    """Without a token, it answers on loopback only."""
    app = _application(service, service.base)
    if service.workspace:
        app.add_middleware(Switch, workspace=service.workspace, make=partial(_application, service))
    app.add_middleware(BodyLimit, larger={"/api/workspace/files": MAX_FILE_BYTES})
    app.add_middleware(Guard, token=token)
    return app


def _application(service: Service, edition: Edition) -> FastAPI:
    app = FastAPI(
        title="twinlex",
        summary="Related terms, translations and documents across two languages.",
        version=version("twinlex"),
        docs_url=None,  # Both of FastAPI's viewers load scripts from the internet.
        redoc_url=None,
        redirect_slashes=False,
        lifespan=partial(_running, service),
        responses={"4XX": {"model": Problem, "description": "What is wrong with the request."}},
        exception_handlers={RequestValidationError: explain_invalid, TwinlexError: explain_failure},
    )
    model, index = edition.model, edition.index
    routers = [
        lookups.routes(model, index),
        scouting.routes(model, index),
        selection.routes(model),
        decisions.routes(model),
        documents.routes(model, index),
        terminology.routes(model, index),
        server.routes(edition, with_uploads=service.workspace is not None),
        *([workspace.routes(service.workspace)] if service.workspace else []),
        *([survey.routes(service.survey)] if service.survey else []),
    ]
    for router in routers:
        app.include_router(router, prefix="/api")
    app.include_router(pages.routes(with_survey=service.survey is not None))
    return app


@asynccontextmanager
async def _running(service: Service, app: FastAPI) -> AsyncIterator[None]:
    # BLAS spreads each look-up over the cores. The usual 40 workers spin on its lock, and answer a fifth as many.
    anyio.to_thread.current_default_thread_limiter().total_tokens = WORKERS
    if service.workspace:
        service.workspace.resume()
    yield
    if service.workspace:
        service.workspace.close()
