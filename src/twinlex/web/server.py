"""Listening on an address."""

import socket

import uvicorn
from fastapi import FastAPI

from twinlex.errors import InputError

MAX_CONNECTIONS = 1000
MAX_HEAD_BYTES = 2**18


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server((str(address[0]), port), family=family)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each answer can wait 40 ms.
    return listener


def address_of(listener: socket.socket) -> str:
    """What to type into a browser, without a closing slash."""
    host, port = listener.getsockname()[:2]
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    """A server that logs no requests: what people search for is their own business."""
    options = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        http="h11",  # The quicker httptools would take headers of any size.
        h11_max_incomplete_event_size=MAX_HEAD_BYTES,
        ws="none",
        limit_concurrency=MAX_CONNECTIONS,
    )
    return uvicorn.Server(options)
