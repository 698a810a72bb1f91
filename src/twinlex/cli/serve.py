"""twinlex serve"""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options


def command(
    model: options.ModelPath = None,
    index: Annotated[Path | None, typer.Option(help="An index, for example sentences and documents.")] = None,
    survey: Annotated[Path | None, typer.Option(help="A file from `twinlex survey`, to host.")] = None,
    workspace: Annotated[
        Path | None, typer.Option(help="The folder for documents dropped on the page. Default: in your data folder.")
    ] = None,
    no_uploads: Annotated[bool, typer.Option("--no-uploads", help="Serve the model and the index alone.")] = False,
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    token: Annotated[
        str | None, typer.Option(envvar="TWINLEX_TOKEN", help="Default: none on loopback, else a new one.")
    ] = None,
) -> None:
    """Start the workbench and the HTTP API."""
    import logging
    from contextlib import suppress

    from twinlex.web.access import token_for
    from twinlex.web.app import Service, create_app
    from twinlex.web.server import address_of, listen, server_for

    with listen(host, port) as listener:
        token = token_for(listener.getsockname()[0], token)
        service = Service.open(model, index, survey, False if no_uploads else workspace or True)
        server = server_for(create_app(service, token))
        address = address_of(listener)
        print(f"Workbench: {address}/{f'?token={token}' if token else ''}", flush=True)
        if service.survey:
            print(f"Survey, for the raters: {address}/survey#invitation={service.survey.invitation}")
            print(f"Results, for you alone: {address}/survey/results#key={service.survey.organiser}", flush=True)
        reach = "Whoever has a link can use it." if token else "Only this machine can reach it; --host changes that."
        log = logging.getLogger(__name__)
        if service.workspace and service.workspace.status().files:
            log.info("With the files that were dropped on the page, from %s.", service.workspace.folder)
        log.info("%s Press Ctrl+C to stop.", reach)
        with suppress(KeyboardInterrupt):
            server.run([listener])
