"""twinlex query"""

import sys
from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable

_DATABASES = "plain, scopus, wos, ieee, espacenet, patentscope, depatisnet, google-patents or lucene."


def command(
    concepts: Annotated[
        list[str],
        typer.Argument(
            metavar="CONCEPT...", help='One block each. Give your own synonyms as "heat exchanger, cooler".'
        ),
    ],
    exclude: Annotated[
        list[str] | None, typer.Option("--not", metavar="CONCEPT", help="Exclude it. Repeatable.")
    ] = None,
    database: Annotated[str, typer.Option("--for", metavar="DATABASE", help=_DATABASES)] = "plain",
    model: options.ModelPath = None,
    as_json: options.AsJson = False,
) -> None:
    """Write a Boolean query in both languages, for a literature or patent database."""
    from twinlex.boolean import boolean_query

    query = boolean_query(concepts, exclude=exclude or (), database=database, model=model)
    if as_json:
        print_json(query.to_json())
        return
    for note in query.notes:
        print(printable(note.text), file=sys.stderr)
    print(printable(query.query))
