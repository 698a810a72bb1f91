"""The pages and their scripts. They are read once at the start, so that no request leads to a file."""

from functools import cache
from pathlib import Path

import xxhash
from fastapi import APIRouter, HTTPException, Request, Response

_FOLDER = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGES = {"/": "workbench/index.html", "/survey": "survey/index.html", "/survey/results": "survey/results.html"}


@cache
def static_files() -> dict[str, tuple[bytes, str]]:
    """The contents and the media type of each."""
    return {
        path.relative_to(_FOLDER).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
        for path in _FOLDER.rglob("*")
        if path.suffix in _TYPES
    }


def routes(with_survey: bool) -> APIRouter:
    files = static_files()

    async def send(request: Request) -> Response:
        name = request.path_params.get("name") or _PAGES.get(request.scope["path"], "")
        if name not in files:
            raise HTTPException(404)
        content, media_type = files[name]
        etag = f'"{xxhash.xxh3_64_hexdigest(content)}"'
        if request.headers.get("if-none-match") == etag:
            return Response(status_code=304, headers={"etag": etag})
        return Response(content, media_type=media_type, headers={"etag": etag})

    router = APIRouter(include_in_schema=False)
    for path in (*(_PAGES if with_survey else ["/"]), "/static/{name:path}"):
        router.add_api_route(path, send, methods=["GET", "HEAD"])
    return router
