"""twinlex build"""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

from twinlex.cli import options


def command(
    sources: options.Sources,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model's folder. An interrupted build resumes here.")],
    glossary: options.Glossaries = None,
    recipe: Annotated[
        Literal["best", "fast", "paper"], typer.Option(help="paper is the study's pipeline: word2vec and VecMap.")
    ] = "best",
    base: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL",
            help='Learn on top of this model, "starter" or "none". Default: the starter for a small text.',
        ),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Of the paper recipe's word2vec. Default: 500.")] = None,
    text_column: options.TextColumn = None,
    threads: options.Threads = None,
    seed: options.Seed = 0,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster.")] = None,
) -> None:
    """Learn a model from documents in one language or two. They need not be translations of each other."""
    from twinlex.recipes.build import build

    model = build(
        sources,
        out=out,
        glossary=glossary or None,
        recipe=recipe,
        base=base,
        epochs=epochs,
        text_column=text_column,
        threads=threads,
        seed=seed,
        cluster=cluster,
    )
    sizes = " and ".join(f"{len(space.vocabulary):,} {space.language}" for space in model.spaces)
    logging.getLogger("twinlex").info(f"Saved {sizes} terms in {out}. Next: twinlex suggest TERM --model {out}")
