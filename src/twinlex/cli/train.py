"""twinlex train"""

from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from twinlex.cli.options import Seed, Sources, Threads


class Algorithm(StrEnum):
    cbow = "cbow"
    skipgram = "skipgram"


def command(
    sources: Sources,
    out: Annotated[Path, typer.Option(help="A twinlex folder, or a .vec or .bin file in word2vec's format.")],
    algorithm: Algorithm = Algorithm.cbow,
    subwords: Annotated[bool, typer.Option("--subwords", help="Learn character n-grams, as fastText does.")] = False,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="One sentence a line, split at spaces.")] = False,
    dim: Annotated[int, typer.Option(min=1, help="Numbers in a vector.")] = 300,
    window: Annotated[int, typer.Option(min=1, help="The farthest context word, to either side.")] = 10,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the text.")] = 20,
    negative: Annotated[int, typer.Option(min=1, help="Noise words for each true one.")] = 5,
    min_count: Annotated[int, typer.Option(min=1, help="Leave out words that are rarer.")] = 5,
    sample: Annotated[float, typer.Option(min=0, help="Thin out words with a larger share. 0 keeps all.")] = 1e-3,
    rate: Annotated[
        float | None, typer.Option(min=0, help="The first learning rate: 0.025, for skip-gram 0.05.")
    ] = None,
    start: Annotated[Path | None, typer.Option(metavar="VECTORS", help="Continue from this twinlex folder.")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Train on one machine of this Ray cluster.")
    ] = None,
    threads: Threads = None,
    seed: Seed = 0,
) -> None:
    """Train word vectors for one language."""
    import twinlex
    from twinlex.errors import InputError
    from twinlex.storage import claim

    options = twinlex.Word2Vec(
        algorithm=algorithm.value,
        subwords=subwords,
        dim=dim,
        window=window,
        epochs=epochs,
        negative=negative,
        min_count=min_count,
        sample=sample,
        rate=rate,
        threads=threads,
        seed=seed,
    )
    as_file = out.suffix.lower() in (".vec", ".bin")
    if as_file and out.is_dir():
        raise InputError(f"{out} is a folder. Name a file to write.")
    earlier = None if start is None else twinlex.load_vectors(start)
    with nullcontext(out.parent) if as_file else claim(out, "vectors") as work:
        checkpoint = work / f".{out.name}.checkpoint"
        vectors = twinlex.train(
            sources, options=options, tokenized=tokenized, start=earlier, checkpoint=checkpoint, cluster=cluster
        )
        if as_file:
            from twinlex.vectors.files import write_word2vec

            write_word2vec(vectors.vocabulary.terms, vectors.matrix, out)
        else:
            vectors.save(out)
