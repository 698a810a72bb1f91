"""`twinlex align`."""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.options import Glossaries, Seed, Threads


def command(
    first: Annotated[str, typer.Argument(metavar="LANG=VECTORS", help="A vectors folder or file: de=german.vec")],
    second: Annotated[str, typer.Argument(metavar="LANG=VECTORS", help="The other language.")],
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model folder to write.")],
    method: str = "vecmap-semi",
    glossary: Glossaries = None,
    refinements: int | None = None,
    threads: Threads = None,
    seed: Seed = 0,
) -> None:
    """Map the vectors of two languages into one space, by one of the study's methods."""
    from twinlex.recipes.align import align
    from twinlex.vectors.files import load_vectors

    a, b = (load_vectors(text.partition("=")[2], text.partition("=")[0]) for text in (first, second))
    align(a, b, method, glossary or None, refinements, seed=seed, threads=threads).save(out)
