"""twinlex translate"""

import sys
from itertools import islice
from typing import Annotated, Literal

import typer

from twinlex.cli import options
from twinlex.cli.answers import show_translations

BATCH = 2000


def command(
    terms: Annotated[
        list[str], typer.Argument(metavar="TERM...", help='"-" reads one term a line from standard input.')
    ],
    model: options.ModelPath = None,
    source: options.FromLanguage = None,
    to: options.ToLanguage = None,
    k: options.Count = 10,
    retrieval: Annotated[Literal["cosine", "csls"] | None, typer.Option(help="Rank by the vectors alone.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Translate each term on its own."""
    from twinlex.model import load

    loaded = load(model)
    queries = options.queries(terms)
    while batch := list(islice(queries, 1 if terms == ["-"] and sys.stdin.isatty() else BATCH)):
        for answer in loaded.translate_many(batch, source=source, to=to, k=k, retrieval=retrieval):
            show_translations(answer, as_json)
