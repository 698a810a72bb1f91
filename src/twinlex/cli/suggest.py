"""twinlex suggest"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from twinlex.answers import Answer
from twinlex.cli import options
from twinlex.cli.answers import show_suggestions


def command(
    terms: Annotated[
        list[str], typer.Argument(metavar="TERM...", help="Words, phrases or a sentence. de:Mutter names a language.")
    ],
    model: options.ModelPath = None,
    source: options.FromLanguage = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many terms in each language.")] = 10,
    avoid: Annotated[
        list[str] | None, typer.Option("--not", metavar="TERM", help="Steer away from it. Repeatable.")
    ] = None,
    breadth: Annotated[float, typer.Option(min=0, max=1, help="From 0, close synonyms, to 1, loosely related.")] = 0.5,
    index: Annotated[
        Path | None, typer.Option("--index", metavar="INDEX", help="Take the terms from its documents, with examples.")
    ] = None,
    rising: Annotated[bool, typer.Option("--rising", help="Only terms that grow faster than the index.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Suggest related terms in both languages, for the terms taken together."""
    suggest: Callable[..., Answer]
    if index:
        from twinlex.search import Index

        suggest = partial(Index.open(index, model).suggest, rising=rising)
    elif rising:
        raise typer.BadParameter("Only an index knows dates. Name one with --index.", param_hint="--rising")
    else:
        from twinlex.model import load

        suggest = load(model).suggest
    for query in options.queries(terms) if terms == ["-"] else [terms]:
        show_suggestions(suggest(query, source=source, k=k, avoid=avoid or (), breadth=breadth), as_json)
