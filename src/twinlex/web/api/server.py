"""What this server offers."""

from fastapi import APIRouter
from pydantic import BaseModel

from twinlex.scouting import LONGEST_BRIEF
from twinlex.web.terms import TermEntry, sample_terms
from twinlex.workspace import Edition, uploads


class Health(BaseModel):
    status: str = "ok"


class UploadLimits(BaseModel):
    file_bytes: int = uploads.MAX_FILE_BYTES
    total_bytes: int = uploads.MAX_TOTAL_BYTES
    files: int = uploads.MAX_FILES


class Info(BaseModel):
    model: str
    languages: tuple[str, str]
    terms: dict[str, int]
    documents: dict[str, int] | None
    samples: list[TermEntry]
    """Terms to start from."""
    longest_brief: int = LONGEST_BRIEF
    uploads: UploadLimits | None
    """None if the server takes none."""


def routes(edition: Edition, with_uploads: bool) -> APIRouter:
    router = APIRouter(tags=["server"])
    model, index = edition.model, edition.index
    samples = sample_terms(model)

    @router.get("/health")
    async def health() -> Health:
        """Needs no token."""
        return Health()

    @router.get("/info")
    def info() -> Info:
        """The model's name and sizes, and the index's if there is one."""
        return Info(
            model=edition.name,
            languages=model.languages,
            terms={space.language: len(space.vocabulary) for space in model.spaces},
            documents=None if index is None else index.counts,
            samples=samples,
            uploads=UploadLimits() if with_uploads else None,
        )

    return router
