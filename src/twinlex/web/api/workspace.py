"""Handing in documents, and building from them."""

from contextlib import ExitStack
from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

from twinlex.workspace import Workspace
from twinlex.workspace.workspace import Status

Name = Annotated[str, Query(min_length=1, max_length=255, description="The file's name, without a folder.")]
_BYTES = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}


class Stored(BaseModel):
    name: str


def routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/workspace", tags=["workspace"])

    @router.get("")
    def status() -> Status:
        """The files, and how the build stands."""
        return workspace.status()

    @router.post("/files", status_code=201, openapi_extra=_BYTES)
    async def upload(request: Request, name: Name) -> Stored:
        """The body is the file. If another has its name, it gets a number."""
        with ExitStack() as stack:
            received = await run_sync(lambda: stack.enter_context(workspace.receiving(name)))
            try:
                async for chunk in request.stream():
                    await run_sync(received.file.write, chunk)
            except ClientDisconnect:
                raise HTTPException(400, "The file did not arrive whole.") from None
            await run_sync(stack.close)
        return Stored(name=received.name)

    @router.delete("/files", status_code=204)
    def remove(name: Name) -> None:
        """Its documents leave with the next build."""
        workspace.remove(name)

    @router.delete("", status_code=204)
    def clear() -> None:
        """Deletes every file, and all that was built from them. The decisions stay."""
        workspace.remove(None)

    @router.post("/build", status_code=202)
    def build() -> Status:
        """Starts a build from all the files. The server goes over to it when it is done."""
        workspace.start()
        return workspace.status()

    @router.delete("/build")
    def cancel() -> Status:
        workspace.cancel()
        return workspace.status()

    return router
