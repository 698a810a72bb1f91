"""`twinlex align`."""

from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.options import AsJson, Glossaries, Seed, Threads

_METHODS = (
    "vecmap-supervised, vecmap-semi, vecmap-identical, vecmap-unsupervised, muse-supervised, muse-unsupervised, "
    "procrustes or ridge."
)


def command(
    source: Annotated[str, typer.Argument(metavar="LANG=VECTORS", help="A vectors folder or file: de=german.vec")],
    target: Annotated[str, typer.Argument(metavar="LANG=VECTORS", help="The language that the first is mapped onto.")],
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The model folder to write.")],
    method: Annotated[str, typer.Option("--method", metavar="METHOD", help=_METHODS)] = "vecmap-semi",
    glossary: Glossaries = None,
    refinements: Annotated[int | None, typer.Option(min=0, help="MUSE's rounds of refinement. Default: 5.")] = None,
    keep_seeds: Annotated[bool, typer.Option("--keep-seeds", help="Fit the first pairs in every round.")] = False,
    restarts: Annotated[int, typer.Option(min=0, help="More runs of an unsupervised method; the best is kept.")] = 0,
    full_size: Annotated[
        bool, typer.Option("--full-size", help="Adversarial training at MUSE's own size: hours without a GPU.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=2, help="Read only so many terms of each language.")] = None,
    threads: Threads = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Map the vectors of two languages into one space by one of the study's methods, and say whether it worked."""
    from twinlex.cli.console import print_json
    from twinlex.mapping.problem import Adversary
    from twinlex.recipes.align import align, available
    from twinlex.storage import claim
    from twinlex.vectors.files import load_vectors

    available(method)
    with claim(out, "model"):
        a, b = [load_vectors(path, language, limit=limit) for path, language in map(_located, (source, target))]
        model = align(
            a,
            b,
            method,
            glossary or None,
            refinements,
            keep_seeds=keep_seeds,
            restarts=restarts,
            adversary=Adversary.original() if full_size else None,
            seed=seed,
            threads=threads,
        )
        model.save(out)
    if as_json:
        print_json(model.info)


def _located(argument: str) -> tuple[str, str | None]:
    """The path and language in "de=german.vec". Without a language, the vectors tell their own."""
    language, sign, path = argument.partition("=")
    return (str(Path(path).expanduser()), language) if sign and not Path(argument).exists() else (argument, None)
