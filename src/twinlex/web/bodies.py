"""How large a request's body may be."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from twinlex.web.inputs import MAX_BODY_BYTES
from twinlex.web.replies import Json


class BodyLimit:
    """Starlette's own answers in plain text, and does not say what the limit is."""

    def __init__(self, app: ASGIApp, larger: dict[str, int]) -> None:
        self.app, self.larger = app, larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit, received = self.larger.get(scope["path"], MAX_BODY_BYTES), 0
        reason = f"A request's body may have {limit:,} bytes at most."
        announced = Headers(scope=scope).get("content-length", "")
        if announced.isdecimal() and float(announced) > limit:
            return await Json({"detail": reason}, 413)(scope, receive, send)

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, reason)
            return message

        return await self.app(scope, counting, send)
