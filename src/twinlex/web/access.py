"""Who may ask: this machine alone, or whoever holds the token."""

import hmac
import ipaddress
import re
import secrets
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from twinlex.errors import InputError
from twinlex.web.pages import static_files

# These hold nothing private, or have keys of their own: raters get no token, as it would let them look up the answers.
_WITHOUT_TOKEN = re.compile(r"/api/health|/static/.*|(/api)?/survey(/.*)?")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"cache-control", b"private, no-cache"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),  # The address holds the user's terms, which a linked site must not learn.
    (b"x-content-type-options", b"nosniff"),
]


def token_for(address: str, chosen: str | None) -> str | None:
    """The token of a server that listens on `address`. Only on loopback can it go without."""
    if chosen is None:
        return None if is_loopback(address) else new_key()
    if not re.fullmatch(r"[A-Za-z0-9_.~-]{16,200}", chosen):
        raise InputError("A token needs 16 to 200 characters: letters, digits and - _ . ~")
    return chosen


def new_key() -> str:
    return secrets.token_urlsafe(18)


def same_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(), key.encode())


def bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Checks the Origin, and the token or else the Host, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        return await (self._intercept(Request(scope)) or self.app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return _refusal(request, 403, "Pages of other sites may not use this server.")
        address, port = request.scope.get("server") or ("", None)
        if self.token is None:
            # Checking the name stops a site that points its own name at 127.0.0.1.
            if is_loopback(address) and is_loopback(_host_name(host)):
                return None
            return _refusal(request, 403, "Without a token this server answers only to localhost. Use --token.")
        cookie = f"twinlex-{port}"  # Browsers share cookies between the ports of a host.
        if request.scope["path"] == "/" and same_key(request.query_params.get("token", ""), self.token):
            welcome = RedirectResponse(f"./?{request.url.remove_query_params('token').query}".rstrip("?"), 303)
            welcome.set_cookie(cookie, self.token, httponly=True, secure=request.scope["scheme"] == "https")
            return welcome
        keys = bearer(request), request.cookies.get(cookie, "")
        if _WITHOUT_TOKEN.fullmatch(request.scope["path"]) or any(same_key(key, self.token) for key in keys):
            return None
        advice = "This server needs its token. Open the link that it printed, or send Authorization: Bearer TOKEN."
        return _refusal(request, 401, advice)


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _refusal(request: Request, status: int, reason: str) -> Response:
    headers = {"www-authenticate": "Bearer"} if status == 401 else None
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": reason}, status, headers)
    if status == 401 and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(static_files()["shared/locked.html"][0], status, headers)
    return PlainTextResponse(reason, status, headers)
