"""twinlex plot"""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli import options


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Ends in .png, .svg or .html.")],
    terms: Annotated[
        list[str] | None, typer.Argument(metavar="TERM...", help="Draw these with their neighbours.")
    ] = None,
    model: options.ModelPath = None,
    source: options.FromLanguage = None,
    k: options.Count = 10,
    suggestions: Annotated[
        bool, typer.Option("--suggestions", help="Draw what suggest offers, k in each language, not the k nearest.")
    ] = False,
    loss: Annotated[bool, typer.Option("--loss", help="Draw the loss per epoch. --model may name vectors.")] = False,
    hits: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw these test terms' hits against their count.")
    ] = None,
) -> None:
    """Draw terms and their neighbours, the loss per epoch, or hits against word count."""
    if sum(map(bool, (terms, loss, hits))) != 1:
        raise typer.BadParameter("Give one of: terms, --loss, --hits.")

    from twinlex.plots.plot import plot, plot_hits, plot_losses

    if terms:
        plot(model, list(options.queries(terms)), out, source=source, k=k, suggestions=suggestions)
    elif hits:
        plot_hits(model, hits, out)
    else:
        plot_losses(model, out)
