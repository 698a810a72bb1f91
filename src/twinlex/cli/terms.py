"""twinlex terms"""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options
from twinlex.cli.console import print_json, printable
from twinlex.lang.codes import language_name

_WIDEST = 40


def command(
    sources: options.Sources,
    model: options.ModelPath = None,
    k: Annotated[int, typer.Option("-k", min=1, help="How many terms for each language.")] = 50,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write .xlsx, .csv, .tsv or .tbx to review. What it had decided is kept."),
    ] = None,
    reviewed: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Take decisions from a reviewed file first. Repeatable.")
    ] = None,
    rejected: Annotated[bool, typer.Option("--rejected", help="List the terms that you rejected too.")] = False,
    text_column: options.TextColumn = None,
    as_json: options.AsJson = False,
) -> None:
    """List the terms of some documents, best first, with a sentence and translations. It needs no build."""
    from twinlex.terminology.listing import terms

    found = terms(
        sources, model=model, k=k, out=out, reviewed=reviewed or (), rejected=rejected, text_column=text_column
    )
    if as_json:
        for term in found:
            print_json(term.to_json())
    elif not out:
        width = min(_WIDEST, max((len(term.term) for term in found), default=0))
        for place, term in enumerate(found):
            if not place or term.language != found[place - 1].language:
                print("\n" * bool(place) + f"{language_name(term.language):{width}}  score   count  translations")
            offered = (
                one.term + f" {one.confidence or 0:.0%}" * (one.confidence is not None) for one in term.translations
            )
            decided = "" if term.accepted is None else "  (accepted)" if term.accepted else "  (rejected)"
            print(
                printable(
                    f"{term.term:{width}}  {term.score:5.2f}  {term.count:6,}  {', '.join(offered)}{decided}"
                ).rstrip()
            )
