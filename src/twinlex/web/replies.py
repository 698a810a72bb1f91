"""Responses: JSON, downloads, and errors as one sentence."""

import logging
from typing import Any

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel

from twinlex.errors import InputError
from twinlex.storage.spreadsheets import Rows, csv_bytes

log = logging.getLogger(__name__)


class Problem(BaseModel):
    detail: str


class Json(Response):
    """Returned as it is, so that the objects are those of `--json` and no time goes into validating them."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return msgspec.json.encode(content, enc_hook=lambda number: number.tolist())  # NumPy's


class Csv(Response):
    media_type = "text/csv"

    def __init__(self, rows: Rows, name: str, status_code: int = 200) -> None:
        super().__init__(csv_bytes(rows), status_code, {"content-disposition": f'attachment; filename="{name}"'})


async def explain_invalid(request: Request, error: Exception) -> Response:
    """Name the first field that is wrong. FastAPI's own answer would send the whole input back."""
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    part, *place = first["loc"]
    field = part if first["type"] == "json_invalid" else ".".join(map(str, place)) or part
    return Json({"detail": f"{field[:100]}: {first['msg']}."}, 422)


async def explain_failure(request: Request, error: Exception) -> Response:
    if isinstance(error, InputError):
        return Json({"detail": str(error)}, 422)
    log.error("%s", error)  # Such as a full disk. Its message names files, which are no business of the client.
    return Json({"detail": "The server could not read or store its data. Its terminal says why."}, 503)
