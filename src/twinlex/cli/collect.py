from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.console import print_json
from twinlex.cli.options import AsJson


def command(
    urls: Annotated[
        list[str],
        typer.Argument(metavar="URL...", help="Feeds, sitemaps, home pages, articles, or files that list addresses."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="Articles that it lacks are added to it.")],
    delay: Annotated[float, typer.Option(min=0, help="Seconds between requests to one host.")] = 2.0,
    limit: Annotated[int, typer.Option(min=1, help="The most articles to fetch from one host in this run.")] = 10_000,
    as_json: AsJson = False,
) -> None:
    """Collect articles and PDFs from web journals. Obeys robots.txt and stays on the hosts given."""
    from twinlex.sources.collect import collect

    collected = collect(urls, out, delay=delay, limit=limit)
    if as_json:
        print_json(asdict(collected))
