"""twinlex translate"""

from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json

BATCH = 2000


class Retrieval(StrEnum):
    cosine = "cosine"
    csls = "csls"


def command(
    terms: Annotated[
        list[str], typer.Argument(metavar="TERM...", help='"-" reads one term a line from standard input.')
    ],
    model: options.ModelPath = None,
    source: options.FromLanguage = None,
    to: options.ToLanguage = None,
    k: options.Count = 10,
    retrieval: Annotated[Retrieval | None, typer.Option(help="Rank by the vectors alone.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Translate each term on its own."""
    from twinlex.model import load

    loaded = load(model)
    queries = options.queries(terms)
    while batch := list(islice(queries, BATCH)):
        for answer in loaded.translate_many(batch, source=source, to=to, k=k, retrieval=retrieval):
            print_json(answer.to_json())
