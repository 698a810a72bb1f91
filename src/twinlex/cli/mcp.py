"""twinlex mcp"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from twinlex.extras import require


def command(
    model: Annotated[
        Path | None, typer.Option(help="A model folder. Default: the index's model, or else the bundled starter.")
    ] = None,
    index: Annotated[Path | None, typer.Option(help="An index, whose documents the assistant may then read.")] = None,
) -> None:
    """Serve an assistant over standard input and output, read-only (Model Context Protocol)."""
    require("mcp", extra="mcp", purpose="Serving an assistant")

    from twinlex.mcp.server import create_server
    from twinlex.model import load
    from twinlex.search import Index

    opened = Index.open(index, model) if index else None
    server = create_server(load(model) if model or opened is None else opened.model, opened)
    with suppress(KeyboardInterrupt):
        server.run("stdio")
