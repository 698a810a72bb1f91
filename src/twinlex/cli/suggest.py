"""twinlex suggest"""

from typing import Annotated

import typer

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
    as_json: options.AsJson = False,
) -> None:
    """Suggest related terms in both languages, for the terms taken together."""
    from twinlex.model import load

    loaded = load(model)
    for query in options.queries(terms) if terms == ["-"] else [terms]:
        show_suggestions(loaded.suggest(query, source=source, k=k, avoid=avoid or (), breadth=breadth), as_json)
